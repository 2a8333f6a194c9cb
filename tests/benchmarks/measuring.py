"""What the benchmarks that drive programs from outside have in common. They need Linux's /proc."""

import os
import re
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.terminal import LEFT, RIGHT, Pty

WITH_NULL_DEVICE = ["env", f"PYTHONPATH={Path(__file__).with_name('null_device')}"]
"""Put before a command, this gives the game a sound device on a machine that has none."""

_END_OF_PAINT = 0.002


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def megabytes(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def find_sound_process(game):
    """Return the id of the process that plays a game's sounds. It ends if it has no device."""
    pid = game.process.pid
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        if b"sound.worker" in Path(f"/proc/{child}/cmdline").read_bytes():
            return child
    raise AssertionError("the sound's process is not running")


def table(title):
    print(f"\n### {title}\n\n| Measure | Measured | Target | |\n|---|---|---|---|", flush=True)


def row(measure, measured, target="", is_met=None):
    """Print a row of the table, with a verdict unless `is_met` is None."""
    verdict = ""
    if is_met is not None:
        verdict = "met" if is_met else "MISSED"
    print(f"| {measure} | {measured} | {target} | {verdict} |", flush=True)


@contextmanager
def running(command, size=(80, 24), home=None):
    """Run a command in a pty, with a home folder of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        unset = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"))
        program = Pty(command, size, cwd=scratch, HOME=os.fspath(home or scratch), **unset)
        try:
            yield program
        finally:
            program.close()


def drain(program, seconds):
    """Read and return all that a program writes for this long."""
    data = b""
    deadline = time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        data += program.read(left)
    return data


def wait_for(program, marker):
    data = b""
    deadline = time.monotonic() + 60  # a running clock keeps the output coming
    while marker not in data:
        if not (more := program.read(20)) or time.monotonic() > deadline:
            raise TimeoutError(f"{marker} never came")
        data += more


def start_ms(command, marker, size=(80, 24), home=None):
    started = time.perf_counter()
    with running(command, size, home) as program:
        wait_for(program, marker)
        return (time.perf_counter() - started) * 1000


def key_to_paint(program, key):
    """Press a key. Return the seconds until its paint has all come, and the paint's bytes."""
    sent = time.perf_counter()
    program.send(key)
    data = program.read(0.5)
    painted = time.perf_counter()
    while more := program.read(_END_OF_PAINT):
        data += more
        painted = time.perf_counter()
    return painted - sent, len(data)


def uneven_gap(number):
    """Return the seconds to wait before a key: 50 to 80 ms, so as not to keep step with a timer."""
    return 0.05 + number * 0.0037 % 0.03


def sideways_moves(program, count=200):
    """Move left and right at uneven gaps. Return the median and 95th percentile ms, and bytes."""
    times, sizes = [], []
    for number in range(count):
        drain(program, uneven_gap(number))
        seconds, size = key_to_paint(program, RIGHT if number % 2 else LEFT)
        times.append(seconds * 1000)
        sizes.append(size)
    return statistics.median(times), percentile(times, 0.95), statistics.median(sizes)
