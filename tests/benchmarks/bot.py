"""The bot's strength and speed: `python -m tests.benchmarks.bot`.

Weights and levels are tuned on seeds below 1,000; these are all above.
"""

import time
from statistics import mean, median

from tests.benchmarks.measuring import row, table
from tests.bot.playing import applied, match, played
from tests.search.plain import COUNTS, plain_placements, sequence_counts
from tetris_tui.bot.levels import LEVELS
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import SECOND
from tetris_tui.rules.setup import new_game
from tetris_tui.search.core.bitboard import SPINS, grid_of
from tetris_tui.search.core.flood import find_landings

SOLO_SEEDS = range(1001, 1006)
SOLO_PIECES = 1000
MATCH_SEEDS = range(2001, 2021)
BOARD_SEED = 3001


def counts():
    found = {queue: sequence_counts(queue, 5) for queue in COUNTS}
    right = sum(found[queue] == COUNTS[queue] for queue in COUNTS)
    total = sum(depths[-1] for depths in found.values())
    measured = f"{right} of {len(COUNTS)} queues ({total:,} sequences)"
    row("Placement counts to depth 5", measured, "all as Cobra counts", right == len(COUNTS))


def finding():
    """Both searches on the 100 positions of one game, the board's conversion included."""
    game = new_game("practice", seed=BOARD_SEED)
    grid = grid_of(game.rules)
    games = [game := played(game, 6, 1) for _ in range(100)]
    repeats = 20
    began = time.process_time()
    for _ in range(repeats):
        fast = [
            find_landings(grid, grid.pack_board(game.board), game.piece.kind, game.piece)
            for game in games
        ]
    between = time.process_time()
    plain = [plain_placements(game) for game in games]
    fast_time = (between - began) / repeats / len(games)
    plain_time = (time.process_time() - between) / len(games)
    unpacked = [{grid.unpack_cells(cells): SPINS[spin] for cells, spin in found} for found in fast]
    row(
        "Finding placements",
        f"{plain_time / fast_time:.0f} times as fast"
        f" ({fast_time * 1e6:.0f} µs against {plain_time * 1e3:.0f} ms)",
        "at least 50 times the plain search",
        plain_time >= 50 * fast_time and unpacked == plain,
    )


def alone(rules, least):
    games, thinking, early = [], [], []
    for seed in SOLO_SEEDS:
        game = new_game("versus", seed=seed, rules=rules)
        while not game.is_over and game.tally.pieces < SOLO_PIECES:
            began = time.process_time()
            steps = plan(game, 10)
            thinking.append(time.process_time() - began)
            game = applied(game, steps)
            if game.now < 180 * SECOND:
                rate = game.tally.attack / game.tally.pieces
        games.append(game)
        early.append(rate)
    name = f"Level 10 alone, {rules} rules, {len(games)} seeds of {SOLO_PIECES:,} pieces"
    lost = sum(game.is_over for game in games)
    row(f"{name}: top-outs", lost, "none", not lost)
    rates = [game.tally.attack / game.tally.pieces for game in games]
    measured = f"{mean(rates):.3f} (from {min(rates):.3f} to {max(rates):.3f})"
    row(f"{name}: attack a piece", measured, f"at least {least}", mean(rates) >= least)
    row(f"{name}: the same, in the first three minutes", f"{mean(early):.3f}")
    pace = len(thinking) * SECOND / sum(game.now for game in games)
    row(
        "Level 10's thinking a piece, one core",
        f"median {median(thinking) * 1e3:.0f} ms, longest {max(thinking) * 1e3:.0f} ms;"
        f" {pace:.2f} pieces a second",
        "a median of 100 ms, and 333 ms at most",
        median(thinking) < 0.1 and max(thinking) < 1 / 3 and round(pace, 1) >= 3,
    )


def pace():
    misses = [
        abs(game.tally.pieces * SECOND / game.now / pps - 1)
        for rules in ("modern", "league")
        for gravity in (1, 10, 20)
        for pps in (0.3, 1, 10)
        for start in [new_game(seed=4001, level=gravity, fixed_level=True, rules=rules)]
        for game in [played(start, 5, 200, pps)]
    ]
    row("A chosen pace, at its worst", f"{max(misses):.1%} off", "5%", max(misses) <= 0.05)


def ladder(seeds=MATCH_SEEDS):
    for level in list(LEVELS)[2:]:
        ends = [match((level, level - 2), seed) for seed in seeds]
        wins = sum(weaker.is_over for _, weaker in ends)
        seconds = median(weaker.now for _, weaker in ends) / SECOND
        row(
            f"Level {level} against level {level - 2}",
            f"{wins} of {len(ends)} (median {seconds:.0f} s)",
            "at least 15 of 20",
            wins * 20 >= 15 * len(ends),
        )


def main():
    table("The bot")
    counts()
    finding()
    alone("modern", 0.8)
    alone("league", 0.85)
    pace()
    ladder()


if __name__ == "__main__":
    main()
