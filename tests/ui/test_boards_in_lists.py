"""The wells in the list of rounds, in Train and in the lobby, and the replay's bar."""

import pytest

from tests.support.outside import as_file, ttrm
from tests.ui.driving import Driving, running
from tests.ui.scenes import SCENES
from tetris_tui.formats import any_replay
from tetris_tui.ui.destinations import ToRounds, ToTrain
from tetris_tui.ui.messages import Go
from tetris_tui.ui.widgets.round_story import RoundStory, tell_story
from tetris_tui.ui.widgets.seek_bar import SeekBar

FLOOR = "▝▀"


def line_with(ui, words):
    return next(line for line in ui.text.splitlines() if words in line)


def test_a_rounds_story_has_each_well_after_each_piece():
    winner, loser = tell_story(any_replay.read(as_file(ttrm()))[0])
    assert (winner.name, loser.name) == ("ann", "bo")
    assert loser.at(0).rows == ("..........",)
    cells = "".join(loser.at(loser.times[-1]).rows)
    assert cells.count("G") == 2 * 9  # the two rows that were sent to them
    assert len(cells) - cells.count("G") - cells.count(".") == 4  # and their one piece


async def test_the_rounds_show_the_wells_with_the_followed_player_first():
    async with running(Go(ToRounds(any_replay.read(as_file(ttrm())))), size=(120, 35)) as ui:
        await ui.until(FLOOR)
        story = ui.app.screen.query_one(RoundStory)
        await ui.press("down s")
        await ui.until(lambda: [side.name for side in story.sides] == ["bo", "ann"])


@pytest.mark.parametrize(("size", "bags"), [((80, 24), 1), ((170, 45), 3)])
async def test_train_shows_as_many_of_an_openers_bags_as_fit(size, bags):
    async with running(Go(ToTrain("opener", "DT Cannon")), size=size) as ui:
        await ui.until(lambda: ui.text.count(FLOOR) == bags)


@pytest.mark.parametrize(("size", "least"), [((80, 24), 30), ((80, 23), 16), ((160, 44), 30)])
async def test_a_versus_replay_has_a_wide_bar_and_its_length(size, least):
    scene = SCENES["replay"]
    async with scene.app().run_test(size=size) as pilot:
        ui = Driving(pilot)
        await scene.take_steps(ui)
        await ui.until(lambda: "1:03" in line_with(ui, "LENGTH"))
        assert ui.app.screen.query_one(SeekBar).size.width >= least


async def test_a_wide_lobby_explains_the_row_under_the_cursor():
    scene = SCENES["lobby"]
    async with scene.app().run_test(size=(120, 35)) as pilot:
        ui = Driving(pilot)
        await scene.take_steps(ui)
        await ui.press("down down")
        await ui.until("Type the four letters")
        assert FLOOR in ui.text
        assert "playing sprint" in ui.text
