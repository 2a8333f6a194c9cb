"""Many joined players in matches on one server, each making 10 actions a second.

So that one process can play them all, a client runs no game. It sends a bot's recorded keys, as
often as the real client would, and puts in the garbage that it gets.
"""

import asyncio
import gc
import random
import socket
import struct
import sys
import tempfile
import time
from pathlib import Path

import asyncssh

from tests.benchmarks.measuring import cpu_seconds, megabytes, percentile, row
from tests.benchmarks.one_seed_server import SEED
from tests.support.ssh import Server, connect, new_key
from tetris_tui import Action, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import SECOND, Attack
from tetris_tui.formats.replay.replay_text import read_moves, write_moves
from tetris_tui.online import commands, views
from tetris_tui.online.joining.move_sender import GATHERING_SECONDS
from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, encode
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.rules.modes import RULES_VERSION
from tetris_tui.rules.setup import Setup

_LOADS = (100, 150, 200, 250, 300, 400)
_SECONDS = 20
_BETWEEN_ACTIONS = SECOND // 10
_BOT_LEVEL = 5
_TCP_BYTE_COUNTS = struct.Struct("120xQQ")
"""The place of `tcpi_bytes_acked` and `tcpi_bytes_received` in Linux's `tcp_info`."""


def _script():
    """List the actions with which the bot would play the round, left alone."""
    game = Setup.of("versus", SEED).start()
    actions = []
    while game.now < (_SECONDS + 20) * SECOND and not game.is_over:
        for _, action in plan(game, _BOT_LEVEL):
            actions.append(action)
            game = reduce(game, action, game.now + _BETWEEN_ACTIONS)
    return actions


class _Client(asyncssh.SSHClientSession):
    """A scripted joined player. It times each attack from its opponent's hard drop to itself."""

    def __init__(self, script, rng):
        self.delays = []
        self.actions = 0
        self.room = asyncio.get_running_loop().create_future()
        self.welcome = asyncio.get_running_loop().create_future()
        self.opponent = None
        self._script = script
        self._rng = rng
        self._reader = MessageReader(messages.FROM_SERVER, limits.MAX_SERVER_MESSAGE_BYTES)
        self._playing = self._timer = None
        self._attacked_at = None

    async def join(self, port, number):
        self.connection = await connect(port, f"p{number}", new_key())
        self._channel, _ = await self.connection.create_session(
            lambda: self, subsystem=limits.SUBSYSTEM, encoding=None
        )
        self.send(messages.Hello(limits.VERSION, RULES_VERSION))
        await self.welcome
        return self

    def send(self, message):
        self._channel.write(encode(message))

    @property
    def bytes_so_far(self):
        """The bytes that TCP has carried both ways, SSH's own included."""
        tcp = self.connection.get_extra_info("socket")
        info = tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_BYTE_COUNTS.size)
        return sum(_TCP_BYTE_COUNTS.unpack(info))

    def data_received(self, data, datatype):
        for message, *_ in self._reader.feed(data):
            match message:
                case messages.OpponentMoves(_, words):
                    self._take_opponents_moves(words)
                case messages.Ping():
                    self._channel.write(self._take_moves(with_clock=True) + encode(messages.Pong()))
                case messages.Garbage(rows):
                    self._attacked_at = time.perf_counter()
                    self._make(Attack(rows))
                case messages.LastOneLeft():
                    self._make(Action.WIN)
                case messages.RoundBegins(game):
                    self._begin(game)
                case messages.RoundEnds():
                    self.stop()
                case messages.Welcome():
                    self.welcome.set_result(None)
                case views.RoomView(code) if not self.room.done():
                    self.room.set_result(code)
                case messages.GameRefused() | messages.Goodbye():
                    print(message)

    def _take_opponents_moves(self, words):
        """The moves that follow an attack include the hard drop that made it."""
        for at, move in read_moves(list(words), self._opponents_time):
            self._opponents_time = at
            if move is Action.HARD_DROP and self._attacked_at:
                self.delays.append(self._attacked_at - self.opponent.sent_at[at])
                self._attacked_at = None

    def _begin(self, game):
        self._game = game
        self._start = time.perf_counter() + COUNTDOWN / SECOND
        self._moves = []
        self._sent_time = self._opponents_time = 0
        self.sent_at = {}
        self._playing = asyncio.ensure_future(self._play())

    def stop(self):
        if self._playing:
            self._playing.cancel()
        self._playing = None

    async def _play(self):
        start = self._start + self._rng.random()
        for number, action in enumerate(self._script):
            await asyncio.sleep(start + number * _BETWEEN_ACTIONS / SECOND - time.perf_counter())
            self.actions += 1
            self._make(action)

    @property
    def _now(self):
        return max(0, int((time.perf_counter() - self._start) * 1000) * 1000)

    def _make(self, move):
        now = self._now
        self._moves.append((now, move))
        if move in (Action.HARD_DROP, Action.WIN):
            self.sent_at[now] = time.perf_counter()
            self._send_moves()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(GATHERING_SECONDS, self._send_moves)

    def _send_moves(self):
        if not self._channel.is_closing():
            self._channel.write(self._take_moves())

    def _take_moves(self, with_clock=False):
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if not self._playing:
            return b""
        moves = self._moves
        if with_clock or not moves:
            moves.append((self._now, Action.TICK))
        words = tuple(write_moves(moves, self._sent_time))
        self._sent_time, _ = moves[-1]
        self._moves = []
        return encode(messages.Moves(self._game, words))


