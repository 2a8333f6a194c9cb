PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint installs bench pictures

play: .venv/play.stamp
	@$(BIN)/tetris-tui $(ARGS)

test: .venv/dev.stamp
	$(BIN)/pytest $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict tetris_tui
	$(BIN)/lint-imports

installs: .venv/dev.stamp
	$(BIN)/python -m tests.installs

bench: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: .venv/dev.stamp
	$(BIN)/python -m tests.ui.pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/play.stamp
