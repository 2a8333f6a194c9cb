import pickle
from dataclasses import replace

import pytest

from tests.bot.boards import T_SLOT, WELL
from tetris_tui.engine.actions import Action
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.setup import new_game
from tetris_tui.training.review import costliest, judge

UPRIGHT_IN_THE_WELL = (Action.ROTATE, Action.TO_RIGHT_WALL)


def turn(mode, queue, board, *keys, **options):
    before = after = new_game(mode, seed=1, queue=queue, board=board, **options)
    for key in (*keys, Action.HARD_DROP):
        after = reduce(after, key)
    return before, after, mode


def test_a_hole_is_a_mistake():
    before, after, mode = turn("marathon", "OLJITS", ["XXXXX....."])
    verdict = judge(before, after, mode)
    assert (verdict.number, verdict.at, verdict.played) == (1, 0, after.last_lock.piece)
    assert verdict.reason == "made a hole"
    assert verdict.cost > 0
    assert before.board.fits(verdict.better)
    assert not before.board.fits(verdict.better, 0, -1)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_covering_the_well_is_named():
    assert judge(*turn("versus", "OILJSZ", WELL, Action.TO_RIGHT_WALL)).reason == "covered the well"


def test_a_missed_t_spin_is_shown_beside_the_spin():
    verdict = judge(*turn("ultra", "TOOOOO", T_SLOT, Action.TO_RIGHT_WALL, hold="T"))
    assert verdict.reason == "missed a T-spin"
    assert verdict.better.cells == {(3, 1), (4, 1), (5, 1), (4, 0)}


def test_a_tetris_costs_nothing():
    verdict = judge(*turn("marathon", "IOOOOO", WELL, *UPRIGHT_IN_THE_WELL))
    assert (verdict.cost, verdict.reason, verdict.better) == (0, "", verdict.played)


def test_a_held_piece_is_judged_as_the_one_played():
    verdict = judge(*turn("marathon", "OIOOOO", WELL, Action.HOLD, *UPRIGHT_IN_THE_WELL))
    assert (verdict.played.kind, verdict.cost) == ("I", 0)


def test_a_small_clear_is_a_mistake_only_where_the_aim_is_not_lines():
    board = ["XXXXXXXX..", *WELL[:3]]
    keys = (Action.ROTATE_CCW, Action.TO_RIGHT_WALL)
    assert judge(*turn("sprint", "LIOOJJ", board, *keys)).cost == 0
    assert judge(*turn("versus", "LIOOJJ", board, *keys)).cost > 0


def test_the_line_that_reaches_the_goal_is_never_a_mistake():
    position = ("OJSZSZ", ["XXXX..XXXX", "XXXX.XXXXX", "XXXX.XXXXX"])
    assert judge(*turn("sprint", *position, lines=1)).cost == 0
    assert judge(*turn("sprint", *position, lines=40)).cost > 0


def test_passing_up_the_last_line_of_a_sprint_is_one():
    verdict = judge(*turn("sprint", "OSSSSS", ["XXXX..XXXX"], Action.TO_LEFT_WALL, lines=1))
    assert verdict.reason == "missed the finish"


def test_a_dig_minds_the_garbage():
    before = new_game("dig", seed=1, queue="IOOOOO")
    hole = before.board.rows[-1].index(".")
    on_top = before.board.dropped(before.piece.moved(min(hole, 6) - 3, 0))
    after = reduce(replace(before, piece=on_top), Action.HARD_DROP)
    verdict = judge(before, after, "dig")
    assert verdict.cost > 0
    assert (hole, 8) in verdict.better.cells


def test_topping_out_needlessly_is_the_costliest():
    board = ["....XX...."] * 20
    lost = judge(*turn("marathon", "OOOOOO", board))
    hole = judge(*turn("marathon", "OLJITS", ["XXXXX....."]))
    assert lost.reason == "topped out"
    assert costliest([hole, lost]) == [lost, hole]


def test_pieces_out_of_sight_change_nothing():
    board = ["XXXXX....."]
    assert judge(*turn("versus", "OLJSZOIII", board)) == judge(*turn("versus", "OLJSZOTTT", board))


def test_only_real_costs_are_listed():
    verdict = judge(*turn("marathon", "IOOOOO", WELL, *UPRIGHT_IN_THE_WELL))
    verdicts = [replace(verdict, number=n, cost=cost) for n, cost in enumerate([1, 0, 3, 2], 1)]
    assert [it.number for it in costliest(verdicts)] == [3, 4, 1]
    assert [it.number for it in costliest(verdicts, 2)] == [3, 4]


def test_two_games_that_are_not_a_turn_are_refused():
    game = new_game("marathon", seed=1)
    with pytest.raises(ValueError, match="one lock later"):
        judge(game, game, "marathon")
