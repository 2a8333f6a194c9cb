"""The stopwatch leaves out the time for which the machine slept or the process was stopped."""

import pytest

from tests.support.sessions import ManualTime, kept_games, new_player
from tests.ui.driving import playing, running
from tetris_tui.play.stopwatch import Stopwatch

pytestmark = pytest.mark.impatient


@pytest.mark.parametrize("fine_clock_runs", [True, False], ids=["Windows", "Linux"])
@pytest.mark.parametrize("first", ["the timer", "a key"])
async def test_a_game_wakes_from_a_sleep_paused(fine_clock_runs, first):
    player = new_player()
    fine = ManualTime()
    wall = ManualTime()
    player.time_source = player.stopwatch = Stopwatch(fine, wall)
    async with running(playing("marathon", is_fair=True), player) as ui:
        fine.seconds = wall.seconds = 0.5
        ui.app.tick()
        wall.seconds += 3600
        if fine_clock_runs:
            fine.seconds += 3600
        if first == "the timer":
            ui.app.tick()
        else:
            await ui.press("left")
        await ui.until("PAUSED")
        assert (ui.app.game.now, await kept_games(player)) == (500_000, [])


def test_time_passes_as_usual_while_no_game_runs():
    clock = ManualTime()
    stopwatch = Stopwatch(clock, clock)
    clock.seconds = 60
    assert stopwatch() == 60


def test_a_short_stop_is_left_out_when_it_is_told_of():
    clock = ManualTime()
    gaps = []
    stopwatch = Stopwatch(clock, clock)
    stopwatch.on_gap = lambda: gaps.append(clock.seconds)
    clock.seconds = 1.5
    stopwatch.skip_gap()
    assert (stopwatch(), gaps) == (0, [1.5])
