"""What a player asks of the lobby. Like the views that come back, each is a plain value."""

from dataclasses import dataclass

from tetris_tui.online.snapshot import Snapshot
from tetris_tui.play.match.messages import FromSeat
from tetris_tui.rules.modes import RULES
from tetris_tui.storage.records import TableKey


@dataclass(frozen=True, slots=True)
class Browse:
    """Start or stop getting a `LobbyView` whenever the lobby changes."""

    is_on: bool


@dataclass(frozen=True, slots=True)
class Announce:
    mode: str | None
    """What the player is playing now."""
    allows_watching: bool


@dataclass(frozen=True, slots=True)
class Show:
    """For the player's spectators. Nothing is shown of a paused game."""

    snapshot: Snapshot | None


@dataclass(frozen=True, slots=True)
class Watch:
    player: int | None


@dataclass(frozen=True, slots=True)
class WatchRoom:
    code: str


@dataclass(frozen=True, slots=True)
class Say:
    """To the player's room, or else to the lobby."""

    text: str


@dataclass(frozen=True, slots=True)
class Mute:
    """Stop hearing that player and their challenges, or start again."""

    name: str


@dataclass(frozen=True, slots=True)
class Challenge:
    name: str


@dataclass(frozen=True, slots=True)
class Decline:
    code: str


@dataclass(frozen=True, slots=True)
class AskLadder:
    pass


@dataclass(frozen=True, slots=True)
class AskProfile:
    name: str


@dataclass(frozen=True, slots=True)
class AskDaily:
    pass


@dataclass(frozen=True, slots=True)
class AskLeaders:
    table: TableKey | None
    """None for today's sprint."""


@dataclass(frozen=True, slots=True)
class QuickMatch:
    pass


@dataclass(frozen=True, slots=True)
class OpenRoom:
    title: str


@dataclass(frozen=True, slots=True)
class JoinRoom:
    code: str


@dataclass(frozen=True, slots=True)
class LeaveRoom:
    pass


@dataclass(frozen=True, slots=True)
class SetReady:
    is_ready: bool


@dataclass(frozen=True, slots=True)
class Configure:
    rounds: int
    is_listed: bool
    rules: str = RULES.default


@dataclass(frozen=True, slots=True)
class AddBot:
    level: int


@dataclass(frozen=True, slots=True)
class RemoveBot:
    pass


@dataclass(frozen=True, slots=True)
class StartMatch:
    """Without those who are not ready."""


@dataclass(frozen=True, slots=True)
class ToMatch:
    message: FromSeat


Question = AskDaily | AskLeaders | AskLadder | AskProfile
HostCommand = Configure | AddBot | RemoveBot | StartMatch
RoomCommand = SetReady | ToMatch | HostCommand
Command = (
    Browse
    | Announce
    | Show
    | Watch
    | WatchRoom
    | Say
    | Mute
    | Challenge
    | Decline
    | Question
    | QuickMatch
    | OpenRoom
    | JoinRoom
    | LeaveRoom
    | RoomCommand
)
