"""A player's figures in every drill that they have tried."""

from collections.abc import Mapping

from tetris_tui.rules.modes import RULES
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.ui.text import drill_figures
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_PREFIXES = {
    "pc": "Perfect clear, ",
    "combo": "Combo: ",
    "tspin": "T-spins, ",
    "downstack": "Downstacking, ",
    "puzzles": "Puzzles: ",
}
_MISSED_OR_PASSED = str.maketrans("01", "x+")


class DrillsTable(TextTable):
    """A table with a row for each drill."""

    def __init__(self) -> None:
        super().__init__(
            Column("Drill", 33),
            Column("Tries", 5, is_figure=True),
            Column("Rate", 4, is_figure=True),
            Column("Mean", 6, is_figure=True),
            Column("Best", 6, is_figure=True),
            Column("Lately", 10),
        )
        self.border_title = "TRAINING ROOM"
        self.border_subtitle = "+ passed  x missed"

    def show(self, drills: Mapping[DrillKey, DrillStats]) -> None:
        self.entries = tuple(
            TableRow(repr(drill), _format_cells(drill, stats)) for drill, stats in drills.items()
        )


def _format_cells(drill: DrillKey, stats: DrillStats) -> tuple[str, ...]:
    name = _PREFIXES.get(drill.mode, "") + drill.item
    if drill.rules != RULES.default:
        name += f" ({drill.rules})"
    lately = stats.recent.translate(_MISSED_OR_PASSED) if drill_figures.is_timed(drill) else ""
    mean, best = drill_figures.format_mean_and_best(drill, stats)
    return name, str(stats.tried), drill_figures.format_success(drill, stats), mean, best, lately
