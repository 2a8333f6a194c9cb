"""Inputs that are made to be costly: `python -m tests.benchmarks limits`. Times are CPU times."""

import gzip
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.measuring import row, table
from tests.support import costly
from tests.support.outside import as_file, ttr
from tests.support.patterns import find_patterns, hard_texts
from tests.support.terminal import COMMAND
from tetris_tui.formats import any_replay, fumen

# A child inherits its parent's peak memory, so the command is started by a small go-between.
_MEASURE = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def run_command(*arguments):
    """Return how the command ended in a few words, its seconds and its peak megabytes."""
    command = [sys.executable, "-c", _MEASURE, COMMAND, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Traceback" not in done.stderr, done.stderr
    status, seconds, megabytes = map(float, done.stdout.split())
    outcome = done.stderr.split(":")[1].strip() if status else "accepted"
    return outcome, seconds, megabytes


def verify(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replay")
        path.write_bytes(data)
        return run_command("replay", path, "--verify")


def least_seconds(work, *arguments):
    times = []
    for _ in range(5):
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def measure_small_files():
    for name, data in costly.small_replays():
        assert len(data) < 10_240, name
        outcome, seconds, _ = verify(data)
        row(f"{name} ({len(data):,} bytes)", f"{seconds:.1f} s; {outcome}", "3 s", seconds <= 3)
    outcome, seconds, _ = run_command("fumen", costly.small_fumen(), "--json")
    row(
        "A fumen with a long quiz on 1,600 pages",
        f"{seconds:.1f} s; {outcome}",
        "3 s",
        seconds <= 3,
    )


def measure_memory():
    """Smaller files are tried too, because they are parsed before they are refused."""
    peaks = defaultdict(float)
    for megabytes in (5, 10, 20, 31):
        for name, data in costly.large_json_files(megabytes * 2**20):
            peaks[name] = max(peaks[name], verify(data)[2], verify(gzip.compress(data, 1))[2])
    for name, peak in peaks.items():
        row(f"Up to 31 MB of {name}, plain or zipped", f"{peak:.0f} MB", "300 MB", peak < 300)


def measure_patterns():
    """Time each regular expression on the texts that are hardest for it."""

    def seconds(use, length):
        apply = use.pattern.findall if use.method == "search" else getattr(use.pattern, use.method)
        texts = (text.of_length(length) for text in hard_texts(use.pattern))
        return max((least_seconds(apply, text) for text in texts), default=0)

    uses = find_patterns()
    slowest = max(uses, key=lambda use: seconds(use, 20_000))
    short, long = seconds(slowest, 20_000), seconds(slowest, 200_000)
    name = f"The slowest of {len(uses)} patterns ({slowest.place}), on 200,000 characters"
    row(name, f"{long * 1000:.0f} ms")
    row("The same against 20,000", f"{long / short:.1f} times", "about 10", long <= 13 * short)


def measure_growth():
    def simulate(data):
        any_replay.read(data)[0].tracks[0].run(False)

    for name, work, few, many in (
        (
            "2,000 attacks against 200",
            simulate,
            *(as_file(ttr(costly.attacks(count))) for count in (200, 2_000)),
        ),
        (
            "A fumen with 190,000 spaces against 19,000",
            fumen.decode,
            *(f"v115@vhAAgH{' ' * count}1" for count in (19_000, 190_000)),
        ),
    ):
        growth = least_seconds(work, many) / least_seconds(work, few)
        row(name, f"{growth:.1f} times", "about 10", growth <= 13)


def main():
    table("Costly input")
    measure_small_files()
    measure_memory()
    measure_growth()
    measure_patterns()
