"""A link that goes silent without closing, through a relay of the test's own."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.ssh import Visit, new_key
from tetris_tui.server import heartbeat


class Relay:
    """A TCP relay that, once it is cut, swallows everything without closing."""

    is_cut = False

    async def start(self, port):
        async def carry(reader, writer):
            while data := await reader.read(4096):
                if not self.is_cut:
                    writer.write(data)

        async def serve(reader, writer):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            self.writers = writer, far_writer
            await asyncio.gather(
                carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True
            )

        self.server = await asyncio.start_server(serve, "127.0.0.1", 0)
        return self.server.sockets[0].getsockname()[1]


@pytest.fixture
async def relay(hosting):
    await hosting.start()
    relay = Relay()
    relay.port = await relay.start(hosting.port)
    yield relay
    relay.server.close()
    for writer in relay.writers:
        writer.close()


async def test_a_silent_link_pauses_its_game_and_a_new_login_carries_it_on(hosting, relay):
    key = new_key()
    old = await Visit.open(relay.port, "ann", key, "marathon")
    await old.until("NEXT")
    old.send(" ")
    await old.until(lambda: old.figure("SCORE") not in (None, "0"))
    (session,) = hosting.server_state.sessions.values()
    assert session.player.link.delay is not None
    relay.is_cut = True
    await old.until(lambda: session._app.status.is_paused)

    new = await hosting.visit("ann", key)
    await new.click("Continue")
    await new.until("PAUSED")
    assert (new.figure("SCORE"), hosting.names) == (old.figure("SCORE"), ["ann"])
    old.drop()


async def test_ones_own_dead_link_makes_room_on_a_full_server(hosting, relay, monkeypatch):
    monkeypatch.setattr(heartbeat, "SILENCE", 0.3)
    hosting.server_state.limits = replace(hosting.server_state.limits, players=1)
    key = new_key()
    old = await Visit.open(relay.port, "ann", key)
    await old.until("Marathon")
    await (await hosting.visit("ann", key)).until("full")
    relay.is_cut = True
    await (await hosting.visit("bo", new_key())).until("full")
    assert await (await hosting.visit("ann", key)).until("Marathon")
    old.drop()


async def test_a_stall_of_the_server_is_not_taken_for_a_dead_link(monkeypatch):
    monkeypatch.setattr(heartbeat, "SILENCE", 0.3)

    async def answer_after_a_stall(_):
        time.sleep(0.4)
        await asyncio.sleep(0.01)

    connection = SimpleNamespace(
        get_extra_info=lambda *_: "", _make_global_request=answer_after_a_stall
    )
    assert await heartbeat.Heartbeat(connection).is_alive()
