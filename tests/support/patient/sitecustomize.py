"""Making the game as patient as its tests, and its seeds the same in every run.

The game gives up on a slow disk, terminal or bot after a second or two, and carries on another
way. A busy machine would send a test that way now and then, so these limits are lifted.

`conftest.py` applies the changes in the tests' own process. It also puts this folder on
PYTHONPATH, so that each Python that a test starts runs this file first. There a module is changed
as it is imported, which leaves the order of the game's imports as it is.
"""

import sys
from functools import reduce
from importlib.machinery import PathFinder
from random import Random
from types import SimpleNamespace

LONG = 30.0
"""The seconds that stand in for each limit."""


def changes():
    """Return the new values, by their modules and their names there."""
    return {
        "tetris_tui.bot.tbp.child": {
            "PATIENCE": LONG,
            "_SECONDS_TO_QUIT": LONG,
            "_SECONDS_FOR_LAST_ERRORS": LONG,
        },
        "tetris_tui.play.bots": {"_SECONDS_FOR_A_NAME": LONG},
        "tetris_tui.play.stopwatch": {"_LONGEST_GAP": LONG},
        "tetris_tui.rules.setup": {"os": SimpleNamespace(urandom=Random(1).randbytes)},
        "tetris_tui.server.host": {"_CLOSING_SECONDS": LONG},
        "tetris_tui.storage.client": {"DatabaseClient.read.__defaults__": (LONG,)},
        "tetris_tui.storage.measures": {"MeasureStore.wait.__defaults__": (LONG,)},
        "tetris_tui.terminal.input": {"_STALE_AFTER": 600},
        "tetris_tui.terminal.ordering": {"_MAX_WAIT": LONG},
        "tetris_tui.terminal.probe": {"_ANSWER_WAIT": LONG},
        "tetris_tui.ui.screens.menu": {"_SECONDS_TO_WAIT_FOR_DISK": LONG},
    }


def change(module, values, set_attribute=setattr):
    """Give the module these values. A name with dots leads into a class or a function."""
    for path, value in values.items():
        *parents, name = path.split(".")
        set_attribute(reduce(getattr, parents, module), name, value)


class ChangingFinder:
    """An import hook that changes each listed module as soon as it has run."""

    def __init__(self):
        self._changes = changes()

    def find_spec(self, name, path, target=None):
        if name not in self._changes:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        run = spec.loader.exec_module

        def run_and_change(module):
            run(module)
            change(module, self._changes[name])

        spec.loader.exec_module = run_and_change
        return spec


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, ChangingFinder())
