"""Following the attacks that one player receives, and telling which of them ended the round."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.insights.summary import Death, RoundCounts
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game

_CLEAN_ROWS = 4
"""An attack of this many rows or more is clean, and a smaller one is cheese."""
_SPIKE_ROWS = 8
_SPIKE_GAP = SECOND // 5
_SPIKE_COUNTS_FOR = 4 * SECOND
_SURGE_COUNTS_FOR = 5 * SECOND
_CHEESE_ROWS_ON_TOP = 4
_CHEESE_COUNTS_FOR = 3 * SECOND
_SAFE_ROWS = 4
"""A player who loses with more room than this has left the round, and was not buried."""


class ReceivedAttack(NamedTuple):
    """An attack that has reached the player."""

    at: int
    rows: int
    meets_cheese: bool
    """Whether the top of the garbage in the well was cheese at that moment."""


class GarbageLog:
    """Counts what becomes of each row that a player receives."""

    def __init__(self, counts: RoundCounts, start: Game) -> None:
        self.arrivals: list[ReceivedAttack] = []
        self._counts = counts
        self._waiting: deque[tuple[int, bool]] = deque()
        """The rows that are left of each waiting attack, and whether it is cheese."""
        self._is_cheese = [False] * max(0, start.tally.risen - start.tally.dug)
        """Whether each row of garbage in the well came as cheese, from the floor up."""

    @property
    def rows_in_well(self) -> int:
        return len(self._is_cheese)

    def receive(self, game: Game) -> None:
        """Take note of the attacks that have joined the game's queue since the last lock."""
        top_rows = self._is_cheese[-_CHEESE_ROWS_ON_TOP:]
        meets_cheese = len(top_rows) == _CHEESE_ROWS_ON_TOP and all(top_rows)
        for attack in game.incoming[len(self._waiting) :]:
            is_cheese = attack.rows < _CLEAN_ROWS
            if is_cheese:
                self._counts.cheese_rows += attack.rows
            else:
                self._counts.clean_rows += attack.rows
            self._waiting.append((attack.rows, is_cheese))
            came_at = game.rules.tempo.time_of(attack.ready_at - game.rules.attack.garbage_delay)
            self.arrivals.append(ReceivedAttack(min(came_at, game.now), attack.rows, meets_cheese))

    def count_lock(self, before: Game, after: Game) -> None:
        """Count the rows that a piece cleared, cancelled and let in."""
        assert after.last_lock
        counts = self._counts
        if after.last_lock.clear.dug:
            for y in reversed(after.last_lock.board.full_rows):
                del self._is_cheese[y : y + 1]

        cancelled = self._take(after.tally.cancelled - before.tally.cancelled)
        counts.cheese_cancelled += cancelled.count(True)
        counts.clean_cancelled += cancelled.count(False)

        risen = self._take(after.tally.risen - before.tally.risen)
        counts.cheese_risen += risen.count(True)
        counts.clean_risen += risen.count(False)
        self._is_cheese[:0] = reversed(risen)

    def _take(self, rows: int) -> list[bool]:
        """Take the oldest waiting rows, and return for each whether it is cheese."""
        taken: list[bool] = []
        while len(taken) < rows and self._waiting:
            left, is_cheese = self._waiting.popleft()
            count = min(left, rows - len(taken))
            taken += [is_cheese] * count
            if left > count:
                self._waiting.appendleft((left - count, is_cheese))
        return taken


def find_cause_of_death(
    final: Game,
    arrivals: Sequence[ReceivedAttack],
    surges_sent: Sequence[int],
    surges_received: Sequence[int],
) -> Death:
    """Return the first cause that fits a lost round. A surge is given by its time."""
    if len(final.board.rows) + final.incoming_rows < final.rules.visible_height - _SAFE_ROWS:
        return Death.GAVE_UP
    end = final.now
    has_sent_surge = any(0 <= end - at <= _SURGE_COUNTS_FOR for at in surges_sent)
    has_received_surge = any(0 <= end - at <= _SURGE_COUNTS_FOR for at in surges_received)
    is_spiked = _has_spike([came for came in arrivals if end - came.at <= _SPIKE_COUNTS_FOR])
    is_cheesed = any(came.meets_cheese and end - came.at <= _CHEESE_COUNTS_FOR for came in arrivals)

    if has_sent_surge and has_received_surge:
        return Death.SURGE_CONFLICT
    if is_spiked and has_received_surge:
        return Death.SURGE_SPIKE
    if is_spiked:
        return Death.CHEESE_SPIKE if is_cheesed else Death.SPIKE
    return Death.CHEESE_PRESSURE if is_cheesed else Death.PRESSURE


def _has_spike(arrivals: Sequence[ReceivedAttack]) -> bool:
    rows = 0
    last_at = 0
    for arrival in arrivals:
        if arrival.at - last_at >= _SPIKE_GAP:
            rows = 0
        rows += arrival.rows
        last_at = arrival.at
        if rows >= _SPIKE_ROWS:
            return True
    return False
