"""Whatever a client sends, the server stays up, and so does everybody else's session."""

import random
import re
from contextlib import suppress

import pytest

from tests.support.protocol_sample import lines_from, mutate
from tetris_tui.online import commands
from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError


@pytest.mark.parametrize("seed", range(6))
async def test_no_message_from_a_client_crashes_the_server(server, seed):
    rng = random.Random(seed)
    ann = await server.join("ann")
    bo = await server.join("bo")
    await server.start_match(ann, bo)
    reader = MessageReader(messages.FROM_CLIENT, limits.MAX_CLIENT_MESSAGE_BYTES)
    lines = [line for line in lines_from("client") if not re.match(rb'\["(Goodbye|AddBot)', line)]
    for _ in range(100):
        line = rng.choice(lines)
        with suppress(ProtocolError):  # which would end the session, but here it goes on
            for received in reader.feed(mutate(line, rng)):
                ann.on_server.receive(received)
        await server.wait(0)
    await ann.on_server.player.storage.flush()
    await server.wait(0)
    assert not ann.serving.done()
    assert not bo.serving.done()


async def test_a_client_that_sends_too_much_is_told_so(server):
    ann = await server.join("ann")
    for _ in range(5000):
        ann.player.lobby.send(commands.Browse(False))
    assert "4,000 bytes a second" in await ann.serving
