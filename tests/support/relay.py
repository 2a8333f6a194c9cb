"""A bad link on the loopback address: a TCP relay that delays, stalls and cuts connections.

`python -m tests.support.relay PORT` relays to that port with a round trip of 200 ms.
"""

import asyncio
import random
import sys
from contextlib import suppress


class Relay:
    """Passes connections on to a local port. Each round trip is off by up to `jitter` seconds."""

    def __init__(self, target_port, round_trip=0.2, jitter=0.05, seed=0):
        self._target_port = target_port
        self._round_trip = round_trip
        self._jitter = jitter
        self._rng = random.Random(seed)
        self._stalled_until = 0
        self._writers = set()

    async def start(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def stall(self, seconds):
        """Let nothing through, either way, for this long."""
        self._stalled_until = asyncio.get_running_loop().time() + seconds

    def cut(self):
        """Break every connection, and lose what is on its way."""
        for writer in list(self._writers):
            writer.transport.abort()

    def close(self):
        self._server.close()
        self.cut()

    async def _relay(self, client_reader, client_writer):
        writers = {client_writer}
        with suppress(OSError, asyncio.CancelledError):
            server_reader, server_writer = await asyncio.open_connection(
                "127.0.0.1", self._target_port
            )
            writers.add(server_writer)
            self._writers |= writers
            await asyncio.gather(
                self._pass_on(client_reader, server_writer),
                self._pass_on(server_reader, client_writer),
            )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _pass_on(self, reader, writer):
        """Carry one direction, in order. An empty chunk stands for its end."""
        loop = asyncio.get_running_loop()
        chunks = asyncio.Queue()

        async def read():
            data = b"start"
            while data:
                try:
                    data = await reader.read(2**16)
                except OSError:
                    data = b""
                delay = (self._round_trip + self._rng.uniform(-self._jitter, self._jitter)) / 2
                chunks.put_nowait((loop.time() + delay, data))

        async def write():
            while True:
                due, data = await chunks.get()
                while (wait := max(due, self._stalled_until) - loop.time()) > 0:
                    await asyncio.sleep(wait)
                if not data or writer.is_closing():
                    writer.close()
                    return
                writer.write(data)

        await asyncio.gather(read(), write())


async def _main(target_port):
    relay = await Relay(target_port).start()
    print(relay.port, flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_main(int(sys.argv[1])))
