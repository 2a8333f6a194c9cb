"""A player's progress in one table, as charts and figures."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import fmean

from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.rules.modes import MODES, Kind, Mode
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.progress import Attempts, RecordsPage
from tetris_tui.storage.records import Record, TableKey
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.drawing.plot import Series
from tetris_tui.ui.text.wording import NOTHING, percent

_AVERAGE_LENGTHS = (5, 12, 100)
_GAMES_A_MEAN = 5

TRENDS: dict[str, Callable[[Record], float | None]] = {
    "Pieces a second": lambda game: per_second(game.result.pieces, game.result.time),
    "Keys a piece": lambda game: game.figures.keys_a_piece if game.figures else None,
    "Finesse %": lambda game: game.figures.finesse if game.figures else None,
}


def chart_results(mode: Mode, merits: Sequence[int]) -> Series:
    """Chart every game as a point, and the best so far as a line."""
    unit = SECOND if mode.is_timed else 1
    return Series(
        points=[abs(merit) / unit for merit in merits],
        curve=[abs(merit) / unit for merit in accumulate(merits, max)],
        marked=merits.index(max(merits)) if merits else None,
        is_time=mode.is_timed,
        is_stepped=True,
    )


def chart_trend(name: str, page: RecordsPage) -> Series:
    """Chart one of the TRENDS over the latest games that have it, with the mean of each five."""
    values = [value for value in map(TRENDS[name], page.last) if value is not None]
    means = [fmean(values[max(0, end - _GAMES_A_MEAN) : end]) for end in range(1, len(values) + 1)]
    return Series(values, means, first=len(page.merits) - len(values) + 1)


def list_averages(mode: Mode, merits: Sequence[int]) -> list[Figure]:
    """List the best result, and the means of the latest ones."""
    figures = [Figure("Best", _format_merit(mode, max(merits)) if merits else NOTHING, "accent")]
    for length in _AVERAGE_LENGTHS:
        mean = _format_merit(mode, fmean(merits[-length:])) if len(merits) >= length else NOTHING
        figures.append(Figure(f"Last {length}", mean))
    return figures


def _format_merit(mode: Mode, merit: float) -> str:
    return clock_text(round(abs(merit)), exact=True) if mode.is_timed else f"{merit:.0f}"


def _count_finished(table: TableKey, attempts: Attempts) -> int:
    """Count the games that reached their goal or, where there is none, were played to the end."""
    mode, category = table
    try:
        setup = Setup.of(mode, 0, from_text(category))
    except ValueError:  # a later release's option
        return attempts.reached
    goal = setup.start().goal
    has_goal = setup.is_match or goal.lines or goal.time or goal.garbage
    return attempts.reached if has_goal else attempts.ended


def list_todays_figures(page: RecordsPage, only: TableKey | None) -> list[Figure]:
    """List today's attempts in `only` one table, or in all of them."""
    tried = finished = 0
    drill_figures = []
    for table, attempts in page.today:
        mode, _ = table
        if mode not in MODES or only not in (None, table):
            continue
        if MODES[mode].kind is Kind.DRILL:
            drill_figures += [
                Figure("Drill tries", attempts.tried),
                Figure("Right", percent(100 * attempts.reached / attempts.tried)),
            ]
        else:
            tried += attempts.tried
            finished += _count_finished(table, attempts)
    share = f"{finished}, {percent(100 * finished / tried)}" if tried else NOTHING
    return [Figure("Attempts", tried), Figure("Finished", share), *drill_figures]
