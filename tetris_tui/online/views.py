"""What the lobby tells a player. Each is a plain value, which could travel as JSON."""

from dataclasses import dataclass, replace

from tetris_tui.online.snapshot import Snapshot
from tetris_tui.play.match.messages import ToSeat
from tetris_tui.rules.modes import BOT_LEVEL, ROUNDS, RULES
from tetris_tui.storage.profiles import Profile
from tetris_tui.storage.ratings import LadderRow
from tetris_tui.storage.records import IN_A_ROOM as IN_A_ROOM
from tetris_tui.storage.records import Record, TableKey

MAX_TITLE_LENGTH = 24
MAX_CHAT_LENGTH = 140
MAX_ROUNDS = 9
MAX_SEATS = 6
DEFAULT_BOT_LEVEL = BOT_LEVEL.default

ROOM_ROUNDS = replace(ROUNDS, high=MAX_ROUNDS)
ROOM_OPTIONS = (ROOM_ROUNDS, RULES, replace(BOT_LEVEL, about="For the next bot that you add"))
"""The options of `versus` that a room's host has at hand. The custom ones have their own form."""


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    """A row in the lobby's list of players."""

    id: int
    name: str
    activity: str
    can_be_watched: bool


@dataclass(frozen=True, slots=True)
class ListedRoom:
    """A row in the lobby's list of rooms."""

    code: str
    title: str
    size: int
    capacity: int
    is_playing: bool
    summary: str = ""
    """The rounds and the rules, in a few words."""


@dataclass(frozen=True, slots=True)
class ChatLine:
    """A line of chat, with the name of the player who wrote it."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class LobbyView:
    """The lobby, as one player sees it."""

    players: tuple[ListedPlayer, ...] = ()
    rooms: tuple[ListedRoom, ...] = ()
    challenges: tuple[ListedRoom, ...] = ()
    """The rooms that wait for this player."""
    chat: tuple[ChatLine, ...] | None = ()
    """The latest lines, or None if the server's host has turned chat off."""


@dataclass(frozen=True, slots=True)
class SeatView:
    """A player or a bot in a room."""

    name: str
    is_ready: bool
    is_playing: bool = False
    is_bot: bool = False
    team: str = ""
    """The seat's team, if the room has teams."""


@dataclass(frozen=True, slots=True)
class RoomView:
    """A room, as one of those in it sees it."""

    code: str
    title: str
    is_quick: bool
    is_listed: bool
    rounds: int
    rules: str
    capacity: int
    seats: tuple[SeatView, ...]
    """The seats that are taken. The host comes first, and the bots last."""
    own_seat: int
    """The index in `seats` of the player who gets this view."""
    is_playing: bool
    can_start: bool
    problem: str
    """Why the last match did not start."""
    chat: tuple[ChatLine, ...] | None = ()
    invited: str = ""
    """The name of the player who has been challenged, and has not answered."""
    gone: tuple[str, ...] = ()
    """The names of the last match's players who have left since it began."""
    rating: str = ""
    """What the last match did to this player's rating, in words."""
    custom_rules: str = ""
    """The custom options that are not at their defaults, as in `width=4 hold=0`."""

    @property
    def has_teams(self) -> bool:
        return bool(self.seats[0].team)


def summarise_rules(rounds: int, rules: str, *, is_custom: bool) -> str:
    """Put a room's options into a few words."""
    return f"first to {rounds}, {'custom' if is_custom else rules} rules"


@dataclass(frozen=True, slots=True)
class MatchStarted:
    """The player has a seat in a match. Its messages follow, each as a `FromMatch`."""


@dataclass(frozen=True, slots=True)
class FromMatch:
    """A message from the match in which the player has a seat."""

    message: ToSeat


@dataclass(frozen=True, slots=True)
class Spectators:
    """The number of people who are watching the player."""

    count: int


@dataclass(frozen=True, slots=True)
class SpectatorView:
    """What a spectator sees of the player whom they watch."""

    name: str
    mode: str | None
    snapshot: Snapshot | None


@dataclass(frozen=True, slots=True)
class Daily:
    """Today's date, and the seed of its sprint."""

    day: str
    seed: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """The best games of one table. Players with an SSH key and guests are listed apart."""

    tables: tuple[TableKey, ...]
    """The tables that can be asked for."""
    table: TableKey
    leaders: tuple[Record, ...]
    guests: tuple[Record, ...]


@dataclass(frozen=True, slots=True)
class Ladder:
    """The rated players, best first."""

    rows: tuple[LadderRow, ...]


@dataclass(frozen=True, slots=True)
class Challengers:
    """The names of those whose challenges the player should be reminded of, until the next one."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class KeyCode:
    """A code with which another SSH key can join the player's account."""

    code: str


@dataclass(frozen=True, slots=True)
class JoinOffer:
    """What a key code would do."""

    name: str
    """The name of the account that would stay."""
    restarts_rating: bool
    """Whether the two accounts have played a rated match against each other."""


@dataclass(frozen=True, slots=True)
class AccountJoined:
    """The player's key now belongs to the account with this name."""

    name: str


@dataclass(frozen=True, slots=True)
class Notice:
    """A short message to show to the player."""

    text: str


@dataclass(frozen=True, slots=True)
class Refused:
    """The answer to a command that could not be carried out."""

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
    | Challengers
    | KeyCode
    | JoinOffer
    | AccountJoined
    | Notice
    | Refused
)
