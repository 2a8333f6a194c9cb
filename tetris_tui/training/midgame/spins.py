"""T-spin puzzles. The search plays a game, and a puzzle is the last few pieces before a spin."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.clears import Spin
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.goals import SpinGoal, cut_at_goal
from tetris_tui.search.placements import Placement, legal_placements
from tetris_tui.search.stack import colour_cells, find_holes
from tetris_tui.search.weights import Weights
from tetris_tui.training.midgame.positions import Dice, MidGamePosition, empty_board, raise_garbage
from tetris_tui.training.midgame.puzzle import MidGamePuzzle
from tetris_tui.training.midgame.styles import style_for

DOUBLE = SpinGoal(rows=2)
TRIPLE = SpinGoal(rows=3)
DONATION = SpinGoal(rows=2, is_donation=True)
TWO_SPINS = SpinGoal(count=2)
OTHER_SPIN = SpinGoal(kind="?", rows=2)
"""It stands for a double by any piece but the T, until a game has shown by which."""

_BUDGET = Budget(pieces=6, nodes=1500)
_PIECES_A_SEARCH = 4
"""The end of a line is short-sighted, so only its start is played."""
_SEARCHES_A_GAME = 12
_BAGS_A_GAME = 9
_GAMES_FOR_A_GOAL = 12
"""After this many games with no puzzle, a double will do."""
_OPENING_PIECES = 6
_HEIGHTS = range(4, 14)
_FEWEST_FOR_TWO_SPINS = 4


class _PlayedPosition(NamedTuple):
    """A position of a game, and the piece that was played in it."""

    position: MidGamePosition
    placement: Placement


def propose_spin_puzzles(rules: str, pieces: int, dice: Dice) -> Iterator[MidGamePuzzle | None]:
    """Yield puzzles of this length without end, and None after each bit of work that gave none."""
    goals = [DOUBLE, DOUBLE, TRIPLE, DONATION]
    if pieces >= _FEWEST_FOR_TWO_SPINS:
        goals.append(TWO_SPINS)
    if RULE_SETS[rules].spins.by_being_stuck:
        goals.append(OTHER_SPIN)
    goal = dice.choose(goals)
    while True:
        for _ in range(_GAMES_FOR_A_GOAL):
            turns: list[_PlayedPosition] = []
            for turn in _play_a_game(rules, style_for(goal), dice):
                turns.append(turn)
                is_mid_game = len(turns) >= _OPENING_PIECES + pieces
                yield _make_puzzle(rules, goal, turns[-pieces:]) if is_mid_game else None
        goal = DOUBLE


def _play_a_game(rules: str, style: Weights, dice: Dice) -> Iterator[_PlayedPosition]:
    attacks = [dice.choose((1, 1, 2, 4)) for _ in range(dice.between(1, 3))]
    board = raise_garbage(empty_board(rules), dice, attacks)
    position = MidGamePosition.of(board, dice.deal_bags(_BAGS_A_GAME))
    for _ in range(_SEARCHES_A_GAME):
        if len(position.board.rows) > max(_HEIGHTS):
            return
        game = position.as_game(rules)
        moves = legal_placements(game, half_turns=False)
        best, *_ = analyse(game, style, _BUDGET, moves=moves)
        for placement in best.placements[:_PIECES_A_SEARCH]:
            yield _PlayedPosition(position, placement)
            position = position.after(placement)


def _make_puzzle(
    rules: str, goal: SpinGoal, turns: Sequence[_PlayedPosition]
) -> MidGamePuzzle | None:
    """Make a puzzle of these turns, if they reach the goal with their last piece and look good."""
    start = turns[0].position
    line = tuple(turn.placement for turn in turns)
    spin = line[-1]
    if spin.spin is Spin.NONE or len(start.board.rows) not in _HEIGHTS:
        return None
    if goal == OTHER_SPIN and spin.kind != "T":
        goal = replace(goal, kind=spin.kind)
    if cut_at_goal(RULE_SETS[rules], start.board, goal, line) != line:
        return None
    if goal.count == 1 and not _builds_the_slot(start, line):
        return None
    if goal.is_donation and not _opens_its_own_hole(start, turns[-1]):
        return None
    return MidGamePuzzle.of(rules, start, goal, line)


def _builds_the_slot(start: MidGamePosition, line: Sequence[Placement]) -> bool:
    """Tell whether over half of the pieces before the spin lie in its rows, or roof it."""
    pieces = [placement.piece for placement in line]
    # The rows of each piece are counted as they were at the start, before any clears.
    rows_of_pieces = []
    filled: set[tuple[int, int]] = set()
    for count in range(1, len(pieces) + 1):
        cells = colour_cells(start.board, pieces[:count]).keys() - filled
        rows_of_pieces.append({y for _, y in cells})
        filled |= cells
    *set_up, slot = rows_of_pieces
    slot_and_roof = {*slot, max(slot) + 1}
    return 2 * sum(1 for rows in set_up if rows & slot_and_roof) > len(set_up)


def _opens_its_own_hole(start: MidGamePosition, last: _PlayedPosition) -> bool:
    """Tell whether the spin uncovers a hole below it that was not there at the start."""
    position, spin = last
    opened = find_holes(position.board) - find_holes(position.after(spin).board)
    return any(y < spin.piece.bottom for _, y in opened - find_holes(start.board))
