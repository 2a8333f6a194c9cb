PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint installs bench pictures

play: $(VENV)/play.stamp
	@$(BIN)/tetris-tui $(ARGS)

test: $(VENV)/dev.stamp
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict tetris_tui
	$(BIN)/lint-imports

installs: $(VENV)/dev.stamp
	$(BIN)/python -m tests.installs

bench: $(VENV)/dev.stamp
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: $(VENV)/dev.stamp
	$(BIN)/python -m tests.ui.pictures

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/play.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/play.stamp
