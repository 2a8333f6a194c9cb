"""Look at a changed snapshot before you accept it: `make test ARGS=--snapshot-update`."""

import time

import pytest

from tests.support.waiting import run_ready_tasks
from tests.ui.scenes import SCENES


@pytest.fixture(autouse=True)
def utc():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(autouse=True)
def no_idle_waits(monkeypatch):
    """Skip the sleeps that come before a picture is taken. A scene waits for itself."""
    monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_: run_ready_tasks())


@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name):
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=scene.size, run_before=scene.act)
