"""This checkout beside the last release, measured in turns so that both meet the same machine."""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.measuring import (
    WITH_NULL_DEVICE,
    cpu_seconds,
    drain,
    find_sound_process,
    key_to_paint,
    percentile,
    row,
    running,
    start_ms,
    table,
    uneven_gap,
    wait_for,
)
from tests.support.terminal import COMMAND, DOWN, LEFT, RIGHT
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen.page import Page

_RELEASE = "f904e0c"
_ROOT = Path(__file__).parents[2]
_TARGET = 0.9
"""The most that a key or a start may take, as a share of the release's time."""
_STEPS = ("starts", "keys", "rest", "sound")
_STARTS = 41
_ROUNDS = 5
_MOVES = 100
_SIZES = (((80, 24), 500), ((120, 35), None), ((210, 55), 2000))
"""Each terminal size, with its target for the bytes of a move."""
_SETTINGS = '[handling]\ndas = "7f"\narr = 0\n'
_SETTINGS_WITH_SOUND = _SETTINGS + "[sound]\nvolume = 60\n"


class _Program(NamedTuple):
    """A command that starts the game, and the settings file that it finds."""

    command: list
    settings: str = _SETTINGS


def _install(name, source):
    """Install the game in an environment of its own, as a player would, and return its command."""
    folder = _ROOT / ".peers" / name
    subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return folder / "bin" / "tetris-tui"


def _compare(measure, pairs, limit, digits):
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    measured = f"{ours:.{digits}f} ms against {theirs:.{digits}f}: {ours / theirs:.2f} times"
    row(measure, measured, f"at most {limit:g} times", ours <= limit * theirs)


@contextmanager
def _player_home(settings):
    """Make a home folder with a settings file in it."""
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, ".config", "tetris-tui")
        folder.mkdir(parents=True)
        (folder / "config.toml").write_text(settings)
        yield home


@contextmanager
def _marathon(program, size):
    arguments = [*program.command, "play", "marathon", "--seed", "1"]
    with _player_home(program.settings) as home, running(arguments, size, home) as game:
        wait_for(game, b"SCORE")
        yield game


def _time_moves(programs, size):
    """Give each move to both games in turn. Return a pair of (seconds, bytes) for each move."""
    with _marathon(programs[0], size) as ours, _marathon(programs[1], size) as theirs:
        drain(theirs, 1)
        pairs = []
        for number in range(_MOVES):
            key = RIGHT if number % 2 else LEFT
            pair = []
            for game in (ours, theirs):
                drain(game, uneven_gap(number))
                pair.append(key_to_paint(game, key))
            pairs.append(pair)
        if programs[0].settings == _SETTINGS_WITH_SOUND:
            find_sound_process(ours)
        return pairs


def _measure_keys(programs, sizes):
    for size, most_bytes in sizes:
        pairs = [pair for _ in range(_ROUNDS) for pair in _time_moves(programs, size)]
        ours, theirs = zip(*pairs, strict=True)
        times = [[seconds * 1000 for seconds, _ in moves] for moves in (ours, theirs)]
        where = "{}x{}".format(*size)
        _compare(f"Key to paint at {where}, median", zip(*times, strict=True), _TARGET, 2)
        slow = [percentile(program_times, 0.95) for program_times in times]
        _compare(f"Key to paint at {where}, 95th percentile", [slow], _TARGET, 2)
        sent = statistics.median(length for _, length in ours)
        target = (f"at most {most_bytes:,}", sent <= most_bytes) if most_bytes else ()
        row(f"Bytes a move at {where}", f"{sent:,.0f}", *target)


