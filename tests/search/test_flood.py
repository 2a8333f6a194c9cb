"""The flood fill, against Cobra's counts and a plain search through the reducer."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.bot.boards import T_SLOT, boards, kinds, practice, rule_sets
from tests.search.plain import COUNTS, KEYS, plain_placements, sequence_counts
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.core.bitboard import grid_of
from tetris_tui.search.placements import legal_placements

TRIPLE_SLOT = [
    "XX........",
    "X.........",
    "X.XXXXXXXX",
    "X..XXXXXXX",
    "X.XXXXXXXX",
]


def spins_by_cells(game, **options):
    """Return the placements of the piece in play, in the form of `plain_placements`."""
    placements = [move for move in legal_placements(game, **options) if not move.uses_hold]
    spins = {placement.cells: placement.spin for placement in placements}
    assert len(spins) == len(placements)
    return spins


@pytest.mark.parametrize("queue", COUNTS)
def test_counts_to_depth_four_are_cobras(queue):
    assert sequence_counts(queue, 4) == COUNTS[queue][:4]


@settings(max_examples=50)
@given(boards, kinds, st.lists(st.sampled_from(KEYS), max_size=6), rule_sets)
@example(TRIPLE_SLOT, "T", [], "modern")
@example(["......X...", "XXXX..XXXX", "XXX..XXXXX"], "S", [], "league")
def test_the_flood_finds_what_a_plain_search_does(board, kind, keys, rules):
    game = practice(kind, board, rules=rules)
    for key in keys:
        game = reduce(game, key)
    assert spins_by_cells(game) == plain_placements(game)


@given(boards, kinds, rule_sets)
def test_a_heavy_piece_gets_only_where_it_can_along_the_floor(board, kind, rules):
    game = practice(kind, board, rules=rules)
    assert spins_by_cells(game, heavy=True) == plain_placements(game, heavy=True)


def test_a_t_spins_into_its_slot():
    assert (
        spins_by_cells(practice("T", T_SLOT))[frozenset({(3, 1), (4, 1), (5, 1), (4, 0)})]
        is Spin.FULL
    )


def test_a_t_kicks_into_a_triple():
    cells = frozenset({(1, 0), (1, 1), (1, 2), (2, 1)})
    assert spins_by_cells(practice("T", TRIPLE_SLOT))[cells] is Spin.FULL


def test_a_piece_tucks_under_an_overhang_but_not_into_a_closed_cave():
    board = [
        "XX....XXXX",
        "......X..X",
        "......X..X",
    ]
    places = spins_by_cells(practice("O", board))
    assert {(0, 0), (1, 0), (0, 1), (1, 1)} in map(set, places)
    assert {(7, 0), (8, 0), (7, 1), (8, 1)} not in map(set, places)


@given(boards)
def test_rows_collapse_as_the_engines_do(board):
    game = practice("T", ["X" * 10, *board[1:], "X" * 10])
    grid = grid_of(game.rules)
    assert grid.collapse(grid.pack_board(game.board)) == grid.pack_board(game.board.collapsed())
