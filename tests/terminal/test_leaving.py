"""However the game ends, the terminal is as it was found."""

import os
import select
import signal
import sys
import termios
import tty

import pytest

from tests.support.terminal import COMMAND, LEFT, PATIENCE, run

CRASH = """
from tetris_tui.cli import main
from tetris_tui.ui.app import TetrisApp
TetrisApp.action_press = lambda app, command: 1 / 0
main(["play", "marathon"])
"""
WITH_TIME_TO_CLOSE = """
from tetris_tui.cli import main
from tetris_tui.terminal import tty
tty._CLOSING_SECONDS = 60
main(["play", "marathon"])
"""


@pytest.fixture
def game(terminal):
    game = terminal("play", "marathon", "--queue", "OT")
    game.until("NEXT")
    game.send(" ")
    game.until(lambda: game.well[-1] == "....##....")
    return game


def can_be_continued(terminal):
    """Start the game again, and check that the menu continues it with its dropped piece."""
    menu = terminal()
    menu.until("Continue")
    menu.send("\r")
    menu.until("PAUSED")
    menu.send("p")
    return menu.until(lambda: menu.well[-1] == "....##....")


@pytest.mark.parametrize("keys", ["\x03", "?\x03", "qq", "\x1b[99;5u"])
def test_quitting_saves_the_game(game, keys, terminal):
    game.send(keys)
    assert game.status() == 0
    assert game.is_as_found
    assert can_be_continued(terminal)


def test_a_release_that_crosses_the_exit_does_not_reach_the_shell(terminal):
    game = terminal("-c", WITH_TIME_TO_CLOSE, program=sys.executable)
    game.until("NEXT")
    game.send("\x1b[?31u\x1b[99;5u")  # releases are reported, and Ctrl+C is pressed
    game.until(lambda: game.is_restored)
    game.watch(0.2)
    game.send("\x1b[57442;5:3u")  # Ctrl came up before the terminal had read the last output
    game.until(lambda: game.output.endswith(b"\x1b[c"))
    game.send("\x1b[?62;c")
    assert game.status() == 0
    assert game.is_as_found
    tty.setraw(game.slave, termios.TCSANOW)  # or input would wait for the end of its line
    assert not select.select([game.slave], [], [], 0)[0]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_saves_the_game(game, number, terminal):
    game.process.send_signal(number)
    assert game.status() == 128 + number
    assert game.is_as_found
    assert can_be_continued(terminal)


def test_a_closed_terminal_ends_the_process(game, terminal):
    game.hang_up()
    assert game.process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert can_be_continued(terminal)


def test_a_terminal_that_has_stopped_reading_does_not_hold_up_sigterm(game):
    for columns in range(200, 230):  # whole repaints, which nobody reads
        game.set_size(columns, 100)
        game.send(LEFT)
    game.process.terminate()
    assert game.process.wait(PATIENCE) == 128 + signal.SIGTERM


def test_a_crash_shows_its_traceback_on_the_restored_screen(terminal):
    game = terminal("-c", CRASH, program=sys.executable)
    game.until("NEXT")
    game.send(" ")
    assert game.status() == 1
    assert game.is_as_found
    assert b"ZeroDivisionError" in game.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize("wrapper", ["{} play", "sh -c '{} play; true'"])
def test_ctrl_z_and_fg_under_a_shell(terminal, wrapper):
    shell = terminal("--norc", "--noediting", program="bash", PS1="ready>")
    shell.until("ready>")
    shell.send(wrapper.format(COMMAND) + "\n")
    shell.until("NEXT")
    shell.send("\x1a")
    shell.until(lambda: "Stopped" in shell.text and "ready>" in shell.text)
    assert shell.is_as_found
    shell.send("fg\n")
    shell.until("PAUSED")
    shell.send("\x03")
    assert shell.until("ready>")


def test_a_stopped_game_comes_back_paused(game):
    game.process.send_signal(signal.SIGSTOP)
    os.waitpid(game.process.pid, os.WUNTRACED)
    termios.tcsetattr(game.slave, termios.TCSANOW, game.modes_before)  # as a shell does
    game.process.send_signal(signal.SIGCONT)
    game.until("PAUSED")
    game.send("\x03")
    assert (game.status(), game.is_as_found) == (0, True)


def test_it_draws_with_standard_error_closed(terminal):
    assert terminal("-c", f"exec {COMMAND} play 2>{os.devnull}", program="sh").until("NEXT")


def test_no_terminal_gets_one_line():
    result = run("play", "marathon")
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs a terminal" in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_dumb_terminal_gets_one_line(terminal):
    game = terminal(TERM="dumb")
    assert game.status() == 1
    assert b"TERM=dumb" in game.output
    assert b"\x1b" not in game.output
