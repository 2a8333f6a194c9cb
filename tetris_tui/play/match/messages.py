"""The small, plain values that pass between the players of a match. Nothing else does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay.values import Track
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.play.match.frame import Frame
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class RoundStart:
    setup: Setup
    seat: int
    names: tuple[str, ...]
    wins: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Running:
    """The one human of a match against bots has stopped or started the clock."""

    is_running: bool
    countdown: int = COUNTDOWN


@dataclass(frozen=True, slots=True)
class RoundOver:
    winner: int
    wins: tuple[int, ...]
    tracks: tuple[Track | None, ...]
    is_last: bool

    def tracks_of(self, seat: int) -> tuple[Track, ...]:
        """For that player's replay, in which their own track comes first."""
        sides = sorted(enumerate(self.tracks), key=lambda side: side[0] != seat)
        return tuple(track for _, track in sides if track)


@dataclass(frozen=True, slots=True)
class Walkover:
    """The match ends between two rounds, since only that seat is still taken."""

    winner: int


@dataclass(frozen=True, slots=True)
class Aborted:
    reason: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Words for the match's result."""

    text: str


Ruling = Literal[Action.WIN, Action.RESIGN]
ToSeat = RoundStart | Running | Attack | Frame | Ruling | RoundOver | Walkover | Remark | Aborted
FromSeat = Running | Attack | Frame | Track | Remark | Aborted
"""A `Track` is sent when the player's game has ended."""


def news(seat: int, before: Game, after: Game) -> Iterator[Attack | Frame]:
    """What the others need to hear of one step."""
    yield from map(Attack, after.volleys_since(before))
    seen = (after.piece, after.board, after.incoming)
    if seen != (before.piece, before.board, before.incoming):
        yield Frame.of(seat, after)
