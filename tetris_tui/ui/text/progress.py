"""A player's progress in one table, as charts and figures."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import fmean

from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.rules.modes import (
    MODES,
    Kind,
    Mode,
)
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.progress import Attempts, RecordsPage
from tetris_tui.storage.records import Record, TableKey
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.drawing.plot import Series
from tetris_tui.ui.text.wording import NOTHING, percent

AVERAGES = (5, 12, 100)
_SMOOTHING = 5

TRENDS: dict[str, Callable[[Record], float | None]] = {
    "Pieces a second": lambda it: per_second(it.result.pieces, it.result.time),
    "Keys a piece": lambda it: it.figures.keys_a_piece if it.figures else None,
    "Finesse %": lambda it: it.figures.finesse if it.figures else None,
}


def results(mode: Mode, merits: Sequence[int]) -> Series:
    """Every game as a point, and the best so far as a line."""
    is_timed = mode.is_timed
    unit = SECOND if is_timed else 1
    points, bests = ([abs(it) / unit for it in row] for row in (merits, accumulate(merits, max)))
    best = merits.index(max(merits)) if merits else None
    return Series(points, bests, best, is_timed, is_stepped=True)


def trend(name: str, sheet: RecordsPage) -> Series:
    """The latest games that have that figure, with the mean of each five."""
    values = [it for it in map(TRENDS[name], sheet.last) if it is not None]
    means = [fmean(values[max(0, end - _SMOOTHING) : end]) for end in range(1, len(values) + 1)]
    return Series(values, means, first=len(sheet.merits) - len(values) + 1)


def averages(mode: Mode, merits: Sequence[int]) -> list[Figure]:
    def words(merit: float) -> str:
        return clock_text(round(abs(merit)), exact=True) if mode.is_timed else f"{merit:.0f}"

    best = Figure("Best", words(max(merits)) if merits else NOTHING, "accent")
    means = ((n, words(fmean(merits[-n:])) if len(merits) >= n else NOTHING) for n in AVERAGES)
    return [best, *(Figure(f"Last {count}", mean) for count, mean in means)]


def finished(table: TableKey, attempts: Attempts) -> int:
    """Those that reached the goal or, where there is none, were played to the end."""
    mode, category = table
    try:
        setup = Setup.of(mode, 0, from_text(category))
    except ValueError:  # a later release's option
        return attempts.reached
    goal = setup.start().goal
    has_goal = setup.is_match or goal.lines or goal.time or goal.garbage
    return attempts.reached if has_goal else attempts.ended


def today(sheet: RecordsPage, table: TableKey | None) -> list[Figure]:
    """For one table, or else for every mode."""
    played = [(its, it) for its, it in sheet.today if its[0] in MODES and table in (None, its)]
    drills = [it for (mode, _), it in played if MODES[mode].kind is Kind.DRILL]
    games = [(its, it) for its, it in played if MODES[its[0]].kind is not Kind.DRILL]
    tried, done = sum(it.tried for _, it in games), sum(finished(*pair) for pair in games)
    figures = [
        Figure("Attempts", tried),
        Figure("Finished", f"{done}, {percent(100 * done / tried)}" if tried else NOTHING),
    ]
    for drill in drills:
        figures += [
            Figure("Drill tries", drill.tried),
            Figure("Right", percent(100 * drill.reached / drill.tried)),
        ]
    return figures
