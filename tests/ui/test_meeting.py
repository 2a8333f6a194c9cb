"""The lobby's screens, for one player, with the others played by commands."""

import pytest

from tests.support.lobby import Club
from tests.support.sessions import COUNTDOWN, kept
from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.ui.messages import Go


@pytest.fixture
def players():
    return Club().arrivals("ann", "[/b]bo")


async def test_a_wrong_code_is_told_in_the_dialog_and_can_be_put_right(players):
    ann, bo = players
    bo.send(commands.OpenRoom("[/b] Fun"))
    async with running(Go("lobby"), ann) as ui:
        await ui.press("down down enter i enter")
        assert "no room with that code" in ui.text
        await ui.press(f"backspace {' '.join(bo.lobby.room.code)} enter")
        assert "[/b] Fun" in ui.text
        assert ("[/b]bo" in ui.text, "add a bot" in ui.text.lower()) == (True, False)


async def test_the_next_in_the_room_becomes_its_host_and_goes_on_from_its_settings(players):
    ann, bo = players
    bo.send(commands.OpenRoom(""))
    bo.send(commands.Configure(5, is_listed=False))
    ann.send(commands.JoinRoom(bo.lobby.room.code))
    async with running(Go("room"), ann) as ui:
        bo.send(commands.Configure(7, is_listed=False))
        bo.send(commands.LeaveRoom())
        await ui.until("As the host")
        await ui.press("down right down right down right b")
        room = ann.lobby.room
        assert (room.rounds, room.is_listed, room.occupants[1].name) == (8, False, "Bot 4")
        assert room.rules == "league"
        await ui.click("Remove a bot")
        assert len(ann.lobby.room.occupants) == 1


@pytest.mark.parametrize(("answer", "games"), [("q enter", 0), ("y", 1)])
async def test_giving_up_asks_first(players, answer, games):
    ann, bo = players
    bo.send(commands.QuickMatch())
    async with running(Go("lobby"), ann) as ui:
        await ui.press("enter")
        await ui.until("APM")
        await ui.wait(COUNTDOWN)
        assert "pause" not in ui.footer
        await ui.press(f"q {answer}")
        assert (ui.is_on("LobbyScreen"), len(await kept(ann))) == (bool(games), games)
