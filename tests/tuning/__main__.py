"""Tune the bot's versus weights by self-play: `make tune ARGS="league"`.

The method is SPSA. Every weight is nudged up or down at random, the opposite nudges make an
opponent, the two play a round, and all weights take a small step toward the side that did better.
It starts from the weights in the data file, and writes its result there. See docs/bot.md.
"""

import json
import random
from statistics import mean

import click

from tests.tuning.sparring import spar
from tetris_tui.search.weights import VERSUS_WEIGHTS_FILE, Weights

FIRST_SEED = 1_000_000
"""The benchmarks use only seeds below this one."""

NUDGES = {
    "height": 12,
    "upper_half": 40,
    "top_quarter": 120,
    "high_middle": 25,
    "hole": 30,
    "overhang": 25,
    "holed_row": 40,
    "cover": 7,
    "transition": 5,
    "step": 7,
    "tall_step": 7,
    "cliff": 8,
    "well_row": 14,
    "well_at_wall": 35,
    "well_two_from_wall": 35,
    "well_three_from_wall": 35,
    "well_in_middle": 35,
    "t_slot_open": 35,
    "t_slot_single": 45,
    "t_slot_double": 70,
    "triple_slot_double": 80,
    "triple_slot_triple": 110,
    "garbage_cover": 15,
    "garbage_gap": 5,
    "next_garbage_cover": 7,
    "held_t": 40,
    "held_i": 35,
    "back_to_back": 70,
    "single": 50,
    "double": 50,
    "triple": 60,
    "tetris": 80,
    "mini_single": 55,
    "t_spin_single": 65,
    "t_spin_double": 80,
    "t_spin_triple": 110,
    "combo": 25,
    "bonus_attack": 30,
    "early_attack": 5,
    "cancelled_row": 20,
    "dug_row": 35,
    "wasted_t": 50,
    "wasted_i": 40,
}
"""The weights that are tuned, each with a change that is just large enough to show in play."""

LEAGUE_NUDGES = {
    "spin_slot_single": 40,
    "spin_slot_double": 55,
    "mini_double": 65,
    "chain_link": 30,
    "charged_row": 30,
}
"""The weights that matter only where every piece spins and a chain charges a surge."""

# The share of a nudge that the weights move by, for each row by which a side did better.
_FIRST_RATE = 0.0035
_LAST_RATE = 0.0015
_LARGEST_RESULT = 50
"""One lopsided round must not undo many close ones."""


def tune(rules, start, seeds):
    """Yield the weights, by name and not yet rounded, after a round on each seed."""
    nudges = NUDGES | LEAGUE_NUDGES if rules == "league" else NUDGES
    values = dict(start)
    for index, seed in enumerate(seeds):
        chance = random.Random(f"nudges {seed}")
        change = {name: chance.choice((-size, size)) for name, size in nudges.items()}
        sides = [_to_weights(_add(values, change, sign)) for sign in (1, -1)]
        result = max(-_LARGEST_RESULT, min(_LARGEST_RESULT, spar(rules, seed, sides)))
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * index / len(seeds)
        values = _add(values, change, rate * result)
        yield values


def average_later_half(history):
    """Return each weight's mean over the later rounds, which is steadier than its last value."""
    later = history[len(history) // 2 :]
    return {name: round(mean(values[name] for values in later)) for name in history[0]}


def go_halfway(start, tuned):
    """Return the weights halfway to the tuned ones, since part of each change is only luck."""
    return {name: round((value + tuned[name]) / 2) for name, value in start.items()}


def _add(values, change, factor):
    return {name: value + factor * change.get(name, 0) for name, value in values.items()}


def _to_weights(values):
    rounded = {name: round(value) for name, value in values.items()}
    return Weights(**rounded, refuses_fatal_moves=True)


@click.command()
@click.argument("rules", type=click.Choice(["modern", "league"]))
@click.option("--rounds", type=click.IntRange(1), default=750, show_default=True)
@click.option("--first-seed", type=click.IntRange(FIRST_SEED), default=FIRST_SEED)
def main(rules, rounds, first_seed):
    """Tune the weights for these rules, and write them to their data file."""
    start = json.loads(VERSUS_WEIGHTS_FILE.read_bytes())[rules]
    seeds = range(first_seed, first_seed + rounds)
    with click.progressbar(tune(rules, start, seeds), rounds, "Tuning") as progress:
        tuned = go_halfway(start, average_later_half(list(progress)))
    # The file is read again, since the other rules may have been tuned meanwhile.
    by_rules = json.loads(VERSUS_WEIGHTS_FILE.read_bytes()) | {rules: tuned}
    VERSUS_WEIGHTS_FILE.write_text(json.dumps(by_rules, indent=2) + "\n", encoding="utf-8")
    for name, value in tuned.items():
        if value != start[name]:
            click.echo(f"{name}: {start[name]} to {value}")


if __name__ == "__main__":
    main()
