"""Whether some pieces could cover some cells, if order and gravity are ignored.

A *hand* is a set of pieces in no order. It is one integer, with six bits to count each kind.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from tetris_tui.rules.srs import KINDS
from tetris_tui.search.core import accelerator
from tetris_tui.search.core.bitboard import Grid, Orientation

_BITS_A_KIND = 6
_COUNT_MASK = (1 << _BITS_A_KIND) - 1
_MOST_KNOWN = 300_000

ONE_OF = tuple(1 << _BITS_A_KIND * index for index in range(len(KINDS)))
"""The hands that hold a single piece, in the order of `KINDS`."""


def hand_of(pieces: str) -> int:
    return sum(ONE_OF[KINDS.index(kind)] for kind in pieces)


def kinds_in(hand: int) -> list[int]:
    """Return the indexes of the kinds that a hand has any of."""
    return [kind for kind, one in enumerate(ONE_OF) if hand & _COUNT_MASK * one]


@lru_cache(maxsize=4096)
def _count_kinds(hand: int, grid: Grid) -> list[int]:
    """Return how many pieces of each kind a hand has, in the grid's order of kinds."""
    return [hand // ONE_OF[KINDS.index(kind)] & _COUNT_MASK for kind in grid.orientations]


class Tilings:
    """Answers for the cells of one well, and remembers its answers."""

    def __init__(self, grid: Grid, height: int, *, may_split: bool) -> None:
        """With `may_split`, a piece can lie across rows that clear before it."""
        self._grid = grid
        self._height = height
        self._may_split = may_split
        self._is_compiled = accelerator.can_tile(grid)
        self._shapes: dict[int, list[tuple[int, list[int]]]] = {}
        self._known: dict[tuple[int, int], bool] = {}

    def can_cover(self, hand: int, cells: int) -> bool:
        """Tell whether a hand of up to seven pieces can cover just these cells."""
        if self._is_compiled:
            counts = _count_kinds(hand, self._grid)
            return accelerator.can_cover(self._grid, counts, cells, may_split=self._may_split)
        first_cell = cells & -cells
        for one, shapes in self._shapes.get(first_cell) or self._list_shapes(first_cell):
            if not hand & _COUNT_MASK * one:
                continue
            for shape in shapes:
                if shape & cells == shape and self._can_cover_rest(hand - one, cells ^ shape):
                    return True
        return False

    def _can_cover_rest(self, hand: int, cells: int) -> bool:
        if not cells:
            return True
        answer = self._known.get((hand, cells))
        if answer is None:
            if len(self._known) > _MOST_KNOWN:
                self._known.clear()
            answer = self._known[hand, cells] = self.can_cover(hand, cells)
        return answer

    def _list_shapes(self, first_cell: int) -> list[tuple[int, list[int]]]:
        """List, for each kind, every way to cover that cell and none before it."""
        y, x = divmod(first_cell.bit_length() - 1, self._grid.stride)
        by_kind = []
        for one, kind in zip(ONE_OF, KINDS, strict=True):
            orientations = self._grid.orientations[kind]
            shapes = {shape for each in orientations for shape in self._lay_out(each, x, y)}
            by_kind.append((one, sorted(shapes)))
        self._shapes[first_cell] = by_kind
        return by_kind

    def _lay_out(self, orientation: Orientation, column: int, bottom: int) -> Iterator[int]:
        """Yield the piece's cells with the first of them there, for each choice of upper rows."""
        stride = self._grid.stride
        cells = [divmod(offset, stride) for offset in sorted(orientation.offsets)]
        left = column - cells[0][1]
        upper_rows = cells[-1][0]
        if left < 0 or not orientation.inside >> left & 1:
            return
        top = self._height if self._may_split else bottom + upper_rows + 1
        for above in combinations(range(bottom + 1, top), upper_rows):
            rows = (bottom, *above)
            yield sum(1 << rows[y] * stride + left + x for y, x in cells)
