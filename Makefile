PYTHON ?= python3
BIN := .venv/bin

.PHONY: matrix test lint reports

# The main job: judge beeai-framework's TypeScript reference, sentence by sentence.
matrix: .venv/installed
	@$(BIN)/conform run claims/beeai-ts.yaml

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reports: .venv/installed
	$(BIN)/conform run claims --out reports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@
