"""A match between seats, by its messages alone."""

import asyncio
import os
import signal

import pytest

from tetris_tui import Action, Attack, new_game
from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.formats.replay.values import Result, Track
from tetris_tui.play.match import match as match_module
from tetris_tui.play.match.bot_seat import hire_bots
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.match.match import HumanSeat, Match
from tetris_tui.play.match.messages import Aborted, Remark, RoundOver, RoundStart, Running
from tetris_tui.rules.setup import Setup

TRACK = Track("", (), Result.of(new_game("versus", seed=1)))


class Mailbox(HumanSeat):
    """A human's seat that queues the messages which it gets."""

    def __init__(self, name):
        self.messages = asyncio.Queue()
        super().__init__(name, self.messages.put_nowait)


def start_match(count, rounds=1):
    seats = [Mailbox(f"p{number}") for number in range(count)]
    return Match(Setup.of("versus", 1, {"rounds": rounds}), seats), seats


def take_messages(seat):
    messages = [seat.messages.get_nowait() for _ in range(seat.messages.qsize())]
    return [message for message in messages if not isinstance(message, Frame)]


async def wait_for_message(seat, kind):
    while not isinstance(message := await asyncio.wait_for(seat.messages.get(), 20), kind):
        continue
    return message


async def test_attacks_go_to_living_opponents_only():
    match, seats = start_match(4)
    match.send(seats[1], TRACK)
    for _ in range(40):
        match.send(seats[0], Attack(1))
    hits = [take_messages(seat).count(Attack(1)) for seat in seats]
    assert hits[:2] == [0, 0]
    assert sum(hits) == 40
    assert min(hits[2:]) > 0


async def test_first_to_two_with_the_same_pieces_for_all_and_new_ones_each_round(monkeypatch):
    monkeypatch.setattr(match_module, "BREAK_SECONDS", 0)
    match, (ann, bo) = start_match(2, rounds=2)
    seeds = []
    for wins in (1, 2):
        starts = [await wait_for_message(seat, RoundStart) for seat in (ann, bo)]
        assert starts[0].setup == starts[1].setup
        seeds.append(starts[0].setup.seed)
        match.send(bo, TRACK)
        assert take_messages(ann) == [Action.WIN]
        match.send(ann, TRACK)
        result = await wait_for_message(bo, RoundOver)
        assert (result.winner, result.wins, result.is_last) == (0, (wins, 0), wins == 2)
    assert seeds[0] != seeds[1]


async def test_when_both_top_out_at_once_the_later_wins_once():
    match, (ann, bo) = start_match(2)
    for seat in (ann, bo, bo, ann):
        match.send(seat, TRACK)
    assert [message.wins for message in take_messages(ann) if isinstance(message, RoundOver)] == [
        (0, 1)
    ]


async def test_a_player_who_drops_loses_and_the_rest_play_on():
    match, (ann, bo, cy) = start_match(3)
    take_messages(ann)
    match.leave(cy)
    assert take_messages(ann) == [Remark("p2 left.")]
    match.leave(bo)
    assert take_messages(ann)[1:] == [Action.WIN]


async def test_a_bot_plays_in_another_process_and_its_death_ends_the_match():
    bot_pool = BotPool()
    human = Mailbox("ann")
    (bot,) = hire_bots(bot_pool, [10])
    (process,) = bot_pool.hired
    pid = await process.run(os.getpid)
    assert pid != os.getpid()
    match = Match(Setup.of("versus", 1), [human, bot])
    match.send(human, Running(True))
    while not (await wait_for_message(human, Frame)).height:
        continue
    os.kill(pid, signal.SIGKILL)
    assert "stopped" in (await wait_for_message(human, Aborted)).reason
    assert match.is_over
    assert not bot_pool.hired


async def test_bots_are_limited_and_a_closed_one_makes_room():
    bot_pool = BotPool(1)
    first = bot_pool.hire()
    with pytest.raises(BotError, match="the limit is 1"):
        bot_pool.hire()
    first.close()
    assert bot_pool.hire() is not first


async def test_with_no_human_left_alive_the_bots_round_is_settled_at_once():
    bots = hire_bots(BotPool(), [3, 3, 3])
    human = Mailbox("ann")
    match = Match(Setup.of("versus", 1, {"rounds": 1}), [human, *bots])
    for seat, height in enumerate((9, 2, 5), 1):
        match.send(
            bots[seat - 1], Frame.of(seat, new_game("versus", board=["X........."] * height))
        )
    match.send(human, TRACK)
    assert take_messages(human)[-1].winner == 2
    assert [bot.name for bot in bots] == ["Bot 3", "Bot 3b", "Bot 3c"]
