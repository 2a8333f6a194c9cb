"""A player's results in a drill, as figures."""

from tetris_tui.engine.actions import SECOND
from tetris_tui.rules.modes import COMBO, PERFECT_CLEAR
from tetris_tui.storage.drills import LOOP_ITEM, DrillKey, DrillStats
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.text.wording import NOTHING, percent


def is_timed(drill: DrillKey) -> bool:
    """Return whether a drill's tries are timed. In the other kind, each passes and has a length."""
    return drill.mode != COMBO.name and (drill.mode, drill.item) != (PERFECT_CLEAR.name, LOOP_ITEM)


def format_success(drill: DrillKey, stats: DrillStats) -> str:
    """Give the share of tries that passed."""
    if not stats.tried or not is_timed(drill):
        return NOTHING
    return percent(100 * stats.passed / stats.tried)


def format_mean_and_best(drill: DrillKey, stats: DrillStats) -> tuple[str, str]:
    if not stats.passed or stats.best is None:
        return NOTHING, NOTHING
    mean = stats.total / stats.passed
    if is_timed(drill):  # times are stored as negative numbers, so that more is always better
        return f"{-mean / SECOND:.1f} s", f"{-stats.best / SECOND:.1f} s"
    return f"{mean:.1f}", str(stats.best)


def list_figures(drill: DrillKey, stats: DrillStats) -> list[Figure]:
    """List the figures that there are so far. Before the first try, that is only the count."""
    figures = [Figure("TRIES", stats.tried)]
    if is_timed(drill):
        figures.append(Figure("SUCCESS", format_success(drill, stats)))
    mean, best = format_mean_and_best(drill, stats)
    figures += [Figure("MEAN", mean), Figure("BEST", best)]
    if is_timed(drill) and stats.recent:
        marks = "".join("●" if outcome == "1" else "○" for outcome in stats.recent)
        figures.append(Figure("LATEST", marks, "accent"))
    return [figure for figure in figures if figure.value != NOTHING]
