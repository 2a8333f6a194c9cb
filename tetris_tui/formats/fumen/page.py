"""One page of a fumen, and what it leaves to the next."""

from dataclasses import dataclass

from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.piece import Piece
from tetris_tui.formats.fumen.quiz import carry_over

WIDTH = 10
HEIGHT = 23
EMPTY_ROW = EMPTY * WIDTH


@dataclass(frozen=True, slots=True)
class Page:
    """One picture of a fumen: a field, perhaps a piece, and a comment."""

    field: tuple[str, ...] = ()
    """The rows, top row first, without the piece and without empty top rows. X is grey."""
    comment: str = ""
    piece: Piece | None = None
    """The piece shown on the field. It has one of the modern rules' shapes."""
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
        return _pad_to_field(list(self.field)) + self.garbage_row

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
        return _pad_to_field(rows) + (EMPTY_ROW if self.rises else self.garbage_row)

    @property
    def next_comment(self) -> str:
        """The comment of the next page, unless that has one of its own."""
        return carry_over(self.comment, self.piece.kind if self.piece and self.locks else None)

    def with_piece(self, mark: str | None = None) -> tuple[str, ...]:
        """Return the field with the piece drawn in, as its letter or as the given mark."""
        if self.piece is None:
            return self.field
        mark = mark or self.piece.kind
        rows = list(reversed(self.field))
        for x, y in self.piece.cells:
            rows += [EMPTY_ROW] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
        return tuple(reversed(rows[:HEIGHT]))


def field_of(cells: str) -> tuple[str, ...]:
    """Cut cells, which run from the top left, into the rows of a field."""
    end = WIDTH * HEIGHT
    top = (end - len(cells[:end].lstrip(EMPTY))) // WIDTH * WIDTH
    return tuple([cells[start : start + WIDTH] for start in range(top, end, WIDTH)])


def _pad_to_field(rows: list[str]) -> str:
    return "".join(rows).rjust(WIDTH * HEIGHT, EMPTY)
