"""The form of custom options with its sets, and custom wells on the screen."""

import pytest

from tests.support.sessions import new_player
from tests.ui.driving import playing, running
from tetris_tui.ui.destinations import ToMenu
from tetris_tui.ui.messages import Go

LINE = "tetris-tui play custom --width 6 --gravity 0.3 --no-hold"


def shown_set(ui):
    return ui.app.screen.query_one("#set").value


async def test_a_preset_is_chosen_changed_saved_and_deleted():
    player = new_player()
    async with running(Go(ToMenu(row="custom")), player) as ui:
        await ui.press("tab")
        await ui.press("right")
        assert shown_set(ui) == "four-wide"
        await ui.press("down down 2 6")
        await ui.until("your own")
        await ui.press("up up right")
        await ui.press("left")  # a look at the other sets loses nothing
        await ui.press("ctrl+s")
        await ui.press("w i d e enter")
        await ui.until("A set has that name already")
        await ui.press("r enter")
        await ui.until("Lock delay")
        saved = {"wider": {"width": 4, "height": 26, "gravity": 0.02}}
        assert await player.storage.option_sets.all() == saved
        await ui.press("delete")
        await ui.press("enter")  # one stray key answers no
        assert await player.storage.option_sets.all() == saved
        await ui.press("delete")
        await ui.press("y")
        assert await player.storage.option_sets.all() == {}
        await ui.click("Play", after="Share")
        assert ui.app.session.run.config.category == "width=4 height=26 gravity=0.02"


async def test_a_pasted_line_fills_the_form_and_is_shared_again():
    async with running(Go(ToMenu(row="versus"))) as ui:
        await ui.press("tab")
        await ui.click("Paste")
        ui.app.focused.value = LINE
        await ui.press("enter")
        await ui.until("0.3G")
        await ui.click("Share")
        assert LINE in ui.text
        assert ui.app.clipboard == LINE


@pytest.mark.parametrize("size", [(40, 14), (40, 24), (60, 20)])
async def test_every_button_is_in_view_in_a_small_window(size):
    async with running(Go(ToMenu(row="custom")), size=size) as ui:
        await ui.press("tab")
        for button in ("Play", "Keep for later", "Save", "Share", "Paste"):
            await ui.until(button)
        await ui.click("Paste")
        await ui.until("Paste a set")


async def test_every_option_of_versus_is_in_view_at_80_by_24():
    async with running(Go(ToMenu(row="versus")), size=(80, 24)) as ui:
        await ui.press("tab")
        for words in ("How fast and how well", "A goal of seconds", "Keep for later"):
            await ui.until(words)


@pytest.mark.parametrize("size", [(40, 14), (45, 16)])
async def test_a_problem_of_two_lines_leaves_the_buttons_in_view(size):
    async with running(Go(ToMenu(row="custom")), size=size) as ui:
        await ui.press("4")
        for name in ("lines", "time"):
            ui.app.screen.query_one(f"#{name}").value = "30"
        await ui.press("enter")
        await ui.until("both.")
        await ui.until("Paste")
        await ui.click("Paste")
        await ui.until("Paste a set")


async def test_two_goals_are_refused_in_the_form():
    async with running(Go(ToMenu(row="custom"))) as ui:
        await ui.press("4")
        for name in ("lines", "time"):
            ui.app.screen.query_one(f"#{name}").value = "30"
        await ui.press("enter")
        assert "Choose a goal of lines or of time, not both." in ui.text


@pytest.mark.parametrize(("width", "height"), [(4, 10), (4, 40), (20, 10), (20, 40)])
async def test_every_well_is_whole_in_what_tmux_leaves_of_80_by_24(width, height):
    opening = playing("custom", width=width, height=height)
    async with running(opening, size=(80, 23), countdown_ms=0) as ui:
        (floor,) = [line for line in ui.text.splitlines() if "▝" in line and "▘" in line]
        cell, rest = divmod(floor.index("▘") - floor.index("▝") - 1, width)
        assert rest == 0
        wall = floor.index("▝")
        walls = [line for line in ui.text.splitlines() if line[wall] == "▐"]
        assert len(walls) == height * cell // 2
        await ui.press("p")
        assert "PAUSED" in ui.text


async def test_a_tall_well_says_what_window_it_needs():
    async with running(playing("custom", height=40), size=(60, 16)) as ui:
        assert "needs 40x23, is 60x16" in ui.text
