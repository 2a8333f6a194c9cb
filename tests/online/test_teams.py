"""Rooms with two teams."""

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import eventually, top_out
from tetris_tui.engine.referee import Referee
from tetris_tui.online import commands, views
from tetris_tui.online.commands import AddBot, ChooseTeam, SetReady, SetTeams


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
