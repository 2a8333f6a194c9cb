"""The small wells of several opponents."""

import re

import pytest

from tests.support.lobby import FakeServer, players_in_a_room
from tests.support.sessions import COUNTDOWN
from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.ui.destinations import ToRoom
from tetris_tui.ui.messages import Go


@pytest.mark.parametrize("size", [(80, 24), (120, 35)])
@pytest.mark.parametrize("count", [2, 5])
async def test_every_well_has_a_floor_and_a_name(count, size):
    names = ["bo", "cyrus", "dora", "edmund", "fay"][:count]
    ann, *others = players_in_a_room(FakeServer(), "ann", *names)
    for other in others:
        other.send(commands.SetReady(True))
    async with running(Go(ToRoom(is_ready=True)), ann, size=size) as ui:
        await ui.until("APM")
        await ui.wait(COUNTDOWN)
        assert len(re.findall("▝[^▝▘]{9,}▀▘", ui.text)) == 1 + count
        assert all(name in ui.text for name in names)
