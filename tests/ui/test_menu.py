"""The menu: options, saved games and help, by keys and by the mouse."""

import pytest
from textual import events

from tests.support.sessions import kept_games
from tests.ui.driving import playing, running
from tetris_tui.rules.modes import CUSTOM
from tetris_tui.storage.options import OptionStore
from tetris_tui.storage.overview import Overview
from tetris_tui.ui.destinations import ToMenu
from tetris_tui.ui.text.cards import describe_mode
from tetris_tui.ui.text.wording import table_name


async def test_the_arrows_step_an_option_and_the_card_says_what_is_set():
    async with running() as ui:
        await ui.press("down left left")
        assert "Clear 20 lines" in ui.text
        await ui.press("enter")
        assert ui.app.game.goal.lines == 20


@pytest.mark.parametrize(
    ("keys", "level", "lines"),
    [
        ("down 2 enter", 1, 2),
        ("down down down down down 1 8 enter", 18, None),
        ("tab 3 down space up enter", 3, None),
        ("9 9 enter backspace enter", 9, 150),
    ],
)
async def test_a_number_is_typed_and_played(keys, level, lines):
    async with running() as ui:
        await ui.press(keys)
        assert ui.is_on("PlayScreen")
        assert ui.app.game.level == level
        assert ui.app.game.goal.lines == lines


async def test_a_number_out_of_range_is_refused_in_words():
    async with running() as ui:
        await ui.press("2 1 enter")
        assert "Level must be from 1 to 20" in ui.text


async def test_options_are_remembered_between_runs():
    async with running() as ui:
        await ui.press("right down 7 enter")
    async with running() as ui:
        await ui.until("◂ 2 ▸")
        await ui.press("down")
        assert "Clear 7 lines" in ui.text


async def test_an_option_is_remembered_if_the_player_quits_on_its_row():
    async with running() as ui:
        await ui.press("right right q")
    async with running() as ui:
        await ui.until("◂ 3 ▸")


@pytest.mark.parametrize("leaving", ["down", "question_mark", "enter"])
async def test_a_held_arrow_saves_its_option_once_as_the_row_is_left(leaving, monkeypatch):
    levels_saved = []
    monkeypatch.setattr(
        OptionStore, "save", lambda store, mode, values: levels_saved.append(values["level"])
    )
    async with running() as ui:
        await ui.press("right right right right")
        assert levels_saved == []
        await ui.press(leaving)
        assert levels_saved == [5]


@pytest.mark.parametrize("size", [(80, 23), (100, 30), (120, 35)])
async def test_a_long_notice_covers_no_row(size):
    async with running(size=size) as ui:
        ui.app.player.tell("A notice that goes on and on. " * 4 + "Done.")
        await ui.until("Done.")
        assert all(text in ui.text for text in ("PLAY ─", "Marathon  ", "Sprint", "Ultra"))
        assert not ui.app.screen.query_one("Toast").region.overlaps(ui.app.screen.focused.region)


def test_a_card_counts_the_options_that_it_has_no_room_to_name():
    changes = {"width": 17, "height": 33, "lock_delay": 1200, "previews": 2, "messiness": 40}
    card = describe_mode(CUSTOM, CUSTOM.defaults | changes, Overview(), "")
    assert card.about == "Play by your own rules (5 options set)"
    card = describe_mode(CUSTOM, CUSTOM.defaults | {"width": 17}, Overview(), "")
    assert card.about == "Play by your own rules (width 17)"
    category = "width=17 height=33 lock_delay=1200 previews=2 messiness=40"
    assert table_name("custom", category, is_brief=True) == "Custom, 5 options set"


async def test_the_mouse_steps_an_option_opens_the_rest_scrolls_and_plays():
    async with running() as ui:
        await ui.click("▸", after="Level")
        assert "◂ 2 ▸" in ui.text
        await ui.click("Endless")
        await ui.click("off", after="Endless")
        await ui.click("Keep for later")
        assert "Play on as" in ui.text
        await ui.mouse(events.MouseScrollDown, 20, 12)
        assert ui.app.screen.focused.row_id == "sprint"
        await ui.click("Marathon")
        assert ui.is_on("PlayScreen")
        assert ui.app.game.goal.lines is None


async def test_keys_typed_ahead_land_across_several_screens():
    async with running() as ui:
        await ui.press(
            "up up up up up up up up enter n t s enter space q up enter down down 5 0 enter"
        )
        (saved,) = await ui.app.player.storage.saves.all()
        assert (saved.mode, ui.app.player.settings.das_ms) == ("practice", 50)


async def test_several_saved_games_take_one_row_and_any_can_be_continued():
    for mode in ("marathon", "marathon", "classic", "practice"):
        async with running(playing(mode)) as ui:
            await ui.press("left")
    async with running() as ui:
        await ui.until("(and 3 more)")
        assert "Settings" in ui.text
        await ui.press("enter down enter")
        assert "CLASSIC" in ui.text
        assert "PAUSED" in ui.text


@pytest.mark.parametrize(("answer", "replays"), [("enter", 0), ("backspace escape", 0), ("y", 1)])
async def test_setting_a_saved_game_aside_asks_first(answer, replays):
    async with running(playing("marathon", is_fair=True)) as ui:
        await ui.press("space q")
        await ui.until("Continue")
        await ui.press(f"backspace {answer}")
        assert len(await kept_games(ui.app.player)) == replays
        assert ("Continue" in ui.text) != bool(replays)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("?", "Pieces placed a second"),
        ("?", "link that other Tetris tools open"),
        ("down " * 6 + "?", "takes to fall one row"),
        ("down " * 7 + "?", "Attack a minute"),
        ("up ?", "Help: Settings"),
        ("up enter ?", "Delayed auto-shift"),
        ("up up up up enter ?", "Help: Records"),
    ],
)
async def test_help_is_about_what_is_in_front_of_the_player(keys, expected):
    async with running() as ui:
        await ui.press(keys)
        assert expected in ui.text


async def test_the_second_half_of_a_double_click_does_not_land_on_the_next_screen():
    async with running() as ui:
        y = next(y for y, line in enumerate(ui.text.splitlines()) if "Rules" in line)
        for kind in (events.MouseDown, events.MouseUp) * 2:  # the second is outside the dialog
            ui.app.post_message(kind(None, 69, y, 0, 0, 1, False, False, False))
        await ui.settled()
        assert ui.is_on("OptionsDialog")


async def test_a_menu_that_opens_while_the_player_is_in_another_window_takes_keys():
    async with running(playing("marathon")) as ui:
        ui.app.post_message(events.AppBlur())
        ui.app.screen.go(ToMenu())
        await ui.until("Settings")
        await ui.press("down enter")
        assert "SPRINT" in ui.text


@pytest.mark.parametrize("keys", ["down left ?", "down left enter ?"])
async def test_help_gives_the_goal_that_is_set(keys):
    async with running() as ui:
        await ui.press(keys)
        assert "Clear 30 lines as fast as you can." in ui.text
