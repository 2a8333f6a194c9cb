"""Rooms with two teams."""

from dataclasses import replace

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import eventually, kept_games, top_out
from tests.support.waiting import run_ready_tasks
from tests.ui.driving import running
from tetris_tui import Attack, Outcome
from tetris_tui.coach.review.report import prepare_review
from tetris_tui.coach.review.story import tell_story
from tetris_tui.engine.referee import Referee
from tetris_tui.formats.replay import replay_text
from tetris_tui.online import commands, views
from tetris_tui.online.commands import AddBot, ChooseTeam, SetReady, SetTeams
from tetris_tui.search.progress import finish
from tetris_tui.storage.notes import Note
from tetris_tui.ui.destinations import ToGameOver, ToReplay, ToRoom
from tetris_tui.ui.messages import Go


def room_with_teams(*names, rounds=1, server=None):
    """Return the players of a room in which the first, third and fifth are team A."""
    players = players_in_a_room(server or FakeServer(), *names, rounds=rounds)
    players[0].send(SetTeams(True))
    return players


def teams_in(player):
    return "".join(seat.team for seat in player.lobby.room.seats)


def test_attacks_reach_every_living_opponent_and_no_teammate():
    referee = Referee.of(5, seed=1, teams=tuple("AABBB")).without(3)
    targets = set()
    for _ in range(40):
        target, referee = referee.aim(0)
        targets.add(target)
    assert targets == {2, 4}
    assert referee.without(2).winner is None
    assert referee.without(2).without(4).winner == 0


async def test_a_team_wins_when_the_other_is_out_and_everything_shows_the_teams():
    server = FakeServer()
    players = room_with_teams("ann", "bo", "cy", "di", "ed", server=server)
    ann, bo, cy, di, ed = sessions = start_match(players)
    (spectator,) = server.connect("fi")
    spectator.send(commands.Watch(players[1].id))
    for _ in range(6):
        ann.send(Attack(1))
    await eventually(lambda: bo.game.incoming_rows + di.game.incoming_rows == 6)
    top_out(ann)
    top_out(bo)
    await run_ready_tasks()
    assert cy.state.score.winner is None
    top_out(di)
    await eventually(lambda: all(session.status.result for session in sessions))
    assert (cy.game.outcome, ed.game.outcome) == (Outcome.GOAL, Outcome.GOAL)
    assert ann.status.result.match.wins == (1, 1, 1, 0, 0)
    for session in sessions:
        session.close()
    seen = spectator.last(views.SpectatorView).snapshot
    assert (seen.match.winning_side, seen.match.final_wins) == ("Team A", (1, 0))
    assert [other.name for other in seen.opponents if other.is_ally] == ["B: di"]

    (game,) = await kept_games(players[0])
    replay = await players[0].storage.replays.load(game.id)
    assert [track.team for track in replay.tracks] == list("AAABB")
    damaged = replace(replay, tracks=(replace(replay.tracks[0], team="Z"),))
    with pytest.raises(ValueError, match="not a team"):
        replay_text.parse(replay_text.write(damaged))
    async with running(Go(ToGameOver(ann.status.result)), players[0]) as ui:
        assert "YOUR TEAM WINS" in ui.text
        assert "Team B: bo, di" in ui.text
        ui.app.post_message(Go(ToReplay(replay)))
        await ui.until("B: di")
        assert "A: ann" in ui.text


async def test_a_team_match_at_80_columns_shows_my_name_and_only_keys_that_work():
    ann, bo = room_with_teams("ann", "bo")
    ann.tips_due = {Note.KEYS_SHOWN}
    bo.send(SetReady(True))
    async with running(Go(ToRoom()), ann, size=(80, 24)) as ui:
        await ui.press("s")
        await ui.until("C   hold")
        assert "ann ★0/1" in ui.text
        assert "help" not in ui.text


async def test_the_review_tells_of_a_teams_win_and_counts_it_once():
    players = room_with_teams("ann", "bo", "cy", rounds=2)
    ann, bo, _ = sessions = start_match(players)
    top_out(ann)
    top_out(bo)
    await eventually(lambda: ann.score.winner is not None)
    (game,) = await kept_games(players[0])
    first_round = await players[0].storage.replays.load(game.id)
    tracks = [replace(track, wins=1 if track.team == "A" else 0) for track in first_round.tracks]
    second_round = replace(first_round, tracks=tuple(tracks))
    review = finish(prepare_review(second_round))
    assert review.round_number == 2
    assert tell_story(review).startswith("Your team won, but you went out at")
    for session in sessions:
        session.close()


async def test_a_team_that_leaves_between_rounds_loses():
    ann, bo, cy = start_match(room_with_teams("ann", "bo", "cy", rounds=2))
    top_out(ann)
    top_out(cy)
    await eventually(lambda: bo.state.score.winner is not None)
    bo.close()
    await eventually(lambda: cy.status.result)
    assert cy.status.result.match.side_name(cy.status.result.match.winner) == "Team A"


async def test_one_against_one_in_teams_is_not_rated():
    players = room_with_teams("ann", "bo")
    winner, loser = start_match(players)
    top_out(loser)
    await eventually(lambda: winner.status.result)
    assert await players[0].lobby.ask(commands.AskLadder(), views.Ladder) == views.Ladder(())


@pytest.mark.parametrize(
    ("sender", "command"),
    [
        (1, ChooseTeam(0, "B")),
        (1, SetTeams(False)),
        (0, ChooseTeam(-1, "A")),
        (0, ChooseTeam(0, "")),
    ],
)
async def test_what_a_player_may_not_arrange_is_refused(sender, command):
    players = room_with_teams("ann", "bo")
    players[sender].send(command)
    assert players[sender].last(views.Refused)
    assert teams_in(players[0]) == "AB"


async def test_a_match_needs_both_teams_and_a_bot_joins_the_smaller():
    ann, bo = players = room_with_teams("ann", "bo")
    bo.send(ChooseTeam(1, "A"))
    for player in players:
        player.send(SetReady(True))
    assert not ann.is_playing
    ann.send(AddBot(1))
    assert (teams_in(ann), ann.is_playing) == ("AAB", True)
    for player in players:
        player.send(commands.LeaveRoom())


async def test_the_host_arranges_the_sides_with_keys_and_the_mouse():
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    async with running(Go(ToRoom()), ann) as ui:
        await ui.press("w 1 b down down down down down enter")
        assert teams_in(ann) == "ABA"
        bo.send(SetReady(True))
        await ui.press("w 3 6")
        assert teams_in(ann) == "BBB"
        await ui.click("2 bo")
        assert teams_in(ann) == "BAB"
        assert not bo.lobby.room.seats[1].is_ready
        assert "1 v 2" in ui.text
