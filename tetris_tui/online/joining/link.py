"""A client's link to a server. It outlives a broken connection, and notices a silent one."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError, Received, encode
from tetris_tui.online.protocol.outbox import Outbox
from tetris_tui.online.protocol.seeds import SeedHand
from tetris_tui.play.clock import TimeSource
from tetris_tui.rate_limit import RateLimit
from tetris_tui.rules.modes import RULES_VERSION

log = logging.getLogger("tetris_tui.join")

LOST = "The link to the server was lost."

_SECONDS_PER_ATTEMPT = 7.0
"""Long enough to log in over a satellite, and short enough for a second try in one freeze."""
_SECONDS_BETWEEN_ATTEMPTS = 0.5


class ServerChannel(Protocol):
    """One connection over which a session's messages pass."""

    async def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class LinkedGame(Protocol):
    """A game that the server follows."""

    def send_moves(self) -> None:
        """Send the moves up to this moment."""

    def freeze(self) -> None:
        """Stop the game, since the link is silent."""

    def thaw(self) -> None:
        """React to the link's return."""

    def on_refused(self, refusal: messages.GameRefused) -> None: ...


class ServerLink:
    """Sends and receives a session's messages, each once and in order, and answers its pings."""

    def __init__(
        self,
        redial: Callable[[], Awaitable[ServerChannel]],
        time_source: TimeSource = time.perf_counter,
    ) -> None:
        """`redial` makes a new connection to the same server, or raises `ValueError`."""
        self.on_message: Callable[[messages.ServerMessage, int | None], None] = lambda *_: None
        """Takes the messages that are for the player. It can raise `ProtocolError`."""
        self.game: LinkedGame | None = None
        self.seeds = SeedHand(limits.SEEDS_IN_HAND)
        self.is_frozen = False
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[str] = self._loop.create_future()
        """Done once the session is over, with the reason for the player."""

        self._redial = redial
        self._now = time_source
        self._channel: ServerChannel | None = None
        self._outbox = Outbox()
        self._token = ""
        self._received = 0
        self._messages_up_to_pong = 0
        rate = limits.SERVER_BYTES_A_SECOND
        self._input_limit = RateLimit(rate, rate * limits.BURST_SECONDS)
        self._pinged_at = self._now()
        self._first_ping: asyncio.Future[None] = self._loop.create_future()
        self._silence_timer: asyncio.TimerHandle | None = None
        self._reading: asyncio.Task[None] | None = None
        self._redialing: asyncio.Task[None] | None = None

    async def open(self, channel: ServerChannel) -> None:
        """Begin a session over this connection. Raises `ValueError` with the server's refusal."""
        self._use(channel)
        try:
            await self.wait_for(self._first_ping)
        finally:
            if not self._first_ping.done():
                self.close("The server does not answer.")
        if self.ended.done():
            raise ValueError(self.ended.result())

    async def wait_for(self, answer: asyncio.Future[Any]) -> None:
        """Wait until something has come from the server, the session ends, or time runs out."""
        await asyncio.wait(
            [answer, self.ended], timeout=limits.ANSWER_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )

    def send(self, message: messages.ClientMessage, question: int | None = None) -> None:
        if self._outbox.is_overfull:
            self.close(LOST)
        if not self.ended.done():
            self._outbox.send(message, question)

    def game_time(self) -> float:
        """Return real time, except that it stops by itself at the moment when a game must freeze.

        So a game never runs on through a silence, even if this process is late to notice it.
        """
        return min(self._now(), self._pinged_at + limits.FREEZE_AFTER)

    def close(self, reason: str = "") -> None:
        """End the session, and tell the server if it can be told."""
        if self.ended.done():
            return
        self.ended.set_result(reason)
        if self._channel:
            self._outbox.flush()
            self._channel.write(encode(messages.Goodbye()))
        self._drop_channel()
        for pending in (self._redialing, self._silence_timer):
            if pending:
                pending.cancel()

    # Connections

    def _use(self, channel: ServerChannel) -> None:
        self._drop_channel()
        self._channel = channel
        hello = messages.Hello(limits.VERSION, RULES_VERSION, self._token, self._received)
        channel.write(encode(hello))
        self._reading = asyncio.ensure_future(self._read(channel))

    def _drop_channel(self) -> None:
        self._outbox.disconnect()
        if self._reading:
            self._reading.cancel()
        if self._channel:
            self._channel.close()
        self._channel = self._reading = None

    async def _read(self, channel: ServerChannel) -> None:
        reader = MessageReader(messages.FROM_SERVER, limits.MAX_SERVER_MESSAGE_BYTES)
        is_welcomed = False
        try:
            while data := await channel.read():
                if self._input_limit.spend(len(data)):
                    raise ProtocolError("too much at once")
                for received in reader.feed(data):
                    if isinstance(received.message, messages.Goodbye):
                        self.close(received.message.reason or "The server has ended the session.")
                    elif is_welcomed:
                        self._receive(received)
                    else:
                        self._take_welcome(channel, received.message)
                        is_welcomed = True
                    if self.ended.done():
                        return
        except ProtocolError as error:
            self.close(f"The server sent {error}, so it has been left.")
        except Exception:
            log.exception("a message from the server could not be handled")
            self.close("Sorry, something went wrong with a message from the server.")
        else:
            self._on_broken()

    def _take_welcome(self, channel: ServerChannel, welcome: messages.ServerMessage) -> None:
        if not isinstance(welcome, messages.Welcome) or welcome.version != limits.VERSION:
            raise ProtocolError("a greeting that this release does not know")
        self._token = welcome.token
        self._outbox.connect(channel.write, welcome.received)

    def _on_broken(self) -> None:
        if self._first_ping.done():
            self._drop_channel()
            self._start_redialing()
        else:
            self.close("The server closed the connection.")

    def _start_redialing(self) -> None:
        if not self._redialing:
            self._redialing = asyncio.ensure_future(self._keep_redialing())

    async def _keep_redialing(self) -> None:
        """Try new connections until a ping comes. Meanwhile, the old one may yet come back."""
        while True:
            with suppress(ValueError, TimeoutError):
                async with asyncio.timeout(_SECONDS_PER_ATTEMPT):
                    channel = await self._redial()
                self._use(channel)
                assert self._reading
                await asyncio.wait([self._reading], timeout=_SECONDS_PER_ATTEMPT)
            await asyncio.sleep(_SECONDS_BETWEEN_ATTEMPTS)

    # Messages

    def _receive(self, received: Received[messages.ServerMessage]) -> None:
        self._received += 1
        self.notice_silence()
        match received.message:
            case messages.Ping() as ping:
                self._answer_ping(ping)
                self.on_message(ping, None)
            case messages.GameRefused() as refusal:
                if self.game:
                    self.game.on_refused(refusal)
            case message:
                self.on_message(message, received.question)

    def _answer_ping(self, ping: messages.Ping) -> None:
        if any(seed < 0 for seed in ping.seeds):
            raise ProtocolError("a seed below 0")
        self.seeds.add(ping.seeds)
        self._pinged_at = self._now()
        self._set_silence_timer(limits.FREEZE_AFTER)
        if self._redialing:
            self._redialing.cancel()
            self._redialing = None
        if not self._first_ping.done():
            self._first_ping.set_result(None)

        self._outbox.confirm(self._messages_up_to_pong)  # or this ping would not have been sent
        if self.game:
            self.game.send_moves()
        self.send(messages.Pong())
        self._messages_up_to_pong = self._outbox.count
        if self.is_frozen:
            self.is_frozen = False
            if self.game:
                self.game.thaw()

    # Silence

    def notice_silence(self) -> None:
        """Freeze the game if the next ping is long overdue, and in the end give up."""
        silence = self._now() - self._pinged_at
        if silence < limits.FREEZE_AFTER or not self._first_ping.done() or self.ended.done():
            return
        if not self.is_frozen:
            self.is_frozen = True
            if self.game:
                self.game.freeze()
            self._start_redialing()
        if silence >= limits.LOST_AFTER:
            self.close(LOST)

    def _set_silence_timer(self, seconds: float) -> None:
        if self._silence_timer:
            self._silence_timer.cancel()
        self._silence_timer = self._loop.call_later(seconds, self._on_silence_timer)

    def _on_silence_timer(self) -> None:
        self.notice_silence()
        if not self.ended.done():
            next_limit = limits.LOST_AFTER if self.is_frozen else limits.FREEZE_AFTER
            self._set_silence_timer(self._pinged_at + next_limit - self._now())
