"""Held keys under the modern rules. The console's are tested with the classic rules."""

import pytest

from tests.engine.positions import MS, SECOND, left_edge, play, position, until
from tetris_tui import Action, Handling, new_game, next_due, reduce
from tetris_tui.engine.actions import Charge


def holding(*moves, queue="OO"):
    """Start a game whose O has its left edge in column 4, and make the moves."""
    return play(new_game("sprint", seed=1, queue=queue), *moves)


def edges(game, *times):
    """Return the piece's leftmost column at each of these times, in milliseconds."""
    return [left_edge(until(game, time * MS)) for time in times]


def test_a_press_shifts_once_and_repeats_after_167_ms_every_33():
    game = holding(Action.PRESS_LEFT)
    assert edges(game, 0, 166, 167, 199, 200, 233, 900) == [3, 3, 2, 2, 1, 0, 0]


def test_a_release_ends_the_slide():
    game = reduce(holding(Action.PRESS_RIGHT), Action.RELEASE_RIGHT, 170 * MS)
    assert edges(game, 900) == [6]


def test_a_tap_does_not_repeat():
    assert edges(holding(Action.LEFT), 900) == [3]


def test_a_second_press_of_a_held_key_is_nothing():
    game = reduce(holding(Action.PRESS_LEFT), Action.PRESS_LEFT, 100 * MS)
    assert edges(game, 100, 167) == [3, 2]


def test_arr_zero_goes_straight_to_the_wall():
    game = holding(Handling(das_ms=100, arr_ms=0), Action.PRESS_RIGHT)
    assert edges(game, 99, 100) == [5, 8]
    assert left_edge(holding(Handling(0, 0), Action.PRESS_LEFT)) == 0


def test_the_newer_direction_wins_and_the_older_resumes():
    game = reduce(holding(Action.PRESS_LEFT), Action.PRESS_RIGHT, 200 * MS)
    assert edges(game, 200, 366, 367, 400) == [2, 2, 3, 4]
    assert edges(reduce(game, Action.RELEASE_LEFT, 300 * MS), 367, 900) == [3, 8]
    assert edges(reduce(game, Action.RELEASE_RIGHT, 400 * MS), 433, 900) == [3, 0]


def test_a_charged_key_does_not_wait_for_das():
    assert edges(holding(Action.CHARGE_RIGHT), 0, 33, 66) == [5, 6, 7]
    assert left_edge(holding(Handling(arr_ms=0), Action.CHARGE_LEFT)) == 0


@pytest.mark.parametrize("action", [Action.ROTATE, Action.HARD_DROP, Action.HOLD])
def test_a_slide_goes_on_through_a_turn_a_drop_or_a_hold(action):
    game = reduce(holding(Action.PRESS_LEFT), action, 180 * MS)
    assert edges(game, 200 + 3 * 33) == [0]


def test_a_key_held_against_the_stack_tucks_when_the_way_opens():
    picture = """
        XXXX##....
        ....##....
        ..........
    """
    game = reduce(position(picture, "O"), Action.PRESS_LEFT)
    assert next_due(game) == SECOND
    assert edges(game, 999, 1000, 1033) == [4, 3, 2]


def test_release_all_lets_go_of_everything():
    game = holding(Action.PRESS_LEFT, Action.PRESS_RIGHT, Action.PRESS_DOWN, Action.RELEASE_ALL)
    assert until(game, 999 * MS).piece == game.piece


@pytest.mark.parametrize(("handling", "ms"), [(Handling(), 50), (Handling(167, 33, 5), 200)])
def test_the_soft_drop_factor_multiplies_gravity(handling, ms):
    game = holding(handling, Action.PRESS_DOWN)
    heights = [until(game, time * MS).piece.bottom for time in (0, ms - 1, ms, 4 * ms)]
    assert heights == [18, 18, 17, 14]
    assert until(game, 4 * ms * MS).score == 5


