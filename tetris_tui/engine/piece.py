"""Shapes, and pieces, which are shapes at a place. x counts from the left, y up from the floor."""

from dataclasses import dataclass, field
from enum import IntEnum

Cell = tuple[int, int]
Offsets = tuple[Cell, ...]


class Facing(IntEnum):
    """Clockwise quarter turns from the spawn facing."""

    N = 0
    E = 1
    S = 2
    W = 3

    def turned(self, quarters: int) -> "Facing":
        return Facing((self + quarters) % 4)


Kicks = tuple[tuple[Offsets, ...], ...]
"""The offsets to try, in order, for a turn: `kicks[old facing][new facing]`."""

NO_KICKS: Kicks = ((((0, 0),),) * 4,) * 4


@dataclass(frozen=True, slots=True)
class Shape:
    """One kind of piece in one rotation system: its cells in each facing, and its kicks."""

    kind: str
    facings: tuple[Offsets, ...] = field(repr=False)
    """The cells around the pivot, for each facing."""
    kicks: Kicks = field(repr=False)

    @classmethod
    def drawn(
        cls, kind: str, pictures: str, pivot: Cell = (0, 0), kicks: Kicks = NO_KICKS
    ) -> "Shape":
        """Read pictures such as `"XX./.XX .X/XX/X."`: one a facing, rows top first.

        Fewer than four pictures repeat. The pivot is the cell marked `O`, or else the given
        (column, row) of each picture.
        """
        facings = tuple(_offsets(picture, pivot) for picture in pictures.split())
        return cls(kind, facings * (4 // len(facings)), kicks)


def _offsets(picture: str, pivot: Cell) -> Offsets:
    marks = {
        (column, row): mark
        for row, line in enumerate(picture.split("/"))
        for column, mark in enumerate(line)
        if mark != "."
    }
    left, top = next((place for place, mark in marks.items() if mark == "O"), pivot)
    return tuple((column - left, top - row) for column, row in marks)


@dataclass(frozen=True, slots=True)
class Piece:
    """A shape at a place in the well, with a facing. `x` and `y` are its pivot's."""

    shape: Shape
    x: int
    y: int
    facing: Facing = Facing.N

    @property
    def kind(self) -> str:
        return self.shape.kind

    @property
    def offsets(self) -> Offsets:
        """The piece's cells, relative to its pivot."""
        return self.shape.facings[self.facing]

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset([(self.x + dx, self.y + dy) for dx, dy in self.offsets])

    @property
    def bottom(self) -> int:
        """The y of the piece's lowest cell."""
        return self.y + min([dy for _, dy in self.offsets])

    def moved(self, dx: int, dy: int) -> "Piece":
        return Piece(self.shape, self.x + dx, self.y + dy, self.facing)

    def turned(self, quarters: int = 1) -> "Piece":
        """Return the piece turned clockwise on its pivot, with no kick."""
        return Piece(self.shape, self.x, self.y, self.facing.turned(quarters))
