"""The parts that tie a session to the lobby."""

import asyncio

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.online import commands
from tetris_tui.online.client import LobbyClient
from tetris_tui.online.snapshot import MatchSnapshot, Snapshot
from tetris_tui.online.views import IN_A_ROOM, Spectators, View
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.match_play import MatchPlay
from tetris_tui.play.session import Part
from tetris_tui.rules.setup import Setup

_FRAME_SECONDS = 0.1


class Broadcast(Part):
    """Says what is being played, and shows it while anybody watches."""

    def __init__(self, client: LobbyClient) -> None:
        self._client = client
        self._soon: asyncio.TimerHandle | None = None

    def opened(self) -> None:
        self._client.listeners.add(self._hear)

    def moved(self, before: Game, after: Game) -> None:
        if self.session.status.match:
            self.shown()
        else:
            self._show()

    def shown(self) -> None:
        """A match has a move from somebody all the time, so its spectators get a few a second."""
        if self._client.spectators and self.session.status.match and not self._soon:
            self._soon = asyncio.get_running_loop().call_later(_FRAME_SECONDS, self._show)

    def paused_or_resumed(self) -> None:
        self._announce(self.session.run.config.setup.mode)
        self._show()

    def closed(self) -> None:
        self._client.listeners.discard(self._hear)
        if self._soon:
            self._show()
        self._announce(None)

    def _hear(self, view: View) -> None:
        if isinstance(view, Spectators):
            asyncio.get_running_loop().call_soon(self._show)

    def _announce(self, mode: str | None) -> None:
        self._client.send(commands.Announce(mode, self.session.player.settings.spectators))

    def _show(self) -> None:
        session, soon, self._soon = self.session, self._soon, None
        if soon:
            soon.cancel()
        if self._client.spectators and session.player.settings.spectators:
            snapshot = Snapshot.of(
                session.run.config.setup, session.game, MatchSnapshot.of(session.status)
            )
            self._client.send(commands.Show(None if session.status.is_hidden else snapshot))


class RoomMatch(Part):
    """A seat in a room's match. Who leaves before its end gives up, and leaves the room."""

    def __init__(self, client: LobbyClient) -> None:
        self._client = client
        config = GameConfig(Setup.of("versus"), IN_A_ROOM, "played in a room")
        self.play = MatchPlay(config, client.match, lambda it: client.send(commands.ToMatch(it)))
        """The session's part for the player's side. It goes after this one."""

    def closed(self) -> None:
        status = self.session.status
        if not (status.ending or status.aborted):
            self.session.run.apply(Action.RESIGN)
            self._client.send(commands.LeaveRoom())


class OpenSave(Part):
    """Keeps the player's other connections from a saved game while it is being played."""

    def __init__(self, open_saves: set[int], save_id: int | None) -> None:
        """Raises `ValueError`."""
        if save_id in open_saves:
            raise ValueError("That game is open on another connection of yours.")
        self._open_saves, self._own = open_saves, set() if save_id is None else {save_id}
        open_saves |= self._own

    def closed(self) -> None:
        self._open_saves -= self._own
