"""A player's marks in every drill that they have tried."""

from collections.abc import Mapping

from tetris_tui.rules.modes import RULES
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.ui.text import drill_marks
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_DRILLS = {"pc": "Perfect clear, ", "combo": "Combo: ", "puzzles": "Puzzles: "}
_RESULTS = str.maketrans("01", "x+")


class DrillsTable(TextTable):
    def __init__(self) -> None:
        figures = (("Tries", 5), ("Rate", 4), ("Mean", 6), ("Best", 6))
        super().__init__(
            Column("Drill", 33), *(Column(*it, True) for it in figures), Column("Lately", 10)
        )
        self.border_title = "TRAINING ROOM"
        self.border_subtitle = "+ passed  x missed"

    def show(self, marks: Mapping[DrillKey, DrillStats]) -> None:
        self.entries = tuple(
            TableRow(repr(subject), _cells(subject, marks[subject])) for subject in marks
        )


def _cells(subject: DrillKey, marks: DrillStats) -> tuple[str, ...]:
    league = f" ({subject.rules})" * (subject.rules != RULES.default)
    return (
        f"{_DRILLS.get(subject.mode, '')}{subject.item}{league}",
        str(marks.tried),
        drill_marks.success(subject, marks),
        *drill_marks.mean_and_best(subject, marks),
        marks.recent.translate(_RESULTS) * drill_marks.is_timed(subject),
    )
