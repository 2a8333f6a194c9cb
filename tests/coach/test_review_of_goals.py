"""The review of rounds with a goal of lines or of time."""

from dataclasses import replace

import pytest

from tests.support.reviews import review_of
from tests.support.scripted import Script
from tetris_tui import Action
from tetris_tui.coach.review.story import tell_story
from tetris_tui.formats.replay.values import Replay

INTO_THE_WELL = [Action.ROTATE, Action.TO_RIGHT_WALL, Action.HARD_DROP]


def play_round(**goal):
    """Return a round in which ann makes a Tetris at once and wins, and bo clears nothing."""
    tracks = []
    for name, keys, ruling in (
        ("ann", INTO_THE_WELL, Action.WIN),
        ("bo", [Action.HARD_DROP], Action.RESIGN),
    ):
        script = Script("versus", 1, goal, "I", ["X.........", *["XXXXXXXXX."] * 4])
        script.press(keys).wait(2).press([ruling])
        tracks.append(replace(script.replay.tracks[0], name=name))
    return Replay(script.setup, tuple(tracks))


@pytest.mark.parametrize(
    ("goal", "side", "story"),
    [
        ({"lines": 4}, 0, "You won the race to 4 lines at 0:02."),
        (
            {"lines": 4},
            1,
            "You lost the race to 4 lines: ann got there at 0:02, and you cleared 0.",
        ),
        ({"time": 2}, 0, "You won when the time ended, with an attack of 4 to 0."),
        ({"time": 2}, 1, "You lost when the time ended, with an attack of 0 to 4."),
    ],
)
def test_the_story_says_how_the_goal_decided(goal, side, story):
    assert tell_story(review_of(play_round(**goal).seen_by(side))) == story


def test_a_round_that_was_given_up_short_of_the_goal_has_the_usual_story():
    assert tell_story(review_of(play_round(lines=5))).startswith("You won: bo lost at 0:00")


def test_the_clear_that_wins_a_race_is_right_and_to_miss_it_is_pointed_out():
    replay = play_round(lines=4)
    (winning,) = review_of(replay).verdicts
    (missing,) = review_of(replay.seen_by(1)).verdicts
    assert (winning.reason, missing.reason) == (None, "missed the finish")
