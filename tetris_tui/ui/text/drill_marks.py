"""A drill's marks as figures."""

from tetris_tui.engine.actions import SECOND
from tetris_tui.rules.modes import (
    COMBO,
)
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.text.wording import NOTHING, percent


def is_timed(subject: DrillKey) -> bool:
    """If not, every try passes, and has a length."""
    return subject.mode != COMBO.name


def success(subject: DrillKey, marks: DrillStats) -> str:
    is_known = marks.tried and is_timed(subject)
    return percent(100 * marks.passed / marks.tried if is_known else None)


def mean_and_best(subject: DrillKey, marks: DrillStats) -> tuple[str, str]:
    if not marks.passed or marks.best is None:
        return NOTHING, NOTHING
    mean = marks.total / marks.passed
    if is_timed(subject):
        return f"{-mean / SECOND:.1f} s", f"{-marks.best / SECOND:.1f} s"
    return f"{mean:.1f}", str(marks.best)


def figures(subject: DrillKey, marks: DrillStats) -> list[Figure]:
    mean, best = mean_and_best(subject, marks)
    rate = [Figure("SUCCESS", success(subject, marks))] * is_timed(subject)
    return [Figure("TRIES", marks.tried), *rate, Figure("MEAN", mean), Figure("BEST", best)]
