"""A match against the bot, with no interface."""

import asyncio

from tests.support.sessions import (
    COUNTDOWN,
    TETRIS_READY,
    config_of,
    continue_saved_game,
    eventually,
    kept_games,
    open_session,
    press,
    top_out,
    wait,
)
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.match import match


async def test_a_match_to_two_rounds_with_its_replays(monkeypatch):
    monkeypatch.setattr(match, "BREAK_SECONDS", 0)
    session = await open_session(config_of("versus", level=1, rounds=2))
    for _ in range(2):
        await eventually(lambda: session.status.countdown == 3)
        wait(session, 2)
        top_out(session)
    await eventually(lambda: session.status.result)
    session.close()
    replay = session.status.result.entry.replay
    assert [(track.result.outcome, track.wins) for track in replay.tracks] == [
        ("topped_out", 0),
        ("goal", 1),
    ]
    assert [Result.of(replay.final(n)) for n in (0, 1)] == [track.result for track in replay.tracks]
    assert len(await kept_games(session.player)) == 2
    assert await session.player.storage.saves.all() == []
    assert not session.player.bot_pool.hired


async def test_the_bots_attack_arrives_and_a_pause_stops_the_bot():
    session = await open_session(config_of("versus", "I", TETRIS_READY, level=10))
    session.pause()
    wait(session, 100)
    await asyncio.sleep(0.5)
    assert session.game.incoming_rows == 0
    session.resume()
    wait(session, COUNTDOWN)
    while not session.game.incoming_rows and session.game.now < 15_000_000:
        wait(session, 0.02)
        await asyncio.sleep(0.05)
    assert session.game.incoming_rows == 4 + 10  # a Tetris and a perfect clear
    session.close()


async def lose_a_round():
    session = await open_session(config_of("versus", "O" * 11))
    wait(session, COUNTDOWN)
    top_out(session)
    await eventually(lambda: session.state.score.winner == 1)
    return session


async def test_a_pause_in_the_break_holds_the_next_round(monkeypatch):
    monkeypatch.setattr(match, "BREAK_SECONDS", 0.5)
    session = await lose_a_round()
    session.pause()
    await eventually(lambda: session.state.score.winner is None)
    assert session.status.is_paused
    assert not session.run.clock.is_running
    session.close()


async def test_a_match_left_in_its_break_is_saved_with_its_score():
    session = await lose_a_round()
    session.close()
    again = await continue_saved_game(session.player)
    assert (again.state.score.wins, again.game.tally.pieces) == ((0, 1), 0)
    again.close()


async def test_a_restart_warns_and_keeps_the_round_and_the_bots_process():
    session = await open_session(config_of("versus"))
    hired = set(session.player.bot_pool.hired)
    wait(session, 2)
    press(session, "hard_drop")
    assert session.restart_warning
    for _ in range(2):
        session.restart()
    assert session.player.bot_pool.hired == hired
    assert (session.status.countdown, session.game.tally.pieces) == (3, 0)
    assert [game.result.pieces for game in await kept_games(session.player)] == [1]
    session.close()


async def test_a_match_whose_bot_dies_is_saved():
    session = await open_session(config_of("versus"))
    (process,) = session.player.bot_pool.hired
    process.close()
    wait(session, COUNTDOWN)
    press(session, "hard_drop")
    await eventually(lambda: session.state.why_aborted)
    session.close()
    again = await continue_saved_game(session.player)
    assert again.game.tally.pieces == 1
    again.close()
