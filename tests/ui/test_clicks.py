"""The second half of a double click never lands on what the first half put under the pointer."""

import pytest
from textual import events

from tests.ui.driving import playing, running
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.destinations import ToFiles, ToSettings
from tetris_tui.ui.messages import Go


@pytest.fixture(autouse=True)
def slow_double_clicks(monkeypatch):
    monkeypatch.setattr(TetrisApp, "CLICK_CHAIN_TIME_THRESHOLD", 600)


async def double_click(ui, words, *, column=0, slip=0):
    await ui.until(words)
    y, line = next((y, line) for y, line in enumerate(ui.text.splitlines()) if words in line)
    x = line.index(words) + column
    for place in (x, x + slip):
        await ui.mouse(events.MouseDown, place, y)
        await ui.mouse(events.MouseUp, place, y)


@pytest.mark.parametrize("slip", [0, 1])
async def test_a_double_click_on_pause_only_pauses(slip):
    async with running(playing("marathon")) as ui:
        await double_click(ui, "pause", column=2, slip=slip)  # where "menu" will be
        assert ui.is_on("PlayScreen")
        assert ui.app.status.is_paused


async def test_a_double_click_in_an_open_list_spares_the_field_under_it():
    async with running(Go(ToSettings())) as ui:
        await ui.press("down " * 9 + "enter")
        await double_click(ui, "patterns")
        assert (ui.app.player.settings.look, ui.app.focused.id) == ("patterns", "look")


async def test_a_double_click_on_a_folder_opens_only_that_folder(tmp_path, monkeypatch):
    (tmp_path / "games" / "outer" / "inner").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "games")
    async with running(Go(ToFiles())) as ui:
        await double_click(ui, "outer/")
        await ui.until("inner/")


async def test_two_quick_clicks_on_something_that_stays_both_count():
    async with running(playing("practice")) as ui:
        await ui.press("space space space")
        await double_click(ui, "undo")
        assert ui.app.game.tally.pieces == 1
