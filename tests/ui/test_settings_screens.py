"""The screens for settings and for keys."""

import pytest
from textual import events

from tests.support.sessions import COUNTDOWN, columns, kept_games
from tests.support.wired import KITTY, wired
from tests.ui.driving import playing, running
from tetris_tui import Handling
from tetris_tui.play.player import LocalPlayer
from tetris_tui.settings import file as settings_file
from tetris_tui.storage import places
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth

TO_SETTINGS = "up enter "
TO_KEYS = "p s enter "
TO_MENU_KEY = TO_KEYS + "down " * 14


def saved():
    return settings_file.load(places.config_file()).settings


def player_with_config(text):
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text(text)
    return LocalPlayer()


async def back_to_the_game(ui):
    await ui.press("escape escape p")
    await ui.wait(COUNTDOWN)


async def test_a_key_is_bound_by_pressing_it_and_applies_at_once():
    async with running(playing("marathon", "O")) as ui:
        await ui.press(TO_KEYS + "enter ,")
        await back_to_the_game(ui)
        await ui.press(", left")
        assert columns(ui.app.game) == [2, 3]
        await ui.press("?")
        assert "←, ," in ui.text
    assert saved().keys["left"] == ("left", ",")


async def test_a_clash_is_named_and_a_second_press_moves_the_key():
    async with running(playing("marathon", "O")) as ui:
        await ui.press(TO_KEYS + "enter c")
        assert "C is already: Hold" in ui.text
        await ui.press("c")
        await back_to_the_game(ui)
        await ui.press("c")
        assert ui.app.game.hold is None
        assert "hold" not in ui.footer
    assert (saved().keys["left"], saved().keys["hold"]) == (("left", "c"), ())


async def test_clearing_a_commands_keys_can_be_undone():
    async with running(playing("marathon")) as ui:
        await ui.press(TO_KEYS + "enter m backspace y")
        assert "no key" in ui.text
        await ui.press("u")
    assert saved().keys["left"] == ("left", "m")


@pytest.mark.parametrize(
    ("keys", "way_out"),
    [
        (TO_MENU_KEY + "backspace", "q"),
        (TO_MENU_KEY + "enter m backspace y", "m"),
        (TO_KEYS + "enter q q", "f10"),
    ],
)
async def test_there_is_always_a_way_out_of_a_game(keys, way_out):
    async with running(playing("marathon")) as ui:
        await ui.press(keys + " escape escape")
        assert f"{way_out.upper()} menu" in ui.footer
        await ui.press(way_out)
        assert ui.is_on("MenuScreen")


async def test_the_default_keys_can_be_restored_on_a_later_visit():
    async with running(player=player_with_config('[keys]\npreset = "vim"\nleft = []\n')) as ui:
        await ui.press(TO_SETTINGS + "enter d")
        assert ui.app.player.settings.keys["left"] == ()
        await ui.press("y")
    assert (saved().preset, saved().keys["left"]) == ("vim", ("h",))


def test_a_file_that_clears_the_menu_key_still_leaves_a_way_out():
    assert player_with_config("[keys]\nmenu = []\n").settings.keys["menu"] == ("q",)


@pytest.mark.parametrize(
    ("keys", "preset", "hold"),
    [
        ("enter enter", "guideline", ("m",)),
        ("right enter", "guideline", ("m",)),
        ("enter down enter y", "wasd", ("c", "e")),
    ],
)
async def test_another_preset_asks_before_it_drops_ones_own_keys(keys, preset, hold):
    async with running(player=player_with_config('[keys]\nhold = "m"\n')) as ui:
        await ui.press(TO_SETTINGS + "down " + keys)
        assert f"Key preset      {preset}" in ui.text
    assert (saved().preset, saved().keys["hold"]) == (preset, hold)


@pytest.mark.parametrize(
    ("keys", "name"),
    [("enter enter", "Bo"), ("ctrl+u enter", ""), ("b escape escape", "Bo"), ("b enter", "Bob")],
)
async def test_the_name_changes_only_to_one_that_is_typed(keys, name):
    async with running(player=player_with_config('[player]\nname = "Bo"\n')) as ui:
        await ui.press(TO_SETTINGS + "up " * 6 + keys)
    assert saved().name == name


async def test_typing_replaces_a_number_that_was_clicked_or_has_just_been_saved():
    async with running() as ui:
        await ui.press(TO_SETTINGS)
        await ui.click("33", after="ARR")
        await ui.press("0 enter")
        assert ui.app.player.settings.arr_ms == 0
        await ui.press("1 enter 2 enter")
    assert saved().arr_ms == 2


async def test_escape_takes_back_a_stray_digit_and_leaving_the_field_shows_the_old_value():
    async with running() as ui:
        await ui.press(TO_SETTINGS + "down down 5 escape")
        assert ui.app.player.settings.das_ms == 167
        assert "167" in ui.text
        await ui.press("5 down")
        await ui.until("DAS changed from 167 to 5.")


