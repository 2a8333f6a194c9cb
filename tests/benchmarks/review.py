"""Whether the review finds planted mistakes, and how fast: `python -m tests.benchmarks.review`.

The games are played by level 7, which searches less than the review does, so that its own
placements have costs too. The review is tuned on seeds below 1,000; these are all above.
"""

import time

from tests.benchmarks.measuring import row, table
from tests.bot.playing import played
from tetris_tui.bot.bitboard import grid_of
from tetris_tui.bot.routes import keys_for
from tetris_tui.bot.search import choices
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.setup import new_game
from tetris_tui.training.review import costliest, judge

SEEDS = range(4001, 4021)
MODE = "marathon"
LEVEL = 7
PIECES = 100
PLANTS = 3


def hole_makers(game):
    """Every placement of the piece in play that leaves more covered cells than there were."""
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    return [
        choice
        for choice in choices(game)
        if not choice.holds
        and grid.holes(grid.collapsed(board | choice.placement[0])).bit_count()
        > grid.holes(board).bit_count()
    ]


def planted_game(seed):
    """A game's turns, and the numbers of the planted pieces.

    Both the turns and the placements are drawn at random, however harmless the hole. A turn that
    has no such placement passes its plant on to the next.
    """
    chance, due = Rng.stream(seed, "plants"), set()
    while len(due) < PLANTS:
        number, chance = chance.below(PIECES - PLANTS)
        due.add(number + 1)
    game, turns, planted = new_game(MODE, seed=seed), [], []
    while not game.is_over and len(turns) < PIECES:
        before, number = game, len(turns) + 1
        is_due = sum(at <= number for at in due) > len(planted)
        if is_due and (options := hole_makers(game)):
            index, chance = chance.below(len(options))
            for key in keys_for(game, options[index]):
                game = reduce(game, key)
            planted.append(number)
        else:
            game = played(game, LEVEL, 1)
        turns.append((before, game))
    return turns, planted


def main(seeds=SEEDS):
    table("The review")
    found, slowest = 0, 0.0
    for seed in seeds:
        turns, planted = planted_game(seed)
        began = time.process_time()
        verdicts = [judge(before, after, MODE) for before, after in turns]
        slowest = max(slowest, (time.process_time() - began) / len(turns))
        found += sum(verdict.number in planted for verdict in costliest(verdicts))
    plants = PLANTS * len(seeds)
    row(
        "Planted holes among their game's five costliest",
        f"{found} of {plants}",
        "at least 54 of 60",
        found * 60 >= 54 * plants,
    )
    row(
        "Reviewing, in the slowest game",
        f"{slowest * 1e3:.0f} ms a piece",
        "under the 500 ms of 2 pieces a second",
        slowest < 0.5,
    )


if __name__ == "__main__":
    main()
