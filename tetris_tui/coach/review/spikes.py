"""Finding the garbage that came in a rush."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.actions import SECOND

_SPIKE_ROWS = 6
_SPIKE_TIME = 2 * SECOND


class Spike(NamedTuple):
    """Garbage that came in a rush."""

    first: int
    last: int
    """The indexes of the first and the last turn during which it came."""
    rows: int


def find_spikes(turns: Sequence[ReviewedTurn]) -> list[Spike]:
    """Return the spikes that one player took, in order."""
    rushes: list[Spike] = []
    for index, turn in enumerate(turns):
        if not turn.arrived:
            continue
        if rushes and turn.lock.at - turns[rushes[-1].first].lock.at <= _SPIKE_TIME:
            first, _, rows = rushes.pop()
            rushes.append(Spike(first, index, rows + turn.rows_arrived))
        else:
            rushes.append(Spike(index, index, turn.rows_arrived))
    return [rush for rush in rushes if rush.rows >= _SPIKE_ROWS]
