"""The held piece, and the coming ones."""

from functools import lru_cache

from textual.reactive import var

from tetris_tui.engine.board import GREY
from tetris_tui.engine.piece import Offsets, Piece
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.look import OPEN
from tetris_tui.ui.widgets.canvas import Canvas

_PIECE_ROWS = 2


@lru_cache(maxsize=64)
def _marks(offsets: Offsets, letter: str) -> list[str]:
    xs, top = [x for x, _ in offsets], max(y for _, y in offsets)
    return [
        "".join(letter if (x, y) in offsets else OPEN for x in range(min(xs), max(xs) + 1))
        for y in range(top, top - _PIECE_ROWS, -1)
    ]


class PiecesWidget(Canvas):
    pieces: var[tuple[Piece, ...]] = var((), init=False)
    is_spent = var(False, init=False)
    cell = var(2, init=False)

    def __init__(self, title: str, *, id: str, is_queue: bool = False) -> None:
        super().__init__(id=id)
        self._title = title
        self._is_queue = is_queue

    watch_pieces = watch_is_spent = watch_cell = Canvas.show_changes

    def draw(self) -> list[Line]:
        most = self.look.settings.previews if self._is_queue else 1
        lines = [line(self._title, "dim")] if most else []
        for piece in self.pieces[:most]:
            rows = _marks(piece.offsets, GREY if self.is_spent else piece.kind)
            is_cramped = self.cell == 1 and len(lines) == 1
            lines += [*[()] * (not is_cramped), *self._drawing(rows)]
        return lines

    def _drawing(self, rows: list[str]) -> list[Line]:
        if self.cell == 1:
            return [self.look.half_row(*rows)]
        return [self.look.row(it, self.cell // 2) for it in rows for _ in range(self.cell // 2)]
