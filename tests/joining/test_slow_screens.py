"""The lobby's screens, while the link to the server is slow or silent."""

from contextlib import asynccontextmanager

import pytest

from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.ui.destinations import ToLobby, ToRoom, ToSettings
from tetris_tui.ui.messages import Go

QUICK_MATCH = "enter"
NEW_ROOM = "down enter enter"
WRONG_CODE = "down down enter i enter"
DAILY_SPRINT = "down down down down enter"
PROFILE = "end up up enter"
LADDER = "end up enter"
LEADERBOARDS = "end enter"


@pytest.fixture
async def ann(server):
    await server.join("bo")  # with nobody else there, a quick match would start a bot
    return await server.join("ann")


@pytest.fixture
def impatience(monkeypatch):
    monkeypatch.setattr("tetris_tui.ui.screens.online.questions.KEYS_WAIT_SECONDS", 0.02)
    monkeypatch.setattr("tetris_tui.online.joining.player.KEYS_WAIT_SECONDS", 0.02)


@asynccontextmanager
async def in_a_silent_lobby(guest):
    async with running(Go(ToLobby()), guest.player) as ui:
        await ui.until("2 players here")
        guest.stalled = {"client", "server"}
        yield ui


async def restore_link(server, guest):
    guest.stalled = set()
    await server.wait(0.25)


@pytest.mark.parametrize("choice", [QUICK_MATCH, NEW_ROOM, DAILY_SPRINT])
async def test_escape_takes_back_a_choice_that_is_not_answered(server, ann, impatience, choice):
    async with in_a_silent_lobby(ann) as ui:
        await ui.press(f"{choice} escape")
        await ui.until(lambda: ui.is_on("MenuScreen"))
        await restore_link(server, ann)
        await ui.settled()
        assert ui.is_on("MenuScreen")
        assert {player.activity for player in server.state.lobby.view.players} == {"in the menus"}


@pytest.mark.parametrize("choice", [PROFILE, LADDER, LEADERBOARDS])
async def test_a_page_that_waits_says_so_and_can_be_left(ann, impatience, choice):
    async with in_a_silent_lobby(ann) as ui:
        await ui.press(choice)
        await ui.until("slow to answer")
        await ui.press("right left")
        assert not ui.is_on("LobbyScreen")
        await ui.press("escape")
        assert ui.is_on("LobbyScreen")


@pytest.mark.parametrize(
    ("choice", "answer"),
    [
        (QUICK_MATCH, "Waiting for an opponent"),
        (NEW_ROOM, "ann's room"),
        (WRONG_CODE, "no room with that code"),
        (PROFILE, "No rated match yet"),
        (LEADERBOARDS, "Nobody yet"),
    ],
)
async def test_a_late_answer_is_still_shown(server, ann, impatience, choice, answer):
    async with in_a_silent_lobby(ann) as ui:
        await ui.press(choice)
        await ui.until("slow to answer")
        await restore_link(server, ann)
        await ui.until(answer)


async def test_a_choice_that_is_repeated_in_a_silence_is_sent_once(server, ann, impatience):
    async with in_a_silent_lobby(ann) as ui:
        await ui.press("enter enter enter")
        await restore_link(server, ann)
        await ui.until("Waiting for an opponent")
        assert sum(b"QuickMatch" in line for _, line in ann.transcript) == 1


async def test_a_new_name_does_not_hold_up_the_settings(server, ann, impatience):
    async with running(Go(ToSettings()), ann.player) as ui:
        ann.stalled = {"client", "server"}
        ui.app.screen.query_one("#name").focus()
        await ui.press("end e enter")
        assert ann.player.home.name == "anne"
        await restore_link(server, ann)
        await ui.until(lambda: ann.player.name == "anne")


async def test_the_lobby_shows_the_link_once_it_is_measured_and_when_it_is_silent(server, ann):
    async with running(Go(ToLobby()), ann.player) as ui:
        ann.delay = 0.125
        await server.wait(6)
        await ui.until("Link 250 ms")
        ann.stalled = {"client", "server"}
        await server.wait(5)
        await ui.until("No link")
        await restore_link(server, ann)
        await server.wait(2)
        await ui.until("Link 250 ms")


async def test_leaving_the_lobby_leads_to_its_row_of_the_menu(ann):
    async with running(Go(ToLobby()), ann.player) as ui:
        await ui.press("escape enter")
        assert ui.is_on("LobbyScreen")


@asynccontextmanager
async def hosting_a_room_in_silence(server, guest):
    guest.player.lobby.send(commands.OpenRoom(""))
    await server.wait(0)
    async with running(Go(ToRoom()), guest.player) as ui:
        guest.stalled = {"client", "server"}
        yield ui
        await restore_link(server, guest)


async def test_an_option_that_is_put_back_before_the_answer_is_put_back_in_the_room(server, ann):
    async with hosting_a_room_in_silence(server, ann) as ui:
        await ui.press("down right left down down down enter enter")
    room = ann.player.lobby.room
    assert (room.rounds, room.is_listed) == (2, True)


async def test_custom_rules_and_the_other_options_do_not_undo_each_other(server, ann):
    async with hosting_a_room_in_silence(server, ann) as ui:
        await ui.press("down right c tab ctrl+u 6 enter down right")
    room = ann.player.lobby.room
    assert (room.rounds, room.custom_rules, room.rules) == (3, "width=6", "league")
