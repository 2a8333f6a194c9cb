"""Reaching a server's subsystem over SSH."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable, Sequence

import asyncssh

from tetris_tui.formats.text import label
from tetris_tui.online.joining import keys, known_hosts
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.online.protocol.limits import ANSWER_SECONDS, SUBSYSTEM

AskTrust = Callable[[str], Awaitable[bool]]
"""Asks whether to trust a new server that has a key with this fingerprint."""

_READ_BYTES = 64 * 1024


class SshChannel:
    """An open connection to the subsystem."""

    def __init__(
        self,
        connection: asyncssh.SSHClientConnection,
        writer: asyncssh.SSHWriter[bytes],
        reader: asyncssh.SSHReader[bytes],
    ) -> None:
        self._connection = connection
        self._writer = writer
        self._reader = reader

    async def read(self) -> bytes:
        """Return the next bytes, or none once the connection has ended."""
        try:
            return await self._reader.read(_READ_BYTES)
        except (OSError, asyncssh.Error):
            return b""

    def write(self, data: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(data)

    def close(self) -> None:
        self._connection.close()


class _HostKeyCheck(asyncssh.SSHClient):
    """Lets a login go on only if the server shows a key that is accepted."""

    def __init__(self, accepts: Callable[[asyncssh.SSHKey], bool]) -> None:
        self._accepts = accepts

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        return self._accepts(key)


class SshDialer:
    """Connects to one server, and again to the very same one whenever a connection breaks."""

    def __init__(self, address: ServerAddress, login: str) -> None:
        self._address = address
        self._login = login
        self._agent = asyncssh.SSHAgentClient(os.environ.get("SSH_AUTH_SOCK", ""))
        self._keys: Sequence[asyncssh.SSHKeyPair] = ()
        self._host_key: asyncssh.SSHKey | None = None

    async def dial_first(
        self, ask_trust: AskTrust, ask_passphrase: keys.AskPassphrase
    ) -> SshChannel:
        """Find the player's keys, check the server's, and connect. Raises `ValueError`."""
        self._keys = await keys.find_keys(self._address.identity, self._agent, ask_passphrase)
        shown: list[asyncssh.SSHKey] = []

        def accepts_if_known(key: asyncssh.SSHKey) -> bool:
            shown.append(key)
            if known_hosts.is_known(self._address, key):
                self._host_key = key
            return key == self._host_key

        try:
            return await self._connect(accepts_if_known)
        except ValueError:
            if not shown or self._host_key:
                raise
        await self._trust_new_key(shown[0], ask_trust)
        return await self.dial()

    async def dial(self) -> SshChannel:
        """Connect to the server that has the key from the first time. Raises `ValueError`."""
        return await self._connect(lambda key: key == self._host_key)

    def close(self) -> None:
        self._agent.close()

    async def _trust_new_key(self, key: asyncssh.SSHKey, ask_trust: AskTrust) -> None:
        if not known_hosts.is_known(self._address, key):  # which raises for a changed one
            if not await ask_trust(key.get_fingerprint()):
                raise ValueError(f"{self._address.place} was not trusted, and so not joined.")
            try:
                known_hosts.trust(self._address, key)
            except OSError as error:
                raise ValueError(f"Cannot keep the server's key: {error.strerror}.") from None
        self._host_key = key

    async def _connect(self, accepts: Callable[[asyncssh.SSHKey], bool]) -> SshChannel:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._open_subsystem(await self._log_in(accepts))
        except (OSError, UnicodeError, asyncssh.Error) as error:
            raise ValueError(self._explain(error)) from None

    async def _log_in(
        self, accepts: Callable[[asyncssh.SSHKey], bool]
    ) -> asyncssh.SSHClientConnection:
        # With no config, no ProxyCommand is run and nothing is forwarded, the agent least of all.
        return await asyncssh.connect(
            self._address.host,
            self._address.port,
            config=None,
            client_factory=lambda: _HostKeyCheck(accepts),
            known_hosts=([], [], []),
            x509_trusted_certs=None,
            username=self._login,
            client_keys=self._keys,
            agent_path=None,
            preferred_auth="publickey",
            gss_host=None,
            compression_algs=None,
        )

    async def _open_subsystem(self, connection: asyncssh.SSHClientConnection) -> SshChannel:
        try:
            writer, reader, _ = await connection.open_session(subsystem=SUBSYSTEM, encoding=None)
        except BaseException:
            connection.abort()
            raise
        return SshChannel(connection, writer, reader)

    def _explain(self, error: Exception) -> str:
        place = self._address.place
        match error:
            case TimeoutError():
                return f"{place} does not answer."
            case socket.gaierror() | UnicodeError():
                return f"There is no machine called {self._address.host}."
            case OSError(errno=int(code)):
                return f"Cannot reach {place}: {os.strerror(code).lower()}."
            case OSError():
                return f"Cannot reach {place}."
            case asyncssh.PermissionDenied():
                return f"{place} lets in only the keys that its host has listed, and none of yours."
            case asyncssh.ChannelOpenError():
                return (
                    f"{place} does not take joined players. If it is a tetris-tui server, its "
                    "host has to update it. Until then, play there with ssh."
                )
        return f"{place} ended the connection: {label(str(error), 200)}"