async def test_a_typed_number_is_checked():
    async with running() as ui:
        await ui.press(TO_SETTINGS + "down down 9 9 9 9 enter")
        await ui.until("from 0 to 1000")
        assert ui.app.player.settings.das_ms == 167
        await ui.press("down 0 down")
    assert (saved().das_ms, saved().arr_ms) == (167, 0)


async def test_the_mouse_chooses_a_look_and_it_applies_to_every_screen():
    async with running(playing("marathon")) as ui:
        await ui.press("p s")
        await ui.click("dark")
        await ui.click("light")
        await ui.click("Esc back")
        assert ui.is_on("PlayScreen")
        grounds = {
            segment.style.bgcolor.name for segment in ui.app.screen._compositor.render_strips()[0]
        }
        assert grounds == {"#f4f2ec"}
    assert saved().look == "light"


async def test_a_bad_file_is_told_of_and_left_alone():
    text = "[handling]\ndas_sm = [/b]\narr_ms = 7\n"
    async with running(player=player_with_config(text)) as ui:
        await ui.until(lambda: "line 2" in "".join(ui.notices))
        await ui.press(TO_SETTINGS + "down down 5 enter")
        assert ui.app.player.settings.handling == Handling(5, 7)
    assert places.config_file().read_text() == text


def has_the_focus_mark(row):
    return any(segment.style.bgcolor.number for segment in row.crop(0, 40) if segment.style)


async def test_every_row_shows_the_focus_with_no_colour():
    async with running(capabilities=Capabilities(ColourDepth.NONE)) as ui:
        await ui.press(TO_SETTINGS)
        marked = set()
        for _ in range(21):
            rows = ui.app.screen._compositor.render_strips()
            marked.add(next(filter(has_the_focus_mark, rows)).text[:16])
            await ui.press("down")
        assert len(marked) == 21


async def test_the_list_of_keys_scrolls_by_the_wheel_and_by_its_bar():
    async with running() as ui:
        await ui.press(TO_SETTINGS + "enter")
        for _ in range(3):
            await ui.mouse(events.MouseScrollDown, 40, 10)
        await ui.until("Next fumen page")
        for kind, y in ((events.MouseDown, 15), (events.MouseMove, 4), (events.MouseUp, 4)):
            await ui.mouse(kind, 77, y)
        assert await ui.until("Move left")


async def test_a_tall_window_shows_every_setting_without_scrolling():
    async with running(size=(120, 35)) as ui:
        await ui.press(TO_SETTINGS)
        assert ui.app.screen.query_one("#sheet").max_scroll_y == 0


async def test_frames_can_be_typed():
    async with running() as ui:
        await ui.press(TO_SETTINGS + "down down 7 f down 1 6 . 7 down")
    assert (saved().das_ms, saved().arr_ms) == (117, 17)


async def test_the_small_well_tries_the_handling_and_leaves_the_game_alone():
    async with wired(playing("marathon", "O"), arr_ms=0) as ui:
        await ui.press("p s down down 3 0 0")
        await ui.click("Play", after="Try it")
        well = ui.app.screen.query_one("TrialWell")
        await ui.send(KITTY, "\x1b[D", 0.299)
        well.session.tick()
        assert columns(well.game) == [2, 3, 4]
        await ui.send(0.001)
        await ui.until(lambda: columns(well.game) == [0, 1, 2])
        await ui.send("\x1b[1;1:3D", " " * 30)
        assert not well.game.is_over
        await ui.press("escape down right")
        assert (well.session, ui.app.player.settings.look) == (None, "light")
        assert (columns(ui.app.game), ui.app.game.tally.pieces) == ([4, 5], 0)
    assert await kept_games(ui.app.player) == []


@pytest.mark.parametrize(
    ("answer", "key", "warning"),
    [
        ("", "left_shift", "Left Shift (Hold) cannot arrive: it needs a terminal that reports"),
        ("\x1b[>0;136;0c", "shift+up", "(Hold) cannot arrive: this terminal sends it without"),
        (KITTY, "shift+up", "(Hold) cannot arrive: with held keys"),
    ],
)
async def test_a_key_that_cannot_arrive_is_told_of(answer, key, warning):
    async with wired(player=player_with_config(f'[keys]\nhold = "{key}"\n'), answer=answer) as ui:
        await ui.until(lambda: warning in "".join(ui.notices))
        await ui.press(TO_SETTINGS + "enter")
        assert await ui.until("Hold                  no key (")


async def test_with_control_bound_the_help_says_how_to_quit():
    async with wired(player=player_with_config('[keys]\nhold = "Ctrl"\n'), answer=KITTY) as ui:
        await ui.send("?")
        assert "To quit, press Q and then Ctrl+C" in ui.text
        assert "cannot arrive" not in ui.text


@pytest.mark.parametrize(("key", "look"), [("escape", "dark"), ("enter", "light")])
async def test_a_look_shows_while_it_is_browsed_and_is_kept_only_if_chosen(key, look):
    async with running() as ui:
        await ui.press(TO_SETTINGS + "down " * 9 + "enter down")
        await ui.until(lambda: "light" in ui.app.theme)
        assert ui.app.player.settings.look == "dark"
        await ui.press(key)
        assert await ui.until(lambda: look in ui.app.theme and ui.app.player.settings.look == look)
