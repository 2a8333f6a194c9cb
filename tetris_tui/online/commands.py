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
    """Say what the player is doing, and whether others may watch."""

    mode: str | None
    """The mode that is being played, or None outside a game."""
    allows_watching: bool
    is_at_home: bool = False
    """Whether it is a joined player's game that the server does not follow."""


@dataclass(frozen=True, slots=True)
class Show:
    """Show a frame to the player's spectators. A paused game has no snapshot."""

    snapshot: Snapshot | None


@dataclass(frozen=True, slots=True)
class Watch:
    """Start watching a player, or stop with None."""

    player_id: int | None


@dataclass(frozen=True, slots=True)
class WatchRoom:
    """Start watching the match in a room."""

    code: str


@dataclass(frozen=True, slots=True)
class Say:
    """Send a line to the chat of the player's room, or else to that of the lobby."""

    text: str


@dataclass(frozen=True, slots=True)
class Mute:
    """Stop hearing that player and their challenges, or start again."""

    name: str


@dataclass(frozen=True, slots=True)
class Challenge:
    """Open a room for two and invite this player to it, or accept their own challenge."""

    name: str


@dataclass(frozen=True, slots=True)
class Decline:
    """Turn down the challenge that waits in this room."""

    code: str


@dataclass(frozen=True, slots=True)
class AskLadder:
    """Ask for the `Ladder`."""


@dataclass(frozen=True, slots=True)
class AskProfile:
    """Ask for a player's `Profile`."""

    name: str


@dataclass(frozen=True, slots=True)
class AskDaily:
    """Ask for the `Daily` sprint's seed."""


@dataclass(frozen=True, slots=True)
class AskLeaders:
    """Ask for a `Leaderboard`."""

    table: TableKey | None
    """The leaderboard that is wanted, or None for today's sprint."""


@dataclass(frozen=True, slots=True)
class AskKeyCode:
    """Ask for a `KeyCode`. It replaces any earlier one."""


@dataclass(frozen=True, slots=True)
class CheckKeyCode:
    """Ask for the `JoinOffer` of another key's code. This changes nothing."""

    code: str


@dataclass(frozen=True, slots=True)
class JoinAccount:
    """Make this key one of the account that gave the code. The answer is `AccountJoined`."""

    code: str


@dataclass(frozen=True, slots=True)
class QuickMatch:
    """Wait for a match against the next player who asks for one."""


@dataclass(frozen=True, slots=True)
class OpenRoom:
    """Open a new room, with the player as its host."""

    title: str


@dataclass(frozen=True, slots=True)
class JoinRoom:
    """Take a seat in the room with this code."""

    code: str


@dataclass(frozen=True, slots=True)
class LeaveRoom:
    """Leave the player's room, giving up any match in it."""


@dataclass(frozen=True, slots=True)
class SetReady:
    """Say whether the player is ready for the room's next match."""

    is_ready: bool


@dataclass(frozen=True, slots=True)
class Configure:
    """Change the room's options. Only its host may."""

    rounds: int
    is_listed: bool
    rules: str = RULES.default
    custom_rules: str = ""
    """The custom options that are not at their defaults, as in `width=4 hold=0`."""


@dataclass(frozen=True, slots=True)
class AddBot:
    """Give a seat in the room to a bot. Only the host may."""

    level: int


@dataclass(frozen=True, slots=True)
class RemoveBot:
    """Remove the bot that was added last. Only the host may."""


@dataclass(frozen=True, slots=True)
class SetTeams:
    """Split the room into two teams, or let everyone play for themself. Only the host may."""

    is_on: bool


@dataclass(frozen=True, slots=True)
class ChooseTeam:
    """Put a seat in a team. A player may move their own seat, and the host any."""

    seat: int
    """An index into the room's `seats`."""
    team: str


@dataclass(frozen=True, slots=True)
class StartMatch:
    """Start the match now, without the players who are not ready. Only the host may."""


@dataclass(frozen=True, slots=True)
class ToMatch:
    """Pass a message to the match in which the player has a seat."""

    message: FromSeat


RecordsQuestion = AskDaily | AskLeaders | AskLadder | AskProfile
KeyQuestion = AskKeyCode | CheckKeyCode | JoinAccount
Question = RecordsQuestion | KeyQuestion
HostCommand = Configure | AddBot | RemoveBot | SetTeams | StartMatch
RoomCommand = SetReady | ChooseTeam | ToMatch | HostCommand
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
