PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Installing compiles the search's C, so it is done again when that changes.
INSTALLED_FROM := pyproject.toml $(wildcard tetris_tui/search/core/c/*.[ch])

.PHONY: play test lint sanitize installs wine bench tune pictures

play: $(VENV)/play.stamp
	@$(BIN)/tetris-tui $(ARGS)

test: $(VENV)/dev.stamp
	@$(BIN)/python -m compileall -q tetris_tui # the tests start it hundreds of times
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for platform in linux darwin win32; do $(BIN)/mypy --strict --platform $$platform --cache-dir .mypy_cache/$$platform tetris_tui || exit; done
	$(BIN)/lint-imports

sanitize: $(VENV)/dev.stamp
	.ci/sanitize $(BIN)/python

installs: $(VENV)/dev.stamp
	$(BIN)/python -m tests.installs

# The Windows build, under Wine. It needs wine and micromamba.
wine: $(VENV)/dev.stamp .wine/python/python.exe
	TETRIS_TUI_PURE=1 $(BIN)/python -m pip install --quiet --upgrade --target .wine/packages \
		--platform win_amd64 --python-version 3.12 --only-binary=:all: . colorama
	$(BIN)/pytest tests/windows/under_wine.py $(ARGS)

.wine/python/python.exe:
	micromamba create --quiet --yes --prefix "$$PWD/.wine/python" --platform win-64 \
		--channel conda-forge python=3.12

bench: $(VENV)/dev.stamp
	$(BIN)/python -m tests.benchmarks $(ARGS)

# For example: make tune ARGS="league"
tune: $(VENV)/dev.stamp
	$(BIN)/python -m tests.tuning $(ARGS)

pictures: $(VENV)/dev.stamp
	$(BIN)/python -m pip install --quiet --editable '.[pictures]'
	$(BIN)/python -m tests.ui.pictures

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/play.stamp: $(INSTALLED_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/dev.stamp: $(INSTALLED_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/play.stamp
