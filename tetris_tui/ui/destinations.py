"""The screens that one can go to, each with what it needs.

A screen asks for another with one of these values, and never imports it. That keeps imports free
of circles, and start-up quick. `navigation.py` makes the screen for each. Nothing compares
or prints these values, and making those two methods for each would slow start-up down.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tetris_tui.coach.insights.figures import Statistic
    from tetris_tui.coach.insights.season import RoundGroup
    from tetris_tui.formats.diagram import Diagram
    from tetris_tui.formats.imported import AnyReplay, ImportedRound, Rounds
    from tetris_tui.online.commands import Watch, WatchRoom
    from tetris_tui.online.joining.servers import ServerAddress
    from tetris_tui.online.views import SpectatorView
    from tetris_tui.play.config import GameConfig
    from tetris_tui.play.seasons import GameSource
    from tetris_tui.play.status import GameResult
    from tetris_tui.rules.setup import Setup


@dataclass(eq=False, repr=False)
class ToMenu:
    """The menu, with the cursor on this row."""

    row: str = ""


@dataclass(eq=False, repr=False)
class ToGameOver:
    """The result of a game."""

    result: GameResult


@dataclass(eq=False, repr=False)
class ToBot:
    """The bot playing alone, for this many pieces at most."""

    setup: Setup
    pieces: int | None = None
    nodes: int | None = None
    """The size of its search, if not its level's own."""


@dataclass(eq=False, repr=False)
class ToTrain:
    """The training room, with the cursor on this drill, or on the opener that `topic` names."""

    drill: str = "puzzles"
    topic: str = ""


@dataclass(eq=False, repr=False)
class ToEditor:
    """The board editor, with this position."""

    diagram: Diagram
    rules: str
    play: Callable[[GameConfig], None] | None = None
    """Takes the finished position, if a practice game is waiting for it."""
    is_only_copy: bool = False
    """Whether the position would be lost by leaving the editor."""


class ToSettings:
    """The settings."""


class ToKeyBindings:
    """The list of keys, in which they can be changed."""


class ToRecords:
    """The player's best games and progress."""


class ToFiles:
    """The replay files on this machine."""


@dataclass(eq=False, repr=False)
class ToInsights:
    """Insights into the `last` matches of a source, or into all of the usual one."""

    source: GameSource | None = None
    last: int | None = None


@dataclass(eq=False, repr=False)
class ToSeasonRounds:
    """The rounds behind a row of Insights, with the figure that the row is about."""

    title: str
    group: RoundGroup
    statistic: Statistic | None = None


@dataclass(eq=False, repr=False)
class ToRounds:
    """The rounds of another game's match, from this player's side."""

    rounds: Rounds
    side: int = 0


@dataclass(eq=False, repr=False)
class ToReplay:
    """The replay viewer."""

    replay: AnyReplay


@dataclass(eq=False, repr=False)
class ToReview:
    """The review of a game, on its summary or at the piece with this index."""

    replay: AnyReplay
    at: int | None = None


@dataclass(eq=False, repr=False)
class ToHabits:
    """The habits that show over all the rounds of a match."""

    rounds: Sequence[ImportedRound]


@dataclass(eq=False, repr=False)
class JoinRequest:
    """A server to join, and any game to start there in place of its lobby."""

    address: ServerAddress
    setup: Setup | None = None
    accepts_new: bool = False
    """Whether to trust a server that is new without asking."""


@dataclass(eq=False, repr=False)
class ToOnline:
    """The servers that can be joined. With a request, that one is joined at once."""

    request: JoinRequest | None = None


class ToLobby:
    """A server's lobby."""


@dataclass(eq=False, repr=False)
class ToRoom:
    """The room that the player is in."""

    is_ready: bool = False


@dataclass(eq=False, repr=False)
class ToWatch:
    """Someone else's game, beginning with the view that the request was answered with."""

    request: Watch | WatchRoom
    view: SpectatorView


class ToLeaders:
    """A server's leaderboards."""


class ToLadder:
    """A server's players, by rating."""


@dataclass(eq=False, repr=False)
class ToProfile:
    """The profile of a player on a server."""

    name: str


OnlineDestination = ToLobby | ToRoom | ToWatch | ToLeaders | ToLadder | ToProfile
Destination = (
    ToMenu
    | ToGameOver
    | ToBot
    | ToTrain
    | ToEditor
    | ToSettings
    | ToKeyBindings
    | ToRecords
    | ToFiles
    | ToInsights
    | ToSeasonRounds
    | ToRounds
    | ToReplay
    | ToReview
    | ToHabits
    | ToOnline
    | OnlineDestination
)
