"""The held piece, and the coming ones."""

from functools import lru_cache

from textual.reactive import var

from tetris_tui.engine.board import GREY
from tetris_tui.engine.piece import Offsets, Piece
from tetris_tui.ui.drawing.lines import Line, line, width_of
from tetris_tui.ui.drawing.marks import OPEN, PLAIN
from tetris_tui.ui.drawing.well import draw_blocks
from tetris_tui.ui.widgets.canvas import Panel

_PIECE_ROWS = 2


@lru_cache(maxsize=64)
def marks_of(offsets: Offsets, letter: str, background: str) -> list[str]:
    """Return a piece's two rows of marks, lower row first, as wide as the piece is."""
    xs = [x for x, _ in offsets]
    top = max(y for _, y in offsets)
    return [
        "".join(letter if (x, y) in offsets else background for x in range(min(xs), max(xs) + 1))
        for y in range(top - _PIECE_ROWS + 1, top + 1)
    ]


class PiecesWidget(Panel):
    """A column of pieces under a title: the hold, or the queue."""

    margin = 0

    pieces: var[tuple[Piece, ...]] = var((), init=False)
    is_spent = var(False, init=False)
    """Whether the hold has been used for this piece, which greys it."""
    cell = var(2, init=False)
    level = var(0, init=False)

    def __init__(self, title: str, *, is_queue: bool = False) -> None:
        super().__init__()
        self._title = title
        self._is_queue = is_queue

    watch_pieces = watch_is_spent = watch_cell = watch_level = Panel.show_changes

    def heading(self) -> Line:
        return line(self._title, "dim")

    def fill(self, columns: int, rows: int) -> list[Line]:
        most = self.look.settings.previews if self._is_queue else 1
        background, role = (PLAIN, "well") if self.is_framed else (OPEN, "text")
        blank = line(" " * columns, role)
        style = self.look.block_style(self.level)
        lines = [self.heading()] if most and not self.is_framed else []
        for piece in self.pieces[:most]:
            marks = marks_of(piece.offsets, GREY if self.is_spent else piece.kind, background)
            for spans in draw_blocks(style, marks, self.cell):
                spare = columns - width_of(spans)
                left = spare // 2 if self.is_framed else 0
                lines.append(((" " * left, role), *spans, (" " * (spare - left), role)))
            lines.append(blank)
        return lines + [blank] * (rows - len(lines))
