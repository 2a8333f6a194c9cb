"""The search's inner loops in C, where they have been built. They give the same answers as Python.

The code is in `c/`, and pip compiles it into the module `_compiled` if it finds a compiler.
"""

import importlib
import os
from collections.abc import Callable, Sequence
from functools import cache
from types import ModuleType
from typing import NamedTuple

from tetris_tui.search.core import beam, c_tables
from tetris_tui.search.core.beam import BeamResult, BeamTask
from tetris_tui.search.core.bitboard import BitMove, Grid
from tetris_tui.search.core.c_sources import digest_sources
from tetris_tui.search.core.goal_search import GoalSearch, GoalTask

_MODULE = "tetris_tui.search.core._compiled"


class Accelerator(NamedTuple):
    """The compiled module, or else the reason that it is not used."""

    module: ModuleType | None
    why_not: str = ""
    cure: str = ""


@cache
def load() -> Accelerator:
    """Import the compiled module, unless it is missing, unwanted or out of date."""
    if os.environ.get("TETRIS_TUI_PURE", "") not in ("", "0"):
        return Accelerator(None, "TETRIS_TUI_PURE is set", "unset it")
    try:
        module = importlib.import_module(_MODULE)
    except ModuleNotFoundError:
        cure = "install a C compiler and Python's headers, and then the game again"
        return Accelerator(None, "its C version was not built", cure)
    except ImportError as error:
        return Accelerator(None, f"its C version does not load: {error}")
    if digest_sources() != module.SOURCE_DIGEST:
        return Accelerator(None, "its C version is out of date", "install the game again")
    return Accelerator(module)


def search_beam(task: BeamTask, check_in: Callable[[], object]) -> list[BeamResult]:
    """Run the beam search in C if that is here and takes such a task, and else in Python."""
    module = load().module
    if module is None or not c_tables.can_write_beam_task(task):
        return beam.search_beam(task, check_in)
    check_in()
    results = module.search_beam(c_tables.write_beam_task(task), check_in)
    return c_tables.read_beam_results(task.grid, results)


class CompiledGoalSearch:
    """A `GoalSearch` in C."""

    steps_a_pause = 50_000

    def __init__(self, module: ModuleType, task: GoalTask) -> None:
        self._module = module
        self._grid = task.grid
        self._search = module.make_goal_search(c_tables.write_goal_task(task))

    def advance(self, until: int) -> tuple[BitMove, ...] | None:
        steps = self._module.advance_goal_search(self._search, until)
        return None if steps is None else c_tables.read_line(self._grid, steps)


def make_goal_search(task: GoalTask) -> GoalSearch | CompiledGoalSearch:
    """Set up the search for a goal in C if that is here and takes such a task, or in Python."""
    module = load().module
    if module is None or not c_tables.can_write_goal_task(task):
        return GoalSearch(task)
    return CompiledGoalSearch(module, task)


def can_tile(grid: Grid) -> bool:
    """Tell whether `can_cover` may be called for this grid."""
    return load().module is not None and c_tables.can_write_grid(grid)


def can_cover(grid: Grid, counts: Sequence[int], cells: int, *, may_split: bool) -> bool:
    """Tell whether that many pieces of each of the grid's kinds can cover just these cells."""
    module = load().module
    assert module
    return bool(module.can_cover(c_tables.write_tiling_task(grid, counts, cells, may_split)))
