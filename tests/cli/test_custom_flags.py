"""Custom rules on the command line."""

import json

import pytest

from tests.support.sessions import new_player
from tests.support.terminal import invoke
from tetris_tui.cli import play


@pytest.fixture
def category_of(monkeypatch):
    """Return a function that runs `play`, and gives the category of the game that would start."""
    openings = []
    monkeypatch.setattr(play, "run_app", openings.append)

    def run(*arguments):
        assert invoke("play", *arguments).stderr == ""
        return openings.pop()().config.category

    return run


def test_flags_and_sets(category_of):
    assert category_of("custom", "--width", "4", "--height", "26") == "width=4 height=26"
    assert category_of("custom", "--set", "20g", "--no-hold") == "gravity=20 hold=0"
    assert category_of("custom", "--set", "wide", "--width", "12") == "width=12"
    assert category_of("versus", "--set", "--garbage 6 --lines 9") == "level=3 lines=9"
    assert category_of("versus", "--time", "60") == "level=3 time=60"


async def test_a_saved_set_is_played_by_its_name(category_of):
    await new_player().storage.option_sets.save("Mine", {"previews": 1})
    assert category_of("custom", "--set", "mine") == "previews=1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play custom --width wide", "width must be a whole number from 4 to 20"),
        ("play custom --gravity -1", "from 0.01 to 20"),
        ("play custom --set huge", "choose from four-wide, 20G, wide"),
        ("play sprint --set wide", "--set is for custom and versus"),
        ("play versus --width 4 --opponent cat", "in a well 10 wide"),
        ("play versus --lines 4 --opponent cat", "needs the standard rules"),
        ("bot --tbp --width 4", "in a well 10 wide"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    result = invoke(*arguments.split())
    assert result.returncode == 2
    assert message in result.stderr


def test_the_bot_plays_alone_under_custom_rules():
    result = json.loads(invoke("bot", "--json", "--pieces", "12", "--set", "four-wide").stdout)
    assert result["lines"] > 12 * 4 / 10  # more than those pieces could fill at a width of 10


def test_the_bot_alone_leaves_out_the_goal_of_a_set():
    result = json.loads(invoke("bot", "--json", "--pieces", "9", "--set", "width=4 lines=1").stdout)
    assert result["pieces"] == 9
