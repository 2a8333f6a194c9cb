"""Matches between joined players: what the server believes, and what a bad link does."""

import asyncio
import re
from dataclasses import replace

import pytest

from tests.support.sessions import TETRIS_READY, eventually, kept_games, press, top_out
from tetris_tui import Outcome
from tetris_tui.online import commands, views
from tetris_tui.online.protocol import messages
from tetris_tui.play.bot_player import BotPlayer
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.rules.setup import Setup

TETRIS = "rotate right_wall hard_drop"
TETRIS_ROWS = 4


@pytest.fixture(autouse=True)
def a_tetris_is_ready(monkeypatch):
    """Start every round, on both sides, with an I piece and a well for it."""
    start = Setup.start
    board = ("X.........", *TETRIS_READY)  # the top row keeps it from being a perfect clear
    monkeypatch.setattr(Setup, "start", lambda setup: start(replace(setup, queue="I", board=board)))
    monkeypatch.setattr("tetris_tui.play.match.match.BREAK_SECONDS", 0)


@pytest.fixture
async def ann(server):
    return await server.join("ann")


@pytest.fixture
async def bo(server):
    return await server.join("bo")


async def last_replay(storage):
    *_, game = (await storage.progress.page(None)).games[::-1]
    return await storage.replays.load(game.id)


def boards(replay):
    return {track.name: replay.final(side).board for side, track in enumerate(replay.tracks)}


async def test_a_match_is_worked_out_by_the_server_and_kept_on_both_sides(server, ann, bo):
    anns, bos = await server.start_match(ann, bo)
    ann.delay = bo.delay = 0.125
    press(anns, TETRIS)
    assert anns.game.lines == 4, "a key waits for nothing"
    await server.wait(2)
    assert bos.game.incoming_rows == bo.game_on_server.incoming_rows == TETRIS_ROWS
    assert bos.state.opponents[0].game.board == anns.game.board
    top_out(bos)
    await server.wait(1)

    assert anns.result.match.wins == bos.result.match.wins == (1, 0)
    on_server = await last_replay(ann.on_server.player.storage)
    assert boards(on_server) == {"ann": anns.game.board, "bo": bos.game.board}
    assert boards(anns.result.entry.replay) == boards(bos.result.entry.replay) == boards(on_server)
    at_home = await kept_games(ann.player)
    assert {(game.name, game.result.outcome) for game in at_home} == {
        ("ann", "goal"),
        ("bo", "topped_out"),
    }
    ann.delay = 0
    await server.wait(1)
    ladder = await ann.player.lobby.ask(commands.AskLadder(), views.Ladder)
    assert [(row.name, row.wins) for row in ladder.rows] == [("ann", 1), ("bo", 0)]


async def test_a_team_wins_together(server, ann, bo):
    cy = await server.join("cy")
    anns, bos, cys = await server.start_match(ann, bo, cy, has_teams=True)
    top_out(bos)
    await server.wait(1)
    assert anns.game.outcome is cys.game.outcome is Outcome.GOAL
    teams = {track.name: track.team for track in cys.result.entry.replay.tracks}
    assert teams == {"ann": "A", "cy": "A", "bo": "B"}


async def test_a_rooms_custom_rules_reach_the_client(server, ann, bo):
    anns, _ = await server.start_match(ann, bo, custom_rules="hold=0 height=30")
    assert anns.game.rules.visible_height == 30
    press(anns, "hold hard_drop")
    await server.wait(1)
    assert anns.game.hold is None
    assert anns.game.board == ann.game_on_server.board


async def test_a_rounds_seed_does_not_tell_the_next(server, ann, bo):
    anns, bos = await server.start_match(ann, bo, rounds=2)
    first = anns.run.config.setup.seed
    top_out(bos)
    await eventually(lambda: anns.run.config.setup.seed != first)
    assert abs(anns.run.config.setup.seed - first) > 1000


async def test_a_spectator_sees_what_the_server_made_of_the_moves(server, ann, bo):
    cy = await server.join("cy")
    anns, _ = await server.start_match(ann, bo)
    seen = []
    cy.player.lobby.listeners.add(seen.append)
    await cy.player.lobby.ask(commands.WatchRoom(ann.player.lobby.room.code), views.SpectatorView)
    press(anns, TETRIS)
    await eventually(lambda: seen[-1].snapshot and seen[-1].snapshot.game.lines == 4)
    assert seen[-1].snapshot.game.piece == anns.game.piece


@pytest.mark.parametrize(
    ("speed", "reason"), [(0.9, "its clock ran slow"), (1.1, "its clock ran fast")]
)
async def test_a_wrong_clock_loses_the_round(server, ann, bo, speed, reason):
    anns, bos = await server.start_match(ann, bo)
    ann.speed = speed
    await server.wait(6)
    assert reason in ann.told
    assert bos.result.match.wins == (0, 1)
    assert anns.game.now == (await last_replay(ann.on_server.player.storage)).result.time


async def test_garbage_that_is_held_back_loses_the_round(server, ann, bo):
    anns, _ = await server.start_match(ann, bo)
    bo.tamper = lambda data: re.sub(rb'g4"', b't"', data)
    press(anns, TETRIS)
    await server.wait(2)
    assert "held back garbage" in bo.told
    assert anns.result.match.wins == (1, 0)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["0win"], "not the server's"),
        (["0g4"], "not the server's"),
        (["0h2000/0/0"], "no keyboard"),
        (["0h100/0/0", "0h0/0/0"], "no keyboard"),
        (["0.001l"], "no keyboard"),
        (["0l", "0r"] * 101, "no keyboard"),
        (["-5l"], "no keyboard"),
        (["999999999999999t"], "ran fast"),
    ],
)
async def test_an_action_that_no_keyboard_makes_loses_the_round(server, ann, bo, words, reason):
    _, bos = await server.start_match(ann, bo)
    ann.player.server.send(messages.Moves(2, tuple(words)))
    await server.wait(1)
    assert reason in ann.told
    assert bos.result.match.wins == (0, 1)


