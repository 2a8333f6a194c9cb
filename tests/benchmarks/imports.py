"""Opening TETR.IO's replays: `python -m tests.benchmarks imports`. It needs real ones."""

import gzip
import json
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import row, running, table, wait_for
from tests.support.outside import SAMPLES, as_file
from tests.support.terminal import COMMAND

MATCH = "s2-16-room.ttrm.gz"


def seconds_to_watch(path):
    started = time.perf_counter()
    with running([COMMAND, "replay", str(path), "--round", "1"]) as program:
        wait_for(program, b"PLAYING")
        return time.perf_counter() - started


def seconds_to_verify(path):
    started = time.perf_counter()
    subprocess.run([COMMAND, "replay", path, "--verify"], check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    table("Other games' replays")
    if not SAMPLES.is_dir():
        row("Opening a match", "not measured: no real match is at hand")
        return
    match = json.loads(gzip.decompress((SAMPLES / MATCH).read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        small.write_bytes(as_file(match).replace(b'": ', b'":').replace(b", ", b","))
        match["replay"]["rounds"] *= 10
        large.write_bytes(as_file(match).replace(b'": ', b'":').replace(b", ", b","))
        size = f"{small.stat().st_size / 1e6:.1f} MB"
        for name, seconds in (("Watching", seconds_to_watch), ("Verifying", seconds_to_verify)):
            once, tenfold = seconds(small), seconds(large)
            row(f"{name} a match of {size}", f"{once:.2f} s", "3 s", once <= 3)
            row("Ten times the rounds", f"{tenfold / once:.1f} times", "10", tenfold <= 11 * once)
