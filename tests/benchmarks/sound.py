"""Key to paint with the sound on and with it off, in turns, on miniaudio's null device.

`release.py` holds starts and keys with sound to their targets. This shows what the sound costs.
"""

import compileall
import re
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.measuring import (
    WITH_NULL_DEVICE,
    cpu_seconds,
    drain,
    find_sound_process,
    key_to_paint,
    megabytes,
    percentile,
    row,
    running,
    table,
    uneven_gap,
    wait_for,
)
from tests.support.terminal import COMMAND, LEFT, RIGHT

_PRACTICE = [*WITH_NULL_DEVICE, COMMAND, "play", "practice", "--queue", "T"]
"""No piece falls in practice, so each paint answers a key."""
_VOLUME = 60
_KEYS = 300
_KEYS_WHILE_STARTING = 10
_SECONDS_FOR_THE_SOUND_TO_START = 3
_IDLE_SECONDS = 5
_TURNS = ("x", "z")


@contextmanager
def _home_with(volume):
    """Make the home folder of a player who has set this volume, and has a database."""
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, ".config", "tetris-tui")
        folder.mkdir(parents=True)
        (folder / "config.toml").write_text(f"[sound]\nvolume = {volume}\n")
        with running(_PRACTICE, home=home) as game:
            wait_for(game, b"ATTACK")
            drain(game, 1.5)
        yield home


def _compare(measure, with_sound, without):
    row(measure, f"{with_sound:.2f} ms against {without:.2f}: {with_sound / without:.2f} times")


def _compare_keys(measure, pairs):
    times = list(zip(*pairs, strict=True))
    _compare(f"{measure}, median", *map(statistics.median, times))
    _compare(f"{measure}, 95th percentile", *(percentile(each, 0.95) for each in times))


def _time_key(game, keys, number):
    drain(game, uneven_gap(number))
    seconds, length = key_to_paint(game, keys[number % len(keys)])
    assert length, "a key painted nothing"
    return seconds * 1000


def _time_first_keys(home):
    """Time the keys of a game's first moments, in which the sound's process starts."""
    with running(_PRACTICE, home=home) as game:
        wait_for(game, b"ATTACK")
        return [_time_key(game, _TURNS, number) for number in range(_KEYS_WHILE_STARTING)]


def _measure_first_keys(homes):
    pairs = []
    for _ in range(_KEYS // _KEYS_WHILE_STARTING):
        pairs += zip(*map(_time_first_keys, homes), strict=True)
    _compare_keys("A turn while the sound starts", pairs)


def _compare_in_play(name, keys, games):
    cpu_before = [cpu_seconds(game.process.pid) for game in games]
    pairs = [[_time_key(game, keys, number) for game in games] for number in range(_KEYS)]
    _compare_keys(name, pairs)
    cpu_ms = [
        1000 * (cpu_seconds(game.process.pid) - before) / _KEYS
        for game, before in zip(games, cpu_before, strict=True)
    ]
    _compare(f"{name}, the game's CPU time", *cpu_ms)


def _bytes_read_by(pid):
    return int(re.search(r"rchar: (\d+)", Path(f"/proc/{pid}/io").read_text())[1])


def _measure_keys(homes):
    with running(_PRACTICE, home=homes[0]) as loud, running(_PRACTICE, home=homes[1]) as silent:
        for game in (silent, loud):
            wait_for(game, b"ATTACK")
        drain(loud, _SECONDS_FOR_THE_SOUND_TO_START)
        sound_process = find_sound_process(loud)
        read_before = _bytes_read_by(sound_process)
        _compare_in_play("A move", (LEFT, RIGHT), (loud, silent))
        _compare_in_play("A turn, with its sound", _TURNS, (loud, silent))
        heard = _bytes_read_by(sound_process) - read_before
        assert heard == _KEYS * len(f"{_VOLUME} turn\n"), "not every turn was played"

        cpu_before = cpu_seconds(sound_process)
        drain(loud, _IDLE_SECONDS)
        share = 100 * (cpu_seconds(sound_process) - cpu_before) / _IDLE_SECONDS
        measured = f"{share:.1f}% of a core, {megabytes(sound_process):.0f} MB"
        row("The sound's process, between sounds", measured)


def main():
    compileall.compile_dir(Path(__file__).parents[2] / "tetris_tui", quiet=1)  # as pip does
    table("With sound, against without")
    with _home_with(_VOLUME) as loud_home, _home_with(0) as silent_home:
        homes = (loud_home, silent_home)
        _measure_first_keys(homes)
        _measure_keys(homes)


if __name__ == "__main__":
    main()
