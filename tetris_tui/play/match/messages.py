"""The small, plain values that pass between the players of a match. Nothing else does."""

from dataclasses import dataclass
from typing import Literal

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.formats.replay.values import Track
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.play.match.frame import Frame
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class RoundStart:
    """A round begins. `seat` is the receiver's own place among the names and wins."""

    setup: Setup
    seat: int
    names: tuple[str, ...]
    wins: tuple[int, ...]
    teams: tuple[str, ...] = ()
    """Each seat's team, or nothing if everyone plays for themself."""


@dataclass(frozen=True, slots=True)
class Running:
    """The one human of a match against bots has stopped or started the clock."""

    is_running: bool
    countdown: int = COUNTDOWN


@dataclass(frozen=True, slots=True)
class RoundOver:
    """A round has been decided. A seat whose player has left has no track.

    In a match between teams, `winner` is one seat of the team that has won.
    """

    winner: int
    wins: tuple[int, ...]
    tracks: tuple[Track | None, ...]
    is_last: bool

    def tracks_for(self, seat: int) -> tuple[Track, ...]:
        """Return the tracks for that seat's replay, in which its own comes first."""
        in_order = (self.tracks[seat], *self.tracks[:seat], *self.tracks[seat + 1 :])
        return tuple(track for track in in_order if track)


@dataclass(frozen=True, slots=True)
class Walkover:
    """The match ends between two rounds, since that seat has no opponent left."""

    winner: int


@dataclass(frozen=True, slots=True)
class Aborted:
    """The match stops with no result."""

    reason: str


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence to show with the match's result."""

    text: str


Ruling = Literal[Action.WIN, Action.RESIGN]
ToSeat = RoundStart | Running | Attack | Frame | Ruling | RoundOver | Walkover | Remark | Aborted
FromSeat = Running | Attack | Frame | Track | Remark | Aborted
"""A `Track` is sent when the player's game has ended."""
