"""What every test gets: a home folder of its own, and a Python that is set up to be quick."""

import gc
import importlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
import textual.css.stylesheet

from tests.support.patient import sitecustomize
from tests.support.terminal import COMMAND, Terminal

_MEMORY_DISK = Path("/dev/shm")
_ROOM_NEEDED = 2**30
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def pytest_configure(config):
    config.addinivalue_line("markers", "impatient: the game keeps its real time limits")

    # The tests start the game hundreds of times. Without bytecode, each start would compile it.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    # Hundreds of tests make a database, and on a real disk each commit waits for the disk.
    if _MEMORY_DISK.is_dir() and shutil.disk_usage(_MEMORY_DISK).free > _ROOM_NEEDED:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_MEMORY_DISK))

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _seed_hypothesis()


def _seed_hypothesis():
    """Make the property tests try the same examples in every run."""
    # Imported only now, so that its bytecode is kept too.
    from hypothesis import settings
    from hypothesis.internal.conjecture import providers

    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=40
    )
    settings.load_profile("seeded")
    # Hypothesis mixes in the numbers that it finds in our imported modules. The examples would
    # then change with every edit, and with the tests that ran before.
    providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_finish():
    """Spare the garbage collector the modules and test cases, which stay until the end."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def parse_each_stylesheet_once():
    """Let all the Apps of a test run share their parsed CSS, as a server's Apps do."""
    parse = textual.css.stylesheet.parse
    parsed = {}

    def parse_once(*source, variable_tokens, **options):
        variables = tuple((name, *tokens) for name, tokens in variable_tokens.items())
        key = (source, variables, *options.items())
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(textual.css.stylesheet, "parse", parse_once)
        yield


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Make the folder that holds every test's home folder."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """Keep every test away from the developer's own settings, records and terminal."""
    for name in ("NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "SSH_AUTH_SOCK"):
        monkeypatch.delenv(name, raising=False)
    folder = Path(tempfile.mkdtemp(dir=homes)) / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def patience(request, monkeypatch):
    """Lift the game's time limits and fix its seeds, here and in the programs that are started."""
    if request.node.get_closest_marker("impatient"):
        return
    for name, values in sitecustomize.changes().items():
        sitecustomize.change(importlib.import_module(name), values, monkeypatch.setattr)
    folder = Path(sitecustomize.__file__).parent
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def no_gliding(monkeypatch):
    """Make Textual's own animations, such as scrolling, end at once. The game's are not touched."""
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")


@pytest.fixture
def terminal():
    """Start `tetris-tui`, or another `program`, in a pty. Each is ended with the test."""
    started = []

    def start(*arguments, program=COMMAND, **options):
        started.append(Terminal([program, *map(str, arguments)], **options))
        return started[-1]

    yield start
    for program in started:
        program.close()
