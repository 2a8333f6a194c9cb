"""A game that has lost its claim to a record or a leaderboard does not get it back."""

import pytest

from tests.support.sessions import (
    COUNTDOWN,
    config_of,
    continue_saved_game,
    kept_games,
    open_session,
    top_out,
    wait,
)


@pytest.mark.parametrize("is_fair", [True, False])
async def test_a_continued_game_is_ranked_only_if_it_was_when_it_was_saved(is_fair):
    session = await open_session(config_of("marathon", is_fair=is_fair))
    session.press("hard_drop")
    session.close()

    session = await continue_saved_game(session.player)
    session.resume()
    wait(session, COUNTDOWN)
    top_out(session)
    (game,) = await kept_games(session.player)
    assert (game.merit is not None) == is_fair


async def test_a_paused_ultra_stays_off_the_leaderboards():
    session = await open_session(config_of("ultra", is_fair=True))
    wait(session, COUNTDOWN + 1)
    assert session.entry_of(session.run).why_off_boards == ""
    session.pause()
    assert session.entry_of(session.run).why_off_boards == "it was paused"
