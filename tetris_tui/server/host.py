"""The server process: how it starts and stops."""

import asyncio
import hashlib
import importlib
import pkgutil
from contextlib import suppress
from pathlib import Path

import asyncssh

from tetris_tui import online, play, ui
from tetris_tui.server import host_commands, host_keys
from tetris_tui.server.authorized_keys import check
from tetris_tui.server.connection import Connection
from tetris_tui.server.limits import Limits
from tetris_tui.server.state import ServerState
from tetris_tui.storage.database import StorageError
from tetris_tui.storage.places import DATABASE_NAME

_CLOSING_SECONDS = 5.0
_KEEPALIVE_SECONDS = 30
_KEY_EXCHANGES = "^curve25519-sha256"
"""Dropbear guesses that this is our first, and asyncssh mishandles a wrong guess."""
_CIPHERS = "-chacha20-poly1305@openssh.com"
"""asyncssh makes three ciphers for each packet of that one, which was 5% of a busy server."""
_FAREWELL = "The server is shutting down."


class GameServer:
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
            check(authorized_keys)
        self.key = host_keys.host_key(folder)
        self.authorized_keys = authorized_keys
        self.server_state = ServerState(
            folder / DATABASE_NAME, limits, self._daily_seed, only_ascii=only_ascii
        )
        self._connections: set[Connection] = set()

    def _daily_seed(self, day: str) -> int:
        """From the host key, so that nobody can rehearse tomorrow's."""
        secret = self.key.encode_ssh_private()
        return int.from_bytes(hashlib.sha256(secret + day.encode()).digest()[:6])

    async def listen(self, address: str, port: int) -> int:
        """Returns the port, which the system chooses if 0 is given. Raises `OSError`."""
        # An import in the middle of one player's visit would hold up all the others.
        for package in (play, online, ui):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
        importlib.import_module("openskill.models")
        self._acceptor = await asyncssh.listen(
            address,
            port,
            server_factory=lambda: Connection(
                self.server_state, self._connections, self.authorized_keys
            ),
            server_host_keys=[self.key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=None,
            encryption_algs=_CIPHERS,
            kex_algs=_KEY_EXCHANGES,
            login_timeout=0,  # the connection's own deadline also covers the wait for a session
            keepalive_interval=_KEEPALIVE_SECONDS,
            window=64 * 1024,
            max_pktsize=4096,
        )
        self._warden = asyncio.ensure_future(host_commands.keep_watch(self.server_state))
        return self._acceptor.get_port()

    async def close(self) -> None:
        """Tell the players, save their games, and restore their terminals."""
        server_state = self.server_state
        server_state.is_closing = True
        self._acceptor.close()
        self._warden.cancel()
        server_state.lobby.close(_FAREWELL)
        for visit in server_state.visits.values():
            visit.end(_FAREWELL)
        if server_state.visits:
            await asyncio.wait(server_state.visits, timeout=_CLOSING_SECONDS)
        with suppress(StorageError):
            await host_commands.note_visits(server_state, [])  # after all other writes
        connections = [connection.ssh for connection in self._connections]
        if connections:
            closings = [asyncio.ensure_future(it.wait_closed()) for it in connections]
            await asyncio.wait(closings, timeout=1)
        for connection in connections:
            connection.close()
        server_state.worker.shutdown()
