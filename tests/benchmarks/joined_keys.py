"""A joined player's keys at a round trip of 200 ms, beside those of a local game."""

import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks.crowd import serving
from tests.benchmarks.measuring import drain, row, running, sideways_moves, wait_for
from tests.support.terminal import COMMAND
from tests.support.wired import KITTY
from tetris_tui.storage import places, replays

_TURNS = 5
_MOVES = 100
_TAP_SECONDS = 0.04
_HOLD_SECONDS = 0.5
_LEFT, _RIGHT, _TURN, _DROP = "1;1:{}D", "1;1:{}C", "1;1:{}A", "32;1:{}u"
_KEYS = [
    *[(_LEFT, _HOLD_SECONDS), (_RIGHT, _TAP_SECONDS), (_DROP, _TAP_SECONDS)],
    *[(_TURN, _TAP_SECONDS), (_RIGHT, _HOLD_SECONDS), (_DROP, _TAP_SECONDS)],
    *[(_LEFT, _TAP_SECONDS), (_LEFT, _TAP_SECONDS), (_DROP, _TAP_SECONDS)],
    *[(_DROP, _TAP_SECONDS)] * 2,
]
"""Keys as a kitty terminal reports them, each with the time for which it is held."""


@contextmanager
def _relaying(port):
    command = [sys.executable, "-m", "tests.support.relay", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            yield int(relay.stdout.readline())
        finally:
            relay.terminate()


@contextmanager
def _in_play(command, home=None):
    with running(command, home=home) as program:
        wait_for(program, b"SCORE")
        drain(program, 1)
        yield program


def _last_replay(folder):
    (path,) = Path(folder).rglob(places.DATABASE_NAME)
    with closing(sqlite3.connect(path)) as db:
        (text,) = db.execute("SELECT text FROM replays ORDER BY id DESC LIMIT 1").fetchone()
    return replays.from_text(text)


def _play_to_the_end(command):
    """Press the same keys over and over, and return the game's replay."""
    with tempfile.TemporaryDirectory() as home, _in_play(command, home) as program:
        program.send(KITTY)
        painted = b""
        for key, seconds in _KEYS * 30:
            program.send(f"\x1b[{key.format(1)}")
            painted += drain(program, seconds)
            program.send(f"\x1b[{key.format(3)}")
            painted += drain(program, 0.1)
            if b"again" in painted:
                break
        drain(program, 1)
        return _last_replay(home)


def main():
    with serving() as server, _relaying(server.port) as port:
        joined = [COMMAND, "join", f"ann@127.0.0.1:{port}", "marathon", "--accept-new"]
        local = [COMMAND, "play", "marathon"]
        medians = {"joined": [], "local": []}
        for _ in range(_TURNS):
            for name, command in (("joined", joined), ("local", local)):
                with _in_play(command) as program:
                    median, *_ = sideways_moves(program, _MOVES)
                medians[name].append(median)
        joined_ms, local_ms = map(statistics.median, medians.values())
        ratio = joined_ms / local_ms
        measured = f"{joined_ms:.2f} ms against {local_ms:.2f} ms: {ratio:.2f} times"
        row("Key to paint, joined and local", measured, "at most 1.2 times", ratio <= 1.2)

        at_home = _play_to_the_end(joined)
        on_server = _last_replay(server.folder)
        alone = _play_to_the_end([*local, "--seed", str(at_home.setup.seed)])
        boards = {replay.final().board for replay in (at_home, on_server, alone)}
        verdict = "the same" if len(boards) == 1 else "different"
        measured = f"{verdict}, after {at_home.result.pieces} pieces"
        row("The board: joined, on the server and local", measured, "the same", len(boards) == 1)
