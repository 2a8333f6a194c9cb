"""Inside tmux, and in a real kitty under Xvfb. Each skips where its programs are missing."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack

import pytest

from tests.support.display import Display
from tests.support.terminal import COMMAND, environment


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def until(read_screen, condition):
    """Wait until the condition holds for the screen, as a `Display`."""
    deadline = time.monotonic() + 60
    while True:
        display = Display()
        display.take(read_screen().rstrip(b"\n").replace(b"\n", b"\r\n"))
        if condition(display):
            return True
        assert time.monotonic() < deadline, display.text
        time.sleep(0.1)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def socket(cleanup):
    """A path for a socket. It must be shorter than those under `tmp_path`."""
    return cleanup.enter_context(tempfile.TemporaryDirectory()) + "/socket"


@needs("tmux")
def test_inside_tmux(cleanup, socket):
    def tmux(*arguments):
        command = ["tmux", "-u", "-S", socket, "-f", os.devnull, *arguments]
        return subprocess.run(command, capture_output=True, env=environment()).stdout

    def screen():
        return tmux("capture-pane", "-p")

    script = f"echo before; {COMMAND} play marathon --queue OO; echo after $?; sleep 60"
    tmux("new-session", "-d", "-x", "80", "-y", "24", script, ";", "set", "status", "off")
    cleanup.callback(tmux, "kill-server")
    until(screen, lambda shown: "NEXT" in shown.text)
    tmux("send-keys", "S-Left", "Right", "Space")
    until(screen, lambda shown: shown.well[-1] == ".##.::....")
    tmux("send-keys", "C-c")
    assert until(screen, lambda shown: "before" in shown.text and "after 0" in shown.text)
    assert tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}") == b"0 1 1\n"


@needs("kitty", "Xvfb", "xdotool", "setxkbmap")
def test_held_keys_in_kitty(cleanup, socket):
    def start(*command, **options):
        process = cleanup.enter_context(subprocess.Popen(command, **options))
        cleanup.callback(process.terminate)
        return process

    def call(*command):
        return subprocess.run(command, capture_output=True, env=environ, timeout=60).stdout

    def screen():
        return call("kitty", "@", "--to", f"unix:{socket}", "get-text")

    xvfb = start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", stdout=subprocess.PIPE)
    display = f":{int(xvfb.stdout.readline())}"
    environ = environment(DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", WAYLAND_DISPLAY=None)
    options = ["allow_remote_control=yes", "remember_window_size=no", "update_check_interval=0"]
    options += ["initial_window_width=80c", "initial_window_height=24c"]
    start(
        *("kitty", "--config", "NONE", "--listen-on", f"unix:{socket}"),
        *(f"--override={option}" for option in options),
        *(COMMAND, "play", "practice", "--queue", "IIOO"),
        env=environ,
        stderr=subprocess.DEVNULL,
    )
    until(screen, lambda shown: shown.ghost_columns == [3, 4, 5, 6])
    call("xdotool", "search", "--sync", "--class", "kitty", "windowfocus", "--sync")

    # The turn does not end the slide, so the upright I reaches the wall too.
    call("xdotool", "keydown", "Left", "sleep", "0.4", "key", "z")
    until(screen, lambda shown: shown.ghost_columns == [0])
    call("xdotool", "keyup", "Left", "keydown", "space", "sleep", "1", "keyup", "space")
    until(
        screen, lambda shown: shown.figure("PIECES") == "1" and shown.ghost_columns == [3, 4, 5, 6]
    )

    call("setxkbmap", "ru")
    call("xdotool", "key", "Caps_Lock", "Num_Lock", "53")  # the key code of X on a US keyboard
    assert until(screen, lambda shown: shown.ghost_columns == [5])
