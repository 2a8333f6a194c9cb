"""What the lobby tells a player. Each is a plain value, which could travel as JSON."""

from dataclasses import dataclass

from tetris_tui.online.snapshot import Snapshot
from tetris_tui.play.match.messages import ToSeat
from tetris_tui.storage.account_archive import Profile
from tetris_tui.storage.ratings import LadderRow
from tetris_tui.storage.records import Record, TableKey

MAX_TITLE = 24
MAX_SAID = 140
MAX_ROUNDS = 9
DEFAULT_BOT_LEVEL = 3
IN_A_ROOM = "in a room"
"""The category of the rounds that are played in rooms."""


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    id: int
    name: str
    doing: str
    can_be_watched: bool


@dataclass(frozen=True, slots=True)
class ListedRoom:
    code: str
    title: str
    size: int
    seats: int
    is_playing: bool


@dataclass(frozen=True, slots=True)
class ChatLine:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class LobbyView:
    players: tuple[ListedPlayer, ...] = ()
    rooms: tuple[ListedRoom, ...] = ()
    challenges: tuple[ListedRoom, ...] = ()
    """The rooms that wait for this player."""
    chat: tuple[ChatLine, ...] | None = ()
    """None where the host has turned it off."""


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    is_ready: bool
    is_playing: bool = False
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class RoomView:
    """A room, as one of those in it sees it."""

    code: str
    title: str
    is_quick: bool
    is_listed: bool
    rounds: int
    rules: str
    seats: int
    occupants: tuple[SeatView, ...]
    """The host comes first."""
    you: int
    is_playing: bool
    can_start: bool
    problem: str
    """Why the last match did not start."""
    chat: tuple[ChatLine, ...] | None = ()
    invited: str = ""
    """Who has been challenged, and has not answered."""
    gone: tuple[str, ...] = ()
    """Those of the last match who have left since it began."""
    rating: str = ""
    """What the last match did to this player's, in words."""


@dataclass(frozen=True, slots=True)
class MatchStarted:
    """The player has a seat in a match. Its messages follow, each as a `FromMatch`."""


@dataclass(frozen=True, slots=True)
class FromMatch:
    message: ToSeat


@dataclass(frozen=True, slots=True)
class Spectators:
    count: int


@dataclass(frozen=True, slots=True)
class SpectatorView:
    """What a spectator sees of the player whom they watch."""

    name: str
    mode: str | None
    snapshot: Snapshot | None


@dataclass(frozen=True, slots=True)
class Daily:
    day: str
    seed: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    tables: tuple[TableKey, ...]
    """All that can be asked for."""
    table: TableKey
    leaders: tuple[Record, ...]
    guests: tuple[Record, ...]


@dataclass(frozen=True, slots=True)
class Ladder:
    rungs: tuple[LadderRow, ...]


@dataclass(frozen=True, slots=True)
class Notice:
    text: str


@dataclass(frozen=True, slots=True)
class Refused:
    reason: str


View = (
    LobbyView
    | RoomView
    | MatchStarted
    | FromMatch
    | Spectators
    | SpectatorView
    | Daily
    | Leaderboard
    | Ladder
    | Profile
    | Notice
    | Refused
)
