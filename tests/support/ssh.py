"""A real server on the loopback address, and asyncssh clients of it."""

import asyncio
import re
import subprocess
import time

import asyncssh

from tests.support.display import Display
from tests.support.terminal import COMMAND, PATIENCE, environment


class Server:
    """`tetris-tui serve` in a process of its own, on a free port."""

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
        self.greeting = "".join(self.process.stdout.readline() for _ in range(7))
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])

    @property
    def log(self):
        return self._log.read_text()

    def stop(self):
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(PATIENCE)


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def connect(port, name="ann", key=None, **options):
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
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"never came: {condition}\n{self.text}"
            await asyncio.sleep(0.02)
        return True

    async def click(self, words):
        await self.until(words)
        self.send(self.clicking(words))

    async def status(self):
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status()

    def drop(self):
        self.connection.abort()
