"""The installed package on Windows Python, under Wine. `make wine` sets that up and runs this."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import Terminal, environment

ROOT = Path(__file__).parents[2]
WINE = ROOT / ".wine"
PYTHON = ["wine", str(WINE / "python" / "python.exe"), "-P"]
KEYS = {"left": (0x25, 0), "right": (0x27, 0), "space": (0x20, 32), "enter": (0x0D, 13)}
KEYS |= {"q": (0x51, 113), "p": (0x50, 112), "h": (0x48, 104), "f1": (0x70, 0)}


def on_windows(path):
    return f"Z:{path}".replace("/", "\\")


ENVIRON = {
    "WINEPREFIX": str(WINE / "prefix"),
    "WINEDEBUG": "-all",
    "WINEPATH": f"{on_windows(WINE / 'python')};{on_windows(WINE / 'python/Library/bin')}",
    "PYTHONPATH": on_windows(WINE / "packages"),
    "DISPLAY": None,
}


def piped(*arguments):
    options = {"stdin": subprocess.DEVNULL, "env": environment(**ENVIRON), "timeout": 300}
    return subprocess.run([*PYTHON, *map(str, arguments)], capture_output=True, **options)


def command(*arguments):
    return piped("-m", "tetris_tui", *arguments)


@pytest.fixture(scope="module")
def data_folder():
    code = "from tetris_tui.storage import places; print(places.data_dir().as_posix())"
    return WINE / "prefix" / "drive_c" / piped("-c", code).stdout.decode().strip()[3:]


@pytest.fixture(autouse=True)
def new_user(data_folder):
    shutil.rmtree(data_folder, ignore_errors=True)


class Console(Terminal):
    def __init__(self, folder, *arguments):
        for name in ("frames", "records"):
            (folder / name).write_bytes(b"")
        self._folder, self._seen, self.printed = folder, 0, b""
        hosted = ROOT / "tests" / "windows" / "hosted.py"
        super().__init__([*PYTHON, str(hosted), on_windows(folder), *arguments], **ENVIRON)

    def read(self, timeout):
        self.printed += super().read(timeout)
        frames = (self._folder / "frames").read_bytes()[self._seen :]
        self._seen += len(frames)
        return frames

    def put(self, kind, **fields):
        with (self._folder / "records").open("a") as records:
            records.write(json.dumps([kind, fields]) + "\n")

    def key(self, name, is_down):
        virtual_key, character = KEYS[name]
        self.put("key", is_down=is_down, count=1, virtual_key=virtual_key, character=character)

    def tap(self, name):
        self.key(name, True)
        self.key(name, False)

    def click(self, words):
        self.until(words)
        self.watch(1)  # for the screen to be laid out
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if words in line)
        for buttons in (1, 0):
            self.put("mouse", x=line.index(words), y=y, buttons=buttons)


@pytest.fixture
def console(tmp_path):
    started = []

    def start(*arguments):
        started.append(Console(tmp_path, *arguments))
        return started[-1]

    yield start
    for each in started:
        each.close()


def test_a_held_direction_slides_and_a_held_space_drops_one_piece(console):
    game = console("play", "practice", "--queue", "OOO")
    game.until(lambda: game.ghost_columns == [4, 5])
    game.tap("right")
    game.watch(0.5)
    assert game.ghost_columns == [5, 6]
    game.key("left", True)
    game.until(lambda: game.ghost_columns == [0, 1])
    game.key("left", False)
    for is_down in (*[True] * 10, False):
        game.key("space", is_down)
    game.tap("right")
    game.until(lambda: game.ghost_columns == [5, 6])
    assert game.figure("PIECES") == "1"


def test_a_whole_game_typed_into_wines_own_console(console):
    game = console()
    game.until("Marathon")
    game.send("\r")
    game.until("NEXT")
    game.send(" " * 25)
    game.until("PERSONAL BEST")
    game.send("qq")
    assert game.status() == 0
    assert len(json.loads(command("scores", "--json").stdout)) == 1


def test_the_mouse_the_bot_and_ascii(console):
    game = console("--ascii")
    game.click("Practice")
    game.click("hint")
    game.until(lambda: "HINT" in game.text and "Thinking" not in game.text)
    game.click("menu")
    game.click("quit")
    assert (game.status(), game.output.isascii()) == (0, True)


def test_a_pasted_fumen_is_a_board_and_not_keys(console):
    game = console("play", "practice")
    game.until("NEXT")
    game.send("v115@bhzhPeAgH")
    assert game.until(lambda: game.well[-1].startswith("####"))


def test_a_closed_console_saves_the_game(console):
    game = console("play", "marathon", "--queue", "OO")
    game.until("NEXT")
    game.tap("space")
    game.until(lambda: game.well[-1] == "....##....")
    game.put("close")
    assert game.status() == 129
    assert console().until("Continue")


def test_doctor_shows_keys(console):
    doctor = console("doctor", "--keys")
    doctor.until(lambda: b"ends" in doctor.printed)
    doctor.tap("left")
    doctor.until(lambda: b"release" in doctor.printed.partition(b"ends")[2])
    doctor.put("key", is_down=True, virtual_key=0x43, character=3, state=8)  # Ctrl+C
    assert doctor.status() == 0


def test_piped_output_is_utf_8(data_folder):
    data_folder.mkdir(parents=True)
    (data_folder / "config.toml").write_text('[player]\nname = "Łukasz"\n', encoding="utf-8")
    assert "Łukasz" in command("config").stdout.decode()
    review = command("replay", ROOT / "tests/cases/replays/dig.replay", "--review")
    assert (review.returncode, "Accuracy" in review.stdout.decode()) == (0, True)


def test_game_time_steps_by_a_millisecond():
    code = """
from tetris_tui.play.clock import Clock
from tetris_tui.play.stopwatch import Stopwatch
clock, readings = Clock(time_source=Stopwatch()), set()
clock.start()
while (now := clock.now) < 200_000:
    readings.add(now)
print(len(readings))
"""
    assert int(piped("-c", code).stdout) > 200 / 15.6 * 2


# Wine 8 cannot load the cryptography package, so there the SSH host is left out.
SERVE = """
import sys, unittest.mock
try:
    import asyncssh
except ImportError:
    host = unittest.mock.MagicMock(listen=unittest.mock.AsyncMock(return_value=2222))
    host.close, host.server_state.database.parent = unittest.mock.AsyncMock(), "."
    sys.modules["tetris_tui.server.host"] = unittest.mock.Mock(GameServer=lambda *_, **__: host)
from tetris_tui.cli import main
main(["serve", "--port", "0"])
"""


def test_serve_starts_and_ends_at_ctrl_c(terminal):
    server = terminal(*PYTHON[1:], "-c", SERVE, program="wine", **ENVIRON)
    server.until("Listening")
    server.send("\x03")
    assert server.status() == 0
