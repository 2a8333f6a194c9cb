"""Whether the review can be trusted, and how fast it is: `python -m tests.benchmarks.review`.

With `samples [PATTERN]` it only reviews the sample rounds, or those whose file matches the pattern.

It was tuned on seeds below 1,000, and on the first two rounds of the samples named `s2-`.
"""

import asyncio
import gzip
import json
import sys
import tempfile
import time
import traceback
from multiprocessing import Pool
from pathlib import Path

from tests.benchmarks.measuring import row, table
from tests.support import scripted
from tests.support.games import bot_game
from tests.support.outside import SAMPLES
from tests.support.reviews import review_of
from tetris_tui.bot.process import BotPool
from tetris_tui.cli.review import describe_game, describe_match
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review import memory
from tetris_tui.coach.review.verdicts import accuracy
from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.formats import any_replay
from tetris_tui.formats.imported import place_of
from tetris_tui.play.player import measure
from tetris_tui.play.reviewer import reviewed
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.ui.text import review_words

SEEDS = range(5001, 5021)
MODES = ("marathon", "versus", "sprint", "ultra")
LAST_PIECES = 10
MATCH_PIECES = 1000


def plants(seed):
    replay, numbers = scripted.planted(seed)
    review = review_of(replay)
    listed = [number - 1 for number in numbers if number - 1 in review.costliest]
    return len(numbers), len(listed), sum(review.verdicts[at].is_mistake for at in listed)


def mistakes_in(replay):
    verdicts = review_of(replay).verdicts
    return len(verdicts), sum(it.is_mistake for it in verdicts), sum(it.is_fault for it in verdicts)


def opener(case):
    review = review_of(scripted.opening(*case))
    return len(review.mistakes), review.opener == case[0].name


