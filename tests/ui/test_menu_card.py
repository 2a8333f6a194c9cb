"""The menu's groups, its card, and what it shows to be waiting."""

from dataclasses import replace

import pytest

from tests.support.games import entry
from tests.support.seasons import player_with_a_season
from tests.support.sessions import COUNTDOWN, new_player
from tests.support.wired import wired
from tests.ui.driving import playing, running
from tests.ui.test_stray_keys import fill_stores
from tetris_tui import new_game
from tetris_tui.rules.modes import MENU_MODES
from tetris_tui.storage.notes import Note
from tetris_tui.ui.drawing.posters import POSTERS
from tetris_tui.ui.widgets.card import Card

FLOOR = "▝▀"


def line_with(ui, words):
    return next(line for line in ui.text.splitlines() if words in line)


async def test_every_row_is_on_the_first_screen_at_80_by_24_under_its_heading():
    player = new_player()
    await fill_stores(player)
    async with running(player=player) as ui:
        rows = [line[:28].strip(" ─").split("  ")[0] for line in ui.text.splitlines()[:-1]]
    assert rows == [
        *("PLAY", "Continue", "Marathon", "Sprint", "Ultra", "Dig", "Survival", "Classic"),
        *("Original", "Versus", "Custom", "TRAIN", "Practice", "Finesse", "Training room"),
        *("LOOK BACK", "Insights", "Records", "Files", "ONLINE", "Join a server", "", "Settings"),
    ]


@pytest.mark.parametrize("size", [(80, 14), (80, 24), (120, 35), (170, 45)])
async def test_every_row_has_a_picture_and_help(size):
    async with running(size=size) as ui:
        seen = []
        while (row := ui.app.screen.focused.row_id) not in seen:
            seen.append(row)
            await ui.until(FLOOR)
            assert ui.app.screen.query_one(Card).content.about
            await ui.press("? escape down" if size == (80, 14) else "down")
        assert {mode.name for mode in MENU_MODES} < set(seen)


def test_a_picture_is_a_whole_well():
    for name, wells in POSTERS.items():
        width = new_game("original").rules.width if name == "original" else 10
        assert {len(row) for well in wells for row in well.rows} == {width}, name


async def test_the_card_has_my_best_under_the_options_that_are_set():
    player = new_player()
    for seconds in (95, 61.5, 70):
        player.storage.games.keep(entry("sprint", outcome="goal", time=int(seconds * 10**6)))
    player.storage.games.keep(entry("marathon", score=4321))
    async with running(player=player) as ui:
        await ui.until("4321")
        await ui.press("down")
        assert "1:01.500" in line_with(ui, "BEST")
        assert line_with(ui, "GAMES").split()[-2] == "3"
        await ui.press("left")
        assert "No best yet" in ui.text


async def test_the_menu_shows_what_is_waiting():
    player = new_player()
    await fill_stores(player)
    player.storage.notes.write(Note.TO_WORK_ON, "Digging")
    async with running(player=player) as ui:
        await ui.until("4 due")
        assert "Ultra" in line_with(ui, "Continue")
        assert "Digging" in line_with(ui, "Insights")
        await ui.click("Insights")  # which finds no weakness in these games
        await ui.until("There are no")
        await ui.press("escape")
        await ui.until(lambda: ui.is_on("MenuScreen") and "Digging" not in ui.text)


@pytest.mark.parametrize("mode", ["custom", "versus"])
async def test_a_saved_game_is_pictured_at_its_own_width(mode):
    player = new_player()
    player.storage.saves.save(replace(entry(mode, outcome="unfinished"), category="width=6"))
    async with running(player=player) as ui:
        await ui.until(f"▝{'▀' * 6 * 2}▘")
        assert ui.app.screen.focused.row_id == "continue"


async def test_the_skill_to_work_on_is_known_after_a_match_without_opening_insights():
    player = player_with_a_season()
    async with running(playing("versus", rounds=1), player) as ui:
        await ui.wait(COUNTDOWN)
        await ui.press("space " * 12)
        await ui.until(lambda: ui.is_on("GameOver") and "again" in ui.footer)
        await ui.settled()
        await ui.app.workers.wait_for_complete()
        await ui.press("q")
        await ui.until(lambda: ui.is_on("MenuScreen") and "T-spins" in ui.text)


async def test_a_narrow_menu_has_the_options_in_its_rows():
    async with running(size=(40, 24)) as ui:
        await ui.click("▸", after="Sprint")
        assert "Lines 50" in ui.text
        await ui.pilot.resize_terminal(80, 24)
        await ui.until("Clear 50 lines")


@pytest.mark.parametrize("size", [(80, 24), (120, 35)])
async def test_what_is_painted_key_by_key_is_what_a_whole_repaint_gives(size):
    async with wired(None, size=size) as ui:
        await ui.until(FLOOR)
        screen = ui.wire.screen

        def cells():
            return [[screen.buffer[y][x] for x in range(size[0])] for y in range(size[1])]

        for keys in ("j", "jjjjjjjj", "jjjjj", "jjj"):
            await ui.send(*keys)
            await ui.settled()
            by_keys = cells()
            for widget in ui.app.screen.query("MenuList, Card"):
                widget.refresh()
            await ui.settled()
            assert cells() == by_keys
