"""How an opener goes on where the library has no more shapes: by making T-spins in time."""

from collections.abc import Sequence

from tetris_tui.engine.board import EMPTY, GREY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.setup import new_game
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.goals import GoalResult, SpinGoal
from tetris_tui.search.placements import Placement
from tetris_tui.search.progress import Search
from tetris_tui.search.solver import Target
from tetris_tui.search.stack import colour_cells
from tetris_tui.training.midgame.positions import Dice
from tetris_tui.training.midgame.ways import find_good_way, find_way
from tetris_tui.training.stages import Stage

ANY_T_SPIN = SpinGoal()

_DEALS_TRIED = 20
_MOST_STEPS = 800_000
"""A spin may be more than a bag away, and then there are too many lines to try them all."""


def list_deadlines(stage: Stage, hold: str) -> tuple[int, ...]:
    """Return by which piece each spin after a first bag is due.

    The opener's own spin is due in the second bag, if it was not in the first. The next spin is
    due in the bag after that.
    """
    bags = (2,) if stage.target.slot else (2, 3)
    return tuple(len(hold) + bag * len(KINDS) for bag in bags)


def deal_bags_for_spins(
    rules: RuleSet, stage: Stage, waiting: str, deadlines: Sequence[int], seed: int
) -> Search[str | None]:
    """Find bags that make each spin in time, once the stage is built and some pieces wait."""
    dice = Dice(seed, "spins")
    for _ in range(_DEALS_TRIED):
        # With hold, a bag's last turn can play the first piece of the next.
        bags = dice.deal_bags(len(deadlines) + 1)
        if (yield from _can_make_spins(rules, stage, waiting + bags, deadlines)):
            return bags
    return None


def _can_make_spins(
    rules: RuleSet, stage: Stage, queue: str, deadlines: Sequence[int]
) -> Search[bool]:
    filled = ("".join(mark if mark == EMPTY else GREY for mark in row) for row in stage.rows[::-1])
    board = stage.target.board.with_rows(filled).collapsed()
    placed = stage.target.pieces
    for deadline in deadlines:
        game = new_game("practice", seed=0, board=board.rows[::-1], queue=queue, rules=rules.name)
        yield 0
        line = find_good_way(game, ANY_T_SPIN, deadline - placed)
        if not line:
            return False
        for placement in line:
            board = board.with_piece(placement.piece).collapsed()
            queue = queue.replace(placement.kind, "", 1)
        placed += len(line)
    return True


def find_way_to_spin(game: Game, pieces: int) -> Search[GoalResult]:
    """Look for a way to a T-spin that is worth showing, or failing that for any way at all."""
    if line := find_good_way(game, ANY_T_SPIN, pieces):
        return GoalResult(line)
    return (yield from find_way(game, ANY_T_SPIN, pieces, _MOST_STEPS))


def outline_way(board: Board, line: Sequence[Placement]) -> tuple[Target, dict[Cell, str]]:
    """Return a line that ends with a T-spin as a target, and the kind that fills each cell."""
    pieces = [placement.piece for placement in line]
    colours = colour_cells(board, pieces)
    slot = colours.keys() - colour_cells(board, pieces[:-1]).keys()
    return Target(board, frozenset(colours), frozenset(slot)), colours
