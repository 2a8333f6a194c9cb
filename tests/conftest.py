import pytest
from hypothesis import settings

from tests.support.terminal import COMMAND, Terminal

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the developer's own settings, records and terminal."""
    for name in ("NO_COLOR", "COLUMNS", "LINES", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def patient_input(monkeypatch):
    """On a busy machine, keys that a test types ahead must not be taken for a flood."""
    monkeypatch.setattr("tetris_tui.terminal.input._STALE_AFTER", 600)


@pytest.fixture
def terminal():
    """Start `tetris-tui`, or another `program`, in a pty. Each is ended with the test."""
    started = []

    def start(*arguments, program=COMMAND, **options):
        started.append(Terminal([program, *map(str, arguments)], **options))
        return started[-1]

    yield start
    for each in started:
        each.close()
