"""The search's speed and memory, beside the release f904e0c: `python -m tests.benchmarks.search`.

The two are timed in turns on the same positions, so that both meet the same machine.
"""

import json
import os
import pickle
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.measuring import row, table
from tests.bot.playing import played
from tetris_tui.engine.actions import Attack
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.setup import new_game
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.speed import check_search_speed
from tetris_tui.search.weights import versus_weights

RELEASE = "f904e0c"
ROOT = Path(__file__).parents[2]
SEED = 6001
POSITIONS_A_GAME = 100
TURNS = 20
LEAST_SPEEDUP = 30
LEAST_SPEEDUP_OF_A_GAME = 8
PURE = {"TETRIS_TUI_PURE": "1"}


def list_positions():
    """Play a game under each rule set, with four rows of garbage coming every twelve pieces."""
    positions = []
    for rules in ("modern", "league"):
        game = new_game("versus", seed=SEED, rules=rules)
        for number in range(1, POSITIONS_A_GAME + 1):
            if number % 12 == 0:
                game = reduce(game, Attack(4))
            game = played(game, 10, 1)
            positions.append(game)
    return positions


@contextmanager
def unpacked_release():
    """Yield a temporary folder with the release's package in it."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "tetris_tui"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield folder


def start_python(folder, *arguments, **environment):
    """Start Python with the version of the game that is in that folder."""
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder), **environment},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def start_timer(folder, **environment):
    # With -P, this folder's modules cannot hide any others of the same names.
    return start_python(folder, "-P", Path(__file__).with_name("search_timer.py"), **environment)


def time_search(timer, game, nodes):
    queue = game.piece.kind + game.previews
    question = [game.rules.name, game.board.rows, game.hold or "", queue, nodes]
    timer.stdin.write(json.dumps(question).encode() + b"\n")
    timer.stdin.flush()
    return float(timer.stdout.readline())


def compare_speeds(release_folder, positions):
    with start_timer(ROOT) as ours, start_timer(release_folder) as theirs:
        for game in positions:  # each makes its tables and fills its caches once
            time_search(ours, game, 100)
            time_search(theirs, game, 100)
        for nodes, games in ((4000, positions), (100_000, positions[::10])):
            our_seconds = their_seconds = 0
            for turn in range(TURNS):
                share = games[turn::TURNS]
                our_seconds += sum(time_search(ours, game, nodes) for game in share)
                their_seconds += sum(time_search(theirs, game, nodes) for game in share)
            total = nodes * len(games)
            row(
                f"Positions a second in C, at {nodes:,} nodes",
                f"{total / our_seconds:,.0f} against {total / their_seconds:,.0f}:"
                f" {their_seconds / our_seconds:.1f} times",
                f"{LEAST_SPEEDUP} times {RELEASE}'s",
                their_seconds >= LEAST_SPEEDUP * our_seconds,
            )


def time_python_search(positions):
    with start_timer(ROOT, **PURE) as timer:
        median = statistics.median(time_search(timer, game, 4000) for game in positions)
    row(
        "A search of 4,000 nodes with no C",
        f"median {median * 1e3:.0f} ms",
        "100 ms",
        median <= 0.1,
    )


def play_headless(folder, pieces, **environment):
    """Return the processor seconds that the whole process takes, and its game's figures."""
    command = f"-m tetris_tui bot --headless --level 10 --seed {SEED} --pieces {pieces}".split()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output, _ = start_python(folder, *command, **environment).communicate()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    figures, _ = output.decode().rsplit(", in ", 1)
    return seconds, figures


def compare_whole_games(release_folder):
    our_seconds, figures = play_headless(ROOT, 1000)
    their_seconds, _ = play_headless(release_folder, 1000)
    row(
        "`bot --headless --level 10`, 1,000 pieces",
        f"{our_seconds:.1f} s against {their_seconds:.1f}: {their_seconds / our_seconds:.1f} times",
        f"{LEAST_SPEEDUP_OF_A_GAME} times as fast as {RELEASE}",
        their_seconds >= LEAST_SPEEDUP_OF_A_GAME * our_seconds,
    )
    python_seconds, python_figures = play_headless(ROOT, 1000, **PURE)
    is_same = python_figures == figures
    row(
        "The same with no C",
        f"{python_seconds:.0f} ms a piece, and {'the same' if is_same else 'other'} figures",
        "100 ms, and the same game",
        is_same and python_seconds <= 100,
    )


def measure_memory(positions):
    with start_python(ROOT, "-m", "tetris_tui.bot.worker") as worker:
        for game in positions[::10]:
            arguments = (game, versus_weights(game.rules), Budget(6, 100_000))
            pickle.dump((analyse, arguments, {}), worker.stdin)
            worker.stdin.flush()
            assert pickle.load(worker.stdout)
        status = Path(f"/proc/{worker.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
    row("A bot's process at 100,000 nodes", f"{peak:.0f} MB at most", "under 60 MB", peak < 60)


def main():
    table("The search")
    if not (speed := check_search_speed()).is_compiled:
        row("Everything", f"not measured: {speed.why_not}", "", False)
        return
    positions = list_positions()
    with unpacked_release() as release_folder:
        compare_speeds(release_folder, positions)
        time_python_search(positions)
        measure_memory(positions)
        compare_whole_games(release_folder)


if __name__ == "__main__":
    main()
