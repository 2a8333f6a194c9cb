"""The server process: what its players share, and how it starts and stops."""

import asyncio
import gc
import hashlib
import importlib
import pkgutil
from collections.abc import Coroutine
from pathlib import Path

import asyncssh

from tetris_tui.bot.process import BotPool
from tetris_tui.online.lobby import Lobby
from tetris_tui.server import host_keys
from tetris_tui.server.connection import Connection
from tetris_tui.server.limits import Limits
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.ssh_session import SshSession
from tetris_tui.storage.archive import answer, new_worker
from tetris_tui.storage.places import DATABASE_NAME
from tetris_tui.ui import screens

_CLOSING_SECONDS = 5.0
_SETTLING_SECONDS = 0.2  # by then, the last writes for a player have let go of them
_KEEPALIVE_SECONDS = 30


class Host:
    def __init__(
        self,
        folder: Path,
        limits: Limits,
        authorized_keys: Path | None = None,
        *,
        only_ascii: bool = False,
    ) -> None:
        """Raises `ValueError` if a key cannot be read."""
        if authorized_keys:
            host_keys.authorized_keys(authorized_keys)
        self.key = host_keys.host_key(folder)
        self.limits = limits
        self.only_ascii = only_ascii
        self.authorized_keys = authorized_keys
        self.database = folder / DATABASE_NAME
        self.worker = new_worker()
        self.bot_pool = BotPool(limits.bots)
        self.lobby = Lobby(self.bot_pool, self._daily_seed)
        self.players: set[RemotePlayer] = set()
        self.connections: set[Connection] = set()
        self.sessions: dict[SshSession, asyncio.Task[None]] = {}
        self.is_closing = False
        self._departures = 0

    def _daily_seed(self, day: str) -> int:
        """From the host key, so that nobody can rehearse tomorrow's."""
        secret = self.key.encode_ssh_private()
        return int.from_bytes(hashlib.sha256(secret + day.encode()).digest()[:6])

    async def listen(self, address: str, port: int) -> int:
        """Returns the port, which the system chooses if 0 is given. Raises `OSError`."""
        # An import in the middle of one player's visit would hold up all the others.
        for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
            importlib.import_module(module.name)
        self._acceptor = await asyncssh.listen(
            address,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[self.key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=None,
            login_timeout=0,  # the connection's own deadline also covers the wait for a session
            keepalive_interval=_KEEPALIVE_SECONDS,
            window=64 * 1024,
            max_pktsize=4096,
        )
        return self._acceptor.get_port()

    def run(self, session: SshSession, visit: Coroutine[None, None, None]) -> None:
        self.sessions[session] = task = asyncio.ensure_future(visit)
        task.add_done_callback(lambda _: self._forget(session))

    def _forget(self, session: SshSession) -> None:
        del self.sessions[session]
        # An App is a web of cycles. A full collection stops every player for a time that grows
        # with their number, so one is made only when about as many have left as remain.
        self._departures += 1
        if self._departures > len(self.sessions):
            self._departures = 0
            asyncio.get_running_loop().call_later(_SETTLING_SECONDS, gc.collect)

    async def close(self) -> None:
        """Tell the players, save their games, and restore their terminals."""
        self.is_closing = True
        self._acceptor.close()
        for session in self.sessions:
            session.end("The server is shutting down.")
        if self.sessions:
            await asyncio.wait(self.sessions.values(), timeout=_CLOSING_SECONDS)
        await answer(self.worker.submit(int))
        connections = [connection.ssh for connection in self.connections]
        if connections:
            closings = [asyncio.ensure_future(it.wait_closed()) for it in connections]
            await asyncio.wait(closings, timeout=1)
        for connection in connections:
            connection.close()
        self.worker.shutdown()
