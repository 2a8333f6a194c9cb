"""One SSH connection: who it is, and whether it may come in.

Whatever is not allowed here is refused by asyncssh's defaults: every kind of forwarding.
"""

import asyncio
import logging
from pathlib import Path

import asyncssh

from tetris_tui.server.authorized_keys import needs_touch, why_refused
from tetris_tui.server.logins import intercept_login
from tetris_tui.server.ssh_session import SshSession
from tetris_tui.server.state import ServerState

log = logging.getLogger("tetris_tui.server")

_GOODBYE_SECONDS = 2.0


class Connection(asyncssh.SSHServer):
    def __init__(
        self, server_state: ServerState, everyone: "set[Connection]", authorized_keys: Path | None
    ) -> None:
        self._server_state = server_state
        self._everyone = everyone
        self._authorized_keys = authorized_keys
        self.login = ""
        self.fingerprint: str | None = None
        self.session: SshSession | None = None
        self._offered: str | None = None
        self._fate = "left without asking for a game"
        self._is_logged = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        intercept_login(conn, lambda login: setattr(self, "login", login))
        self.address: str = (conn.get_extra_info("peername") or ("unknown",))[0]
        others = sum(connection.address == self.address for connection in self._everyone)
        limit = self._server_state.limits.per_address
        self._is_one_too_many = others >= limit
        self._everyone.add(self)
        if others >= 2 * limit + 8:  # too many even to be told
            self.set_deadline(0)
        else:
            self.set_deadline(
                _GOODBYE_SECONDS if others >= limit else self._server_state.limits.login_seconds
            )

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        self.set_deadline(None)
        self.log(self._fate)

    def set_deadline(self, seconds: float | None) -> None:
        """Cut the connection off then, whatever the client does or fails to do."""
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None:
            self._deadline = asyncio.get_running_loop().call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        self.log("took too long to log in")
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, "Too long to log in.")
        self.ssh.abort()

    def hang_up(self) -> None:
        """The client has a moment to read our last words and leave by itself."""
        if self in self._everyone:
            self.set_deadline(_GOODBYE_SECONDS)

    def log(self, what: str) -> None:
        if not self._is_logged:
            self._is_logged = True
            log.info("connection from %s: %s", self.address, what)

    def begin_auth(self, username: str) -> bool:
        if self._is_one_too_many:
            limit = self._server_state.limits.per_address
            reason = f"Too many connections from your address (the limit is {limit})."
            self.log(f"refused. {reason}")
            self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        return True  # OpenSSH tries no authentication first: to accept that makes everyone a guest

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is merely offered, so nothing is believed yet."""
        self._offered = key.get_fingerprint()
        if self._authorized_keys is None:
            return True
        try:  # read anew, so that a change to the list needs no restart
            why = why_refused(self._authorized_keys, self._offered, self.address)
            if not needs_touch(self._authorized_keys, self._offered, self.address):
                _waive_touch(key)
        except ValueError as error:
            log.warning("%s", error)
            return False
        if why:
            self._fate = f"refused. The key {self._offered} {why}."
        return not why

    def kbdint_auth_supported(self) -> bool:
        return self._authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None  # a key that was offered and never proved is not this guest's
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        self.fingerprint = self._offered

    def session_requested(self) -> SshSession | bool:
        if self.session:
            return False
        self.session = SshSession(self._server_state, self)
        return self.session


def _waive_touch(key: asyncssh.SSHKey) -> None:
    """Accept this security key's signature without a touch, for this one attempt to log in.

    asyncssh demands the touch again as soon as `validate_public_key` returns, unless its own
    reader of authorized keys saw the option. So the key is made to ignore that call.
    """
    key.set_touch_required(False)
    key.set_touch_required = lambda touch_required: None  # type: ignore[method-assign]
