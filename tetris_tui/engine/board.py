"""The well, and the stack of locked cells in it."""

from collections.abc import Iterable
from dataclasses import dataclass

from tetris_tui.engine.piece import Cell, Piece

EMPTY = "."
GREY = "X"
GARBAGE = "G"


@dataclass(frozen=True, slots=True)
class Board:
    """A well of some size with its stack, but without the piece in play."""

    width: int
    height: int
    """The height, including the rows above the visible well."""
    rows: tuple[str, ...] = ()
    """The stack's rows, floor first. A cell is EMPTY, GREY, GARBAGE or a piece's letter."""

    @property
    def cells(self) -> frozenset[Cell]:
        """The (x, y) of every filled cell."""
        return frozenset(
            (x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark != EMPTY
        )

    @property
    def full_rows(self) -> tuple[int, ...]:
        """The y of every row that has no gap."""
        return tuple([y for y, row in enumerate(self.rows) if EMPTY not in row])

    def is_free(self, x: int, y: int) -> bool:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        return y >= len(self.rows) or self.rows[y][x] == EMPTY

    def fits(self, piece: Piece, dx: int = 0, dy: int = 0) -> bool:
        """Tell whether the piece, moved by (dx, dy), is inside the well and clear of the stack."""
        left, up = piece.x + dx, piece.y + dy
        for x, y in piece.offsets:  # noqa: SIM110 (the engine's hottest loop; `all` is slower)
            if not self.is_free(left + x, up + y):
                return False
        return True

    def drop_distance(self, piece: Piece) -> int:
        """Count the rows that the piece can fall before it lands."""
        rows = max(0, piece.bottom - len(self.rows))
        while self.fits(piece, 0, -rows - 1):
            rows += 1
        return rows

    def dropped(self, piece: Piece) -> Piece:
        """Return the piece where it would land: its ghost."""
        return piece.moved(0, -self.drop_distance(piece))

    def with_piece(self, piece: Piece) -> "Board":
        """Return the board with the piece locked into it. Full rows stay."""
        rows = list(self.rows)
        for x, y in piece.cells:
            rows += [EMPTY * self.width] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + piece.kind + rows[y][x + 1 :]
        return self.with_rows(rows)

    def collapsed(self) -> "Board":
        """Return the board without its full rows. Those above move down as they are."""
        return self.with_rows(row for row in self.rows if EMPTY in row)

    def raised(self, hole: int, count: int = 1) -> "Board":
        """Return the board pushed up by rows of garbage. It may then be taller than `height`."""
        row = GARBAGE * hole + EMPTY + GARBAGE * (self.width - hole - 1)
        return self.with_rows((row,) * count + self.rows)

    def with_rows(self, rows: Iterable[str]) -> "Board":
        """Return a board of this size with these rows, floor first."""
        kept = list(rows)
        while kept and not kept[-1].strip(EMPTY):
            kept.pop()
        return Board(self.width, self.height, tuple(kept))
