"""What `textual run` and textual-serve do to an App, done here without them."""

import shutil
import subprocess
import sys

from tests.support.terminal import COMMAND, environment
from tetris_tui.ui.app import TetrisApp

CRASH = """
from tetris_tui.ui.app import TetrisApp
TetrisApp.action_press = lambda app, command: 1 / 0
TetrisApp().run()
"""
WITH_STYLESHEET = """
import sys
from tetris_tui.ui.app import TetrisApp
TetrisApp.CSS_PATH = sys.argv[1]
TetrisApp().run()
"""


def test_a_crash_under_textual_run_leaves_a_traceback(terminal):
    game = terminal("-c", CRASH, program=sys.executable)
    game.until("Marathon")
    game.send("\r ")
    game.status()
    assert game.is_as_found
    assert b"ZeroDivisionError" in game.output.rpartition(b"\x1b[?1049l")[2]


def test_the_stylesheet_recolours_blocks_live_in_dev_mode(terminal, tmp_path):
    stylesheet = shutil.copy(TetrisApp.CSS_PATH, tmp_path / "tetris.tcss")
    menu = terminal("-c", WITH_STYLESHEET, stylesheet, program=sys.executable, TEXTUAL="debug")
    menu.until("quit")
    assert b"18;52;86" not in menu.output
    with stylesheet.open("a") as file:
        file.write(".block--t { color: #123456; }\n")
    assert menu.until(lambda: b"18;52;86" in menu.output)


def test_the_plain_command_speaks_to_textual_serve_through_pipes():
    variables = environment(TEXTUAL_DRIVER="textual.drivers.web_driver:WebDriver", LANG=None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([COMMAND], env=variables, **pipes) as served:
        output = b""
        while b"Marathon" not in output and (more := served.stdout.read1()):
            output += more
        served.kill()
    assert output.startswith(b"__GANGLION__\n")
    assert b"Marathon" in output
