"""Whether the review can be trusted, and how fast it is: `python -m tests.benchmarks.review`.

With `made`, `samples [PATTERN]` or `speed` it runs only that part. The pattern picks sample files.

The judge was tuned on seeds below 1,000 and on the sample files in `TUNED_ON`. Figures are also
given for the other files alone.
"""

import asyncio
import gzip
import json
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import aclosing
from multiprocessing import Pool
from pathlib import Path
from unittest import mock

from tests.benchmarks.measuring import row, table
from tests.support import scripted
from tests.support.games import bot_game
from tests.support.outside import SAMPLES, shared_cases
from tests.support.reviews import review_of
from tetris_tui.bot.process import BotPool
from tetris_tui.cli.review import describe_game, describe_match
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review import stored
from tetris_tui.coach.review.verdicts import accuracy
from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.formats import any_replay
from tetris_tui.formats.imported import place_of
from tetris_tui.play.player import measure
from tetris_tui.play.reviewer import review_games
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.ui.text import review_words

SEEDS = range(5001, 5021)
MODES = ("marathon", "versus", "sprint", "ultra")
LAST_PIECES = 10
MATCH_PIECES = 1200
TUNED_ON = (
    *("fumen19-01", "fumen19-02", "room19-01", "room19-02"),
    *("s2-01", "s2-03", "s2-09", "s2-17", "s2-19", "s2-21", "s2-25", "s2-31", "s2-32"),
)


# Games made by script. Each function returns counts, which are added up over the seeds.


def count_faults(replay):
    verdicts = review_of(replay).verdicts
    counts = Counter(pieces=len(verdicts))
    counts.update(
        "mistakes" if each.is_mistake else "inaccuracies" for each in verdicts if each.is_fault
    )
    return counts


def planted_holes(seed):
    replay, numbers = scripted.planted(seed)
    review = review_of(replay)
    listed = [number - 1 for number in numbers if number - 1 in review.costliest]
    mistakes = [index for index in listed if review.verdicts[index].is_mistake]
    return Counter(planted=len(numbers), listed=len(listed), mistakes=len(mistakes))


def opener_game(case):
    opener, seed = case
    review = review_of(scripted.opening(opener, seed))
    return Counter(mistakes=len(review.mistakes), named=int(review.opener == opener.name))


