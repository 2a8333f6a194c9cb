"""Thousands of queues at once, as the bits of one integer.

A turn plays either the *spare* piece or the next one, and keeps the other. The spare is the held
piece or, while hold is empty, the piece in play. A *state* is a queue with a spare; a set of states
has one plane of bits for each kind of spare, and one for none.
"""

from collections.abc import Sequence

from tetris_tui.rules.srs import KINDS

_NONE = " "


class Queues:
    def __init__(self, queues: Sequence[str], pieces: int, *, holds: bool) -> None:
        """Each is to give so many `pieces`."""
        self._count, self._holds = len(queues), holds
        self._plane = (1 << self._count) - 1
        padded = [it[: pieces + 1].ljust(pieces + 1) for it in reversed(queues)]
        columns = ["".join(it) for it in zip(*padded, strict=True)]
        having = [[_bits(column, kind) for kind in KINDS + _NONE] for column in columns]
        self._as_spare = [
            sum(bits << plane * self._count for plane, bits in enumerate(it)) for it in having
        ]
        self._next = [[self.states_of(bits) for bits in it] for it in having[holds:]]
        self.start = self._as_spare[0]

    def after(self, states: int, turn: int, kind: int) -> int:
        """Where those states are, if that turn plays that kind."""
        found = states & self._next[turn][kind]
        if self._holds and (spared := states >> kind * self._count & self._plane):
            found |= self.states_of(spared) & self._as_spare[turn + 1]
        return found

    def before(self, states: int, turn: int, kind: int) -> int:
        """The states from which that turn can play that kind, and be in one of those."""
        found = states & self._next[turn][kind]
        if self._holds:
            found |= self.queues_of(states & self._as_spare[turn + 1]) << kind * self._count
        return found

    def states_of(self, queues: int) -> int:
        """Those queues, with any spare."""
        for planes in (1, 2, 4):
            queues |= queues << planes * self._count
        return queues

    def queues_of(self, states: int) -> int:
        for planes in (4, 2, 1):
            states |= states >> planes * self._count
        return states & self._plane


def _bits(column: str, kind: str) -> int:
    return int(column.translate({ord(it): "01"[it == kind] for it in KINDS + _NONE}), 2)
