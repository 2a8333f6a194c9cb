"""One SSH connection: who it is, and whether it may come in.

Whatever is not allowed here is refused by asyncssh's defaults: every kind of forwarding.
"""

import asyncio
import logging
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST

from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.server.authorized_keys import needs_touch, why_refused
from tetris_tui.server.ssh_session import SshSession
from tetris_tui.server.state import ServerState

log = logging.getLogger("tetris_tui.server")

_GOODBYE_SECONDS = 2.0
_STAND_IN_LOGIN = b"player"
_MAX_LOGIN_BYTES = 256


class Connection(asyncssh.SSHServer):
    """asyncssh's callbacks for one connection, from its first byte until it has a session.

    It keeps itself in `connections` for as long as it is open.
    """

    def __init__(
        self,
        server_state: ServerState,
        connections: "set[Connection]",
        authorized_keys: Path | None,
    ) -> None:
        self._server_state = server_state
        self._connections = connections
        self._authorized_keys = authorized_keys
        self.login = ""
        self.fingerprint: str | None = None
        self.session: SshSession | None = None
        self._offered_fingerprint: str | None = None
        self._outcome = "left without asking for a game"
        """What the log will say, if the connection ends before anything else is logged."""
        self._is_logged = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        _intercept_login(conn, self._set_login)
        peer = conn.get_extra_info("peername")
        self.address: str = peer[0] if peer else "unknown"
        others = [other for other in self._connections if other.address == self.address]
        self._connections.add(self)

        limits = self._server_state.limits
        self._is_over_limit = len(others) >= limits.per_address
        if len(others) >= 2 * limits.per_address + 8:  # too many even to be told why
            self.set_deadline(0)
        elif self._is_over_limit:
            self.set_deadline(_GOODBYE_SECONDS)
        else:
            self.set_deadline(limits.login_seconds)

    def _set_login(self, login: str) -> None:
        self.login = login

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        self.set_deadline(None)
        self.log(self._outcome)

    def set_deadline(self, seconds: float | None) -> None:
        """Cut the connection off after so many seconds, whatever the client does. None is never."""
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None:
            self._deadline = asyncio.get_running_loop().call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        self.log("took too long to log in")
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, "Too long to log in.")
        self.ssh.abort()

    def hang_up(self) -> None:
        """End the connection, after a moment for the client to read our last words and leave."""
        if self in self._connections:
            self.set_deadline(_GOODBYE_SECONDS)

    def log(self, outcome: str) -> None:
        """Write this connection's one line in the log, unless it has been written."""
        if not self._is_logged:
            self._is_logged = True
            log.info("connection from %s: %s", self.address, outcome)

    def begin_auth(self, username: str) -> bool:
        if self._is_over_limit:
            limit = self._server_state.limits.per_address
            reason = f"Too many connections from your address (the limit is {limit})."
            self.log(f"refused. {reason}")
            self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        else:
            self.ssh.send_auth_banner(self._greeting())
        return True  # OpenSSH tries no authentication first: to accept that makes everyone a guest

    def _greeting(self) -> str:
        """Return the line that ssh prints as it logs in."""
        host, port, *_ = self.ssh.get_extra_info("sockname")
        # Behind a router, our own address is not the one by which the player has come.
        if ip_address(self.address).is_global and not ip_address(host).is_global:
            host = "HOST"
        return f"To play with no input lag: tetris-tui join {ServerAddress(host, port)}\r\n"

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Tell whether a key may come in. It may be merely offered, so nothing is believed yet."""
        self._offered_fingerprint = key.get_fingerprint()
        if self._authorized_keys is None:
            return True
        try:  # read anew, so that a change to the list needs no restart
            reason = why_refused(self._authorized_keys, self._offered_fingerprint, self.address)
            if not needs_touch(self._authorized_keys, self._offered_fingerprint, self.address):
                _waive_touch(key)
        except ValueError as error:
            log.warning("%s", error)
            return False
        if reason:
            self._outcome = f"refused. The key {self._offered_fingerprint} {reason}."
        return not reason

    def kbdint_auth_supported(self) -> bool:
        return self._authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered_fingerprint = (
            None  # a key that was offered and never proved is not this guest's
        )
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        self.fingerprint = self._offered_fingerprint

    def session_requested(self) -> SshSession | bool:
        if self.session:
            return False
        self.session = SshSession(self._server_state, self)
        return self.session


def _intercept_login(
    connection: asyncssh.SSHServerConnection, on_login: Callable[[str], None]
) -> None:
    """Pass the login name to `on_login`, and give asyncssh a harmless one in its place.

    asyncssh hangs up on a name that has a control character, is not UTF-8 or is very long, and
    offers no hook before that. A name must never stand between a player and the game, so it is
    read here first. This uses private names, and the tests of odd names fail if they move.
    """
    handlers: dict[int, Any] = dict(connection._packet_handlers)
    handle = handlers[MSG_USERAUTH_REQUEST]

    def handle_leniently(receiver: Any, kind: int, number: int, packet: Any) -> Any:
        def read_name() -> bytes:
            del packet.get_string  # the name is the packet's first string, and only that
            on_login(packet.get_string()[:_MAX_LOGIN_BYTES].decode(errors="replace"))
            return _STAND_IN_LOGIN

        packet.get_string = read_name
        return handle(receiver, kind, number, packet)

    handlers[MSG_USERAUTH_REQUEST] = handle_leniently
    connection._packet_handlers = handlers


def _waive_touch(key: asyncssh.SSHKey) -> None:
    """Accept this security key's signature without a touch, for this one attempt to log in.

    asyncssh demands the touch again as soon as `validate_public_key` returns, unless its own
    reader of authorized keys saw the option. So the key is made to ignore that call.
    """
    key.set_touch_required(False)
    key.set_touch_required = lambda touch_required: None  # type: ignore[method-assign]
