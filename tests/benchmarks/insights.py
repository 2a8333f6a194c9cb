"""Importing, and what Insights finds: `python -m tests.benchmarks insights`."""

import gzip
import json
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.measuring import row, running, table, wait_for
from tests.support.bot_rounds import plant, play_round
from tests.support.outside import SAMPLES, as_file
from tests.support.terminal import COMMAND
from tetris_tui.bot.levels import LEVELS
from tetris_tui.coach.insights import figures
from tetris_tui.coach.insights.ranks import BOT_LEVELS
from tetris_tui.coach.insights.season import SummedGame, season_of_imports
from tetris_tui.coach.insights.skills import assess
from tetris_tui.coach.insights.summarise import summarise
from tetris_tui.coach.insights.summary import add_up
from tetris_tui.formats import any_replay
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.storage.database import Database

PLANTED = ("t_spins", "digging", "misdrops", "speed")
SEASON_SEEDS = range(1, 6)
SEASON_LEVEL = 5
ROUNDS_A_SEASON = 20
ROUNDS_A_LEVEL = 6
SMALL_MATCH = "s2-25-league.ttrm.gz"
MANY_MATCHES = 1000


def list_recorded_figures(content):
    """Yield the file's own figures for each round, as a list with those of each player."""
    if "replay" in content:
        for players in content["replay"]["rounds"]:
            yield [player["replay"]["results"]["aggregatestats"] for player in players]
    else:
        for played in content["data"]:
            ends = [game["events"][-1]["data"] for game in played["replays"]]
            yield [end["export"]["aggregatestats"] for end in ends]


def compare_with_the_files():
    errors = []
    for path in SAMPLES.glob("*.ttrm.gz"):
        try:
            summary, _ = summarise(any_replay.read(path.read_bytes()), WorkLimit())
        except ValueError:  # the one match that is to be refused
            continue
        recorded = list_recorded_figures(json.loads(gzip.decompress(path.read_bytes())))
        for sides, own_figures in zip(summary.rounds, recorded, strict=True):
            for side, own in zip(sides, own_figures, strict=True):
                pairs = ((figures.APM, "apm"), (figures.PPS, "pps"), (figures.VS, "vsscore"))
                errors.append(
                    max(
                        abs(statistic.value(side.counts) - own[key]) / (own[key] or 1)
                        for statistic, key in pairs
                    )
                )
    close = sum(error <= 0.01 for error in errors)
    measured = f"{close} of {len(errors)}; the furthest is {max(errors):.2%} off"
    row(
        "Player-rounds with the file's APM, PPS and VS",
        measured,
        "all, within 1%",
        max(errors) <= 0.01,
    )


def assess_a_season(weakness, seed):
    """Return the names of the clear weaknesses in a season, the worst first."""
    level = LEVELS[SEASON_LEVEL]
    games = []
    for number in range(ROUNDS_A_SEASON):
        replay = play_round((plant(weakness, level), level), seed * 1000 + number)
        summary, _ = summarise([replay], WorkLimit())
        games.append(SummedGame(str(number), 0, 0, summary))
    return [gap.skill.name for gap in assess(season_of_imports(games, ["me"])).weaknesses]


def find_planted_weaknesses():
    def assess_seasons(weakness):
        return list(pool.map(assess_a_season, [weakness] * len(SEASON_SEEDS), SEASON_SEEDS))

    with ProcessPoolExecutor() as pool:
        firsts = 0
        for weakness in PLANTED:
            found = sum(named[:1] == [weakness] for named in assess_seasons(weakness))
            row(f"Seasons with {weakness} planted, in which it comes first", f"{found} of 5")
            firsts += found
        row("A planted weakness comes first", f"{firsts} of 20", "18", firsts >= 18)
        told = sum(bool(named) for named in assess_seasons(None))
        row("Seasons of equal bots with a clear weakness", f"{told} of 5", "0", told == 0)


