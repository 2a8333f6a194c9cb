"""This checkout beside the last release, measured in turns so that both meet the same machine."""

import compileall
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measuring import (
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

_RELEASE = "2da3480"
_ROOT = Path(__file__).parents[2]
_STARTS = 31
_ROUNDS = 5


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


def _moves(command):
    with running([command, "play", "marathon", "--seed", "1"]) as game:
        wait_for(game, b"SCORE")
        drain(game, 1)
        return sideways_moves(game)


def _menu_keys(*keys):
    with running([COMMAND]) as menu:
        wait_for(menu, b"Marathon")
        drain(menu, 1)
        times = [key_to_paint(menu, it)[0] * 1000 for it in keys * 100 if not drain(menu, 0.08)]
    assert len(times) == 200, "a menu key went on painting after it was timed"
    return statistics.median(times), percentile(times, 0.95)


def main():
    compileall.compile_dir(_ROOT / "tetris_tui", quiet=1)  # as pip does when it installs
    commands = (COMMAND, _released_command())
    table(f"Beside {_RELEASE}")
    rounds = [[_moves(it) for it in commands] for _ in range(_ROUNDS)]
    for index, name in enumerate(("median", "95th percentile")):
        _compare(f"Key to paint, {name}", [[it[index] for it in pair] for pair in rounds], 1, 2)
    for name, arguments, marker in (("the menu", [], b"Marathon"), ("a game", ["play"], b"SCORE")):
        pairs = [[start_ms([it, *arguments], marker) for it in commands] for _ in range(_STARTS)]
        _compare(f"Start to {name}", pairs, 1.15, 0)
    for name, keys in (("cursor", (DOWN, DOWN)), ("option", (RIGHT, LEFT))):
        median, p95 = _menu_keys(*keys)
        measured = f"median {median:.1f} ms, 95th percentile {p95:.1f} ms"
        row(f"A menu key that moves the {name}", measured, "under 10 ms", p95 < 10)


if __name__ == "__main__":
    main()
