from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bot.boards import boards, kinds, practice, rule_sets
from tetris_tui.engine.actions import Action
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.bitboard import SPINS, grid_of
from tetris_tui.search.placements import placements
from tetris_tui.search.routes import route


@settings(max_examples=25)
@given(boards, kinds, st.booleans(), rule_sets)
def test_every_placement_has_keys_that_lock_the_piece_there(board, kind, heavy, rules):
    game = practice(kind, board, rules=rules)
    grid = grid_of(game.rules)
    for placement in placements(grid, grid.bits(game.board), kind, game.piece, heavy=heavy):
        after = game
        for key in route(grid, game, placement, heavy=heavy):
            after = reduce(after, key)
        lock = after.last_lock
        assert (grid.cells(lock.piece), SPINS.index(lock.clear.spin)) == placement


def test_keys_on_an_open_board_are_as_few_as_in_techminos_finesse_table():
    game = practice("O")
    grid = grid_of(game.rules)
    targets = [(grid.cells(game.ghost.moved(x - 4, 0)), 0) for x in range(9)]
    assert "".join(str(len(route(grid, game, it)) - 1) for it in targets) == "122101221"


def test_a_tuck_drops_and_then_shifts():
    game = practice("O", ["...X......", "..........", ".........."])
    grid = grid_of(game.rules)
    target = grid.cells(game.ghost.moved(-1, 0)), 0
    assert route(grid, game, target) == (Action.TO_FLOOR, Action.LEFT, Action.HARD_DROP)


def test_a_place_in_the_air_has_no_route():
    game = practice("O")
    grid = grid_of(game.rules)
    assert route(grid, game, (grid.cells(game.piece), 0)) is None