def measure_a_level(number):
    """Return a level's APM and PPS against itself."""
    counts = []
    for seed in range(ROUNDS_A_LEVEL):
        replay = play_round((LEVELS[number], LEVELS[number]), seed, most_pieces=150)
        summary, _ = summarise([replay], WorkLimit())
        counts += [side.counts for side in summary.rounds[0]]
    return figures.APM.value(add_up(counts)), figures.PPS.value(add_up(counts))


def check_the_bots_ranks():
    with ProcessPoolExecutor() as pool:
        for listed, (apm, pps) in zip(BOT_LEVELS, pool.map(measure_a_level, LEVELS), strict=True):
            is_as_listed = max(abs(apm / listed.apm - 1), abs(pps / listed.pps - 1)) <= 0.1
            measured = f"{apm:.1f} APM, {pps:.2f} PPS"
            row(f"Level {listed.level}", measured, "BOT_LEVELS, within 10%", is_as_listed)


def run_command(home, *arguments):
    """Run a command. Return its seconds, and the megabytes of its largest process."""
    environment = {**os.environ, "HOME": str(home), "XDG_DATA_HOME": f"{home}/.local/share"}
    started = time.perf_counter()
    with subprocess.Popen(
        [COMMAND, *map(str, arguments)],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        _, _, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def time_importing(home):
    names = [path for path in SAMPLES.iterdir() if path.suffix == ".gz"]
    files = [*names, SAMPLES / "sprint40.json", SAMPLES / "cheese100.txt"]
    verifying = sum(run_command(home, "replay", path, "--verify")[0] for path in files)
    importing, _ = run_command(home, "import", SAMPLES)
    share = importing / verifying
    measured = f"{share:.2f} ({importing:.1f} s and {verifying:.1f} s)"
    row("Importing the samples, over verifying them one by one", measured, "0.7", share <= 0.7)


def time_ten_times_the_files(folder):
    text = as_file(json.loads(gzip.decompress((SAMPLES / SMALL_MATCH).read_bytes())))
    results = []
    for count in (10, 100):
        home = folder / str(count)
        home.mkdir()
        for number in range(count):
            (home / f"{number}.ttrm").write_bytes(text.replace(b"player2", b"rival%d" % number))
        results.append(run_command(home, "import", home))
    (seconds, megabytes), (more_seconds, more_megabytes) = results
    times = more_seconds / seconds
    row("Importing 100 matches, over 10", f"{times:.1f} times the time", "10", times <= 10)
    measured = f"{more_megabytes:.0f} MB, against {megabytes:.0f} MB"
    row("Its largest process", measured, "the same", more_megabytes <= 1.1 * megabytes)


def time_opening(home):
    """Copy the imported samples' matches until there are a thousand, and open Insights."""

    def copy_matches(db):
        query = "SELECT * FROM imports WHERE summary NOT LIKE '%\"rounds\":[]%'"
        matches = db.execute(query).fetchall()
        for number in range(len(matches), MANY_MATCHES):
            owner, _, _, played_at, *rest = matches[number % len(matches)]
            copy = (owner, f"copy{number}", number // 100, played_at + number, *rest)
            db.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?)", copy)

    Database(home / ".local/share/tetris-tui/records.sqlite3", print).write(copy_matches)
    seconds = min(run_command(home, "insights", "--json")[0] for _ in range(3))
    row("`insights --json` with 1,000 matches", f"{seconds:.2f} s", "1 s", seconds < 1)
    seconds = min(seconds_to_open_the_screen(home) for _ in range(3))
    row("The screen, from the command's start", f"{seconds:.2f} s", "1 s", seconds < 1)


def seconds_to_open_the_screen(home):
    started = time.perf_counter()
    with running([COMMAND, "insights"], home=home) as program:
        wait_for(program, b"T efficiency")
        return time.perf_counter() - started


def main():
    table("Insights")
    if SAMPLES.is_dir():
        compare_with_the_files()
        with tempfile.TemporaryDirectory() as folder:
            time_importing(Path(folder))
            time_ten_times_the_files(Path(folder))
            time_opening(Path(folder))
    else:
        row("Importing", "not measured: no real match is at hand")
    find_planted_weaknesses()
    check_the_bots_ranks()
