"""Every message of the protocol: the lobby's own commands and views, and those defined here.

Games are numbered. A client gives its solo games odd numbers, and the server gives rounds even
ones. Moves are written as the words of a replay, each timed from the game's previous word.
"""

from dataclasses import dataclass
from typing import get_args

from tetris_tui.online import commands, views
from tetris_tui.play.match.messages import Aborted, Remark, Walkover

# The start and the end of a connection


@dataclass(frozen=True, slots=True)
class Hello:
    """A client's first message. With a token, it takes up a session whose connection broke."""

    version: int
    rules: int = 0
    """The version of the game's rules."""
    token: str = ""
    received: int = 0
    """How many of that session's messages the client has."""


@dataclass(frozen=True, slots=True)
class Welcome:
    """The server's first message, unless that is a `Goodbye`."""

    version: int
    token: str
    received: int
    """How many of the session's messages the server has."""


@dataclass(frozen=True, slots=True)
class Goodbye:
    """Either side's last message, which ends the session."""

    reason: str = ""


# Keeping in touch


@dataclass(frozen=True, slots=True)
class Ping:
    """Asks for a `Pong`, and brings fresh seeds. The next is not sent until it is answered."""

    seeds: tuple[int, ...]
    round_trip: int | None
    """The milliseconds that an answer usually takes."""


@dataclass(frozen=True, slots=True)
class Pong:
    """Answers a `Ping`. It follows the moves up to the moment at which that arrived."""


# The player's account


@dataclass(frozen=True, slots=True)
class Named:
    """The name under which the server knows the player."""

    name: str


@dataclass(frozen=True, slots=True)
class Rename:
    """Ask for another name. The answer is `Named`, with the name that the player then has."""

    name: str


@dataclass(frozen=True, slots=True)
class AllowSpectators:
    """Say whether others may watch the player's games."""

    is_on: bool


# A client's games


@dataclass(frozen=True, slots=True)
class BeginGame:
    """Start a ranked solo game, with a seed from a `Ping` or that of the daily sprint."""

    game: int
    mode: str
    options: str
    seed: int
    is_daily: bool = False


@dataclass(frozen=True, slots=True)
class PlayingAtHome:
    """Leave any solo game. A mode says that the player is at a game that the server cannot see."""

    mode: str | None


@dataclass(frozen=True, slots=True)
class Moves:
    """The next moves of a game. A tick at the end says how far its clock has got."""

    game: int
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ClockStopped:
    """A game's clock stands still from its last move on: it is paused, or has frozen."""

    game: int


@dataclass(frozen=True, slots=True)
class GameRefused:
    """The server has ended a game, after this many of its moves and at this game time."""

    game: int
    reason: str
    moves: int
    time: int


# A match


@dataclass(frozen=True, slots=True)
class RoundBegins:
    """A round's countdown starts. `seat` is the player's own place among the names and wins."""

    game: int
    options: str
    seed: int
    seat: int
    names: tuple[str, ...]
    wins: tuple[int, ...]
    teams: tuple[str, ...] = ()
    """Each seat's team, or nothing if everyone plays for themself."""


@dataclass(frozen=True, slots=True)
class Garbage:
    """An attack on the player, which the client must put among its moves at once."""

    rows: int


@dataclass(frozen=True, slots=True)
class LastOneLeft:
    """The others are out or beaten. The client must put the win among its moves at once."""


@dataclass(frozen=True, slots=True)
class OpponentMoves:
    """The next moves of another seat's game."""

    seat: int
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SeatEmpty:
    """The player of another seat has left."""

    seat: int


@dataclass(frozen=True, slots=True)
class RoundEnds:
    """A round has been decided, and with `is_last` the match too."""

    winner: int
    wins: tuple[int, ...]
    is_last: bool


GameMessage = AllowSpectators | BeginGame | PlayingAtHome | Moves | ClockStopped
MatchMessage = (
    RoundBegins
    | Garbage
    | LastOneLeft
    | OpponentMoves
    | SeatEmpty
    | RoundEnds
    | Walkover
    | Remark
    | Aborted
)
ClientMessage = Hello | Goodbye | Pong | Rename | GameMessage | commands.Command
ServerMessage = Welcome | Goodbye | Ping | Named | GameRefused | MatchMessage | views.View

_NEVER_SENT = (commands.Announce, commands.Show, commands.ToMatch, views.FromMatch)
"""These hold boards, attacks and results, which each side works out from the moves for itself."""

FROM_CLIENT: tuple[type[ClientMessage], ...] = tuple(
    kind for kind in get_args(ClientMessage) if kind not in _NEVER_SENT
)
FROM_SERVER: tuple[type[ServerMessage], ...] = tuple(
    kind for kind in get_args(ServerMessage) if kind not in _NEVER_SENT
)
