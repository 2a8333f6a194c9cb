"""Trying every line toward a goal, and the bounds that cut that search short."""

import pytest

from tetris_tui import Action, new_game, reduce
from tetris_tui.search.goals import CancelGoal, ComboGoal, DigGoal, SpinGoal, try_every_line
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


def test_a_search_that_gives_up_proves_nothing():
    assert search(NEEDS_A_ROOF, "T", "OS", SpinGoal(rows=2), steps=1).is_possible is None
