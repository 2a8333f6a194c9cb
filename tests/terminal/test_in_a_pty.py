"""The installed command in a real pty, read with pyte: keys and looks."""

import base64
import random
import re

import pytest

from tests.support.terminal import LEFT, RIGHT
from tetris_tui.formats import fumen
from tetris_tui.storage import places

KITTY = "\x1b[?31u"
LEFT_UP, RIGHT_UP = "\x1b[1;1:3D", "\x1b[1;1:3C"
SLOW_DAS = 1


@pytest.fixture
def game(terminal):
    """A game with an O in the middle, in columns 4 and 5."""
    game = terminal("play", "marathon", "--queue", "O" * 30)
    game.until(lambda: game.ghost_columns == [4, 5])
    return game


@pytest.fixture
def slow_das():
    """Set a DAS so long that a hitch between a press and its release does not start a slide."""
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text(f"[handling]\ndas_ms = {SLOW_DAS * 1000}\n")


def test_a_whole_game_from_the_menu(terminal):
    game = terminal()
    game.until("Clear 150 lines")
    game.send("\r")
    game.until("NEXT")
    game.send(" " * 25)
    game.until("GAME OVER")
    game.send("q")
    game.until("Clear 150 lines")
    game.send("q")
    assert game.status() == 0
    assert game.is_as_found


def test_ten_keys_in_one_read_are_ten_actions(game):
    game.send(LEFT * 4 + " " + LEFT * 2 + " " + RIGHT + " ")
    assert game.until(lambda: game.well[-1] == "####.##...")


def test_shift_with_an_arrow_stands_in_for_auto_shift(game):
    game.send("\x1b[1;2C")
    game.until(lambda: game.ghost_columns == [8, 9])
    game.send("?")
    assert game.until("your system sets the repeat")


def test_a_held_key_slides_to_the_wall_and_a_tap_does_not(slow_das, game):
    game.send(KITTY + RIGHT + RIGHT_UP)
    game.until(lambda: game.ghost_columns == [5, 6])
    game.watch(SLOW_DAS + 0.3)
    assert game.ghost_columns == [5, 6]
    game.send(LEFT + "\x1b[120u\x1b[120;1:3u")  # a turn does not end the slide
    assert game.until(lambda: game.ghost_columns == [0, 1])


def test_a_held_space_drops_one_piece(slow_das, game):
    game.send(KITTY + "\x1b[32u" + "\x1b[32;1:2u" * 10 + "\x1b[32;1:3u" + LEFT + LEFT_UP)
    assert game.until(lambda: game.well[-3:] == ["...::.....", "....##....", "....##...."])


def test_loss_of_focus_releases_a_held_key(slow_das, game):
    game.send(KITTY + LEFT + "\x1b[O")
    game.until(lambda: game.ghost_columns == [3, 4])
    game.watch(SLOW_DAS + 0.3)
    assert game.ghost_columns == [3, 4]


def test_escape_pauses_and_hides_the_well(game):
    game.send("\x1b")
    assert game.until(lambda: "PAUSED" in game.text and "#" not in "".join(game.well))


