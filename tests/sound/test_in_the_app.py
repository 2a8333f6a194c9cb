"""The volume setting, from the keys to the samples that the sound's own process gives a device."""

import subprocess
import sys
from array import array

import pytest

from tests.support.sessions import eventually
from tests.ui.driving import Driving, new_app, playing, running
from tests.ui.test_any_size import Window
from tetris_tui.rate_limit import RateLimit
from tetris_tui.settings import reading
from tetris_tui.sound.synthesis import SOUNDS, render
from tetris_tui.ui.destinations import ToSettings
from tetris_tui.ui.messages import Go

# A stand-in for miniaudio, whose device writes all but silence to a file beside it.
FILE_DEVICE = """
import enum, pathlib, threading, time

Backend = enum.Enum("Backend", "FILE NULL CUSTOM")

class MiniaudioError(Exception):
    pass

class PlaybackDevice:
    def __init__(self, backends, **options):
        assert backends == [Backend.FILE]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass

    def start(self, stream):
        threading.Thread(target=self.record, args=[stream], daemon=True).start()

    def record(self, stream):
        with pathlib.Path(__file__).with_name("heard").open("ab", buffering=0) as file:
            while True:
                time.sleep(0.008)
                if any(samples := stream.send(192)):
                    file.write(samples)
"""
NO_DEVICE = FILE_DEVICE.replace("assert backends == [Backend.FILE]", "raise MiniaudioError")


@pytest.fixture
def use_miniaudio(tmp_path, monkeypatch):
    """Return a function that gives the sound's process this text as its miniaudio."""

    def use(source):
        (tmp_path / "miniaudio.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    return use


def heard(folder):
    path = folder / "heard"
    return array("h", path.read_bytes() if path.exists() else b"")


async def test_a_key_is_heard(use_miniaudio, tmp_path):
    use_miniaudio(FILE_DEVICE)
    turn = render(SOUNDS["turn"])
    async with running(playing("practice", "T"), volume=100) as ui:
        await ui.until(lambda: ui.app._sound.speaker and ui.app._sound.speaker._pipe)
        await ui.press("x")
        await eventually(lambda: heard(tmp_path)[: len(turn)] == turn)


async def test_turning_the_volume_on_plays_a_sample_and_off_ends_the_process(
    use_miniaudio, tmp_path
):
    use_miniaudio(FILE_DEVICE)
    async with running(Go(ToSettings())) as ui:
        assert not ui.app.workers
        await ui.press("up 6 0 enter")
        await eventually(lambda: heard(tmp_path))
        await ui.press("0 enter")
        await ui.until(lambda: not ui.app.workers)
        assert "Silent" not in ui.text


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("raise ImportError", "Silent: pip install miniaudio"),
        (NO_DEVICE, "Silent: no sound device was found"),
        ("raise SystemExit(1)", "Silent: the sound's process has stopped"),
    ],
    ids=["no library", "no device", "a crash"],
)
async def test_the_setting_says_why_it_is_silent_and_the_game_goes_on(
    use_miniaudio, source, reason
):
    use_miniaudio(source)
    async with running(playing("practice"), volume=50) as ui:
        await ui.until(lambda: ui.app.why_silent)
        await ui.press("x space p s up")
        await ui.until(reason)
        assert ui.app.game.tally.pieces == 1
        assert not ui.notices


async def test_a_server_never_starts_the_sound():
    app = new_app(Go(ToSettings()), volume=50)
    app.transport = Window((80, 24))
    app.transport.share = RateLimit(1, 1)
    async with app.run_test() as pilot:
        ui = Driving(pilot)
        await ui.settled()
        await ui.press("up")
        await ui.until("a server plays no sound")
        assert not app.workers


def test_a_file_from_before_there_was_sound_leaves_it_off():
    settings, mistakes = reading.parse("[handling]\ndas_ms = 100\n[display]\nmotion = true\n")
    assert (settings.volume, mistakes) == (0, ())


def test_nothing_of_the_sound_is_imported_while_the_volume_is_off():
    program = """
import sys
from tetris_tui.ui.app import TetrisApp

async def play(pilot):
    await pilot.press("enter", "x", "space")
    pilot.app.exit()

TetrisApp().run(headless=True, auto_pilot=play)
assert "tetris_tui.ui.screens.play.play" in sys.modules
assert not {"miniaudio", "tetris_tui.sound"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
