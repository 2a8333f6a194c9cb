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
from tetris_tui.server.admission import SHUTTING_DOWN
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


class GameServer:
    """An SSH server for the game, with its host key and its database in one folder."""

    def __init__(
        self,
        folder: Path,
        limits: Limits,
        authorized_keys: Path | None = None,
        *,
        only_ascii: bool = False,
    ) -> None:
        """Load the keys. Raises `ValueError` if one cannot be read."""
        if authorized_keys:
            check(authorized_keys)
        self.key = host_keys.load_or_create(folder)
        self.authorized_keys = authorized_keys
        self.server_state = ServerState(
            folder / DATABASE_NAME, limits, self._daily_seed, only_ascii=only_ascii
        )
        self._connections: set[Connection] = set()

    def _daily_seed(self, day: str) -> int:
        """Derive a day's seed from the host key, so that nobody can rehearse tomorrow's game."""
        secret = self.key.encode_ssh_private()
        return int.from_bytes(hashlib.sha256(secret + day.encode()).digest()[:6])

    async def listen(self, address: str, port: int) -> int:
        """Start taking connections, and return the port. Given port 0, the system chooses one.

        Raises `OSError` if the address cannot be listened on.
        """
        # An import in the middle of one player's game would hold up all the others.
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
        self._host_commands_task = asyncio.ensure_future(host_commands.follow(self.server_state))
        return self._acceptor.get_port()

    async def close(self) -> None:
        """Tell the players, save their games, and restore their terminals."""
        server_state = self.server_state
        server_state.is_closing = True
        self._acceptor.close()
        self._host_commands_task.cancel()
        server_state.lobby.close(SHUTTING_DOWN)
        for session in server_state.sessions.values():
            session.end(SHUTTING_DOWN)
        if server_state.sessions:
            await asyncio.wait(server_state.sessions, timeout=_CLOSING_SECONDS)
        with suppress(StorageError):
            # This is queued behind all else that is to be written, so it also waits for that.
            await host_commands.store_connected_players(server_state, [])
        connections = [connection.ssh for connection in self._connections]
        if connections:
            closings = [asyncio.ensure_future(ssh.wait_closed()) for ssh in connections]
            await asyncio.wait(closings, timeout=1)
        for connection in connections:
            connection.close()
        server_state.worker.shutdown()
