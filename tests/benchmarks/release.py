"""This checkout beside the last release, measured in turns so that both meet the same machine."""

import compileall
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.measuring import (
    cpu_seconds,
    drain,
    key_to_paint,
    percentile,
    row,
    running,
    sideways_moves,
    start_ms,
    table,
    wait_for,
)
from tests.support.terminal import COMMAND, DOWN, LEFT, RIGHT
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen.page import Page

_RELEASE = "2da3480"
_ROOT = Path(__file__).parents[2]
_STARTS = 21
_ROUNDS = 5
_MOVES = 100
_SIZES = (((80, 24), 0.75, 500), ((120, 35), 1.25, None), ((210, 55), 1.25, 2000))
"""Each terminal size, with its targets for time against the release and for bytes a move."""


def _released_command():
    folder = _ROOT / ".peers" / _RELEASE
    if not (folder / "bin" / "tetris-tui").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        source = f"git+{_ROOT.as_uri()}@{_RELEASE}"
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return folder / "bin" / "tetris-tui"


def _compare(measure, pairs, limit, digits):
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    measured = f"{ours:.{digits}f} ms against {theirs:.{digits}f}: {ours / theirs:.2f} times"
    row(measure, measured, f"at most {limit:g} times", ours <= limit * theirs)


def _time_moves(command, size):
    with running([command, "play", "marathon", "--seed", "1"], size) as game:
        wait_for(game, b"SCORE")
        drain(game, 1)
        return sideways_moves(game, _MOVES)


def _measure_keys(commands):
    for size, limit, most_bytes in _SIZES:
        rounds = [[_time_moves(command, size) for command in commands] for _ in range(_ROUNDS)]
        where = "{}x{}".format(*size)
        for index, name in enumerate(("median", "95th percentile")):
            pairs = [[figures[index] for figures in pair] for pair in rounds]
            _compare(f"Key to paint at {where}, {name}", pairs, limit, 2)
        sent = rounds[0][0][2]
        target = (f"at most {most_bytes:,}", sent <= most_bytes) if most_bytes else ()
        row(f"Bytes a move at {where}", f"{sent:,.0f}", *target)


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
            wait_for(game, b"SCORE")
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
            assert not drain(menu, 0.08), "a menu key went on painting after it was timed"
            seconds, _ = key_to_paint(menu, key)
            times.append(seconds * 1000)
    return statistics.median(times), percentile(times, 0.95)


def main():
    compileall.compile_dir(_ROOT / "tetris_tui", quiet=1)  # as pip does when it installs
    commands = (COMMAND, _released_command())
    table(f"Beside {_RELEASE}")
    _measure_keys(commands)
    _measure_tetrises()
    for size, _, _ in _SIZES[::2]:
        _measure_idle_cpu(size)
    for name, arguments, marker in (("the menu", [], b"Marathon"), ("a game", ["play"], b"SCORE")):
        pairs = [
            [start_ms([command, *arguments], marker) for command in commands]
            for _ in range(_STARTS)
        ]
        _compare(f"Start to {name}", pairs, 1.15, 0)
    for name, keys in (("cursor", (DOWN, DOWN)), ("option", (RIGHT, LEFT))):
        median, p95 = _time_menu_keys(*keys)
        measured = f"median {median:.1f} ms, 95th percentile {p95:.1f} ms"
        row(f"A menu key that moves the {name}", measured, "under 10 ms", p95 < 10)


if __name__ == "__main__":
    main()
