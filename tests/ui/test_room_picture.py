"""The wells that a room shows in a large window, and the card beside the list of servers."""

import re

import pytest

from tests.support.lobby import FakeServer
from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.online.joining import servers
from tetris_tui.ui.destinations import ToOnline, ToRoom
from tetris_tui.ui.messages import Go


def host_of_a_room(bots, custom_rules=""):
    (ann,) = FakeServer().connect("ann")
    ann.send(commands.OpenRoom(""))
    ann.send(commands.Configure(2, is_listed=True, custom_rules=custom_rules))
    for _ in range(bots):
        ann.send(commands.AddBot(3))
    return ann


def floor_widths(ui):
    return [len(floor) for floor in re.findall("▝(▀+)▘", ui.text)]


async def test_the_wells_have_the_size_that_the_rules_give():
    ann = host_of_a_room(1, "width=6 height=12")
    async with running(Go(ToRoom()), ann, size=(120, 35)) as ui:
        await ui.until(lambda: floor_widths(ui))
        mine, theirs = floor_widths(ui)
        lines = ui.text.splitlines()
        wall = next(line.index("▝") for line in lines if "▝" in line)
        half_lines = 2 * sum(line[wall] == "▐" for line in lines)
        assert mine == theirs == half_lines * 6 / 12


async def test_the_teams_stand_on_the_two_sides_of_a_v():
    ann = host_of_a_room(5)
    ann.send(commands.SetTeams(True))
    async with running(Go(ToRoom()), ann, size=(120, 35)) as ui:
        await ui.until(lambda: re.findall(r"\b([AB]): ", ui.text) == list("AAABBB"))
        await ui.press("w")
        await ui.until(lambda: re.findall(r"\b([AB]): ", ui.text) == list("AABBBB"))
        middle = next(line for line in ui.text.splitlines() if "▌ v ▐" in line)
        assert middle.partition(" v ")[0].count("▌") == 2


@pytest.mark.parametrize(("bots", "words"), [(0, "A free seat"), (5, "and 5 more")])
async def test_a_free_seat_and_seats_that_do_not_fit_are_named(bots, words):
    async with running(Go(ToRoom()), host_of_a_room(bots, "width=20"), size=(120, 35)) as ui:
        await ui.until(words)
        await ui.pilot.resize_terminal(80, 24)
        await ui.until(lambda: not floor_widths(ui) and "Start now" in ui.text)


async def test_the_card_says_where_a_server_is_and_under_which_name_i_play():
    servers.remember(servers.ServerAddress.parse("cy@[::1]:2200"))
    async with running(Go(ToOnline()), size=(120, 35)) as ui:
        await ui.until(lambda: re.search(r"SERVER +::1 .*PORT +2200 .*NAME +cy ", ui.text, re.S))
        await ui.press("down")
        await ui.until("Ask a server's host")
