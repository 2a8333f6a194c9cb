"""The moves of one game."""

from array import array
from collections.abc import Iterable

from tetris_tui.engine.actions import Action, Move, TimedMove

_KIND_BITS = 21  # which leaves room for 100 days


class Recording:
    """Keeps each move in eight bytes, its time and the number of its kind. A pair would take 96."""

    def __init__(self, moves: Iterable[TimedMove] = ()) -> None:
        self._log = array("Q")
        self._kinds: dict[Move, int] = {}
        for at, move in moves:
            self.add(at, move)

    def __len__(self) -> int:
        return len(self._log)

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        kinds = list(self._kinds)
        return tuple((code >> _KIND_BITS, kinds[code % 2**_KIND_BITS]) for code in self._log)

    def add(self, at: int, move: Move) -> None:
        """Record a move. Ticks follow from the other moves, so they are left out."""
        if move is not Action.TICK:
            self._log.append(at << _KIND_BITS | self._kinds.setdefault(move, len(self._kinds)))

    def first(self, count: int) -> "Recording":
        """Copy the first `count` moves. That is quick even in a very long game."""
        copy = Recording()
        copy._log, copy._kinds = self._log[:count], self._kinds.copy()
        return copy
