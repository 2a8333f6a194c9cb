"""One player's end of the lobby: it sends their commands, and hands on the views that come back."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from tetris_tui.online.commands import Command
from tetris_tui.online.messages import ToSeat
from tetris_tui.online.views import FromMatch, MatchStarted, Refused, RoomView, Spectators, View
from tetris_tui.play.player import Player

V = TypeVar("V", bound=View)


class Client:
    def __init__(self, send: Callable[[Command], None]) -> None:
        self.send = send
        self.listeners: set[Callable[[View], object]] = set()
        self.room: RoomView | None = None
        """The last that was heard of the room that the player is in, or was in."""
        self.spectators = 0
        self.match: asyncio.Queue[ToSeat] = asyncio.Queue()
        """The messages of the player's latest match that nobody has taken yet."""
        self._asked: list[tuple[type, asyncio.Future[View]]] = []

    def receive(self, view: View) -> None:
        match view:
            case FromMatch(message):
                return self.match.put_nowait(message)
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


class OnlinePlayer(Player):
    """A player who is in a lobby."""

    is_online = True
    lobby: Client
