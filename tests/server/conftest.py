"""Fixtures that run a server: inside the test's process, or as the real command."""

import pytest

from tests.support.ssh import Server, Visit
from tetris_tui.server.host import GameServer
from tetris_tui.server.limits import Limits


class Hosting:
    """A server in the test's own process, where its insides can be looked at."""

    def __init__(self, folder):
        self.folder = folder
        self.host = None
        self._visits = []

    async def start(self, authorized_keys=None, **limits):
        self.host = GameServer(self.folder, Limits(**limits), authorized_keys)
        self.port = await self.host.listen("127.0.0.1", 0)

    async def visit(self, *args, **options):
        """Connect a client, and first start the server if need be."""
        if self.host is None:
            await self.start()
        self._visits.append(await Visit.open(self.port, *args, **options))
        return self._visits[-1]

    async def in_lobby(self, *args, **options):
        visit = await self.visit(*args, **options)
        await visit.click("Lobby")
        await visit.until("Quick match")
        return visit

    @property
    def server_state(self):
        return self.host.server_state

    @property
    def names(self):
        return [player.name for player in self.server_state.lobby.view.players]

    async def stop(self):
        for visit in self._visits:
            visit.drop()
        if self.host:
            await self.host.close()
        self.host = None


@pytest.fixture
async def hosting(tmp_path):
    hosting = Hosting(tmp_path / "server")
    yield hosting
    await hosting.stop()


@pytest.fixture
def server(tmp_path):
    """A server run by the real command, in a process of its own."""
    server = Server(tmp_path / "served")
    yield server
    server.stop()
