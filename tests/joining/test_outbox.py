"""What is sent again when a session goes on over a new connection."""

import pytest

from tetris_tui.online import commands
from tetris_tui.online.protocol.codec import ProtocolError, encode
from tetris_tui.online.protocol.outbox import Outbox

CHAT = [commands.Say(text) for text in ("one", "two", "three")]


def outbox_with_one_of_three_confirmed():
    outbox = Outbox()
    for message in CHAT:
        outbox.send(message)
    outbox.connect(lambda data: None, 0)
    outbox.confirm(1)
    outbox.disconnect()
    return outbox


async def test_only_the_messages_that_did_not_arrive_are_sent_again():
    written = []
    outbox_with_one_of_three_confirmed().connect(written.append, 2)
    assert written == [encode(CHAT[2])]


@pytest.mark.parametrize("received", [0, 4])
async def test_a_count_below_the_confirmed_or_above_the_sent_is_refused(received):
    with pytest.raises(ProtocolError, match="wrong count"):
        outbox_with_one_of_three_confirmed().connect(lambda data: None, received)
