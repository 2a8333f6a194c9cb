"""The SSH subsystem: one connection of a joined player, which starts a session or takes one up."""

import logging
import secrets
from contextlib import suppress

import asyncssh

from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError, encode
from tetris_tui.rules.modes import RULES_VERSION
from tetris_tui.server.admission import SHUTTING_DOWN, ClientConnection, admit
from tetris_tui.server.heartbeat import Heartbeat
from tetris_tui.server.joined.session import JoinedSession
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.state import ServerState
from tetris_tui.server.transport import write_or_abort

log = logging.getLogger("tetris_tui.server")


class JoinChannel:
    """Reads a client's messages. If it starts a session, it stands for that until its end."""

    def __init__(
        self,
        server_state: ServerState,
        connection: ClientConnection,
        channel: asyncssh.SSHServerChannel[bytes],
    ) -> None:
        self.player: RemotePlayer | None = None
        self.session: JoinedSession | None = None
        self._server_state = server_state
        self._connection = connection
        self._channel = channel
        self._heartbeat = Heartbeat(connection.ssh)
        self._reader = MessageReader(messages.FROM_CLIENT, limits.MAX_CLIENT_MESSAGE_BYTES)
        self._has_said_hello = False
        self._is_closed = False

    def feed(self, data: bytes) -> None:
        """Take bytes from the client."""
        try:
            for received in self._reader.feed(data):
                if self._is_closed:
                    return
                if self.session:
                    self.session.receive(received)
                elif isinstance(received.message, messages.Hello) and not self._has_said_hello:
                    self._has_said_hello = True
                    self._greet(received.message)
                else:
                    raise ProtocolError("a message before the server's Welcome")
        except ProtocolError as error:
            self.end(f"Your game sent {error}, so the server has ended the session.")
        except Exception as error:
            if self.session is None:
                raise
            self.session.crash(error)

    def write(self, data: bytes) -> None:
        write_or_abort(self._channel, data)
        if self._channel.get_write_buffer_size() > limits.MAX_UNCONFIRMED_BYTES:
            self._connection.ssh.abort()  # it answers pings that it has never read

    def close(self) -> None:
        """Close this connection, or note that it has closed. Its session may go on over another."""
        self._is_closed = True
        if self.session:
            self.session.disconnect(self)
        with suppress(OSError):  # the client may be gone
            self._channel.exit(0)
        self._connection.hang_up()

    async def answers(self) -> bool:
        """Tell whether the client is still at the other end of this connection."""
        return await self._heartbeat.is_alive()

    # For the server, which lists this among its sessions

    def end(self, farewell: str) -> None:
        if self.session:
            self.session.end(farewell)
        elif not self._is_closed:
            self._connection.log(f"refused. {farewell}")
            self.write(encode(messages.Goodbye(farewell)))
            self.close()

    async def is_alive(self) -> bool:
        return self.session is not None and await self.session.is_alive()

    # Starting

    def _greet(self, hello: messages.Hello) -> None:
        if refusal := _compare_versions(hello):
            self.end(refusal)
        elif self._server_state.is_closing:
            self.end(SHUTTING_DOWN)
        elif hello.token:
            self._take_up_session(hello)
        else:
            self._connection.set_deadline(None)
            self._server_state.start_session(self, self._serve())

    def _take_up_session(self, hello: messages.Hello) -> None:
        for first in self._server_state.sessions.values():
            session = first.session if isinstance(first, JoinChannel) else None
            if session and self._may_take_up(session, hello.token):
                self._connection.set_deadline(None)
                self._connection.log(f"{session.player.name} is back")
                self.session = session
                session.connect(self, hello.received)
                return
        self.end("The link to the server was lost.")

    def _may_take_up(self, session: JoinedSession, token: str) -> bool:
        has_same_key = session.player.fingerprint == self._connection.fingerprint
        return has_same_key and secrets.compare_digest(session.token.encode(), token.encode())

    async def _serve(self) -> None:
        """Sign the player in, run their session, and say goodbye however that ends."""
        connection = self._connection
        player = RemotePlayer(self._server_state, connection.fingerprint, connection.address)
        farewell = ""
        try:
            farewell = await admit(self._server_state, connection, player) or ""
            if not (farewell or self._is_closed):
                self.player = player
                self.session = JoinedSession(self._server_state, player)
                self.session.connect(self, received=0)
                farewell = await self.session.run()
        except Exception:
            log.exception("the game of %s crashed", player.name)
            farewell = "Sorry, something went wrong in your game. Please join again."
        finally:
            self.player = None
            player.depart()
            if self.session:
                self.session.say_goodbye(farewell)
            else:
                self.end(farewell)


def _compare_versions(hello: messages.Hello) -> str | None:
    """Say which side needs an update, unless both have the same protocol and rules."""
    theirs = (hello.version, hello.rules)
    ours = (limits.VERSION, RULES_VERSION)
    if theirs == ours:
        return None
    versions = "yours has protocol {} and rules {}, the server's {} and {}".format(*theirs, *ours)
    if theirs < ours:
        return f"Update your tetris-tui: {versions}. Until then, play here with ssh."
    return f"The host has to update the server: {versions}. Until then, play here with ssh."
