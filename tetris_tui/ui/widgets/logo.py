"""The game's name, in blocks."""

from tetris_tui.ui.lines import Line
from tetris_tui.ui.look import OPEN
from tetris_tui.ui.widgets.canvas import Canvas

_LOGO = (
    "ZZZ LLL OOO SS. III TTT",
    ".Z. L.. .O. S.S .I. T..",
    ".Z. LL. .O. SS. .I. TTT",
    ".Z. L.. .O. S.S .I. ..T",
    ".Z. LLL .O. S.S III TTT",
)


class Logo(Canvas):
    def draw(self) -> list[Line]:
        return [self.look.row(row.replace(".", OPEN)) for row in _LOGO]
