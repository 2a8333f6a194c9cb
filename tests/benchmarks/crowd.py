"""Players for the server's benchmarks: asyncssh clients that read no screen."""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import asyncssh

from tests.support.ssh import Server, connect, new_key
from tests.support.terminal import LEFT, RIGHT

KEYS_A_SECOND = 5
_PLACE = re.compile(rb"\x1b\[(\d+);(\d+)H")


class Player(asyncssh.SSHClientSession):
    """A scripted player, who takes a paint in the lower half of their well as a move's answer."""

    _awaited = None

    @classmethod
    async def join(cls, port, number, command="marathon", marker=b"SCORE", size=(80, 24), key=None):
        player = cls()
        player.size = size
        player.connection = await connect(port, f"p{number}", key or new_key())
        seen = player.expect(marker)
        player.channel, _ = await player.connection.create_session(
            lambda: player, command, term_type="xterm-256color", term_size=size, encoding=None
        )
        await asyncio.wait_for(seen, 30)
        return player

    def expect(self, marker):
        """Return a future for the time at which these bytes, or a paint in these columns, come."""
        self._marker = marker
        self._awaited = asyncio.get_running_loop().create_future()
        return self._awaited

    def data_received(self, data, datatype):
        if self._awaited and not self._awaited.done() and self._shows(data):
            self._awaited.set_result(time.perf_counter())

    def _shows(self, data):
        if isinstance(self._marker, bytes):
            return self._marker in data
        places = _PLACE.findall(data)
        return any(int(y) > self.size[1] // 2 and int(x) in self._marker for y, x in places)

    async def enter_lobby(self):
        await self.press("kk\r", b"Quick match")

    async def press(self, keys, marker, patience=30):
        """Send keys, and return the seconds until the marker is painted."""
        seen = self.expect(marker)
        sent = time.perf_counter()
        self.channel.write(keys.encode())
        return await asyncio.wait_for(seen, patience) - sent

    async def play(self, seconds, rng, *, is_in_a_match=False, is_restarted=True):
        """Move left and right, and return the ms that each key took, or None for a lost one.

        In a solo game, a restart now and then keeps the piece in the air.
        """
        columns = self.size[0]
        middle = columns // 4 if is_in_a_match else columns // 2
        half = columns // 10
        well = range(middle - half, middle + half)
        times = []
        start = time.perf_counter()
        restart = rng.randrange(50)
        for number in range(seconds * KEYS_A_SECOND):
            due = start + (number + rng.random()) / KEYS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            if number % 50 == restart and is_restarted and not is_in_a_match:
                self.channel.write(b"r")
                await asyncio.sleep(0.1)
                continue
            try:
                times.append(await self.press(RIGHT if number % 2 else LEFT, well, 2) * 1000)
            except TimeoutError:
                times.append(None)
        return times


@contextmanager
def serving():
    command = (sys.executable, "-m", "tests.benchmarks.counted_server")
    with tempfile.TemporaryDirectory() as folder:
        flags = ("--max-players", 1000, "--max-per-address", 1000)
        server = Server(Path(folder), *flags, command=command)
        try:
            yield server
        finally:
            server.stop()
