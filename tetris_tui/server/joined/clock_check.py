"""Checking that a client's game clock keeps real time, however uneven the link is.

Think of the real moment at which the game's clock read zero. For a true clock that moment stays
the same, and each message tells something about it:

- Moves were made before they arrived. So it is no later than their arrival, less their game time.
- A pong follows the moves up to when its ping arrived. So it is no earlier than when that ping was
  sent, less the game time.

Delay only widens the span between these bounds, so no link can make them cross. If they do, the
clock is wrong.
"""

from tetris_tui.engine.actions import SECOND

_SLACK_SECONDS = 0.25
_DRIFT = 0.005
"""The share by which two computers' clocks may differ in speed."""


class Foul(Exception):
    """A client has done what an honest game never does. The text is the reason for the player."""


class ClockCheck:
    """The bounds on when one game's clock read zero, in the server's seconds."""

    def __init__(self, earliest_start: float, latest_start: float) -> None:
        self._earliest = earliest_start
        self._latest = latest_start
        self._game_seconds = 0.0

    def take_moves(self, game_time: int, now: float) -> None:
        """Note that moves up to this game time have arrived. Raises `Foul`."""
        if game_time / SECOND > self._game_seconds:  # otherwise the clock may be stopped
            self._game_seconds = game_time / SECOND
            self._latest = min(self._latest, now - self._game_seconds)
            self._check("its clock ran fast")

    def take_pong(self, ping_sent_at: float) -> None:
        """Note that a ping has been answered. Raises `Foul`."""
        self._earliest = max(self._earliest, ping_sent_at - self._game_seconds)
        self._check("its clock ran slow")

    def allow_stop(self, until: float) -> None:
        """Let the clock stand still until that moment at the latest."""
        self._latest = until - self._game_seconds

    def _check(self, reason: str) -> None:
        if self._earliest > self._latest + _SLACK_SECONDS + _DRIFT * self._game_seconds:
            raise Foul(reason)
