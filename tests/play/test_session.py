"""The clock and the keys of a running game."""

import pytest

from tests.support.sessions import (
    COUNTDOWN,
    columns,
    config_of,
    new_player,
    open_session,
    press,
    wait,
)
from tetris_tui import Action, Handling
from tetris_tui.formats.replay.values import Result

FAR = 10**9


async def test_a_pause_stops_the_clock_and_the_keys():
    session = await open_session(config_of("marathon", "O"))
    wait(session, 0.5)
    session.pause()
    press(session, "left")
    wait(session, 100)
    assert session.next_tick(FAR) is None
    session.resume()
    assert (session.game.now, columns(session.game)) == (500_000, [4, 5])


@pytest.mark.parametrize(("mode", "count"), [("marathon", 3), ("classic", 3), ("practice", 0)])
async def test_resuming_counts_down_where_pieces_fall_and_no_game_time_passes(mode, count):
    session = await open_session(config_of(mode))
    wait(session, 0.5)
    session.pause()
    session.resume()
    assert session.status.countdown == count
    wait(session, count * 0.45 + 0.1)
    assert (session.status.countdown, session.game.now) == (0, 600_000)


async def test_the_next_tick_is_the_next_count_and_then_the_next_fall():
    session = await open_session(config_of("sprint"))
    for count in (3, 2, 1):
        assert session.status.countdown == count
        assert session.run.clock.seconds_until(session.next_tick(FAR)) == 0.45
        wait(session, 0.45)
    assert (session.status.countdown, session.next_tick(FAR)) == (0, 1_000_000)
    assert session.next_tick(70_000) == 70_000


async def test_the_countdown_takes_no_keys():
    session = await open_session(config_of("sprint", "O"))
    press(session, "left hard_drop")
    assert (session.game.tally.pieces, columns(session.game)) == (0, [4, 5])
    session.player.time_source.seconds += COUNTDOWN  # and the key comes before the timer
    press(session, "left")
    assert columns(session.game) == [3, 4]


async def test_a_direction_held_through_the_countdown_is_charged():
    session = await open_session(config_of("sprint", "OO"), new_player(arr_ms=0))
    session.press("right", will_release=True)
    wait(session, COUNTDOWN + 0.001)
    assert columns(session.game) == [8, 9]
    session.release("right")
    press(session, "hard_drop")
    assert columns(session.game) == [4, 5]


async def test_a_pause_releases_every_key():
    session = await open_session(config_of("marathon", "O"))
    session.press("left", will_release=True)
    session.pause()
    session.resume()
    wait(session, COUNTDOWN + 0.9)
    assert columns(session.game) == [3, 4]


@pytest.mark.parametrize(("delay", "pieces"), [(0.55, 1), (0.7, 2)])
async def test_a_hard_drop_just_after_a_lock_spares_the_next_piece(delay, pieces):
    session = await open_session(config_of("marathon", "OO"))
    press(session, "floor")
    session.player.time_source.seconds += delay  # the lock delay is half a second
    press(session, "hard_drop")
    assert session.game.tally.pieces == pieces


async def test_a_change_of_handling_in_mid_game_is_in_the_replay():
    session = await open_session(config_of("marathon"))
    wait(session, 1)
    session.player.settings = session.player.settings.with_value("das_ms", 172)
    session.tick()
    press(session, "left hard_drop")
    replay = session.entry_of(session.run).replay
    assert replay.tracks[0].moves[0] == (1_000_000, Handling(das_ms=172))
    assert Result.of(replay.final()) == replay.result
    assert Action.TICK not in dict(replay.tracks[0].moves).values()
