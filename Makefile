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
	rm -rf reports/drafts
	$(BIN)/conform draft reports --out reports/drafts --no-fetch

# An editable install gets no bytecode from pip, and some machines forbid Python to write any.
.venv/installed: pyproject.toml
	@echo "Installing conform into .venv" >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install -qq --editable .
	@$(BIN)/python -m compileall -q conform
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -qq --editable ".[dev]"
	@touch $@
