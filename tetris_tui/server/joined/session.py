"""A joined player's time on the server, which goes on if a connection breaks and another comes."""

import asyncio
import logging
import secrets
import statistics
import time
from collections import deque
from collections.abc import Coroutine
from dataclasses import replace
from typing import Protocol

from tetris_tui.online import commands, views
from tetris_tui.online.protocol import limits, messages, view_checks
from tetris_tui.online.protocol.codec import ProtocolError, Received, encode
from tetris_tui.online.protocol.outbox import Outbox
from tetris_tui.play.clock import TimeSource
from tetris_tui.rate_limit import RateLimit
from tetris_tui.server.joined.games import JoinedGames
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.state import ServerState

log = logging.getLogger("tetris_tui.server")

_SECONDS_PER_CHECK = limits.PING_SECONDS
_COMMAND_BYTES = 100
"""Any message but moves and pongs is charged this much more, for the work that it makes."""
_MOST_OPEN_QUESTIONS = 16
_TICK_CODE = "t"
_ROUND_TRIPS_KEPT = 10
_SECONDS_PER_SPECTATOR_FRAME = 0.05
_LEAVES_A_ROOM = (
    commands.LeaveRoom
    | commands.QuickMatch
    | commands.OpenRoom
    | commands.JoinRoom
    | commands.Challenge
)


