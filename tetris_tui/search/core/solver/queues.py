"""Thousands of queues at once, as the bits of one integer.

A turn plays either the *spare* piece or the next one, and keeps the other. The spare is the held
piece or, while hold is empty, the piece in play. A *state* is a queue with a spare; a set of states
has one plane of bits for each kind of spare, and one for none. A kind is its index in `KINDS`.
"""

from collections.abc import Sequence

from tetris_tui.rules.srs import KINDS

_NO_PIECE = " "
_SPARES = KINDS + _NO_PIECE
_DOUBLINGS = (1, 2, 4)
"""Shifting by each of these numbers of planes in turn reaches all eight planes."""


class Queues:
    """A batch of queues, and what a turn does to a set of their states."""

    def __init__(self, queues: Sequence[str], pieces: int, *, holds: bool) -> None:
        """`pieces` is how many pieces are to be played from each queue."""
        self._count = len(queues)
        self._holds = holds
        self._plane = (1 << self._count) - 1
        padded = [queue[: pieces + 1].ljust(pieces + 1, _NO_PIECE) for queue in reversed(queues)]
        places = ["".join(kinds) for kinds in zip(*padded, strict=True)]
        queues_with = [[_mark_kind(place, kind) for kind in _SPARES] for place in places]
        """By a place in the queue and a kind, the queues that have that kind there."""

        self._with_spare_from = [
            sum(bits << plane * self._count for plane, bits in enumerate(by_kind))
            for by_kind in queues_with
        ]
        """By a place, the states whose spare is the piece that their queue has there."""
        next_pieces = queues_with[1:] if holds else queues_with
        self._with_next = [[self.states_of(bits) for bits in by_kind] for by_kind in next_pieces]
        """By a turn and a kind, the states whose next piece is of that kind."""
        self.start = self._with_spare_from[0]

    def after(self, states: int, turn: int, kind: int) -> int:
        """Return the states that those lead to, if that turn plays that kind."""
        found = states & self._with_next[turn][kind]
        if self._holds and (with_spare := states >> kind * self._count & self._plane):
            found |= self.states_of(with_spare) & self._with_spare_from[turn + 1]
        return found

    def before(self, states: int, turn: int, kind: int) -> int:
        """Return the states from which that turn can play that kind, and be in one of those."""
        found = states & self._with_next[turn][kind]
        if self._holds:
            found |= self.queues_of(states & self._with_spare_from[turn + 1]) << kind * self._count
        return found

    def states_of(self, queues: int) -> int:
        """Return the states of those queues, with any spare."""
        for planes in _DOUBLINGS:
            queues |= queues << planes * self._count
        return queues

    def queues_of(self, states: int) -> int:
        """Return the queues that have any of those states."""
        for planes in reversed(_DOUBLINGS):
            states |= states >> planes * self._count
        return states & self._plane


def _mark_kind(pieces: str, kind: str) -> int:
    """Read the pieces as a binary number, in which those of that kind are the ones."""
    digits = {ord(spare): "1" if spare == kind else "0" for spare in _SPARES}
    return int(pieces.translate(digits), 2)
