PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs generated postgres tesseract test-torch test-blip

demo: .venv/installed
	@mkdir -p outputs
	@# Status 1 means that something was found, which is the point here.
	$(BIN)/evenhand bias examples/advert.txt || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml || [ $$? -eq 1 ]
	$(BIN)/evenhand bias examples/advert.txt --output outputs/advert.html || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml \
		--output outputs/contributions.html || [ $$? -eq 1 ]
	@echo "Reports: outputs/advert.html and outputs/contributions.html"

test: lint postgres tesseract test-torch
	$(BIN)/pytest

test-torch: .venv/torch/installed
	.venv/torch/bin/python -m pytest -m "torch and not large_download"

# Downloads the real BLIP, 1.9 GB.
test-blip: .venv/torch/installed
	.venv/torch/bin/python -m pytest -m large_download

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests build it too.
docs: .venv/installed-dev
	$(BIN)/python -m mkdocs build

generated: .venv/installed-dev
	$(BIN)/python -m scripts.settings_page
	$(BIN)/python -m tests.promises.snapshot

# The tests start a PostgreSQL of their own, and need only its programs.
postgres:
	@command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || { \
		command -v apt-get >/dev/null || { echo "Install PostgreSQL, with initdb on the PATH." >&2; exit 1; }; \
		as_root=$$([ "$$(id -u)" -eq 0 ] || echo sudo); \
		$$as_root apt-get update --quiet && $$as_root env DEBIAN_FRONTEND=noninteractive \
			apt-get install --quiet --yes --no-install-recommends postgresql; }

# The second OCR engine, and the fonts that the tests draw their pictures with.
tesseract:
	@{ tesseract --list-langs | grep -qx fra && fc-list | grep -q DejaVuSans.ttf \
		&& fc-list | grep -q LiberationSerif-Regular.ttf; } 2>/dev/null || { \
		command -v apt-get >/dev/null || { echo "Install Tesseract with French, and the DejaVu and Liberation fonts." >&2; exit 1; }; \
		as_root=$$([ "$$(id -u)" -eq 0 ] || echo sudo); \
		$$as_root apt-get update --quiet && $$as_root env DEBIAN_FRONTEND=noninteractive \
			apt-get install --quiet --yes --no-install-recommends \
			tesseract-ocr tesseract-ocr-eng tesseract-ocr-fra fontconfig fonts-dejavu-core fonts-liberation; }

# It sees the packages of .venv and adds torch, which .venv itself must never have.
.venv/torch/installed: | .venv/installed-dev
	$(PYTHON) -m venv .venv/torch
	$(BIN)/python -c "import site; print(f'import site; site.addsitedir({site.getsitepackages()[0]!r})')" \
		> "$$(.venv/torch/bin/python -c 'import site; print(site.getsitepackages()[0])')/shared.pth"
	.venv/torch/bin/pip install --quiet --no-compile torch==2.13.0 "transformers>=5.27,<6"
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