class ClientChannel(Protocol):
    """One connection over which a session's messages pass."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...

    async def answers(self) -> bool: ...


class JoinedSession:
    """Passes messages between a client and the lobby, and notices when the link is silent."""

    def __init__(
        self,
        server_state: ServerState,
        player: RemotePlayer,
        time_source: TimeSource = time.perf_counter,
    ) -> None:
        """The player must have arrived in the lobby."""
        self.token = secrets.token_urlsafe(24)
        self.player = player
        self._server_state = server_state
        self._now = time_source
        self._loop = asyncio.get_running_loop()
        self._farewell: asyncio.Future[str] = self._loop.create_future()
        self._channel: ClientChannel | None = None
        self._outbox = Outbox()
        self._received = 0
        rate = limits.CLIENT_BYTES_A_SECOND
        self._input_limit = RateLimit(rate, rate * limits.BURST_SECONDS)
        self._last_input = self._now()
        self._games = JoinedGames(player, self._send, server_state.lobby.today, time_source)
        self._sent_name = ""

        self._views: deque[views.View] = deque()
        """The lobby's views that have not been passed on yet."""
        self._waiting_frame: views.SpectatorView | None = None
        self._frame_timer: asyncio.TimerHandle | None = None
        self._answering: set[asyncio.Task[None]] = set()

        self._ping_sent_at: float | None = None
        """When the ping that has not been answered was sent, if there is one."""
        self._messages_up_to_ping = 0
        self._round_trips: deque[float] = deque(maxlen=_ROUND_TRIPS_KEPT)

    async def run(self) -> str:
        """Serve the client until the session ends, and return the reason for that."""
        self.player.lobby.listeners.add(self._queue_view)
        self.player.listen(self._tell)
        try:
            while not self._farewell.done():
                self.keep_in_touch()
                await asyncio.wait([self._farewell], timeout=_SECONDS_PER_CHECK)
            return self._farewell.result()
        finally:
            self.end("")
            self.player.listen(None)
            self.player.lobby.listeners.discard(self._queue_view)
            for task in self._answering:
                task.cancel()
            self._games.close()
            self._outbox.flush()

    def end(self, farewell: str) -> None:
        if not self._farewell.done():
            self._farewell.set_result(farewell)

    def say_goodbye(self, farewell: str) -> None:
        """Send the session's last message, and close its connection."""
        if channel := self._channel:
            self.disconnect(channel)
            channel.write(encode(messages.Goodbye(farewell)))
            channel.close()

    async def is_alive(self) -> bool:
        return self._channel is not None and await self._channel.answers()

    # Connections

    def connect(self, channel: ClientChannel, received: int) -> None:
        """Go on over this connection, in place of any other. Raises `ProtocolError`."""
        if old_channel := self._channel:
            self.disconnect(old_channel)
            old_channel.close()
        self._channel = channel
        channel.write(encode(messages.Welcome(limits.VERSION, self.token, self._received)))
        self._outbox.connect(channel.write, received)

    def disconnect(self, channel: ClientChannel) -> None:
        """Stop using a connection. The session waits for another, until the link counts as lost."""
        if channel is self._channel:
            self._channel = None
            self._outbox.disconnect()

    def keep_in_touch(self) -> None:
        """Send a ping if the last was answered, and act on a link or a player that is silent."""
        now = self._now()
        if self._ping_sent_at is None:
            self._ping()
        elif now - self._ping_sent_at > limits.LOST_AFTER:
            self.end("The link was silent for too long.")
        else:
            self._notice_silence()
        idle_seconds = self._server_state.limits.idle_seconds
        if self.player.is_watching_a_game:
            self._last_input = now
        elif now - self._last_input > idle_seconds:
            self.end(f"Disconnected: idle for {idle_seconds:g} seconds.")

    def _ping(self) -> None:
        self._send_name_if_changed()  # another connection can change it
        usual = round(1000 * statistics.median(self._round_trips)) if self._round_trips else None
        self._send(messages.Ping(self._games.deal_seeds(), usual))
        self._ping_sent_at = self._now()
        self._messages_up_to_ping = self._outbox.count

    def _take_pong(self) -> None:
        sent_at = self._ping_sent_at
        if sent_at is None:
            raise ProtocolError("a pong that answers no ping")
        self._ping_sent_at = None
        self._outbox.confirm(self._messages_up_to_ping)
        self._games.take_pong(sent_at)
        round_trip = self._now() - sent_at
        self._round_trips.append(round_trip)
        if round_trip > limits.PING_SECONDS:  # the next is overdue, and a frozen game waits for it
            self._ping()

    def _notice_silence(self) -> None:
        sent_at = self._ping_sent_at
        if sent_at is not None and self._now() - sent_at > limits.FREEZE_AFTER:
            self._games.take_silence()

    # From the client

    def receive(self, received: Received[messages.ClientMessage]) -> None:
        """Act on a client's message. Raises `ProtocolError`."""
        message, question, size = received
        if self._farewell.done():
            return
        self._received += 1
        if not isinstance(message, messages.Moves | messages.Pong):
            size += _COMMAND_BYTES
        if self._input_limit.spend(size):
            raise ProtocolError(f"more than {limits.CLIENT_BYTES_A_SECOND:,} bytes a second")
        if _is_the_players_doing(message):
            self._last_input = self._now()
        self._notice_silence()

        if isinstance(message, messages.GameMessage):
            self._games.take(message)
        elif isinstance(message, messages.Pong):
            self._take_pong()
        elif isinstance(message, messages.Goodbye):
            self.end("")
        elif isinstance(message, messages.Hello):
            raise ProtocolError("a second Hello")
        elif isinstance(message, messages.Rename | commands.Question):
            self._start_answering(self._answer(message, question))
        else:
            self._carry_out(message, question)

    def _carry_out(self, command: commands.Command, question: int | None) -> None:
        """Give the lobby a command. What it sends the player meanwhile is the answer."""
        self._pass_on_views()
        if isinstance(command, _LEAVES_A_ROOM):
            self._games.close()
        self.player.lobby.send(command)
        self._pass_on_views(question)

    def _start_answering(self, work: Coroutine[None, None, None]) -> None:
        if len(self._answering) >= _MOST_OPEN_QUESTIONS:
            work.close()
            raise ProtocolError(f"more than {_MOST_OPEN_QUESTIONS} questions at once")
        task = asyncio.ensure_future(work)
        self._answering.add(task)
        task.add_done_callback(self._on_answered)

    def _on_answered(self, task: asyncio.Task[None]) -> None:
        self._answering.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.crash(error)

    async def _answer(
        self, message: messages.Rename | commands.Question, question: int | None
    ) -> None:
        player = self.player
        if isinstance(message, messages.Rename):
            await player.change_settings(replace(player.settings, name=message.name))
            self._send(self._name(), question)
        else:
            answer = await player.ask_lobby(message)
            self._send_name_if_changed()  # joining an account changes it
            self._send(answer, question)

    def _send_name_if_changed(self) -> None:
        if self.player.name != self._sent_name:
            self._send(self._name())

    def _name(self) -> messages.Named:
        self._sent_name = self.player.name
        return messages.Named(self.player.name)

    def crash(self, error: BaseException) -> None:
        """End the session because of a fault of the server's own."""
        log.error("the game of %s crashed", self.player.name, exc_info=error)
        self.end("Sorry, something went wrong in your game. Please join again.")

    # To the client

    def _send(self, message: messages.ServerMessage, question: int | None = None) -> None:
        if self._outbox.is_overfull:
            self.end("The link could not keep up.")
        else:
            self._outbox.send(message, question)

    def _tell(self, text: str) -> None:
        """Send a notice, from any thread."""
        self._loop.call_soon_threadsafe(self._send, views.Notice(text))

    def _queue_view(self, view: views.View) -> None:
        """Keep a view for later, since the lobby is in the middle of a step."""
        if not self._views:
            self._loop.call_soon(self._pass_on_views)
        self._views.append(view)

    def _pass_on_views(self, question: int | None = None) -> None:
        while self._views and not self._farewell.done():
            view = self._views.popleft()
            if isinstance(view, views.MatchStarted):
                self._send(view)
                self._games.take_seat(self.crash)
            elif isinstance(view, views.SpectatorView) and question is None:
                self._waiting_frame = view
                if not self._frame_timer:
                    self._send_waiting_frame()
            else:
                self._games.follow_match()  # a room's view comes after its match's messages
                if isinstance(view, views.SpectatorView):
                    self._waiting_frame = None
                self._send(view_checks.pack(view), question)

    def _send_waiting_frame(self) -> None:
        """Send the newest frame of a watched game, and no other for a moment."""
        self._frame_timer = None
        if frame := self._waiting_frame:
            self._waiting_frame = None
            self._send(view_checks.pack(frame))
            self._frame_timer = self._loop.call_later(
                _SECONDS_PER_SPECTATOR_FRAME, self._send_waiting_frame
            )


def _is_the_players_doing(message: messages.ClientMessage) -> bool:
    """Tell a player's own input from what their game sends while nobody is at the keyboard."""
    if isinstance(message, messages.Moves):
        return not all(word.endswith(_TICK_CODE) for word in message.words)
    return not isinstance(message, messages.Pong)