def _measure_starts(ours, theirs):
    """Start each program in turn, in a home of its own that it has been started in before."""
    for name, arguments, marker in (("the menu", [], b"Marathon"), ("a game", ["play"], b"SCORE")):
        with _player_home(ours.settings) as our_home, _player_home(theirs.settings) as their_home:
            programs = [(ours.command, our_home), (theirs.command, their_home)]
            for command, home in programs:
                with running(command, home=home) as menu:  # this makes the database
                    wait_for(menu, b"Marathon")
                    drain(menu, 0.5)
            pairs = [
                [start_ms([*command, *arguments], marker, home=home) for command, home in programs]
                for _ in range(_STARTS)
            ]
        _compare(f"Start to {name}", pairs, _TARGET, 0)


def _first_paint(game, key):
    drain(game, 0.4)  # the effects of the last piece are over
    sent = time.perf_counter()
    game.send(key)
    assert game.read(1)
    return (time.perf_counter() - sent) * 1000


def _measure_tetrises():
    """Time four Tetrises a board, in practice, where no fall can be taken for the answer."""
    board = fumen.encode([Page(("XXXXXXXXX.",) * 16 + ("X.XXXXXXXX",))])
    drops, moves = [], []
    for _ in range(_ROUNDS):
        with running([COMMAND, "play", "practice", "--fumen", board, "--queue", "IIII"]) as game:
            wait_for(game, b"ATTACK")
            for _ in range(4):
                moves += [_first_paint(game, LEFT)]
                game.send("x\x1b[F")
                drops += [_first_paint(game, " ")]
            assert b"16" in drain(game, 0.3), "a Tetris was missed"
    _compare("A Tetris to its first paint, against a move", zip(drops, moves, strict=True), 3, 2)


def _measure_idle_cpu(size):
    with running([COMMAND, "play", "marathon", "--seed", "1"], size) as game:
        drain(game, 2.5)
        before = cpu_seconds(game.process.pid)
        drain(game, 10)
        share = (cpu_seconds(game.process.pid) - before) * 10
    row("CPU with no key at {}x{}".format(*size), f"{share:.2f}%", "at most 0.5%", share <= 0.5)


def _time_menu_keys(*keys):
    with running([COMMAND]) as menu:
        wait_for(menu, b"Marathon")
        drain(menu, 1)
        times = []
        for key in keys * 100:
            sent = time.perf_counter()
            menu.send(key)
            assert menu.read(1), "a menu key painted nothing"
            painted = time.perf_counter()
            while menu.read(0.08):  # the card and the list may come in separate writes
                painted = time.perf_counter()
            times.append((painted - sent) * 1000)
    return statistics.median(times), percentile(times, 0.95)


def _measure_the_rest():
    _measure_tetrises()
    for size, _ in _SIZES[::2]:
        _measure_idle_cpu(size)
    for name, keys in (("cursor", (DOWN, DOWN)), ("option", (RIGHT, LEFT))):
        median, p95 = _time_menu_keys(*keys)
        measured = f"median {median:.1f} ms, 95th percentile {p95:.1f} ms"
        row(f"A menu key that moves the {name}", measured, "under 10 ms", p95 < 10)


def main(steps=_STEPS):
    compileall.compile_dir(_ROOT / "tetris_tui", quiet=1)  # as pip does when it installs
    ours = _Program([_install("checkout", f"{_ROOT}[sound]")])
    theirs = _Program([_install(_RELEASE, f"git+{_ROOT.as_uri()}@{_RELEASE}")])
    table(f"Beside {_RELEASE}")
    if "starts" in steps:
        _measure_starts(ours, theirs)
    if "keys" in steps:
        _measure_keys((ours, theirs), _SIZES)
    if "rest" in steps:
        _measure_the_rest()
    if "sound" in steps:
        table(f"With sound, beside {_RELEASE}, which has none")
        ours = _Program([*WITH_NULL_DEVICE, *ours.command], _SETTINGS_WITH_SOUND)
        theirs = _Program([*WITH_NULL_DEVICE, *theirs.command])  # so that both start the same way
        _measure_starts(ours, theirs)
        _measure_keys((ours, theirs), _SIZES[:1])


if __name__ == "__main__":
    main(sys.argv[1:] or _STEPS)
