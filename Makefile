PYTHON ?= python3
BIN := .venv/bin
NPM := npm --prefix web --silent

.PHONY: demo test bench lint docs generated web web-lint test-web postgres tesseract chromium test-torch test-blip

demo: .venv/installed
	@mkdir -p outputs
	@# Status 1 means that something was found, which is the point here.
	$(BIN)/evenhand bias examples/advert.txt || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml || [ $$? -eq 1 ]
	$(BIN)/evenhand bias examples/advert.txt --output outputs/advert.html || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml \
		--output outputs/contributions.html || [ $$? -eq 1 ]
	@echo "Reports: outputs/advert.html and outputs/contributions.html"

test: lint postgres tesseract test-torch test-web
	$(BIN)/pytest

test-web: web chromium .venv/installed-dev
	$(NPM) run test
	$(NPM) run e2e

# make bench [DATA=folder] [TEXTS=5000] [ROWS="encoder cold"]. Only the row `bert` needs torch.
TEXTS ?= 5000
bench: .venv/installed $(if $(filter bert,$(or $(ROWS),bert)),.venv/torch/installed)
	$(BIN)/python -m benchmarks.speed --texts $(TEXTS) $(if $(DATA),--data "$(DATA)") $(ROWS)

test-torch: .venv/torch/installed
	.venv/torch/bin/python -m pytest -m "torch and not large_download"

# Downloads the real BLIP, 1.9 GB.
test-blip: .venv/torch/installed
	.venv/torch/bin/python -m pytest -m large_download

lint: web-lint .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

web-lint: .venv/installed-dev web/node_modules/.package-lock.json
	$(NPM) run types
	$(NPM) run lint

# Builds the app that `evenhand serve` shows.
web: web/node_modules/.package-lock.json
	$(NPM) run build -- --logLevel warn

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

# The browser tests download no browser of their own. CHROMIUM names one that is not on the PATH.
chromium:
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| command -v google-chrome >/dev/null || { \
		command -v apt-get >/dev/null || { echo "Install Chromium, or set CHROMIUM to its path." >&2; exit 1; }; \
		as_root=$$([ "$$(id -u)" -eq 0 ] || echo sudo); \
		$$as_root apt-get update --quiet && $$as_root env DEBIAN_FRONTEND=noninteractive \
			apt-get install --quiet --yes --no-install-recommends chromium; }

web/node_modules/.package-lock.json: web/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm." >&2; exit 1; }
	npm --prefix web ci --include=dev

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