def level_ten(seed):
    rules = ("modern", "league")[seed // 4 % 2]
    return count_faults(bot_game(Setup.of(MODES[seed % 4], seed, {"rules": rules}), 100, 10))


def one_well_alone(seed):
    mode = ("sprint", "marathon")[seed // 4 % 2]
    return count_faults(scripted.one_well(seed, mode, (9, 0, 9, 6)[seed % 4]))


def one_well_in_versus(seed):
    return count_faults(scripted.one_well(seed, "versus", (9, 0, 9, 6)[seed % 4]))


def four_wide(seed):
    return count_faults(scripted.four_wide(seed, MODES[seed % 3], (6, 3, 0, 6)[seed % 4]))


def accuracies_by_level(seed):
    games = [bot_game(Setup.of("marathon", seed), 100, level) for level in (2, 5, 9)]
    return [review_of(game).accuracy for game in games]


def add_up(pool, play, cases):
    return sum(pool.map(play, cases, 1), Counter())


def measure_made_games(pool):
    holes = add_up(pool, planted_holes, SEEDS)
    measured = f"{holes['listed']} of {holes['planted']}, {holes['mistakes']} of them mistakes"
    row("Planted holes among the five costliest", measured, "49", holes["listed"] >= 49)

    cases = [(opener, seed) for opener in OPENERS for seed in SEEDS[:10]]
    openers = add_up(pool, opener_game, cases)
    measured = f"{openers['mistakes']} mistakes in {len(cases)} games; {openers['named']} named"
    row("Each opener from 10 bags", measured, "no mistake", not openers["mistakes"])

    for name, play, most_mistakes, most_inaccuracies in (
        ("Level 10", level_ten, 1, 14),
        ("One well, in sprint and marathon", one_well_alone, 0, 32),
        ("Four-wide", four_wide, 1, 2),
    ):
        counts = add_up(pool, play, SEEDS)
        is_met = counts["mistakes"] <= most_mistakes and counts["inaccuracies"] <= most_inaccuracies
        row(name, describe_faults(counts), f"{most_mistakes} and {most_inaccuracies}", is_met)
    counts = add_up(pool, one_well_in_versus, SEEDS[:8])
    row("One well in versus, which lets T-spins go", describe_faults(counts))

    by_seed = pool.map(accuracies_by_level, SEEDS, 1)
    in_order = sum(1 for two, five, nine in by_seed if two < five < nine)
    means = ", ".join(f"{sum(level) / len(level):.0f}" for level in zip(*by_seed, strict=True))
    measured = f"in order in {in_order} of {len(by_seed)} seeds; means {means}"
    row("Accuracy of levels 2, 5 and 9", measured, "19 of 20", in_order >= 19)


def describe_faults(counts):
    faults = f"{counts['mistakes']} mistakes and {counts['inaccuracies']} inaccuracies"
    return f"{faults} in {counts['pieces']} pieces"


# Real games


def read_rounds(path):
    data = path.read_bytes()
    return any_replay.read(gzip.decompress(data) if path.suffix == ".gz" else data)


def put_into_words(review):
    """Run all that the command and the screens make of a review, and store it as they do."""
    json.dumps(review_as_json([review]))
    describe_game(review)
    describe_match([review])
    for at in range(len(review.turns)):
        review_words.describe_verdict(review, at)
    if review.turns:
        text = stored.write_verdicts(review.verdicts)
        assert stored.read_verdicts(text, review.turns[0].game.rules) == list(review.verdicts)


def review_sample(path):
    """Review every side of every round in a file, and return the counts of what was found."""
    counts = Counter()
    try:
        rounds = read_rounds(path)
    except ValueError as error:
        print(f"{path.name} is refused: {error}", file=sys.stderr)
        return counts
    opinions = {
        (case["round"], case["player"], case["piece"]): case["opinion"]
        for case in shared_cases("second_opinions.jsonl")
        if case["file"] == path.stem
    }
    for number, played in enumerate(filter(is_reviewable, rounds), 1):
        accuracies = {}
        for side in range(len(played.tracks)):
            counts["reviews"] += 1
            try:
                review = review_of(played.seen_by(side))
                put_into_words(review)
            except Exception:
                counts["crashes"] += 1
                print(f"{path.name}, round {number}, side {side}:", file=sys.stderr)
                traceback.print_exc()
                continue
            accuracies[review.outcome.value] = accuracy(review.verdicts[:-LAST_PIECES])
            for turn, verdict in zip(review.turns, review.verdicts, strict=True):
                for group in ("pieces", opinions.get((number, side + 1, turn.number))):
                    counts[group] += 1
                    counts[group, "faulted"] += int(verdict.is_fault)
        won, lost = accuracies.get("goal"), accuracies.get("topped_out")
        if "-league." in path.name and won is not None and lost is not None:
            counts["league rounds"] += 1
            counts["league rounds", "winner ahead"] += int(won > lost)
    return counts


def measure_samples(pool, pattern="*"):
    paths = [path for path in sorted(SAMPLES.glob(pattern)) if path.suffix in (".gz", ".json")]
    paths += SAMPLES.glob("cheese100.txt") if pattern == "*" else []
    if not paths:
        row("Sample rounds", "not measured: none is at hand")
        return
    by_file = dict(zip(paths, pool.map(review_sample, paths, 1), strict=True))
    everything = sum(by_file.values(), Counter())
    fresh = sum((by_file[path] for path in paths if not path.name.startswith(TUNED_ON)), Counter())
    measured = f"{everything['crashes']} crashes in {everything['reviews']} reviews"
    row("Every side of every sample round", measured, "no crash", not everything["crashes"])

    for name, group, part, least, most in (
        ("Cold Clear's `missed`, faulted", "missed", "faulted", 0.6, 1),
        ("Cold Clear's `agreed`, faulted", "agreed", "faulted", 0, 0.03),
        ("Real pieces faulted", "pieces", "faulted", 0, 0.25),
        ("League rounds won by the more accurate", "league rounds", "winner ahead", 43 / 57, 1),
    ):
        if everything[group]:
            share = everything[group, part] / everything[group]
            measured = (
                f"{everything[group, part]} of {everything[group]} ({share:.0%}); "
                f"in files not tuned on, {fresh[group, part]} of {fresh[group]}"
            )
            target = f"at least {least:.0%}" if least else f"at most {most:.0%}"
            row(name, measured, target, least <= share <= most)


# Speed


async def time_match(path, storage):
    """Return a match's pieces, the seconds to review them, and the seconds to the first verdict."""
    began = time.perf_counter()
    rounds = read_rounds(path)
    name = rounds[0].tracks[0].name
    sides = [played.seen_by(place_of(name, played)) for played in rounds]
    times_heard = []

    def hear(review):
        if review.verdicts:
            times_heard.append(time.perf_counter() - began)

    async with aclosing(review_games(sides, storage, BotPool(), hear)) as reviews:
        pieces = sum([len(review.turns) async for review in reviews])
    seconds = time.perf_counter() - began
    await storage.flush()
    return pieces, seconds, min(times_heard, default=0)


async def time_match_twice(path):
    with tempfile.TemporaryDirectory() as folder:
        storage = PlayerStorage(Path(folder, "records"), print, measure)
        return await time_match(path, storage), await time_match(path, storage)


def count_first_players_pieces(path):
    return sum(played.tracks[0].claimed.pieces for played in read_rounds(path))


def measure_speed():
    paths = sorted(SAMPLES.glob("*-league.ttrm.gz"))
    if not paths:
        row("A league match", "not measured: none is at hand")
        return
    longest = max(paths, key=count_first_players_pieces)
    for name, pure, most_seconds in (("with the C search", "0", 5), ("without it", "1", 40)):
        with mock.patch.dict(os.environ, TETRIS_TUI_PURE=pure):  # the bots' processes inherit it
            (pieces, seconds, first), (_, again, _) = asyncio.run(time_match_twice(longest))
        measured = (
            f"{seconds:.1f} s for {pieces} pieces, the first after {first:.1f} s; "
            f"opened again, {again:.1f} s"
        )
        is_met = seconds * MATCH_PIECES <= most_seconds * pieces
        row(f"A league match, {name}", measured, f"{most_seconds} s for 1,200", is_met)


def main(part=None, *pattern):
    table("The review")
    with Pool(2) as pool:
        if part in (None, "made"):
            measure_made_games(pool)
        if part in (None, "samples"):
            measure_samples(pool, *pattern)
    if part in (None, "speed"):
        measure_speed()


if __name__ == "__main__":
    main(*sys.argv[1:])