def level_ten(seed):
    rules = ("modern", "league")[seed // 4 % 2]
    return mistakes_in(bot_game(Setup.of(MODES[seed % 4], seed, {"rules": rules}), 100, 10))


def one_well(seed):
    return mistakes_in(scripted.one_well(seed, MODES[seed % 3], (9, 0, 9, 6)[seed % 4]))


def four_wide(seed):
    return mistakes_in(scripted.four_wide(seed, MODES[seed % 3], (6, 3, 0, 6)[seed % 4]))


def accuracies(seed):
    return [review_of(bot_game(Setup.of("marathon", seed), 100, it)).accuracy for it in (2, 5, 9)]


def rounds_in(path):
    data = path.read_bytes()
    return any_replay.read(gzip.decompress(data) if path.suffix == ".gz" else data)


def put_into_words(review):
    """Run all that the command and the screens make of a review, and store it as they do."""
    json.dumps(review_as_json([review]))
    describe_game(review)
    describe_match([review])
    for at in range(len(review.turns)):
        review_words.describe_verdict(review, at)
        review_words.list_remarks(review, at)
    rules = review.turns[0].game.rules
    assert memory.verdicts_in(memory.text_of(review.verdicts), rules) == list(review.verdicts)


def review_sample(path):
    """Review every side of every round in a file.

    Return the count of reviews, of those that crashed, and for each league round in which both
    players placed enough, by how much the winner's accuracy was higher.
    """
    try:
        rounds = rounds_in(path)
    except ValueError as error:
        print(f"{path.name} is refused: {error}", file=sys.stderr)
        return 0, 0, []
    count, crashes, leads = 0, 0, []
    for number, played in enumerate(filter(is_reviewable, rounds), 1):
        accuracies_by_side = {}
        for side in range(len(played.tracks)):
            count += 1
            try:
                review = review_of(played.seen_by(side))
                put_into_words(review)
                accuracies_by_side[side] = accuracy(review.verdicts[:-LAST_PIECES])
            except Exception:
                crashes += 1
                print(f"{path.name}, round {number}, side {side}:", file=sys.stderr)
                traceback.print_exc()
        if "-league." in path.name:
            winner = [track.claimed.outcome for track in played.tracks].index("goal")
            won, lost = accuracies_by_side.get(winner), accuracies_by_side.get(1 - winner)
            if won is not None and lost is not None:
                leads.append(won - lost)
    return count, crashes, leads


def of_sample_rounds(pool, pattern="*"):
    paths = sorted(
        path for path in SAMPLES.glob(pattern) if path.suffix in (".gz", ".json", ".txt")
    )
    paths = [path for path in paths if path.name != "LICENCES.txt"]
    if not paths:
        return row("Sample rounds", "not measured: none is at hand")
    counts, crashes, leads_by_file = zip(*pool.map(review_sample, paths, 1), strict=True)
    measured = f"{sum(crashes)} crashes in {sum(counts)} reviews"
    row("Every side of every sample round", measured, "no crash", not any(crashes))
    leads = [lead for leads in leads_by_file for lead in leads]
    measured = f"{sum(lead > 0 for lead in leads)} of {len(leads)}"
    return row("League rounds won by the more accurate", measured)


async def seconds_for_a_match(paths):
    """The longest match, for the first time and again: the seconds, and those to the first word."""
    path = max(paths, key=lambda it: sum(each.tracks[0].claimed.pieces for each in rounds_in(it)))
    with tempfile.TemporaryDirectory() as folder:
        storage, times = PlayerStorage(Path(folder, "records"), print, measure), []
        for _ in range(2):
            rounds, pieces, heard, began = rounds_in(path), 0, [], time.perf_counter()
            for each in rounds:
                side = each.seen_by(place_of(rounds[0].tracks[0].name, each))

                def hear(review, heard=heard, began=began):
                    heard += [time.perf_counter() - began] * bool(review.verdicts)

                pieces += len((await reviewed(side, storage, BotPool(), hear)).turns)
            times.append((time.perf_counter() - began, min(heard, default=0)))
            await storage.flush()
    return pieces, *times


def totals(results):
    return [sum(it) for it in zip(*results, strict=True)]


def of_scripted_games(pool):
    count, listed, graded = totals(pool.map(plants, SEEDS, 1))
    measured = f"{listed} of {count}, {graded} of them mistakes or blunders"
    row("Planted holes among the five costliest", measured, "54, 45", listed >= 54 and graded >= 45)
    cases = [(it, seed) for it in OPENERS for seed in SEEDS[:10]]
    mistakes, named = totals(pool.map(opener, cases))
    measured = f"{mistakes} mistakes in {len(cases)} games; {named} named rightly"
    row("Each opener from 10 bags", measured, "no mistake", not mistakes)
    for name, game in (("Level 10", level_ten), ("One well", one_well), ("Four-wide", four_wide)):
        pieces, mistakes, faults = totals(pool.map(game, SEEDS, 1))
        measured = f"{mistakes} mistakes and {faults - mistakes} inaccuracies in {pieces} pieces"
        row(name, measured, "under 1 in 100", 100 * mistakes < pieces)
    found = pool.map(accuracies, SEEDS, 1)
    ordered = sum(two < five < nine for two, five, nine in found)
    means = ", ".join(f"{it / len(found):.0f}" for it in totals(found))
    measured = f"in order in {ordered} of {len(found)} seeds; means {means}"
    row("Accuracy of levels 2, 5 and 9", measured, "19 of 20", ordered >= 19)


def main():
    table("The review")
    paths = sorted(SAMPLES.glob("*-league.ttrm.gz"))
    with Pool(2) as pool:
        of_scripted_games(pool)
        of_sample_rounds(pool)
    if not paths:
        return row("Real matches", "not measured: none is at hand")
    pieces, (first, word), (again, _) = asyncio.run(seconds_for_a_match(paths))
    measured = (
        f"{first:.1f} s for {pieces} pieces, the first after {word:.1f} s; again {again:.1f} s"
    )
    return row("A league match", measured, "30 s a 1,000", first * MATCH_PIECES <= 30 * pieces)


if __name__ == "__main__":
    if sys.argv[1:2] == ["samples"]:
        table("The review of the samples")
        with Pool(2) as workers:
            of_sample_rounds(workers, *sys.argv[2:])
    else:
        main()
