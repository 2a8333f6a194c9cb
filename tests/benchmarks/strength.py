"""Level 10 against the release f904e0c, and against itself with more nodes.

`python -m tests.benchmarks.strength` runs every step, and a step's name after it runs that one.
The rounds are ordinary ones, keys and all, and both sides get the same pieces and the same holes.
Nothing was tuned on these seeds.

The release thinks too slowly for 400 rounds. Its weights in today's search stand in for it, and
the step `stand_in` checks on whole rounds that the two press the same keys at the same times.
"""

import json
import sys
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks import traced_round
from tests.benchmarks.measuring import row, table
from tests.benchmarks.search import RELEASE, start_python, unpacked_release
from tetris_tui.bot.duel import duel
from tetris_tui.bot.levels import LEVELS, Level
from tetris_tui.bot.planner import plan, plan_turn
from tetris_tui.rules.setup import new_game
from tetris_tui.search.weights import ATTACK

SEEDS = range(7001, 7201)
STAND_IN_SEEDS = range(7301, 7302)
MANY_NODES_SEEDS = range(7401, 7421)
MANY_NODES = 100_000
MOST_PIECES = 360
"""A round is undecided once both sides have placed so many, which takes two minutes."""


class ReleasedLevel(Level):
    """A level that attacks with the release's weights."""

    def weights_for(self, rules):
        return ATTACK


def released_bot(number):
    level = LEVELS[number]
    return partial(plan_turn, skill=ReleasedLevel(level.pace, level.budget, attacks=True))


def play_round(rules, seed, bots):
    """Return both games as the round ends. The loser's is over, if there is a loser."""
    for games in duel(new_game("versus", seed=seed, rules=rules), bots):
        if all(game.tally.pieces >= MOST_PIECES for game in games):
            break
    return games


def compare_bots(title, rules, seeds, bots, least_share=None):
    """Print the share of the decided rounds that the first bot wins."""
    ends = [play_round(rules, seed, bots) for seed in seeds]
    wins = sum(second.is_over for _, second in ends)
    losses = sum(first.is_over for first, _ in ends)
    share = wins / max(1, wins + losses)
    pieces = median(first.tally.pieces for first, _ in ends)
    first_rate, second_rate = (
        sum(game.tally.attack for game in games) / sum(game.tally.pieces for game in games)
        for games in zip(*ends, strict=True)
    )
    measured = (
        f"{share:.1%}: {wins} won, {losses} lost, {len(ends) - wins - losses} undecided;"
        f" median {pieces:.0f} pieces; attack a piece {first_rate:.2f} against {second_rate:.2f}"
    )
    if least_share is None:
        row(title, measured)
    else:
        row(title, measured, f"{least_share:.0%} of those decided", share >= least_share)


def check_stand_in():
    rounds = [(rules, seed) for rules in ("modern", "league") for seed in STAND_IN_SEEDS]
    bots = [released_bot(number) for number in traced_round.LEVELS]
    same = keys = 0
    with unpacked_release() as folder:
        for rules, seed in rounds:
            release = start_python(folder, "-P", Path(traced_round.__file__), rules, str(seed))
            theirs = json.loads(release.communicate()[0])
            keys += len(theirs)
            if theirs == traced_round.trace_round(rules, seed, bots):
                same += 1
    measured = f"{same} of {len(rounds)} ({keys:,} keys)"
    row(f"Rounds that the stand-in plays just as {RELEASE}", measured, "all", same == len(rounds))


def play_the_release(rules, least_share):
    bots = [partial(plan, level=10), released_bot(10)]
    compare_bots(f"Level 10 against {RELEASE}'s, {rules}", rules, SEEDS, bots, least_share)


def play_with_many_nodes():
    bots = [partial(plan, level=10, nodes=MANY_NODES), partial(plan, level=10)]
    compare_bots(f"{MANY_NODES:,} nodes against 4,000, league", "league", MANY_NODES_SEEDS, bots)


STEPS = {
    "stand_in": check_stand_in,
    "league": partial(play_the_release, "league", 0.65),
    "modern": partial(play_the_release, "modern", 0.60),
    "nodes": play_with_many_nodes,
}


def main(steps=STEPS):
    table("The bot's strength")
    for name in steps:
        STEPS[name]()


if __name__ == "__main__":
    main(sys.argv[1:] or STEPS)