@pytest.mark.parametrize(
    "environ",
    [
        {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
        {"TERM": "xterm-256color", "COLORTERM": None},
        {"TERM": "xterm", "COLORTERM": None},
    ],
)
def test_seven_pieces_and_garbage_are_sent_in_the_terminals_own_colours(terminal, environ):
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text("[player]\ncountdown_ms = 0\n")
    game = terminal("play", "dig", "--queue", "IOTSZJL", **environ)
    game.until(lambda: game.ghost_columns)
    game.send(" ")
    game.until(lambda: len(game.colours()) >= 8)
    assert (b"38;2;" in game.output) == bool(environ["COLORTERM"])
    assert (b"38;5;" in game.output) == ("256" in environ["TERM"] and not environ["COLORTERM"])


def test_no_color_tells_pieces_apart_by_pattern(terminal):
    game = terminal("play", "marathon", "--queue", "IOSZJL", NO_COLOR="1")
    for pattern in ("========", "()()", "////", "\\\\\\\\", "<<<<<<", ">>>>>>"):
        game.until(pattern)
    cells = [cell for row in game.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


@pytest.mark.parametrize(
    ("arguments", "environ"),
    [
        (["--ascii", "play", "marathon"], {}),
        (["play", "marathon"], {"TERM": "vt100"}),
    ],
)
def test_nothing_but_ascii_on_any_screen(terminal, arguments, environ):
    game = terminal(*arguments, **environ)
    for keys, expected in [
        ("", "NEXT"),
        ("?", "Help"),
        ("qps\t\r", "wasd"),
        ("\r\x1b[Z\r", "Move left"),
        ("qqq", "Clear 150 lines"),
        ("\t", "Endless"),
        ("\r" + " " * 25, "PERSONAL BEST"),
        ("t", "each game"),
        ("\r", "LENGTH"),
        ("v", "Blunder"),
        ("\x1b[B", "BETTER"),
        ("qf", "Fumen link"),
    ]:
        game.send(keys)
        game.until(expected)
    assert game.output.isascii()


@pytest.mark.parametrize(("flags", "environ"), [(["--ascii"], {}), ([], {"LANG": "C"})])
def test_the_other_ways_to_ask_for_ascii(terminal, flags, environ):
    game = terminal("play", "marathon", *flags, **environ)
    game.until("NEXT")
    game.send("?")
    game.until("Help")
    assert game.output.isascii()


def test_where_blocks_would_be_two_columns_wide_none_are_drawn(game):
    assert b"\x1b[6n" in game.output
    game.send("\x1b[2;7R")
    game.until(lambda: "[][]" in game.text and game.text.isascii())
    game.output = b""
    game.send(LEFT + " ?")
    game.until("Help")
    assert game.output.isascii()


@pytest.mark.parametrize(("answer", "frames"), [("\x1b[?2026;2$y", 1), ("\x1b[?2026;0$y", 0)])
def test_a_frame_is_synchronized_where_that_is_offered(terminal, answer, frames):
    game = terminal("play", "practice", "--queue", "O")
    game.until("Q menu")
    game.send(answer + LEFT)
    game.until(lambda: game.ghost_columns == [3, 4])
    game.send("\x03")
    game.status()
    assert game.output.count(b"\x1b[?2026h") == game.output.count(b"\x1b[?2026l") >= frames
    assert (b"\x1b[?2026h" in game.output) == bool(frames)


def test_a_locale_that_is_utf_8_without_saying_so(terminal):
    assert terminal("play", "marathon", LANG="en_IN").until("▁▁")


def test_the_cursor_shows_in_every_depth_of_colour(terminal):
    for environ in ({"NO_COLOR": "1"}, {"TERM": "xterm", "COLORTERM": None}):
        menu = terminal(**environ)
        menu.until("Settings")
        y = next(y for y, line in enumerate(menu.screen.display) if "Marathon" in line)
        chosen, other = menu.screen.buffer[y][5], menu.screen.buffer[y + 1][5]
        assert (chosen.bg, chosen.reverse) != (other.bg, other.reverse)
        assert b"38;" not in menu.output


def test_the_mouse_from_the_menu_into_a_game_and_out(terminal):
    game = terminal()
    game.click("Practice")
    game.click("drop  U undo")
    game.until(lambda: game.figure("PIECES") == "1")
    game.click("Q menu")
    game.until("Continue")
    game.click("Q quit")
    assert game.status() == 0
    assert game.is_as_found


def test_a_setting_gives_the_mouse_back_to_the_terminal(terminal):
    menu = terminal()
    menu.click("Settings")
    menu.until("Mouse")
    y = next(y for y, line in enumerate(menu.screen.display, 1) if "Mouse" in line)
    menu.send(f"\x1b[<0;26;{y}M\x1b[<0;26;{y}m")
    menu.until(lambda: b"\x1b[?1000l" in menu.output)
    menu.send("\x03")
    menu.status()
    again = terminal()
    again.until("Marathon")
    assert b"\x1b[?1000h" not in again.output


def test_a_fumen_link_is_one_hyperlink_and_is_copied_whole(terminal):
    game = terminal("play", "practice", "--queue", "IOTSZJL")
    game.until("NEXT")
    game.send("   f")
    game.until("Show all of it")
    (copied,) = re.findall(rb"\x1b\]52;c;([^\x07]*)", game.output)
    link = base64.b64decode(copied)
    assert set(re.findall(rb"\x1b\]8;;([^\x1b]+)", game.output)) == {link}
    assert len(link) > 64
    assert fumen.decode(link.decode())[0].field[-1] == "...IIII..."


def test_a_small_window_pauses_and_a_large_one_grows_the_well(game):
    game.send(" ")
    game.until(lambda: game.well[-1] == "....##....")
    game.resize(60, 12)
    game.until("needs 40x14")
    game.send("p q")
    game.until_read()
    game.resize(80, 24)
    game.until("PAUSED")
    game.send("p")
    game.until(lambda: game.well[-1] == "....##....")
    game.resize(120, 48)
    assert game.until("▝" + "▀" * 40 + "▘")


def test_stale_columns_and_lines_are_not_believed(terminal):
    assert terminal("play", "marathon", COLUMNS="20", LINES="5").until("NEXT")


def test_a_megabyte_pasted_does_nothing(game):
    game.pour(b"\x1b[200~" + b"q r " * 2**18 + b"\x1b[201~" + LEFT.encode())
    assert game.until(lambda: game.ghost_columns == [3, 4])


def test_a_megabyte_of_noise_neither_crashes_nor_hangs(game):
    game.pour(random.Random(1).randbytes(2**20).translate(None, b"qQ\x03\x1a"))
    game.until_read()
    game.watch(0.6)
    game.send("\x03")
    assert game.status() == 0
    assert game.is_as_found
