"""The moves of one game."""

from array import array
from collections.abc import Iterable

from tetris_tui.engine.actions import Action, Move, TimedMove

_KIND_BITS = 21  # which leaves room for 100 days


class Recording:
    def __init__(self) -> None:
        self.replace(())

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        kinds = list(self._kinds)
        return tuple((it >> _KIND_BITS, kinds[it % 2**_KIND_BITS]) for it in self._log)

    def note(self, at: int, move: Move) -> None:
        """Ticks follow from the rest, and are left out."""
        if move is not Action.TICK:
            self._log.append(at << _KIND_BITS | self._kinds.setdefault(move, len(self._kinds)))

    def replace(self, moves: Iterable[TimedMove]) -> None:
        # Eight bytes a move, its time and the number of its kind, where a pair would take 96.
        self._log = array("Q")
        self._kinds: dict[Move, int] = {}
        for at, move in moves:
            self.note(at, move)
