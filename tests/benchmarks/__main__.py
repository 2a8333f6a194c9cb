"""`make bench` runs them all; `make bench ARGS=keys` runs one."""

import importlib
import sys

for name in sys.argv[1:] or ("keys", "release", "storage", "server", "imports", "bot", "review"):
    importlib.import_module(f"tests.benchmarks.{name}").main()
