"""The held piece, and the coming ones."""

from functools import lru_cache

from textual.reactive import var

from tetris_tui.engine.board import GREY
from tetris_tui.engine.piece import Offsets, Piece
from tetris_tui.ui.drawing.lines import Line, line, width_of
from tetris_tui.ui.drawing.marks import OPEN, PLAIN
from tetris_tui.ui.drawing.well import drawing
from tetris_tui.ui.widgets.canvas import Panel

_PIECE_ROWS = 2


@lru_cache(maxsize=64)
def marks_of(offsets: Offsets, letter: str, ground: str) -> list[str]:
    xs, top = [x for x, _ in offsets], max(y for _, y in offsets)
    return [
        "".join(letter if (x, y) in offsets else ground for x in range(min(xs), max(xs) + 1))
        for y in range(top - _PIECE_ROWS + 1, top + 1)
    ]


class PiecesWidget(Panel):
    margin = 0

    pieces: var[tuple[Piece, ...]] = var((), init=False)
    is_spent = var(False, init=False)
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
        ground, role = (PLAIN, "well") if self.is_framed else (OPEN, "text")
        blank = line(" " * columns, role)
        lines = [] if self.is_framed else [self.heading()] * bool(most)
        for piece in self.pieces[:most]:
            marks = marks_of(piece.offsets, GREY if self.is_spent else piece.kind, ground)
            for spans in drawing(self.look.cells(self.level), marks, self.cell):
                spare = columns - width_of(spans)
                left = spare // 2 * self.is_framed
                lines.append(((" " * left, role), *spans, (" " * (spare - left), role)))
            lines.append(blank)
        return lines + [blank] * (rows - len(lines))
