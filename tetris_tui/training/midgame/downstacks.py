"""Downstacking puzzles. The search stacks with a few misdrops, and garbage rises under that."""

from collections.abc import Callable, Iterator

from tetris_tui.engine.actions import Attack
from tetris_tui.engine.board import Board
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.goals import CancelGoal, ComboGoal, DigGoal, try_every_line
from tetris_tui.search.placements import keep_well_open, legal_placements
from tetris_tui.search.progress import finish
from tetris_tui.training.midgame.positions import (
    Dice,
    MidGamePosition,
    count_garbage,
    empty_board,
    raise_garbage,
)
from tetris_tui.training.midgame.puzzle import MidGamePuzzle
from tetris_tui.training.midgame.styles import STACKING
from tetris_tui.training.midgame.ways import find_good_way

_Proposals = Iterator[MidGamePuzzle | None]

_STACKING_BUDGET = Budget(pieces=4, nodes=300)
_BAGS_A_STACK = 6
_MOST_SEARCHES_A_STACK = 8
_MISDROP_RANKS = (8, 24)
"""A misdrop is among these places in the order of all the placements, best first."""
_STACKS_FOR_A_GOAL = 20
"""After this many stacks with no puzzle, a dig will do."""

_DIGS_A_STACK = 2
_LOWEST_STACK_TO_DIG = 4
_DIG_PIECES = 9
_DIG_NODES = 4000

_COMBOS_A_STACK = 25
_COMBO_STEPS = 4000
_SHORTEST_PLAIN_COMBO = 3
_LONGEST_COMBO_WITH_NO_WELL = 3
_FEWEST_TO_CANCEL = 2
_ENDLESS_ATTACK = 100


def propose_downstack_puzzles(rules: str, pieces: int, dice: Dice) -> _Proposals:
    """Yield puzzles of this length without end, and None after each bit of work that gave none."""
    kinds: list[Callable[[str, int, Dice], _Proposals]]
    kinds = [_propose_digs, _propose_finishes, _propose_cancels]
    if pieces >= _SHORTEST_PLAIN_COMBO:
        kinds.append(_propose_plain_combos)
    propose = dice.choose(kinds)
    while True:
        for _ in range(_STACKS_FOR_A_GOAL):
            yield from propose(rules, pieces, dice)
        propose = _propose_digs


def _build_stack(rules: str, dice: Dice, height: int, well: range) -> Board:
    """Stack up to a height beside a well, if one is given, with a misdrop now and then."""
    position = MidGamePosition.of(empty_board(rules), dice.deal_from_mid_bag(_BAGS_A_STACK))
    for search in range(_MOST_SEARCHES_A_STACK):
        game = position.as_game(rules)
        moves = legal_placements(game, half_turns=False)
        if search % 2 == 1:  # a misdrop
            lines = analyse(game, STACKING, Budget(1, 0), moves=moves)
            line = lines[min(dice.between(*_MISDROP_RANKS), len(lines) - 1)]
        else:
            moves = keep_well_open(game, moves, well)
            line, *_ = analyse(game, STACKING, _STACKING_BUDGET, moves=moves, kept_well=well)
        for placement in line.placements:
            position = position.after(placement)
            if len(position.board.rows) > height:
                return position.board
    return position.board


def _draw_attacks(dice: Dice) -> list[int]:
    """Draw the rows of each attack that has risen, the oldest first."""
    return [dice.choose((1, 1, 1, 2, 2, 4)) for _ in range(dice.between(2, 4))]


def _propose_digs(rules: str, pieces: int, dice: Dice) -> _Proposals:
    """Let the search dig down to the garbage, and take its last few pieces."""
    stack = _build_stack(rules, dice, pieces // 2 + dice.between(3, 4), range(0))
    for _ in range(_DIGS_A_STACK):
        board = raise_garbage(stack, dice, _draw_attacks(dice))
        position = MidGamePosition.of(board, dice.deal_from_mid_bag(3))
        goal = DigGoal(count_garbage(board))
        line = find_good_way(position.as_game(rules), goal, _DIG_PIECES, _DIG_NODES)
        if len(line) < pieces:
            yield None
            continue
        for placement in line[:-pieces]:
            position = position.after(placement)
        is_buried = len(position.board.rows) - goal.garbage_rows >= _LOWEST_STACK_TO_DIG
        yield MidGamePuzzle.of(rules, position, goal, line[-pieces:]) if is_buried else None


def _propose_plain_combos(rules: str, pieces: int, dice: Dice) -> _Proposals:
    return _propose_combos(rules, ComboGoal(pieces), dice)


def _propose_finishes(rules: str, pieces: int, dice: Dice) -> _Proposals:
    return _propose_combos(rules, ComboGoal(pieces, ends_difficult=True), dice)


def _propose_cancels(rules: str, pieces: int, dice: Dice) -> _Proposals:
    """Take a combo, and let as many rows wait as it cancels."""
    is_short = pieces <= _LONGEST_COMBO_WITH_NO_WELL  # a short combo alone attacks too little
    for combo in _propose_combos(rules, ComboGoal(pieces, ends_difficult=is_short), dice):
        cancelled = _count_cancelled(combo) if combo else []
        if combo and cancelled[-1] >= max(_FEWEST_TO_CANCEL, cancelled[-2] + 1):
            yield combo._replace(goal=CancelGoal(cancelled[-1]))
        else:
            yield None


def _count_cancelled(puzzle: MidGamePuzzle) -> list[int]:
    """Return how many rows the solution could have cancelled by each of its pieces."""
    game = reduce(puzzle.start(), Attack(_ENDLESS_ATTACK))
    totals = []
    for move in puzzle.guide():
        for key in move.keys:
            game = reduce(game, key)
        totals.append(game.tally.cancelled)
    return totals


def _propose_combos(rules: str, goal: ComboGoal, dice: Dice) -> _Proposals:
    """Try one stack with other garbage and other pieces, for combos that get into the garbage."""
    pieces = goal.clears
    well = range(0)
    if pieces > _LONGEST_COMBO_WITH_NO_WELL:
        width = dice.between(2, 3)
        left = dice.between(0, empty_board(rules).width - width)
        well = range(left, left + width)
    stack = _build_stack(rules, dice, max(3, pieces - dice.between(0, 1)), well)
    for _ in range(_COMBOS_A_STACK):
        attacks = _draw_attacks(dice)
        if goal.ends_difficult:
            attacks[dice.between(0, 1)] = 4
        position = MidGamePosition.of(
            raise_garbage(stack, dice, attacks), dice.deal_from_mid_bag(2)
        )
        game = position.as_game(rules)
        line = finish(try_every_line(game, goal, pieces, _COMBO_STEPS, half_turns=False)).line
        end = position
        for placement in line:
            end = end.after(placement)
        is_dug = count_garbage(end.board) < count_garbage(position.board)
        yield MidGamePuzzle.of(rules, position, goal, line) if is_dug else None
