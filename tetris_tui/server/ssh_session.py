"""One SSH session, which gets the game and nothing else."""

import asyncio
import logging
import time
from contextlib import suppress
from itertools import count

import asyncssh

from tetris_tui.online.protocol.limits import SUBSYSTEM
from tetris_tui.play.config import GameConfig
from tetris_tui.rate_limit import RateLimit
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.setup import Setup
from tetris_tui.server.admission import SHUTTING_DOWN, ClientConnection, admit
from tetris_tui.server.heartbeat import Heartbeat
from tetris_tui.server.host_commands import BANNED
from tetris_tui.server.joined.channel import JoinChannel
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.state import ServerState
from tetris_tui.server.transport import SshTransport
from tetris_tui.terminal.capabilities import DUMB_TERMS, Capabilities
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.messages import Play

log = logging.getLogger("tetris_tui.server")

_BURST_SECONDS = 5
_BYTES_PER_KEY = 128
"""A paste is charged as one key for each this many bytes."""
_MAX_TYPED_AHEAD = 256
_HEARTBEAT_SECONDS = 1.0
_BEATS_PER_CHECK_AT_REST = 5
"""Outside a game, and once the first few have been made, a check is made only this often."""


class SshSession(asyncssh.SSHServerSession[bytes]):
    """asyncssh's callbacks for a session, and the task that runs its player's App.

    If the client asks for the game's subsystem instead, its bytes go to a `JoinChannel`.
    """

    def __init__(self, server_state: ServerState, connection: ClientConnection) -> None:
        self._connection = connection
        self._server_state = server_state
        self._limits = server_state.limits
        self.player: RemotePlayer | None = None
        self._app: TetrisApp | None = None
        self._join_channel: JoinChannel | None = None
        self._heartbeat = Heartbeat(connection.ssh)
        self._farewell: str | None = None
        """The last words to the player. They are None until the session is ending."""
        self._last_input = time.monotonic()
        rate = self._limits.keys_a_second
        self._input_limit = RateLimit(rate, rate * _BURST_SECONDS)

    # asyncssh's callbacks

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._transport = SshTransport(chan, self._limits)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # so that a wrong one can be answered in words

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == SUBSYSTEM

    def session_started(self) -> None:
        if self._channel.get_subsystem():
            self._join_channel = JoinChannel(self._server_state, self._connection, self._channel)
        elif refusal := self._why_refused():
            self._connection.log(f"refused. {refusal}")
            self._say_goodbye(refusal, status=1)
        else:
            self._connection.set_deadline(None)
            self._server_state.start_session(self, self._serve())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._join_channel:
            self._join_channel.feed(data)
            return
        if self._farewell is not None:
            return
        self._last_input = time.monotonic()
        if self._transport.driver:
            keys = self._transport.driver.feed(data)
        else:
            keys = 1
            self._transport.typed_ahead = (self._transport.typed_ahead + data)[:_MAX_TYPED_AHEAD]
        if self._input_limit.spend(keys + len(data) / _BYTES_PER_KEY):
            self.end(f"Too much input: the limit is {self._limits.keys_a_second} keys a second.")

    def eof_received(self) -> bool:
        self._on_client_gone()
        return True  # our side stays open, to restore the terminal

    def connection_lost(self, exc: Exception | None) -> None:
        self._on_client_gone()
        self._connection.hang_up()

    def _on_client_gone(self) -> None:
        if self._join_channel:
            self._join_channel.close()
        else:
            self.end("")

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._transport.resized()

    def pause_writing(self) -> None:
        if self._transport.driver:
            self._transport.driver.set_stalled(True)

    def resume_writing(self) -> None:
        if self._transport.driver:
            self._transport.driver.set_stalled(False)

    # The player's time on the server

    @property
    def _mode(self) -> str:
        """The mode that the client asked for as its command, if any."""
        return (self._channel.get_command() or "").strip().lower()

    def _why_refused(self) -> str | None:
        if self._mode and self._mode not in MODES:
            return f"The only commands here are the modes: {', '.join(MODES)}."
        if self._channel.get_terminal_type() is None:
            return "The game needs a terminal: connect with ssh -t."
        if self._channel.get_terminal_type() in DUMB_TERMS:
            return "The game needs a terminal that can move the cursor, and TERM says yours cannot."
        if self._server_state.is_closing:
            return SHUTTING_DOWN
        return None

    def end(self, farewell: str) -> None:
        """Save the game, restore the terminal, and say why."""
        if self._farewell is None:
            self._farewell = farewell
            self._transport.end()

    async def is_alive(self) -> bool:
        return await self._heartbeat.is_alive()

    async def _serve(self) -> None:
        """Sign the player in, run their App, and say goodbye however that ends."""
        player = RemotePlayer(
            self._server_state, self._connection.fingerprint, self._connection.address
        )
        player.link = self._heartbeat.latency
        watchdogs = [
            asyncio.ensure_future(self._end_when_idle(player)),
            asyncio.ensure_future(self._watch_link(player)),
        ]
        try:
            if refusal := await admit(self._server_state, self._connection, player):
                self._farewell = refusal
                return
            self.player = player
            if self._farewell is None:
                await self._run_app(player)
        except Exception:
            log.exception("the game of %s crashed", player.name)
            self._farewell = "Sorry, something went wrong in your game. Please connect again."
        finally:
            for watchdog in watchdogs:
                watchdog.cancel()
            self.player = None
            self._app = None
            player.depart()
            self._say_goodbye(self._farewell or "", status=1 if self._farewell else 0)

    async def _run_app(self, player: RemotePlayer) -> None:
        environ = {
            **self._channel.get_environment(),
            "TERM": self._channel.get_terminal_type() or "",
        }
        opening = Play(GameConfig.of(Setup.of(self._mode))) if self._mode else None
        if self._transport.is_oversized:
            columns, rows = self._transport.size
            player.tell(f"This server draws windows of up to {columns}x{rows}.")
        capabilities = Capabilities.of(environ, assume_utf8=True)
        app = self._app = TetrisApp(
            player,
            opening,
            capabilities=capabilities,
            only_ascii=self._server_state.only_ascii,
            transport=self._transport,
        )
        await app.run_async()
        if app.crash:
            raise app.crash
        if self._farewell in (None, "", BANNED) or player.storage.is_guest:
            return
        if await player.storage.saves.all():
            self._farewell = f"{self._farewell} Your saved games will be in the menu."

    async def _watch_link(self, player: RemotePlayer) -> None:
        """Measure the latency, and pause the game whenever the client stops answering."""
        for beat in count():
            is_due = beat < _BEATS_PER_CHECK_AT_REST or beat % _BEATS_PER_CHECK_AT_REST == 0
            if player.is_playing or is_due:
                if not await self.is_alive() and self._app and self._app.is_running:
                    self._app.call_later(self._app.interrupt)
                player.link = self._heartbeat.latency
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    async def _end_when_idle(self, player: RemotePlayer) -> None:
        limit = self._limits.idle_seconds
        while (remaining := self._last_input + limit - time.monotonic()) > 0:
            await asyncio.sleep(remaining)
            if player.is_watching_a_game:
                self._last_input = time.monotonic()
        self.end(f"Disconnected: idle for {limit:g} seconds.")

    def _say_goodbye(self, words: str, *, status: int) -> None:
        with suppress(OSError):  # the client may be gone
            if words:
                has_terminal = self._channel.get_terminal_type() is not None
                stream = None if has_terminal else asyncssh.EXTENDED_DATA_STDERR
                self._channel.write(f"{words}\r\n".encode(), stream)
            self._channel.exit(status)
        self._connection.hang_up()
