"""Held keys, layouts and the wheel, from a terminal's bytes all the way to the game."""

import asyncio
import socket
import time

import pytest

from tests.support.sessions import COUNTDOWN, columns, eventually, new_player
from tests.support.wired import KITTY, wired
from tests.terminal.habits import HABITS, LEFT_UP, csi
from tests.ui.driving import playing


def state_of(ui):
    game = ui.app.game
    is_running = ui.app.return_code is None
    return {
        "quit": not is_running,
        "help": is_running and ui.is_on("HelpDialog"),
        "asks": is_running and ui.is_on("Confirm"),
        "pieces": game.tally.pieces,
        "hold": game.hold,
        "left": columns(game)[0],
        "row": game.piece.bottom,
        "facing": game.piece.facing.name,
    }


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: habit.name)
async def test_a_terminals_bytes_do_what_the_player_meant(habit):
    player = new_player()
    for command, keys in habit.keys.items():
        player.settings = player.settings.with_keys(command, keys)
    async with wired(playing("practice", "TOOOOO"), player) as ui:
        await ui.send(KITTY if habit.has_protocol else "", *habit.sends)
        expected = {"quit": False, "help": False} | habit.leads_to
        assert {name: state_of(ui)[name] for name in expected} == expected
        assert ui.app.session or expected["quit"]
        assert not ui.wire.suspensions


async def test_the_countdown_charges_a_key_by_the_time_that_it_was_held():
    async with wired(playing("sprint", "O"), das_ms=1000, arr_ms=0) as ui:
        await ui.send(KITTY, COUNTDOWN - 0.3, csi("D"), 0.3, 0.699)
        assert columns(ui.app.game) == [3, 4]
        await ui.send(0.001)
        assert columns(ui.app.game) == [0, 1]


async def test_a_key_held_since_before_the_countdown_counts_from_its_press():
    async with wired(playing("marathon", "OO"), das_ms=1000, arr_ms=0) as ui:
        await ui.send(KITTY, "p", csi("D"), 1.0, "p", COUNTDOWN + 0.001)
        assert columns(ui.app.game) == [0, 1]
        await ui.send(LEFT_UP, " ")
        assert columns(ui.app.game) == [4, 5]


async def test_a_key_held_on_the_result_screen_is_held_in_the_next_game():
    async with wired(playing("marathon", "O"), arr_ms=0) as ui:
        await ui.send(KITTY, " " * 25, csi("D"), 1.0, "r")
        assert (ui.is_on("PlayScreen"), columns(ui.app.game)) == (True, [0, 1])


@pytest.mark.parametrize(("repeat", "left"), [("", 3), (csi("1;1:2D"), 0)])
async def test_a_pause_lets_go_of_a_key_until_it_repeats(repeat, left):
    async with wired(playing("marathon", "O")) as ui:
        await ui.send(KITTY, csi("D"), "p", "p", repeat, COUNTDOWN + 0.001, 0.5)
        assert columns(ui.app.game)[0] == left


async def test_a_click_on_a_move_in_the_footer_is_a_tap():
    async with wired(playing("marathon", "O")) as ui:
        await ui.send(KITTY)
        await ui.click("←")
        await ui.wait(0.9)
        assert columns(ui.app.game) == [3, 4]


@pytest.mark.parametrize(
    ("setting", "answer", "left"), [("on", "", 0), ("off", KITTY, 3), ("auto", "", 3)]
)
async def test_a_setting_forces_held_keys_on_or_off(setting, answer, left):
    async with wired(playing("marathon", "O"), held_keys=setting) as ui:
        await ui.send(answer, csi("D"), 0.5)
        assert columns(ui.app.game)[0] == left
        assert (b"\x1b[>31u" in ui.wire.output) == (setting != "off")


async def test_another_alphabet_works_the_menus_and_types_as_itself():
    async with wired() as ui:
        await ui.send(KITTY, csi("1097;;1097u", "1097;1:3u"))  # where O is
        assert "Endless" in ui.text
        await ui.send(csi("27u", "27;1:3u", "F"), "\r")
        await ui.click("ann")
        await ui.send(csi("F", "1081;;1081u"), "\r")  # where Q is
        assert ui.app.player.name == "annй"


@pytest.mark.parametrize(("answer", "is_put_back"), [("", True), (csi("?1007;2$y"), False)])
async def test_with_the_mouse_off_the_wheel_is_silenced_and_left_as_found(answer, is_put_back):
    async with wired(mouse=False) as ui:
        await ui.send(answer)
        assert b"\x1b[?1007l" in ui.wire.output
    assert (b"\x1b[?1007h" in ui.wire.output) == is_put_back


@pytest.mark.parametrize(("taps", "row"), [(5, 19), (2, 17)])
async def test_kittys_wheel_is_no_key_even_with_the_mouse_off(taps, row):
    async with wired(playing("practice", "T"), mouse=False) as ui:
        await ui.send(KITTY, csi("B", "1;1:3B") * taps)
        assert ui.app.game.piece.bottom == row


@pytest.mark.parametrize("hitch", [0, 0.1])
async def test_an_unmarked_paste_is_dropped_to_its_end_however_slowly_it_is_read(hitch):
    paste = b"x z" * 2800  # two full reads, and one that is too short to be a flood by itself
    loop = asyncio.get_running_loop()
    terminal_end, game_end = socket.socketpair()
    async with wired(playing("marathon", "OO")) as ui:
        driver = ui.wire.driver
        reads = []

        def read():
            reads.append(game_end.recv(4096))
            driver.feed(reads[-1])
            time.sleep(hitch)

        with terminal_end, game_end:
            terminal_end.sendall(paste)
            loop.add_reader(game_end, read)
            await eventually(lambda: b"".join(reads) == paste)
            loop.remove_reader(game_end)
        await eventually(lambda: driver._flood_timer is None)
        await ui.send(csi("D"))
        assert (columns(ui.app.game), ui.app.game.score) == ([3, 4], 0)
