"""Whether some pieces could cover some cells, if order and gravity were no matter."""

from collections.abc import Iterator
from itertools import combinations

from tetris_tui.rules.srs import KINDS
from tetris_tui.search.bitboard import Grid, Orientation

ONE_OF = tuple(1 << 6 * index for index in range(len(KINDS)))
"""A *hand* counts pieces by kind: it is a sum of these."""

_FIELD = 63
_MOST_KNOWN = 300_000


def hand_of(pieces: str) -> int:
    return sum(ONE_OF[KINDS.index(it)] for it in pieces)


def kinds_in(hand: int) -> list[int]:
    return [kind for kind, one in enumerate(ONE_OF) if hand & _FIELD * one]


class Tilings:
    def __init__(self, grid: Grid, height: int, *, may_split: bool) -> None:
        """With `may_split`, a piece can lie across rows that are cleared before it comes."""
        self._grid, self._height, self._may_split = grid, height, may_split
        self._shapes: dict[int, list[tuple[int, list[int]]]] = {}
        self._known: dict[tuple[int, int], bool] = {}

    def covers(self, hand: int, cells: int) -> bool:
        first = cells & -cells
        for one, shapes in self._shapes.get(first) or self._shapes_from(first):
            for shape in shapes if hand & _FIELD * one else ():
                if shape & cells == shape:
                    if shape == cells:
                        return True
                    rest = hand - one, cells ^ shape
                    if (known := self._known.get(rest)) is None:
                        if len(self._known) > _MOST_KNOWN:
                            self._known.clear()
                        known = self._known[rest] = self.covers(*rest)
                    if known:
                        return True
        return False

    def _shapes_from(self, first: int) -> list[tuple[int, list[int]]]:
        """For each kind, every way to cover that cell and none before it."""
        bottom, column = divmod(first.bit_length() - 1, self._grid.stride)
        self._shapes[first] = [
            (one, sorted({it for pose in poses for it in self._spread(pose, bottom, column)}))
            for one, poses in zip(ONE_OF, map(self._grid.poses.__getitem__, KINDS), strict=True)
        ]
        return self._shapes[first]

    def _spread(self, pose: Orientation, bottom: int, column: int) -> Iterator[int]:
        stride = self._grid.stride
        cells = [divmod(it, stride) for it in sorted(pose.offsets)]
        left, tall = column - cells[0][1], cells[-1][0]
        if left >= 0 and pose.inside >> left & 1:
            top = self._height if self._may_split else bottom + tall + 1
            for above in combinations(range(bottom + 1, top), tall):
                rows = (bottom, *above)
                yield sum(1 << rows[y] * stride + left + x for y, x in cells)
