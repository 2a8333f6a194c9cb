"""A server with no network, for the tests of joined players."""

import pytest

from tests.support.joined import JoinedServer
from tetris_tui.online.protocol import limits


@pytest.fixture
async def server(monkeypatch):
    # Real time must send no ping, or a slow machine would change a test.
    monkeypatch.setattr("tetris_tui.server.joined.session._SECONDS_PER_CHECK", 1000)
    monkeypatch.setattr(limits, "BURST_SECONDS", 100)
    server = JoinedServer()
    yield server
    await server.close()
