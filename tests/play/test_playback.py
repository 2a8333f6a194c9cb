"""Seeking and stepping in a replay, and taking it over."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_tui import Action, reduce
from tetris_tui.formats.replay import replay_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.play.run import GameRun

RECORDED = Path(__file__).parents[1] / "cases" / "replays"
REPLAY = replay_text.read((RECORDED / "classic.replay").read_bytes())
PLAYBACK = Playback(REPLAY)


def from_the_start(time):
    game = REPLAY.setup.start()
    for at, move in REPLAY.tracks[0].moves:
        if at <= time:
            game = reduce(game, move, at)
    return reduce(game, Action.TICK, time)


@given(st.integers(0, PLAYBACK.end))
def test_seeking_either_way_gives_the_game_as_it_was(time):
    assert PLAYBACK.at(time) == [from_the_start(time)]


def test_stepping_goes_a_piece_at_a_time():
    time = 0
    counts = []
    for step in [PLAYBACK.next_piece] * 3 + [PLAYBACK.previous_piece] * 3:
        time = step(time)
        counts.append(PLAYBACK.at(time)[0].tally.pieces)
    assert counts == [1, 2, 3, 2, 1, 0]


@pytest.mark.parametrize("time", [0, 1_234_567, PLAYBACK.end // 2])
def test_a_game_taken_over_goes_on_from_that_very_moment(time):
    run = GameRun(GameConfig.of(REPLAY.setup), PLAYBACK.until(time).tracks[0])
    assert run.game == from_the_start(time)
    assert time <= run.clock.now < time + 1000
