"""The moves of one game."""

from array import array
from collections.abc import Iterable

from tetris_tui.engine.actions import Action, Move, TimedMove

_KIND_BITS = 21
"""The low bits of a packed move number its kind. The rest hold its time, up to 100 days."""


class Recording:
    """A list of timed moves, each packed into eight bytes where a tuple would take 96."""

    def __init__(self, moves: Iterable[TimedMove] = ()) -> None:
        self._log = array("Q")
        self._kinds: dict[Move, int] = {}
        for at, move in moves:
            self.add(at, move)

    def __len__(self) -> int:
        return len(self._log)

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        return self.since(0)

    def since(self, count: int) -> tuple[TimedMove, ...]:
        """Return the moves that came after the first `count`."""
        kinds = list(self._kinds)
        codes = self._log[count:]
        return tuple((code >> _KIND_BITS, kinds[code % 2**_KIND_BITS]) for code in codes)

    def add(self, at: int, move: Move) -> None:
        """Record a move. Ticks follow from the other moves, so they are left out."""
        if move is not Action.TICK:
            kind = self._kinds.setdefault(move, len(self._kinds))
            self._log.append(at << _KIND_BITS | kind)

    def first(self, count: int) -> "Recording":
        """Copy the first `count` moves. That is quick even in a very long game."""
        copy = Recording()
        copy._log = self._log[:count]
        copy._kinds = self._kinds.copy()
        return copy
