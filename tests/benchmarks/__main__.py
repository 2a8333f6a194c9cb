"""`make bench` runs them all; `make bench ARGS=keys` runs one."""

import importlib
import sys

ALL = (
    "keys",
    "release",
    "sound",
    "storage",
    "server",
    "joined",
    "imports",
    "insights",
    "limits",
    "search",
    "bot",
    "strength",
    "solver",
    "puzzles",
    "review",
)

for name in sys.argv[1:] or ALL:
    importlib.import_module(f"tests.benchmarks.{name}").main()
