"""One page of a fumen, and what it leaves to the next."""

from dataclasses import dataclass

from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.piece import Piece
from tetris_tui.formats.fumen.quiz import carried

WIDTH = 10
HEIGHT = 23
EMPTY_ROW = EMPTY * WIDTH


@dataclass(frozen=True, slots=True)
class Page:
    field: tuple[str, ...] = ()
    """Top row first, without the piece and without empty top rows. X is grey."""
    comment: str = ""
    piece: Piece | None = None
    """Of the modern rules' shapes."""
    garbage_row: str = EMPTY_ROW
    """The row that waits under the floor."""
    locks: bool = True
    """Whether turning the page places the piece, clears rows, and then rises and mirrors."""
    rises: bool = False
    mirrors: bool = False
    guideline_colours: bool = True

    @property
    def cells(self) -> str:
        """Every cell from the top left, the garbage row last."""
        return _padded(list(self.field)) + self.garbage_row

    @property
    def next_cells(self) -> str:
        """The cells that the next page starts from."""
        if not self.locks:
            return self.cells
        rows = [row for row in self.with_piece() if EMPTY in row]
        if self.rises:
            rows = [*rows, self.garbage_row][-HEIGHT:]
        if self.mirrors:
            rows = [row[::-1] for row in rows]
        return _padded(rows) + (EMPTY_ROW if self.rises else self.garbage_row)

    @property
    def next_comment(self) -> str:
        return carried(self.comment, self.piece.kind if self.piece and self.locks else None)

    def with_piece(self, mark: str | None = None) -> tuple[str, ...]:
        """The field with the piece drawn in, as its letter or as the given mark."""
        if self.piece is None:
            return self.field
        rows = list(reversed(self.field))
        for x, y in self.piece.cells:
            rows += [EMPTY_ROW] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + (mark or self.piece.kind) + rows[y][x + 1 :]
        return tuple(reversed(rows[:HEIGHT]))


def field_of(cells: str) -> tuple[str, ...]:
    """The rows of a field, from cells that run from its top left."""
    end = WIDTH * HEIGHT
    top = (end - len(cells[:end].lstrip(EMPTY))) // WIDTH * WIDTH
    return tuple([cells[start : start + WIDTH] for start in range(top, end, WIDTH)])


def _padded(rows: list[str]) -> str:
    return "".join(rows).rjust(WIDTH * HEIGHT, EMPTY)
