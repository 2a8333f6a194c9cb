"""The game's name, in blocks."""

from itertools import zip_longest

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
        rows = [row.replace(".", OPEN) for row in _LOGO]
        if self.rows >= len(rows) and self.columns >= 2 * len(rows[0]):
            return [self.look.row(row) for row in rows]
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=OPEN * len(rows[0]))
        small = [self.look.half_row(*pair) for pair in pairs]
        return small if self.rows >= len(small) else []
