"""The modern rules' queue, hold, gravity, locking and losing."""

from dataclasses import replace

import pytest

from tests.engine.positions import MS, SECOND, cells_of, clearing, play, position, until
from tetris_tui import Action, Attack, Outcome, new_game, next_due, reduce

ON_THE_FLOOR = "....#..... ...###...."
LEDGE = """
    ...##.....
    ...##.....
    XXXX......
    XXXX......
"""


def deal(game, count):
    """Return the kinds of the next so many pieces."""
    kinds = ""
    for _ in range(count):
        kinds += game.piece.kind
        game = reduce(replace(game, board=game.board.with_rows([])), Action.HARD_DROP)
    return kinds


def wiggle(game, times, every=100 * MS, first=Action.LEFT, second=Action.RIGHT):
    """Make two moves in turn, so many times in all."""
    for turn in range(times):
        game = reduce(game, second if turn % 2 else first, game.now + every)
    return game


def test_the_buffer_above_the_well_keeps_blocks():
    rows = ["X........."] * 39 + ["XXX....XXX"]
    game = reduce(new_game(queue="I", board=rows), Action.HARD_DROP)
    assert game.board.cells == {(0, y) for y in range(39)}


def test_rows_above_a_clear_move_down_as_they_are():
    picture = """
        #..X......
        #XXXXXXXXX
        #X.XXXXXXX
        #XXXXXXXXX
    """
    game = reduce(position(picture, "I", "E"), Action.HARD_DROP)
    assert game.board.cells == cells_of(["X..X......", "XX.XXXXXXX"])


@pytest.mark.parametrize("seed", range(3))
def test_pieces_come_in_shuffled_bags_of_seven_with_five_shown(seed):
    game = new_game(seed=seed)
    kinds = deal(game, 70)
    bags = [kinds[start : start + 7] for start in range(0, 70, 7)]
    assert all(sorted(bag) == sorted("IOTSZJL") for bag in bags)
    assert len(set(bags)) > 7
    assert game.previews == kinds[1:6]


def test_every_piece_is_as_likely_in_every_place_of_a_bag():
    game = new_game(seed=0)
    bags = []
    chance = game.piece_chance
    for _ in range(2100):
        bag, chance = game.rules.dealing.deal(chance, game.rules.kinds, "")
        bags.append(bag)
    for place in zip(*bags, strict=True):
        assert all(240 < place.count(kind) < 360 for kind in "IOTSZJL")


def test_hold_takes_the_next_piece_and_then_swaps_once_a_piece():
    game = play(new_game(queue="TIOL"), Action.ROTATE, Action.LEFT, Action.HOLD)
    assert (game.hold, game.piece.kind, game.previews[0], len(game.previews)) == ("T", "I", "O", 5)
    assert reduce(game, Action.HOLD) == game
    game = play(game, Action.HARD_DROP, Action.HOLD)
    assert (game.hold, game.piece, game.previews[0]) == ("O", new_game(queue="T").piece, "L")


@pytest.mark.parametrize("level", range(1, 21))
def test_gravity_follows_the_guideline_formula(level):
    game = new_game(level=level)
    seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1)
    fallen = reduce(game, Action.TICK)
    assert fallen.piece == game.piece.moved(0, -1)
    assert fallen.now == pytest.approx(seconds * SECOND, abs=1)


def test_a_level_comes_every_ten_lines_and_gravity_stops_at_twenty():
    game = new_game(level=20)
    levels = []
    at_twenty = next_due(game)
    for _ in range(10):
        game = clearing(game, 2)
        levels.append(game.level)
    assert levels == [20, 20, 20, 20, 21, 21, 21, 21, 21, 22]
    assert next_due(game) == at_twenty


def test_a_piece_locks_half_a_second_after_it_lands():
    game = position("....#..... ...###.... ..........", "T")
    assert until(game, 1500 * MS - 1).tally.pieces == 0
    assert until(game, 1500 * MS).last_lock.by_itself


@pytest.mark.parametrize("action", [Action.LEFT, Action.ROTATE, Action.ROTATE_180])
def test_a_shift_or_turn_restarts_the_lock_delay(action):
    game = reduce(position(ON_THE_FLOOR, "T"), action, 400 * MS)
    assert until(game, 900 * MS - 1).tally.pieces == 0
    assert until(game, 900 * MS).tally.pieces == 1


@pytest.mark.parametrize("action", [Action.LEFT, Action.SOFT_DROP, Action.TO_FLOOR])
def test_a_move_that_fails_neither_locks_nor_restarts_the_delay(action):
    game = reduce(position(".#........ ###.......", "T"), action, 400 * MS)
    assert (game.tally.pieces, next_due(game)) == (0, 500 * MS)


def test_the_fifteenth_reset_is_the_last():
    game = position(ON_THE_FLOOR, "T")
    assert wiggle(game, 14, 499 * MS).tally.pieces == 0
    assert wiggle(game, 15, 499 * MS).tally.pieces == 1


def test_moves_before_the_first_landing_are_free():
    game = reduce(wiggle(new_game(queue="T"), 30, every=0), Action.TO_FLOOR)
    assert wiggle(game, 14).tally.pieces == 0


def test_falling_to_a_new_low_restores_the_resets():
    game = play(wiggle(position(LEDGE, "O"), 14), Action.RIGHT, Action.TO_FLOOR)
    assert wiggle(game, 14, first=Action.RIGHT, second=Action.LEFT).tally.pieces == 0


def test_being_kicked_up_and_landing_again_does_not_restore_the_resets():
    game = wiggle(position(ON_THE_FLOOR, "T"), 13)
    game = play(game, Action.ROTATE, Action.ROTATE_CCW)
    assert (game.tally.pieces, game.piece.bottom) == (0, 1)
    assert reduce(game, Action.SOFT_DROP).tally.pieces == 1


def test_a_hard_drop_locks_at_once_where_the_ghost_is():
    game = new_game(queue="TI", board=["....X....."])
    dropped = reduce(game, Action.HARD_DROP)
    assert game.ghost.cells == {(3, 1), (4, 1), (5, 1), (4, 2)}
    assert dropped.board.cells == game.ghost.cells | {(4, 0)}
    assert (dropped.piece.kind, dropped.now, dropped.last_lock.by_itself) == ("I", 0, False)


def test_block_out_when_a_new_piece_overlaps_the_stack():
    game = play(new_game(queue="OO", board=["....XX...."] * 19), Action.HARD_DROP)
    assert (game.outcome, game.piece) == (Outcome.TOPPED_OUT, None)


def test_block_out_from_hold():
    game = new_game(queue="O", hold="I", board=["...X......"] * 21)
    assert not game.is_over
    assert reduce(game, Action.HOLD).outcome is Outcome.TOPPED_OUT


@pytest.mark.parametrize(("height", "is_over"), [(19, False), (20, True)])
def test_lock_out_when_all_four_cells_are_above_the_well(height, is_over):
    game = position("##........ " * 2 + "XX........ " * height, "O")
    assert reduce(game, Action.HARD_DROP).is_over == is_over


@pytest.mark.parametrize(("rows", "is_over"), [(2, False), (3, True)])
def test_top_out_when_garbage_pushes_a_block_past_the_buffer(rows, is_over):
    game = reduce(new_game("versus", board=["X........."] * 38), Attack(rows))
    assert reduce(game, Action.HARD_DROP, 500 * MS).is_over == is_over
