"""The rules for which games count on a server's leaderboards."""

import pytest

from tests.support.lobby import FakeServer
from tests.support.sessions import (
    COUNTDOWN,
    config_of,
    continue_saved_game,
    open_session,
    press,
    wait,
)
from tetris_tui.online.commands import AskLeaders
from tetris_tui.online.views import Leaderboard

ONE_LINE = {"queue": "OI", "board": ["..X....XXX"], "is_fair": True, "lines": 1}
TABLE = ("sprint", "lines=1")


async def play_sprint(player, seconds=1.0, meanwhile=None):
    """Clear one line with two pieces, calling `meanwhile` between them. Return the entry."""
    session = await open_session(config_of("sprint", **ONE_LINE), player)
    wait(session, COUNTDOWN + seconds / 2)
    press(session, "left_wall hard_drop")
    if meanwhile:
        session = await meanwhile(session)
    wait(session, seconds / 2)
    press(session, "hard_drop")
    session.close()
    return session.status.result.entry


async def names_on_the_board(player):
    board = await player.lobby.ask(AskLeaders(TABLE), Leaderboard)
    return [[game.name for game in games] for games in (board.leaders, board.guests)]


async def pause_and_resume(session):
    session.pause()
    session.resume()
    wait(session, COUNTDOWN)
    return session


async def save_and_continue(session):
    session.close()
    return await pause_and_resume(await continue_saved_game(session.player))


async def test_guests_are_listed_apart_from_keys():
    players = FakeServer().connect("ann", "bo~guest")
    for player in players:
        assert (await play_sprint(player)).why_off_boards == ""
    assert await names_on_the_board(players[0]) == [["ann"], ["bo~guest"]]


@pytest.mark.parametrize(
    ("how", "why"),
    [
        ({"meanwhile": pause_and_resume}, "it was paused"),
        ({"meanwhile": save_and_continue}, "it was continued"),
        ({"seconds": 0.19}, "over 10 pieces a second"),
    ],
)
async def test_an_unfair_time_stays_among_ones_own_but_off_the_boards(how, why):
    (ann,) = FakeServer().connect("ann")
    assert (await play_sprint(ann, **how)).why_off_boards == why
    assert await ann.storage.games.best(TABLE)
    assert await names_on_the_board(ann) == [[], []]


async def test_a_paste_is_not_hidden_by_waiting_afterwards():
    session = await open_session(config_of("sprint", "O" * 50))
    wait(session, COUNTDOWN + 9)
    press(
        session,
        " ".join(f"left_wall {'right ' * 2 * (piece % 5)} hard_drop" for piece in range(45)),
    )
    assert session.entry_of(session.run).why_off_boards == "over 10 pieces a second"


async def test_a_marathon_may_be_paused():
    session = await open_session(config_of("marathon"))
    wait(session, 2)
    assert (await pause_and_resume(session)).entry_of(session.run).why_off_boards == ""


async def test_a_save_is_open_in_one_place_at_a_time():
    first, second = FakeServer().connect("ann", "ann")
    session = await open_session(config_of("marathon"), first)
    press(session, "hard_drop")
    session.close()
    session = await continue_saved_game(first)
    with pytest.raises(ValueError, match="another connection"):
        await continue_saved_game(second)
    session.close()
    assert (await continue_saved_game(second)).game.tally.pieces == 1
