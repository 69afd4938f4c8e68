PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test check bench floors

play: $(VENV)/game-installed
	$(BIN)/ninetox

test: $(VENV)/tools-installed
	$(BIN)/pytest -q -n auto

check: $(VENV)/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

floors:
	$(PYTHON) scripts/check_floors.py

bench: $(VENV)/game-installed
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "nineTox needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/game-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/tools-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/game-installed
