PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint postgres

demo: .venv/installed
	@mkdir -p outputs
	@# Status 1 means that something was found, which is the point here.
	$(BIN)/evenhand bias examples/advert.txt || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml || [ $$? -eq 1 ]
	$(BIN)/evenhand bias examples/advert.txt --output outputs/advert.html || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml \
		--output outputs/contributions.html || [ $$? -eq 1 ]
	@echo "Reports: outputs/advert.html and outputs/contributions.html"

test: lint postgres
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests start a PostgreSQL of their own, and need only its programs.
postgres:
	@command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || { \
		command -v apt-get >/dev/null || { echo "Install PostgreSQL, with initdb on the PATH." >&2; exit 1; }; \
		as_root=$$([ "$$(id -u)" -eq 0 ] || echo sudo); \
		$$as_root apt-get update --quiet && $$as_root env DEBIAN_FRONTEND=noninteractive \
			apt-get install --quiet --yes --no-install-recommends postgresql; }

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
