"""Matches with a goal of lines or of time."""

import pytest

from tests.support.games import bot_game
from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import (
    COUNTDOWN,
    config_of,
    continue_saved_game,
    eventually,
    kept_games,
    open_session,
    press,
    top_out,
    wait,
)
from tests.ui.driving import running
from tetris_tui import Action, Attack, Outcome, new_game, next_due, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.referee import Referee
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Result
from tetris_tui.online import commands
from tetris_tui.play.match.frame import VisibleGame
from tetris_tui.play.match.goal_judge import find_goal_winner
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.messages import Play
from tetris_tui.ui.text.readouts import banner

LINE_READY = ["X.........", "XXX....XXX"]
"""An I that is dropped straight down clears a line here."""


def stopped_games():
    yield reduce(new_game("versus", lines=1, queue="I", board=LINE_READY), Action.HARD_DROP)
    yield reduce(new_game("versus", time=1), Action.TICK, SECOND)


@pytest.mark.parametrize("game", stopped_games(), ids=["lines", "time"])
def test_a_game_stops_at_its_goal_until_it_is_told_who_has_won(game):
    stopped = game
    keys = [action for action in Action if action not in (Action.WIN, Action.RESIGN)]
    for move in (Attack(30), *keys, *keys):
        game = reduce(game, move, game.now + SECOND)
        assert (game.board, game.score, game.outcome) == (stopped.board, stopped.score, None)
    assert next_due(game) is None
    assert plan(game, 5) == ()
    assert reduce(game, Action.WIN).outcome is Outcome.GOAL
    assert reduce(game, Action.RESIGN).outcome is Outcome.TOPPED_OUT


def at_time_up(rows=0, is_dropped=True):
    """Return a game at the end of its one second, in which an upright I cleared so many rows."""
    game = new_game("versus", time=1, queue="I", board=["X.........", *["XXXXXXXXX."] * rows])
    if is_dropped:
        for action in (Action.ROTATE, Action.TO_RIGHT_WALL, Action.HARD_DROP):
            game = reduce(game, action)
    return VisibleGame.of(reduce(game, Action.TICK, SECOND))


def winner_on_time(*games, teams=(), out=(), seed=1):
    referee = Referee.of(len(games), seed, tuple(teams))
    for seat in out:
        referee = referee.without(seat)
    return find_goal_winner(new_game("versus", time=1).goal, dict(enumerate(games)), referee)


def test_on_time_attack_decides_then_lines_then_score_and_then_chance():
    idle = at_time_up(is_dropped=False)
    assert winner_on_time(at_time_up(3), at_time_up(4)) == 1
    assert winner_on_time(at_time_up(0), at_time_up(1)) == 1  # a single sends nothing
    assert winner_on_time(idle, at_time_up(0)) == 1  # a hard drop scores
    assert {winner_on_time(idle, idle, seed=seed) for seed in range(20)} == {0, 1}
    # Two singles are as many lines as a double, and three are more, but they are no attack.
    singles = [at_time_up(1)] * 3
    assert winner_on_time(*singles, at_time_up(2), teams="AAAB") == 3


def test_a_team_counts_those_who_are_out_but_nobody_who_is_out_wins_alone():
    games = at_time_up(4), at_time_up(0), at_time_up(3)
    assert winner_on_time(*games, teams="AAB", out=[0]) == 1
    assert winner_on_time(*games, out=[0]) == 2


def test_the_bot_takes_a_single_that_wins_the_race():
    setup = Setup.of("versus", 1, {"lines": 1}, "I", ["XXXXXXXXX."])
    assert bot_game(setup, pieces=1, level=10).result.lines == 1


def check_replay(session, outcomes):
    """Check that a match's last replay is read back, and that its moves give these outcomes."""
    replay = replay_text.parse(replay_text.write(session.result.entry.replay))
    assert [track.result.outcome for track in replay.tracks] == outcomes
    for side, track in enumerate(replay.tracks):
        assert Result.of(replay.final(side)) == track.result


def words_over_the_well(session):
    lines = banner(session.status, session.player.settings)
    return [text for spans in lines for text, _ in spans]


async def test_the_first_to_the_lines_beats_the_bot_and_has_a_record():
    config = config_of("versus", "I", LINE_READY, is_fair=True, lines=1, rounds=1)
    session = await open_session(config)
    wait(session, COUNTDOWN)
    press(session, "hard_drop")
    await eventually(lambda: session.result)
    session.close()
    check_replay(session, ["goal", "topped_out"])
    assert words_over_the_well(session) == ["1 LINE", "YOU WIN THE ROUND"]
    (game,) = await kept_games(session.player)
    assert (game.category, game.merit is not None) == ("level=3 lines=1", True)


@pytest.mark.parametrize("goal", [{"lines": 1}, {"time": 2}], ids=str)
async def test_the_bot_beats_an_idle_player(goal):
    config = config_of("versus", "I", LINE_READY, gravity=0, level=10, pps=10, rounds=1, **goal)
    session = await open_session(config)
    (bot,) = session.bots
    wait(session, COUNTDOWN + 1)
    await eventually(lambda: bot.player.run.game.tally.pieces)
    wait(session, 2)
    await eventually(lambda: session.result)
    session.close()
    check_replay(session, ["topped_out", "goal"])


async def test_a_round_that_is_saved_as_the_time_ends_is_decided_when_it_goes_on():
    session = await open_session(config_of("versus", "I", LINE_READY, time=2, rounds=1))
    wait(session, COUNTDOWN)
    press(session, "hard_drop")
    wait(session, 2)
    assert session.game.awaits_ruling
    session.close()
    session = await continue_saved_game(session.player)
    await eventually(lambda: session.result)
    session.close()
    check_replay(session, ["goal", "topped_out"])


@pytest.mark.parametrize(
    ("goal", "figure", "clock"),
    [({"lines": 40}, "TO GO 40", "0:00"), ({"time": 90}, "ATTACK 0", "1:30")],
)
async def test_both_wells_show_the_figure_that_decides(goal, figure, clock):
    async with running(Play(config_of("versus", **goal))) as ui:
        await ui.until("APM")
        assert " ".join(ui.text.split()).count(figure) == 2
        assert clock in ui.text


def start_room_match(custom_rules, *names, has_teams=False):
    players = players_in_a_room(FakeServer(), *names)
    players[0].send(commands.Configure(1, True, "modern", custom_rules))
    players[0].send(commands.SetTeams(has_teams))
    return start_match(players)


async def test_a_room_waits_for_every_clock_and_a_top_out_still_loses():
    ann, bo, cy = start_room_match("time=5", "ann", "bo", "cy")
    press(bo, "hard_drop")
    wait(ann, 5)
    wait(bo, 5)
    ann.read_inbox()
    assert ann.game.awaits_ruling
    top_out(cy)  # with the highest score
    await eventually(lambda: ann.result)
    assert ann.score.wins == (0, 1, 0)
    assert words_over_the_well(ann) == ["TIME UP", "bo", "WINS THE ROUND"]
    check_replay(ann, ["topped_out", "goal", "topped_out"])


async def test_one_player_who_reaches_the_lines_wins_for_the_team():
    sessions = start_room_match("width=4 lines=1", "ann", "bo", "cy", has_teams=True)
    ann, _, cy = sessions
    while not cy.game.awaits_ruling:
        for _, action in plan(cy.game, 10):
            cy.apply(action)
    await eventually(lambda: all(session.result for session in sessions))
    assert dict(zip(ann.score.names, ann.score.wins, strict=True)) == {"ann": 1, "cy": 1, "bo": 0}
    check_replay(ann, ["goal", "goal", "topped_out"])
