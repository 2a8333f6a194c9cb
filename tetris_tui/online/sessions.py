"""The sessions of a player who is in a lobby: others can watch them, and some are in rooms."""

import asyncio
from typing import TYPE_CHECKING

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay.values import Replay
from tetris_tui.online import commands
from tetris_tui.online.client import LobbyClient, OnlinePlayer
from tetris_tui.online.snapshot import MatchSnapshot, Snapshot
from tetris_tui.online.views import IN_A_ROOM, Daily, Spectators, View
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.messages import FromSeat
from tetris_tui.play.match.session import MatchSession
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Session
from tetris_tui.play.sessions import new_session
from tetris_tui.play.status import MatchState
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition

_SECONDS_PER_MATCH_FRAME = 0.1
"""The spectators of a match get only a few frames a second, since somebody is always moving."""


async def new_online_session(
    player: OnlinePlayer,
    config: GameConfig,
    so_far: Replay | None = None,
    save_id: int | None = None,
    fumen: "FumenPosition | None" = None,
) -> Session:
    """Return what `new_session` does, but shown to spectators. The player leaves any room.

    Raises `BotError`, or `ValueError` for a saved game that is open on another connection.
    """
    if config.is_daily and not player.lobby.daily:  # a saved one may be of an earlier day
        await player.lobby.ask(commands.AskDaily(), Daily)
    if save_id in player.open_saves:
        raise ValueError("That game is open on another connection of yours.")
    if save_id is not None:
        player.open_saves.add(save_id)
    try:
        session = await new_session(player, config, so_far, save_id, fumen)
    except BaseException:
        player.open_saves.discard(save_id)
        raise
    session.cleanup.callback(player.open_saves.discard, save_id)
    player.lobby.send(commands.LeaveRoom())
    Broadcast(session, player.lobby).start()
    return session


class RoomSession(MatchSession):
    """A seat in the match that has just started in the player's room."""

    can_pause = False

    def __init__(self, player: OnlinePlayer) -> None:
        config = GameConfig(Setup.of("versus"), IN_A_ROOM, "played in a room")
        super().__init__(player, config, player.lobby.match)
        self._lobby = player.lobby
        Broadcast(self, player.lobby).start()

    def send(self, message: FromSeat) -> None:
        self._lobby.send(commands.ToMatch(message))

    def on_close(self) -> None:
        """Give up and leave the room, unless the match has ended."""
        if not (self.result or self.state.why_aborted):
            self.apply(Action.RESIGN)
            self._lobby.send(commands.LeaveRoom())


class Broadcast:
    """Tells the lobby what is being played, and shows it for as long as anybody watches."""

    def __init__(self, session: Session, lobby: LobbyClient) -> None:
        self._session = session
        self._lobby = lobby
        self._announced: tuple[GameRun, bool] | None = None
        """The run of the last announcement, and whether it was paused."""
        self._shown_game: Game | None = None
        self._frame_timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Follow the session until it closes."""
        self._session.listeners.append(self._on_change)
        self._session.cleanup.callback(self._stop)
        self._lobby.listeners.add(self._on_view)

    def _stop(self) -> None:
        self._lobby.listeners.discard(self._on_view)
        if self._frame_timer:
            self._show()
        self._announce(None)

    def _on_change(self) -> None:
        session = self._session
        if self._announced != (session.run, session.is_paused):
            # The player may have changed their mind about spectators during a pause.
            self._announced = session.run, session.is_paused
            self._announce(session.run.config.setup.mode)
            self._show()
        elif isinstance(session.state, MatchState):
            if self._lobby.spectators and not self._frame_timer:
                loop = asyncio.get_running_loop()
                self._frame_timer = loop.call_later(_SECONDS_PER_MATCH_FRAME, self._show)
        elif session.game is not self._shown_game:
            self._show()

    def _on_view(self, view: View) -> None:
        if isinstance(view, Spectators) and self._announced:
            asyncio.get_running_loop().call_soon(self._show)

    def _announce(self, mode: str | None) -> None:
        self._lobby.send(commands.Announce(mode, self._session.player.settings.spectators))

    def _show(self) -> None:
        """Send the spectators the game as it is now, if there are any."""
        session = self._session
        if self._frame_timer:
            self._frame_timer.cancel()
        self._frame_timer = None
        self._shown_game = session.game
        if self._lobby.spectators and session.player.settings.spectators:
            status = session.status
            snapshot = Snapshot.of(session.run.config.setup, session.game, MatchSnapshot.of(status))
            self._lobby.send(commands.Show(None if status.is_hidden else snapshot))
