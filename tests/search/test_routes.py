"""The keys for a placement, checked by pressing them."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bot.boards import boards, kinds, practice, rule_sets
from tetris_tui.engine.actions import Action
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.placements import Placement, find_keys, legal_placements


@settings(max_examples=15)
@given(boards, kinds, st.booleans(), rule_sets)
def test_every_placement_has_keys_that_lock_the_piece_there(board, kind, heavy, rules):
    game = practice(kind, board, rules=rules)
    for placement in legal_placements(game, heavy=heavy):
        after = game
        for key in find_keys(game, placement, heavy=heavy):
            after = reduce(after, key)
        lock = after.last_lock
        assert (lock.piece.cells, lock.clear.spin) == (placement.cells, placement.spin)


def test_keys_on_an_open_board_are_as_few_as_in_techminos_finesse_table():
    game = practice("O")
    from_left_to_right = [Placement(game.ghost.moved(dx, 0)) for dx in range(-4, 5)]
    keys_before_the_drop = [len(find_keys(game, move)) - 1 for move in from_left_to_right]
    assert keys_before_the_drop == [1, 2, 2, 1, 0, 1, 2, 2, 1]


def test_a_tuck_drops_and_then_shifts():
    game = practice("O", ["...X......", "..........", ".........."])
    tuck = Placement(game.ghost.moved(-1, 0))
    assert find_keys(game, tuck) == (Action.TO_FLOOR, Action.LEFT, Action.HARD_DROP)


def test_a_place_in_the_air_has_no_keys():
    game = practice("O")
    assert find_keys(game, Placement(game.piece)) is None