async def _seat(clients):
    for host, guest in zip(clients[::2], clients[1::2], strict=True):
        host.opponent = guest
        guest.opponent = host
        host.send(commands.OpenRoom(""))
        host.send(commands.Configure(views.MAX_ROUNDS, is_listed=True))
        guest.send(commands.JoinRoom(await host.room))
        await guest.room


def _seconds_kept_waiting(pid):
    """Return for how long a process has been ready to run, while other programs had the cores."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


async def _measure(server, count, script):
    rng = random.Random(count)
    pid = server.process.pid
    clients = [await _Client(script, rng).join(server.port, 0)]
    memory = megabytes(pid)
    clients += [await _Client(script, rng).join(server.port, number) for number in range(1, count)]
    await _seat(clients)
    for client in clients:
        client.send(commands.SetReady(True))
        await asyncio.sleep(2 / count)
    await asyncio.sleep(3)

    gc.disable()  # this side's pauses are not the server's
    for client in clients:
        client.delays = []
        client.actions = 0
    cpu = cpu_seconds(pid)
    waiting = _seconds_kept_waiting(pid)
    traffic = sum(client.bytes_so_far for client in clients)
    await asyncio.sleep(_SECONDS)
    cpu = (cpu_seconds(pid) - cpu) / _SECONDS
    waiting = (_seconds_kept_waiting(pid) - waiting) / _SECONDS
    traffic = (sum(client.bytes_so_far for client in clients) - traffic) / count / _SECONDS / 1000
    memory = (megabytes(pid) - memory) / (count - 1)
    gc.enable()
    for client in clients:
        client.stop()
        client.connection.abort()
    assert "Traceback" not in server.log, server.log

    delays = [delay * 1000 for client in clients for delay in client.delays]
    actions = sum(client.actions for client in clients) / count / _SECONDS
    slow = percentile(delays, 0.99)
    is_met = slow <= 50 and memory <= 0.5 and traffic <= 2 and "was ended" not in server.log
    row(
        f"{count} in matches, at {actions:.1f} actions a second",
        f"{len(delays)} attacks: median {percentile(delays, 0.5):.1f} ms, p99 {slow:.1f} ms; "
        f"{memory:.2f} MB and {traffic:.2f} KB a second each; {cpu:.0%} of a core, "
        f"and waiting for one {waiting:.0%} of the time",
        "50 ms, 0.5 MB, 2 KB",
        is_met,
    )
    return is_met


def main(*loads):
    script = _script()
    command = (sys.executable, "-m", "tests.benchmarks.one_seed_server")
    flags = ("--max-players", 1000, "--max-per-address", 1000)
    passed = []
    for count in loads or _LOADS:
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder), *flags, command=command)
            try:
                if asyncio.run(_measure(server, count, script)):
                    passed.append(count)
            finally:
                server.stop()
    most = max(passed, default=0)
    row("The most joined players that pass", most, "200", most >= 200)
