"""Rooms with custom rules."""

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import (
    config_of,
    eventually,
    kept_games,
    open_session,
    press,
    top_out,
    wait,
)
from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.online.snapshot import MatchSnapshot, Snapshot
from tetris_tui.online.views import Ladder, Refused, SpectatorView
from tetris_tui.ui.destinations import ToRoom, ToWatch
from tetris_tui.ui.messages import Go


def configure(host, custom_rules):
    host.send(commands.Configure(1, True, "modern", custom_rules))


async def test_everyone_agrees_to_the_rules_and_the_match_is_not_rated():
    ann, bo = players = players_in_a_room(FakeServer(), "ann", "bo")
    bo.send(commands.SetReady(True))
    configure(ann, "width=4 hold=0")
    assert bo.lobby.room.custom_rules == "width=4 hold=0"
    assert not bo.lobby.room.seats[1].is_ready
    first, second = start_match(players)
    assert first.game.board.width == second.game.board.width == 4
    top_out(second)
    await eventually(lambda: first.status.result)
    assert len(await kept_games(ann)) == 1
    assert await ann.lobby.ask(commands.AskLadder(), Ladder) == Ladder(())


@pytest.mark.parametrize(
    ("text", "reason"),
    [("width=3", "4 to 20"), ("garbage=5", "not one of"), ("lines=5 time=5", "not both")],
)
async def test_bad_rules_change_nothing(text, reason):
    (ann,) = players_in_a_room(FakeServer(), "ann")
    configure(ann, text)
    assert reason in ann.last(Refused).reason
    assert ann.lobby.room.custom_rules == ""


async def test_with_no_gravity_an_idle_players_pieces_drop_until_they_are_out():
    ann, _ = players = players_in_a_room(FakeServer(), "ann", "bo")
    configure(ann, "gravity=0")
    idle, other = start_match(players)
    wait(idle, 19)
    press(idle, "hold left")
    assert idle.game.tally.pieces == 0
    wait(idle, 1)
    assert idle.game.tally.pieces == 1
    for _ in range(20):
        wait(idle, 20)
    await eventually(lambda: other.result)
    assert other.score.wins == (0, 1)


async def test_with_no_gravity_a_piece_waits_for_ever_against_the_bot():
    session = await open_session(config_of("versus", gravity=0))
    wait(session, 100)
    assert session.game.tally.pieces == 0
    session.close()


async def test_a_quick_match_has_no_custom_rules():
    (ann,) = FakeServer(bots=0).connect("ann")
    ann.send(commands.QuickMatch())
    configure(ann, "width=4")
    assert "no custom rules" in ann.last(Refused).reason


async def test_the_host_chooses_a_preset_and_everyone_reads_it():
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    async with running(Go(ToRoom()), ann) as ui:
        await ui.press("c")
        await ui.press("right")
        await ui.click("Done")
        assert "first to 1, custom rules" in ui.text
        assert "Not rated: four-wide, modern rules." in ui.text
        async with running(Go(ToRoom()), bo) as guest:
            assert "Not rated: four-wide, modern rules." in guest.text


async def test_the_host_sets_a_goal_in_the_form():
    (ann,) = players_in_a_room(FakeServer(), "ann")
    async with running(Go(ToRoom()), ann) as ui:
        await ui.press("c")
        ui.app.screen.query_one("#lines").focus()
        await ui.press("4 0 enter")
        await ui.until("Not rated: a race to 40 lines, modern rules.")
    assert ann.lobby.room.custom_rules == "lines=40"


async def test_a_guest_is_told_how_a_goal_is_won():
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    configure(ann, "time=90")
    async with running(Go(ToRoom()), bo) as ui:
        await ui.until("Not rated: the most attack in 90 seconds wins, modern rules.")
        await ui.press("question_mark")
        await ui.until("A top-out still loses")


async def test_a_spectator_sees_every_well_at_its_width():
    server = FakeServer()
    players = players_in_a_room(server, "ann", "bo", "cy")
    configure(players[0], "width=4")
    watched, *_ = start_match(players)
    snapshot = Snapshot.of(watched.run.config.setup, watched.game, MatchSnapshot.of(watched.status))
    (di,) = server.connect("di")
    view = SpectatorView("ann", "versus", snapshot)
    async with running(Go(ToWatch(commands.Watch(None), view)), di) as ui:
        assert any(line.count("▐        ▌") == 3 for line in ui.text.splitlines())
