"""Trying every line toward a goal, and the bounds that cut that search short."""

import pytest

from tests.search.random_goals import random_goal
from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.piece import Facing
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.core.bitboard import grid_of
from tetris_tui.search.core.flood import find_landings
from tetris_tui.search.goals import (
    CancelGoal,
    ComboGoal,
    DigGoal,
    GoalEnd,
    SpinGoal,
    cut_at_goal,
    try_every_line,
)
from tetris_tui.search.progress import finish

NEEDS_A_ROOF = """
    XXX...XXXX
    XXXX.XXXXX
"""
TRIPLE = """
    XX........
    X.........
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
"""
OVER_A_WELL = """
    XX........
    X...XXXX..
    XX.XXXXX..
    XXXXXXXXX.
"""
CLEARS_FIRST = """
    XXXX......
    XXX...XXX.
    XXXXXXXXX.
    XXXX.XXXXX
"""
SEALED = """
    LLLLLL....
    XX.XXXXXXX
"""
UNDER_A_WALL = """
    ..LLLLLLLL
    ..L.....LL
    ....LL..LL
    LLLLLL.LLL
    XXXXXX.XXX
"""
TRIPLE_OVER_A_HOLE = """
    XX........
    X.........
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
    XXXXX.XXXX
"""
TWO_CLEARS = """
    XXXXXX....
    XXXXXXXXX.
    XXXXXXXXX.
    XXXXXXXXX.
    XXXXXXXXX.
    X.XXXXXXXX
"""


def search(board, hold, queue, goal, steps=50_000, rules="modern"):
    game = new_game("practice", seed=1, board=board, hold=hold, queue=queue, rules=rules)
    return finish(try_every_line(game, goal, len(queue), steps))


@pytest.mark.parametrize(
    ("board", "hold", "queue", "goal", "is_possible"),
    [
        (NEEDS_A_ROOF, "T", "OS", SpinGoal(rows=2), True),
        (NEEDS_A_ROOF, "T", "O", SpinGoal(rows=2), False),
        (NEEDS_A_ROOF, "I", "OSZLJ", SpinGoal(rows=2), False),
        (NEEDS_A_ROOF, "T", "OS", SpinGoal(rows=3), False),
        (NEEDS_A_ROOF, "T", "OS", SpinGoal(rows=2, is_donation=True), False),
        (NEEDS_A_ROOF, "T", "OS", SpinGoal(count=2), False),
        (TRIPLE, "O", "T", SpinGoal(rows=3), True),
        (OVER_A_WELL, "T", "OS", SpinGoal(rows=2, is_donation=True), True),
        (TRIPLE_OVER_A_HOLE, "T", "OT", SpinGoal(rows=2, is_donation=True), True),
        (SEALED, "O", "IL", DigGoal(1), True),
        (SEALED, "O", "I", DigGoal(1), False),
        (SEALED, "O", "IO", DigGoal(1), False),
        (TWO_CLEARS, "I", "IO", ComboGoal(2, ends_difficult=True), True),
        (TWO_CLEARS, "J", "IO", ComboGoal(2), True),
        (TWO_CLEARS, "J", "IO", ComboGoal(2, ends_difficult=True), False),
        (TWO_CLEARS, "I", "IO", CancelGoal(4), True),
        (TWO_CLEARS, "I", "IO", CancelGoal(5), False),
    ],
)
def test_a_goal_is_reached_or_proved_out_of_reach(board, hold, queue, goal, is_possible):
    assert search(board, hold, queue, goal).is_possible is is_possible


def test_a_slot_may_come_together_when_a_row_inside_it_clears():
    line = search(CLEARS_FIRST, "T", "IO", SpinGoal(rows=2)).line
    assert [placement.kind for placement in line] == ["I", "T"]


def test_early_attack_cancels_twice_as_much_under_league_rules():
    assert search(TWO_CLEARS, "I", "IO", CancelGoal(8), rules="league").is_possible


def test_a_hold_that_is_used_leaves_no_choice():
    game = reduce(new_game("practice", board=TRIPLE, hold="O", queue="T"), Action.HOLD)
    assert finish(try_every_line(game, SpinGoal(rows=3), 1, 100)).is_possible is False


@pytest.mark.parametrize(
    ("rules", "height", "is_possible"),
    [("modern", 19, True), ("modern", 20, False), ("league", 20, True)],
)
def test_no_way_leads_through_a_lock_above_the_well(rules, height, is_possible):
    """An O has to go on top of the stack before the I comes. League rules have no lock out."""
    board = ["XXXXXXXXX."] * height
    assert search(board, "O", "OI", DigGoal(1), rules=rules).is_possible is is_possible


@pytest.mark.parametrize(("next_kind", "is_possible"), [("L", True), ("I", False)])
def test_no_way_leads_through_a_piece_that_cannot_appear(next_kind, is_possible):
    """The O in the narrow gap is in the way of a new I, which then cannot be swapped for the T."""
    board = ["...XXX..XX", *["XXXXXXXXX."] * 19]
    game = reduce(new_game("practice", board=board, hold="O", queue="T" + next_kind), Action.HOLD)
    assert finish(try_every_line(game, DigGoal(20), 2)).is_possible is is_possible


def test_a_search_that_gives_up_proves_nothing():
    assert search(NEEDS_A_ROOF, "T", "OS", SpinGoal(rows=2), steps=1).is_possible is None


def test_garbage_is_not_sealed_in_if_a_way_leads_under_a_wall_and_up_again():
    game = new_game("practice", board=UNDER_A_WALL)
    grid = grid_of(game.rules)
    assert DigGoal(1).count_cells(grid, grid.pack_board(game.board)) == 4  # the last piece


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_no_kick_jumps_a_wall(rules):
    """The proof that a cave is sealed rests on this."""
    for shape in RULE_SETS[rules].turning.shapes:
        for old in Facing:
            before = set(shape.facings[old])
            sides = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
            touching = {(x + dx, y + dy) for x, y in before for dx, dy in sides}
            for new in Facing:
                for dx, dy in shape.kicks[old][new]:
                    after = {(x + dx, y + dy) for x, y in shape.facings[new]}
                    assert after & touching
                    if after == before:
                        break  # this kick always fits, so no later one is ever tried


def can_reach(grid, board, goal, spare, queue):
    """Try every line, with no bound and no memory."""
    if not queue:
        return False
    for kind, kept in ((queue[0], spare), (spare, queue[0])):
        for cells, spin in find_landings(grid, board, kind):
            left = goal.after(grid, board, (kind, cells, spin))
            if left is GoalEnd.REACHED:
                return True
            if can_reach(grid, grid.collapse(board | cells), left, kept, queue[1:]):
                return True
    return False


@pytest.mark.parametrize(("pieces", "count"), [(1, 1000), (2, 200), (3, 20)])
def test_the_search_agrees_with_brute_force(pieces, count):
    answers = set()
    for seed in range(count):
        game, goal = random_goal(seed, pieces)
        grid = grid_of(game.rules)
        queue = (game.piece.kind + game.queue)[:pieces]
        expected = can_reach(grid, grid.pack_board(game.board), goal, game.hold, queue)
        found = finish(try_every_line(game, goal, pieces))
        assert found.is_possible is expected, seed
        assert cut_at_goal(game.rules, game.board, goal, found.line) == found.line
        answers.add(expected)
    assert answers == {True, False}