def test_an_infinite_soft_drop_reaches_the_floor_unlocked():
    game = holding(Handling(soft_drop_factor=0), Action.PRESS_DOWN)
    assert (game.piece.bottom, game.tally.pieces, next_due(game)) == (0, 0, 500 * MS)


def test_releasing_down_brings_back_plain_gravity():
    game = reduce(holding(Action.PRESS_DOWN), Action.RELEASE_DOWN, 60 * MS)
    assert (game.piece.bottom, next_due(game)) == (17, 1050 * MS)


def test_stand_ins_go_to_the_walls_and_the_floor():
    assert left_edge(holding(Action.TO_LEFT_WALL)) == 0
    game = holding(Action.TO_RIGHT_WALL, Action.TO_FLOOR)
    assert game.piece.cells == {(8, 0), (9, 0), (8, 1), (9, 1)}


def test_handling_cannot_be_negative():
    with pytest.raises(ValueError, match="0 or more"):
        Handling(das_ms=-1)


@pytest.mark.parametrize(("held", "first_repeat"), [(0, 1000), (600, 400), (990, 33)])
def test_a_partly_charged_key_waits_for_the_rest_of_das(held, first_repeat):
    game = holding(Handling(das_ms=1000), Charge(1, held))
    assert edges(game, 0, first_repeat - 1, first_repeat) == [5, 5, 6]


WITH_DCD = Handling(das_ms=100, arr_ms=0, dcd_ms=50)


@pytest.mark.parametrize("action", [Action.HARD_DROP, Action.HOLD])
def test_dcd_holds_back_a_new_piece_while_a_key_is_held_against_the_wall(action):
    game = reduce(holding(WITH_DCD, Action.PRESS_LEFT), action, 200 * MS)
    assert edges(game, 200, 249, 250) == [4, 4, 0]


def test_dcd_holds_back_a_turned_piece_and_each_turn_cuts_again():
    game = holding(WITH_DCD, Action.PRESS_LEFT, queue="T")
    game = reduce(game, Action.ROTATE, 200 * MS)  # pointing right, it leaves column 0
    assert edges(game, 249, 250) == [1, 0]
    game = reduce(reduce(game, Action.ROTATE_CCW, 210 * MS), Action.ROTATE, 220 * MS)
    assert edges(game, 269, 270) == [1, 0]


def test_dcd_leaves_a_piece_alone_that_is_not_at_a_wall():
    game = reduce(holding(Handling(100, 20, dcd_ms=50), Action.PRESS_LEFT), Action.ROTATE, 110 * MS)
    assert edges(game, 119, 120) == [2, 1]


def test_dcd_never_shortens_what_is_left_of_das():
    game = holding(WITH_DCD, Action.TO_LEFT_WALL, Action.PRESS_LEFT)
    assert edges(reduce(game, Action.HARD_DROP, 10 * MS), 99, 100) == [4, 0]
    assert edges(reduce(game, Action.HARD_DROP, 90 * MS), 139, 140) == [4, 0]


@pytest.mark.parametrize(("cancels", "moves_at"), [(False, 350), (True, 400)])
def test_das_cancel_makes_the_other_direction_start_again(cancels, moves_at):
    game = holding(Handling(100, 0, das_cancel=cancels), Action.PRESS_LEFT)
    game = reduce(reduce(game, Action.PRESS_RIGHT, 250 * MS), Action.RELEASE_RIGHT, 300 * MS)
    assert edges(game, moves_at - 1, moves_at) == [1, 0]


def test_the_console_knows_neither_dcd_nor_das_cancel():
    moves = Action.CHARGE_LEFT, Action.PRESS_RIGHT, Action.RELEASE_RIGHT, Action.ROTATE
    plain, tuned = (
        play(new_game("classic", seed=1), handling, *moves)
        for handling in (Handling(), Handling(dcd_ms=500, das_cancel=True))
    )
    assert plain.keys == tuned.keys
