"""This game beside its peers, each driven through a pty: keys, bytes, CPU, start-up and memory."""

import compileall
import os
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.measuring import (
    cpu_seconds,
    drain,
    megabytes,
    row,
    running,
    sideways_moves,
    start_ms,
    table,
    wait_for,
)
from tests.support.terminal import COMMAND

_PEERS = Path(__file__).parents[2] / ".peers"
_IDLE_SECONDS = 10
_PIECES = 10_000


@dataclass
class Program:
    """A game to measure, and how to tell that it has started."""

    name: str
    command: list
    size: tuple
    first_frame: bytes
    keys_to_play: tuple = ()


@dataclass
class Figures:
    """One game's measurements: ms to paint, bytes a move, idle CPU, ms to start, and MB."""

    median: float
    p95: float
    bytes: float
    idle: float
    start: float
    memory: float


def _succeeds(*command, **options):
    try:
        return subprocess.run(command, capture_output=True, **options).returncode == 0
    except OSError:
        return False


def _textual_tetris():
    program = _PEERS / "bin" / "textual-tetris"
    pythons = [shutil.which(f"python3.{minor}") for minor in (12, 13, 14)]
    pythons += sorted(Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python"))
    if not program.exists() and any(
        _succeeds(python, "-m", "venv", _PEERS) for python in pythons if python
    ):
        _succeeds(_PEERS / "bin" / "pip", "install", "textual-tetris==0.5.0")
    if program.exists():
        return Program("textual-tetris 0.5.0", [program], (120, 48), b"SCORE")
    print("textual-tetris is skipped: it could not be installed (it needs Python 3.12).")
    return None


def _vitetris():
    def find():
        return shutil.which("vitetris", path=os.environ["PATH"] + ":/usr/games")

    if not find() and os.geteuid() == 0 and _succeeds("apt-get", "update"):
        _succeeds("apt-get", "install", "-y", "vitetris")
    if find():
        return Program("vitetris", [find(), "-nomenu"], (80, 24), b"Score", ("\r",))
    print("vitetris is skipped: it could not be installed (apt-get install vitetris).")
    return None


def _idle_percent(program):
    before = cpu_seconds(program.process.pid)
    drain(program, _IDLE_SECONDS)
    return (cpu_seconds(program.process.pid) - before) / _IDLE_SECONDS * 100


def _in_play(program, measure):
    with running(program.command, program.size) as process:
        wait_for(process, program.first_frame)
        for key in program.keys_to_play:
            drain(process, 0.5)
            process.send(key)
        drain(process, 2)
        return measure(process)


def _measure_program(program):
    start = statistics.median(
        start_ms(program.command, program.first_frame, program.size) for _ in range(9)
    )
    idle = _in_play(program, _idle_percent)
    moves, memory = _in_play(
        program, lambda game: (sideways_moves(game), megabytes(game.process.pid))
    )
    return Figures(*moves, idle, start, memory)


def _count_wakeups(command, keys):
    def switches():
        status = Path(f"/proc/{program.process.pid}/status").read_text()
        return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])

    with running(command) as program:
        drain(program, 1.5)
        program.send(keys)
        drain(program, 1.5)
        before = switches()
        drain(program, 5)
        return switches() - before


def _memory_over_pieces():
    """Read the memory early and late in a game of O pieces, five across, that never tops out."""
    # Even the middle piece is moved, because two drops in a row would be taken for a held key.
    across = ("\x1b[1;2D", "\x1b[D\x1b[D", "\x1b[D\x1b[C", "\x1b[C\x1b[C", "\x1b[1;2C")
    command = [COMMAND, "play", "marathon", "--endless", "--fixed-level", "--queue", "O" * _PIECES]
    readings = []
    with running(command) as program:
        wait_for(program, b"SCORE")
        for piece in range(_PIECES):
            program.send(across[piece % 5] + " ")
            program.read(1)
            while program.read(0.004):  # a piece paints several times; do not run ahead of it
                pass
            if piece + 1 in (1000, _PIECES):
                drain(program, 0.5)
                readings.append(megabytes(program.process.pid))
        program.set_size(81, 24)  # for a whole repaint
        assert str(_PIECES * 4 // 10).encode() in drain(program, 1), "pieces were lost"
    return readings


def main():
    compileall.compile_dir(_PEERS.parent / "tetris_tui", quiet=1)  # as pip does when it installs
    marathon = [COMMAND, "play", "marathon", "--seed", "1"]
    ours = Program("tetris-tui, 80x24", marathon, (80, 24), b"SCORE")
    large = Program("tetris-tui, 120x48", marathon, (120, 48), b"SCORE")
    textual_tetris, vitetris = _textual_tetris(), _vitetris()

    print("\n### Beside its peers\n")
    print("| | Key to paint, median | 95th percentile | Bytes a move | Idle CPU | Start | Memory |")
    print("|---|---|---|---|---|---|---|")
    found = {}
    for program in filter(None, (ours, large, textual_tetris, vitetris)):
        figures = _measure_program(program)
        found[program.name] = figures
        print(
            f"| {program.name} | {figures.median:.2f} ms | {figures.p95:.2f} ms |"
            f" {figures.bytes:.0f} | {figures.idle:.2f}% |"
            f" {figures.start:.0f} ms | {figures.memory:.0f} MB |",
            flush=True,
        )

    table("Targets, at 80x24")
    mine = found[ours.name]
    targets = (
        ("Key to paint, median", "median", 1 / 5),
        ("Key to paint, 95th percentile", "p95", 1 / 4),
        ("Idle CPU", "idle", 1 / 2),
        ("Start to first frame", "start", 1),
    )
    if textual_tetris:
        for measure, name, share in targets:
            ratio = getattr(mine, name) / getattr(found[textual_tetris.name], name)
            row(measure, f"{ratio:.3f} of textual-tetris", f"at most {share:g}", ratio <= share)
    row("Bytes a move", f"{mine.bytes:.0f}", "at most 800", mine.bytes <= 800)
    wakeups = _count_wakeups([COMMAND], "j"), _count_wakeups(marathon, "p")
    row("Wake-ups in 5 s: menu, pause", "{}, {}".format(*wakeups), "none", not any(wakeups))
    early, late = _memory_over_pieces()
    measured = f"{early:.1f} MB, {late:.1f} MB"
    row(
        "Memory at 1,000 and 10,000 pieces",
        measured,
        "at most 50, flat",
        late <= min(50, early + 1),
    )
    versus = Program("versus", [COMMAND, "play", "versus", "--level", "10"], (80, 24), b"APM")
    ratio = _in_play(versus, _moves_against_bot) / mine.median
    row("Key to paint while level 10 thinks", f"{ratio:.2f} of solo", "at most 1.5", ratio <= 1.5)


def _moves_against_bot(program):
    """Time moves in versus. Both wells paint, so only a paint of our ghost is the answer."""
    times = []
    for number in range(150):
        drain(program, 0.05 + number * 0.0037 % 0.03)
        sent = time.perf_counter()
        program.send("\x1b[C" if number % 2 else "\x1b[D")
        wait_for(program, "▏".encode())
        times.append((time.perf_counter() - sent) * 1000)
    return statistics.median(times)


if __name__ == "__main__":
    main()
