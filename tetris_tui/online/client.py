"""One player's end of the lobby: it sends their commands, and hands on the views that come back."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tetris_tui.online.commands import Command
from tetris_tui.online.draft import Draft
from tetris_tui.online.views import (
    FromMatch,
    MatchStarted,
    Notice,
    Refused,
    RoomView,
    Spectators,
    View,
)
from tetris_tui.play.match.messages import ToSeat
from tetris_tui.play.player import Player

V = TypeVar("V", bound=View)

PACED_ADVICE = "Your ssh delays each key by about 13 ms, unless given -o ObscureKeystrokeTiming=no."


class LobbyClient:
    def __init__(self, send: Callable[[Command], None], tell: Callable[[str], None]) -> None:
        self.send, self._tell = send, tell
        self.listeners: set[Callable[[View], object]] = set()
        self.room: RoomView | None = None
        """The last that was heard of the room that the player is in, or was in."""
        self.spectators = 0
        self.draft = Draft()
        self.match: asyncio.Queue[ToSeat] = asyncio.Queue()
        """The messages of the player's latest match that nobody has taken yet."""
        self._asked: list[tuple[type, asyncio.Future[View]]] = []

    def receive(self, view: View) -> None:
        match view:
            case FromMatch(message):
                return self.match.put_nowait(message)
            case Notice(text):
                return self._tell(text)
            case MatchStarted():
                self.match = asyncio.Queue()
            case RoomView():
                self.room = view
            case Spectators(count):
                self.spectators = count
        for kind, answer in self._asked:
            if isinstance(view, kind | Refused) and not answer.done():
                return answer.set_result(view)
        for listener in list(self.listeners):
            listener(view)
        return None

    async def ask(self, command: Command, kind: type[V]) -> V:
        """Wait for the view that answers a command. Raises `ValueError` if it is refused."""
        answer: asyncio.Future[View] = asyncio.get_running_loop().create_future()
        self._asked.append((kind, answer))
        try:
            self.send(command)
            view = await answer
        finally:
            self._asked.remove((kind, answer))
        if isinstance(view, Refused):
            raise ValueError(view.reason)
        assert isinstance(view, kind)
        return view


class Latency(NamedTuple):
    """In milliseconds, there and back. None until it has been measured."""

    delay: int | None = None
    jitter: int = 0
    is_paced: bool = False
    """Whether the client is one that sends keys on a beat, unless told not to."""


class OnlinePlayer(Player):
    """A player who is in a lobby."""

    is_online = True
    lobby: LobbyClient
    link = Latency()
    open_saves: set[int]
    """Those that are being played, on any connection."""

    @abstractmethod
    def code_for_another_key(self) -> str:
        """Raises `ValueError`."""

    @abstractmethod
    async def join_account(self, code: str) -> None:
        """Make this key one of the account that gave the code. Raises `ValueError`."""
