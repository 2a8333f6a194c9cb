"""One player's end of the lobby: it sends their commands, and hands on the views that come back."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tetris_tui.formats.replay.values import Track
from tetris_tui.online.commands import Command
from tetris_tui.online.draft import Draft
from tetris_tui.online.views import (
    Challengers,
    Daily,
    FromMatch,
    MatchStarted,
    Notice,
    Refused,
    RoomView,
    Spectators,
    View,
)
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.messages import ToSeat
from tetris_tui.play.player import Player

if TYPE_CHECKING:
    from tetris_tui.play.run import GameRun

V = TypeVar("V", bound=View)

PACED_ADVICE = "Your ssh delays each key by about 13 ms, unless given -o ObscureKeystrokeTiming=no."
KEYS_WAIT_SECONDS = 1.0
"""The longest that a screen's keys wait for the server's answer."""


class LobbyClient:
    """A player's connection to the lobby. It remembers what the screens need of past views."""

    def __init__(self, send: Callable[[Command], None], show_notice: Callable[[str], None]) -> None:
        self.send = send
        self._show_notice = show_notice
        self.listeners: set[Callable[[View], object]] = set()
        self.room: RoomView | None = None
        """The latest view of the room that the player is in, or was last in."""
        self.spectators = 0
        """How many people are watching the player."""
        self.daily: Daily | None = None
        """Today's sprint, once it has been asked for. The lobby sends the next one at midnight."""
        self.challengers: tuple[str, ...] = ()
        self.draft = Draft()
        self.match: asyncio.Queue[ToSeat] = asyncio.Queue()
        """The messages of the player's latest match that nobody has taken yet."""
        self._pending: list[tuple[type, asyncio.Future[View]]] = []
        """The calls of `ask` that are waiting, each with the type of view that answers it."""

    def receive(self, view: View) -> None:
        """Take a view from the lobby. The answer to an `ask` does not reach the listeners."""
        match view:
            case FromMatch(message):
                self.match.put_nowait(message)
                return
            case Notice(text):
                self._show_notice(text)
                return
            case MatchStarted():
                self.match = asyncio.Queue()
            case Daily():
                self.daily = view
            case Challengers(names):
                self.challengers = names
            case RoomView():
                self.room = view
            case Spectators(count):
                self.spectators = count
        for answer_type, answer in self._pending:
            if isinstance(view, answer_type | Refused) and not answer.done():
                answer.set_result(view)
                return
        for listener in list(self.listeners):
            listener(view)

    async def ask(self, command: Command, answer_type: type[V]) -> V:
        """Wait for the view that answers a command. Raises `ValueError` if it is refused."""
        answer: asyncio.Future[View] = asyncio.get_running_loop().create_future()
        self._pending.append((answer_type, answer))
        try:
            self.send(command)
            view = await answer
        finally:
            self._pending.remove((answer_type, answer))
        if isinstance(view, Refused):
            raise ValueError(view.reason)
        assert isinstance(view, answer_type)
        return view


class Latency(NamedTuple):
    """The round trip of a connection, in milliseconds."""

    delay: int | None = None
    """The time of a round trip, or None until it has been measured."""
    jitter: int = 0
    is_paced: bool = False
    """Whether the SSH client is one that, by default, sends keys only at fixed intervals."""


class OnlinePlayer(Player):
    """A player who is in a lobby."""

    is_online = True
    is_remote = True
    lobby: LobbyClient
    link = Latency()
    open_saves: set[int]
    """The ids of the saved games that are being played, on any connection."""

    @property
    def is_link_silent(self) -> bool:
        """Whether the server has stopped answering. Only a joined player's screen can show that."""
        return False

    def new_run(self, config: GameConfig, so_far: Track | None = None) -> "GameRun":
        """Begin a run. A new daily sprint is always today's, whichever day's came before it."""
        if config.is_daily and so_far is None and (today := self.lobby.daily):
            config = GameConfig.daily(today.day, today.seed)
        return super().new_run(config, so_far)
