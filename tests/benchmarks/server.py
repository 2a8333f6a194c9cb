"""Load on one server process, through real SSH on the loopback address."""

import asyncio
import gc
import random
import signal
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import asyncssh

from tests.benchmarks.measuring import cpu_seconds, megabytes, percentile, row, table
from tests.support.ssh import Server, connect, new_key
from tests.support.terminal import LEFT, RIGHT

_GHOST = "▏".encode()
_KEYS_A_SECOND = 5
_LOADS = (50, 75, 100, 150, 200, 300, 400)


class Player(asyncssh.SSHClientSession):
    """Reads no screen: a sideways move is known by the ghost that it repaints."""

    _awaited = None

    @classmethod
    async def join(cls, port, number, command="marathon", marker=b"SCORE"):
        player = cls()
        player.connection = await connect(port, f"p{number}", new_key())
        seen = player.expect(marker)
        player.channel, _ = await player.connection.create_session(
            lambda: player, command, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        await asyncio.wait_for(seen, 30)
        return player

    def expect(self, marker):
        self._marker, self._awaited = marker, asyncio.get_running_loop().create_future()
        return self._awaited

    def data_received(self, data, datatype):
        if self._awaited and not self._awaited.done() and self._marker in data:
            self._awaited.set_result(time.perf_counter())

    async def press(self, keys, marker, patience=30):
        seen, sent = self.expect(marker), time.perf_counter()
        self.channel.write(keys.encode())
        return await asyncio.wait_for(seen, patience) - sent

    async def play(self, seconds, chance):
        """The ms that each key took, None for a lost one. R keeps the piece in the air."""
        times, start = [], time.perf_counter()
        restart = chance.randrange(50)
        for number in range(seconds * _KEYS_A_SECOND):
            due = start + (number + chance.random()) / _KEYS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            if number % 50 == restart:
                self.channel.write(b"r")
                await asyncio.sleep(0.1)
                continue
            try:
                times.append(await self.press(RIGHT if number % 2 else LEFT, _GHOST, 2) * 1000)
            except TimeoutError:
                times.append(None)
        return times


@contextmanager
def _server():
    command = (sys.executable, "-m", "tests.benchmarks.counted_server")
    with tempfile.TemporaryDirectory() as folder:
        flags = ("--max-players", 1000, "--max-per-address", 1000)
        server = Server(Path(folder), *flags, command=command)
        try:
            yield server
        finally:
            server.stop()


async def _load(count, seconds):
    """The median and 99th percentile in ms, the keys lost, the MB a player, and the CPU's share."""
    with _server() as server:
        pid = server.process.pid
        players = [await Player.join(server.port, 0)]
        alone = megabytes(pid)
        for number in range(1, count):
            players.append(await Player.join(server.port, number, None, b"Marathon"))
            await players[-1].press("\r", b"SCORE")
            if number % 50 == 0:
                for player in players:
                    player.channel.write(b"r")
        for player in players:
            player.channel.write(b"r")
        await asyncio.sleep(1)
        gc.disable()  # this side's pauses are not the server's
        cpu = cpu_seconds(pid)
        games = (it.play(seconds, random.Random(number)) for number, it in enumerate(players))
        times = [it for game in await asyncio.gather(*games) for it in game]
        cpu, memory = cpu_seconds(pid) - cpu, megabytes(pid) - alone
        gc.enable()
        for player in players:
            player.connection.abort()
    answered = [it for it in times if it is not None]
    median, p99 = statistics.median(answered), percentile(answered, 0.99)
    return median, p99, len(times) - len(answered), memory / max(1, count - 1), cpu / seconds


async def _load_row(count, alone):
    median, p99, lost, memory, cpu = await _load(count, 60)
    is_met = median <= 2 * alone and p99 <= 15 * alone and not lost
    measured = (
        f"median {median:.2f} ms ({median / alone:.1f}x), p99 {p99:.2f} ms ({p99 / alone:.1f}x), "
        f"{lost} lost, {cpu:.0%} of a core"
    )
    row(f"{count} players", measured, "2x, 15x, none lost", is_met)
    return is_met, memory


async def _come_and_go(port, number):
    """Ten connections: eight dropped in a solo game, and two in the middle of a match."""
    solo = [await Player.join(port, number + extra) for extra in range(8)]
    for player in solo:
        await player.press(" ", b"\x1b")
    pair = [await Player.join(port, number + extra, None, b"Lobby") for extra in (8, 9)]
    for player in pair:
        await player.press("kkk\r", b"Quick match")
    await asyncio.gather(*(player.press("\r", b"APM") for player in pair))
    for player in solo + pair:
        player.connection.abort()
    await asyncio.sleep(0.3)


async def _churn():
    with _server() as server:
        readings = []
        for number in range(0, 500, 10):
            await _come_and_go(server.port, number)
            if number + 10 in (50, 500):
                await asyncio.sleep(3)
                readings.append(megabytes(server.process.pid))
        server.process.send_signal(signal.SIGUSR1)
        left = server.process.stdout.readline().split()
        assert "Traceback" not in server.log, server.log
    row("After 500 connections: tasks, seats, Apps", ", ".join(left), "none", left == ["0"] * 3)
    measured = "{:.1f} MB, {:.1f} MB".format(*readings)
    row("Memory after 50 and after 500", measured, "within 10 MB", readings[1] - readings[0] <= 10)


async def _run():
    table("The server")
    alone, *_ = await _load(1, 60)
    row("One player alone", f"median {alone:.2f} ms")
    _, memory = await _load_row(25, alone)
    row("Memory a player", f"{memory:.2f} MB", "at most 2", memory <= 2)
    await _churn()
    capacity = 25
    for count in _LOADS:
        if not (await _load_row(count, alone))[0]:
            break
        capacity = count
    row("Capacity: the last load that met the target", f"{capacity} players")


def main():
    asyncio.run(_run())


if __name__ == "__main__":
    main()
