PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	@mkdir -p outputs
	@# Status 1 means that something was found, which is the point here.
	$(BIN)/evenhand bias examples/advert.txt || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml || [ $$? -eq 1 ]
	$(BIN)/evenhand bias examples/advert.txt --output outputs/advert.html || [ $$? -eq 1 ]
	$(BIN)/evenhand validate examples/contributions.jsonl --charter examples/audierne.toml \
		--output outputs/contributions.html || [ $$? -eq 1 ]
	@echo "Reports: outputs/advert.html and outputs/contributions.html"

test: lint
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
