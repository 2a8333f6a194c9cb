"""Saving, a large database, and verifying replays."""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks.measuring import drain, key_to_paint, row, running, table, wait_for
from tests.support.games import bot_game, entry
from tests.support.terminal import COMMAND, LEFT, RIGHT
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Result
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.client import LOCAL
from tetris_tui.storage.database import Database
from tetris_tui.storage.games import finished
from tetris_tui.storage.games import insert as insert_game


def _database(home):
    return home / ".local/share/tetris-tui/records.sqlite3"


@contextmanager
def _home_with(games):
    def fill(db):
        for number in range(games):
            insert_game(db, LOCAL, entry(score=number * 7919 % 100_003))

    with tempfile.TemporaryDirectory() as folder:
        Database(_database(Path(folder)), print).write(fill)
        yield Path(folder)


def _start_and_records(home):
    started = time.perf_counter()
    with running([COMMAND], home=home) as program:
        wait_for(program, b"Marathon")
        start = time.perf_counter() - started
        program.send("kkkk")
        drain(program, 0.3)
        started = time.perf_counter()
        program.send("\r")
        wait_for(program, b"each game")
        return start, time.perf_counter() - started


def _measure_large_database():
    with _home_with(10) as small, _home_with(10_000) as large:
        runs = [(*_start_and_records(small), *_start_and_records(large)) for _ in range(9)]
    times = [statistics.median(column) * 1000 for column in zip(*runs, strict=True)]
    for name, few, many in (("Start-up", *times[::2]), ("Records screen", *times[1::2])):
        measured = f"{few:.0f} ms, {many:.0f} ms"
        row(f"{name}: 10 and 10,000 games", measured, "at most 1.5 times", many <= 1.5 * few)


def _measure_keys_while_saving():
    """Time keys while a save is stuck, because another program has locked the database."""

    def slowest(program):
        times = []
        for key in [LEFT, RIGHT] * 40:
            drain(program, 0.02)
            times.append(key_to_paint(program, key)[0])
        return max(times)

    with _home_with(10) as home, running([COMMAND, "play", "marathon"], home=home) as program:
        drain(program, 1.5)
        idle = slowest(program)
        with closing(sqlite3.connect(_database(home))) as blocker:
            blocker.execute("BEGIN EXCLUSIVE")
            program.send(" " * 20)
            wait_for(program, b"GAME OVER")
            drain(program, 0.7)
            program.send("\r")
            drain(program, 0.3)
            saving = slowest(program)
    measured = f"{idle * 1000:.1f} ms, {saving * 1000:.1f} ms"
    row("Slowest of 80 keys: no save, a stuck save", measured, "no delay", saving < idle + 0.002)


def _measure_recovery(games=6144):
    with _home_with(games) as home:
        path = _database(home)
        path.write_bytes(bytes(100) + path.read_bytes()[100:])
        started = time.process_time()
        found = Database(path, str).read(lambda db: finished(db, LOCAL, None))
        measured = f"{len(found):,} games in {time.process_time() - started:.2f} s of CPU"
    row(f"Recovering {games:,} games with no header", measured, "all", len(found) == games)


def _verify_seconds(replay):
    data = replay_text.write(replay).encode()
    started = time.perf_counter()
    read = replay_text.read(data)
    assert Result.of(read.final()) == read.result
    return time.perf_counter() - started


def _measure_verifying():
    setup = Setup.of("marathon", 11, {"endless": 1, "fixed_level": 1})
    short, long = (bot_game(setup, pieces, level=8) for pieces in (200, 2000))
    pairs = [(_verify_seconds(short), _verify_seconds(long)) for _ in range(9)]  # in turns
    quick, slow = map(statistics.median, zip(*pairs, strict=True))
    speed = long.result.time / 1e6 / slow
    row(
        "Verifying 2,000 pieces",
        f"{speed:.0f} times the game's speed",
        "at least 200",
        speed >= 200,
    )
    row(
        "Verifying 2,000 against 200",
        f"{slow / quick:.1f} times",
        "about 10",
        7 < slow / quick < 13,
    )


def main():
    table("Saved data")
    _measure_keys_while_saving()
    _measure_large_database()
    _measure_recovery()
    _measure_verifying()


if __name__ == "__main__":
    main()
