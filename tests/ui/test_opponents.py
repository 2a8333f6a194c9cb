"""The small wells of several opponents."""

import re

import pytest

from tests.support.lobby import FakeServer, players_in_a_room
from tests.support.sessions import COUNTDOWN
from tests.ui.driving import running
from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.actions import SECOND
from tetris_tui.online import commands
from tetris_tui.play.status import Opponent
from tetris_tui.ui.destinations import ToRoom
from tetris_tui.ui.messages import Go
from tetris_tui.ui.widgets.opponents import _draw_title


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


@pytest.mark.parametrize(
    ("goal", "move", "seconds", "title"),
    [
        ({"lines": 40}, Action.TICK, 1, "bo 40 ★1"),
        ({"time": 5}, Action.RESIGN, 4, "bo OUT"),
        ({"time": 5}, Action.RESIGN, 5, "bo 0 ★1"),
    ],
)
def test_a_title_has_the_figure_that_decides_the_round(goal, move, seconds, title):
    game = reduce(new_game("versus", **goal), move, seconds * SECOND)
    spans = _draw_title(Opponent("bo", 1, game), 12)
    assert "".join(text for text, _ in spans).split() == title.split()


def test_a_name_that_is_cut_keeps_the_level_of_its_bot():
    spans = _draw_title(Opponent("B: Bot 3", 0, new_game("versus", time=5)), 8)
    assert "".join(text for text, _ in spans) == "B: B…3 0"
