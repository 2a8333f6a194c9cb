"""Matches of two players with keys that still must not change their ratings."""

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import eventually, top_out
from tests.support.waiting import run_ready_tasks
from tetris_tui import Action, Outcome
from tetris_tui.online.commands import AddBot, AskLadder
from tetris_tui.online.views import Ladder
from tetris_tui.play.match.bot_seat import BotSeat
from tetris_tui.play.match.messages import RoundStart


async def ladder_after_the_match(player):
    await eventually(lambda: not player.lobby.room.is_playing)
    await run_ready_tasks()
    await player.storage.flush()
    return await player.lobby.ask(AskLadder(), Ladder)


async def test_a_match_against_oneself_is_not_rated():
    players = players_in_a_room(FakeServer(), "ann", "ann")
    _, loser = start_match(players)
    top_out(loser)
    assert await ladder_after_the_match(players[0]) == Ladder(())


async def test_a_match_in_which_a_bot_also_plays_is_not_rated(monkeypatch):
    receive = BotSeat.receive

    def resign_at_once(bot, match, message):
        receive(bot, match, message)
        if isinstance(message, RoundStart):
            receive(bot, match, Action.RESIGN)

    monkeypatch.setattr(BotSeat, "receive", resign_at_once)
    players = players_in_a_room(FakeServer(), "ann", "bo")
    players[0].send(AddBot(1))
    winner, loser = start_match(players)
    await run_ready_tasks()
    top_out(loser)
    assert await ladder_after_the_match(players[0]) == Ladder(())
    assert winner.game.outcome is Outcome.GOAL
