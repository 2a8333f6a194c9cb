"""A real server on the loopback address, and asyncssh clients of it."""

import asyncio
import re
import subprocess
import time

import asyncssh

from tests.support.display import Display
from tests.support.terminal import COMMAND, PATIENCE, environment

_GREETING_LINES = 9


class Server:
    """A running `tetris-tui serve`, in a process of its own, on a free port."""

    def __init__(self, folder, *flags, command=(COMMAND,)):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._log = folder / "log"
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", "--data-dir", folder / "data", *map(str, flags)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=environment(),
            )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(_GREETING_LINES))
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])

    @property
    def log(self):
        return self._log.read_text()

    def stop(self):
        """End the server with SIGTERM, and return its exit status."""
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(PATIENCE)


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def connect(port, name="ann", key=None, **options):
    """Log in to the server on that port: with a key, or else as a guest."""
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        known_hosts=None,
        client_keys=[key] if key else None,
        password=None if key else "",  # which makes asyncssh try keyboard-interactive
        agent_path=None,
        config=None,
        **options,
    )


class Visit(Display, asyncssh.SSHClientSession):
    """A player's SSH session, and the screen that the server draws in it."""

    @classmethod
    async def open(cls, port, name="ann", key=None, command=None, size=(80, 24), **options):
        visit = cls(*size)
        visit.connection = await connect(port, name, key)
        options = {"term_type": "xterm-256color", "term_size": size, "encoding": None, **options}
        visit.channel, _ = await visit.connection.create_session(lambda: visit, command, **options)
        return visit

    def data_received(self, data, datatype):
        self.take(data)

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def until(self, condition):
        """Wait for a text on the screen, or for a function to return true."""
        is_met = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + PATIENCE
        while not is_met():
            assert time.monotonic() < deadline, f"never came: {condition}\n{self.text}"
            await asyncio.sleep(0.01)
        return True

    async def click(self, words):
        await self.until(words)
        self.send(self.keys_for_click(words))

    async def status(self):
        """Wait for the session to end, and return its exit status."""
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status()

    def drop(self):
        """Cut the connection with no goodbye."""
        self.connection.abort()