@pytest.mark.parametrize("sides", [{"client"}, {"server"}, {"client", "server"}])
async def test_stalls_of_three_seconds_neither_freeze_a_game_nor_end_it(server, ann, bo, sides):
    anns, _ = await server.start_match(ann, bo)
    ann.delay = 0.125
    for gap in (1, 1.25, 1.5, 1.875):  # so that a stall begins at each point between two pings
        ann.stalled = sides
        await server.wait(3)
        assert not anns.is_paused
        ann.stalled = set()
        await server.wait(gap)
        press(anns, "hold left right")
    assert not anns.game.is_over
    assert ann.told == ""


async def test_a_link_that_grows_steadily_worse_is_not_taken_for_a_slow_clock(server, ann, bo):
    anns, _ = await server.start_match(ann, bo)
    for step in range(12):
        ann.delay = step / 8
        await server.wait(1)
    assert not anns.game.is_over
    assert ann.told == ""


async def go_silent(server, guest, seconds):
    guest.stalled = {"client", "server"}
    await server.wait(seconds)
    guest.stalled = set()
    await server.wait(0.25)


async def test_a_silent_round_freezes_and_attacks_land_when_the_link_is_back(server, ann, bo):
    anns, bos = await server.start_match(ann, bo)
    ann.stalled = {"client", "server"}
    press(bos, TETRIS)
    await server.wait(5)
    assert anns.is_paused
    frozen = anns.game
    press(anns, "hard_drop")
    anns.resume()
    await go_silent(server, ann, 5)
    assert (anns.game.now, anns.game.board) == (frozen.now, frozen.board)
    assert anns.game.incoming_rows == TETRIS_ROWS

    await server.wait(3)
    assert anns.game.now > frozen.now
    top_out(bos)
    await server.wait(1)
    assert anns.result.match.wins == (1, 0)


@pytest.mark.parametrize("seconds_between", [2, 12])
async def test_a_second_freeze_loses_the_round(server, ann, bo, seconds_between):
    anns, bos = await server.start_match(ann, bo)
    await go_silent(server, ann, 5)
    await server.wait(seconds_between)
    press(bos, "hard_drop")
    assert not anns.game.is_over
    await go_silent(server, ann, 6)
    assert "second time" in ann.told
    assert anns.result.match.wins == bos.result.match.wins == (0, 1)
    assert boards(anns.result.entry.replay) == boards(bos.result.entry.replay)


async def test_a_link_that_stays_silent_loses_the_match(server, ann, bo):
    _, bos = await server.start_match(ann, bo, rounds=3)
    await go_silent(server, ann, 16)
    assert not ann.player.is_online
    assert "lost" in ann.player.server.ended.result()
    assert bos.game.outcome is Outcome.GOAL
    assert bos.result.match.winner == 1


async def test_nothing_is_lost_or_doubled_when_a_connection_breaks(server, ann, bo):
    anns, bos = await server.start_match(ann, bo)
    ann.delay = 0.5
    press(anns, TETRIS)
    press(bos, TETRIS)
    await server.wait(0.25)  # both attacks are on their way
    ann.channel.cut()
    ann.delay = 0
    await server.wait(2)
    assert anns.game.incoming_rows == bos.game.incoming_rows == TETRIS_ROWS
    assert ann.game_on_server.board == anns.game.board
    assert ann.told == ""


async def test_giving_up_keeps_the_round_at_home(server, ann, bo):
    anns, bos = await server.start_match(ann, bo)
    press(anns, TETRIS)
    anns.close()
    ann.session = None
    await server.wait(1)
    assert bos.result.match.winner == 1
    assert [game.result.lines for game in await kept_games(ann.player)] == [4]


async def test_each_question_gets_its_own_answer(server, ann):
    lobby = ann.player.lobby
    answers = await asyncio.gather(
        lobby.ask(commands.AskProfile("ann"), views.Profile),
        lobby.ask(commands.JoinRoom("none"), views.RoomView),
        lobby.ask(commands.AskProfile("nobody"), views.Profile),
        lobby.ask(commands.OpenRoom("Fun"), views.RoomView),
        return_exceptions=True,
    )
    assert answers[0].name == "ann"
    assert "no room" in str(answers[1])
    assert "nobody has no profile" in str(answers[2])
    assert answers[3].title == "Fun"


async def test_a_question_times_out(server, ann, monkeypatch):
    monkeypatch.setattr("tetris_tui.online.protocol.limits.ANSWER_SECONDS", 0.01)
    ann.stalled = {"client"}
    with pytest.raises(ValueError, match="did not answer"):
        await ann.player.lobby.ask(commands.AskLadder(), views.Ladder)


async def test_a_bot_waits_for_the_same_countdown_as_a_joined_player(server, ann, monkeypatch):
    countdowns = []
    monkeypatch.setattr(
        BotPlayer, "set_running", lambda _, is_running, countdown: countdowns.append(countdown)
    )
    for command in (commands.OpenRoom(""), commands.AddBot(1), commands.SetReady(True)):
        ann.player.lobby.send(command)
    await server.wait(0)
    assert countdowns == [COUNTDOWN]
