"""The versus features, each counted by hand on a board that is drawn."""

import json
from dataclasses import fields, replace

import pytest

from tests.bot.boards import T_SLOT, WELL, practice
from tetris_tui.engine.actions import Action
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import IncomingGarbage
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.core.bitboard import grid_of
from tetris_tui.search.core.evaluation import Evaluation
from tetris_tui.search.placements import find_keys, legal_placements
from tetris_tui.search.weights import ATTACK, VERSUS_WEIGHTS_FILE, Weights, versus_weights

TRIPLE_SLOT = [
    "XX........",
    "X.........",
    "X.XXXXXXXX",
    "X..XXXXXXX",
    "X.XXXXXXXX",
]
S_SLOT = [
    "XXXX..XXXX",
    "XXX..XXXXX",
]
J_SLOT = [
    "XXX.XXXXXX",
    "XXX...XXXX",
]
BURIED_GARBAGE = [
    "..X....X..",
    "X.XXXX.XX.",
    "GG.GGGGGGG",
    "GG.GGGGGGG",
    "GGGGGGG.GG",
]


def count(feature, rows):
    """Count one feature of a board, by giving it the only weight."""
    game = practice("O", [row.replace("G", "X") for row in rows])
    grid = grid_of(game.rules)
    garbage_rows = sum(1 for row in rows if "G" in row)
    evaluation = Evaluation(grid, Weights(**{feature: 1}))
    return evaluation.weigh_board(grid.pack_board(game.board), garbage_rows)


def mirror(rows):
    return [row[::-1] for row in rows]


@pytest.mark.parametrize(
    ("feature", "rows", "kinds", "lines"),
    [
        ("t_slot_double", T_SLOT, "TT", 2),
        ("triple_slot_triple", TRIPLE_SLOT, "TT", 3),
        ("spin_slot_double", S_SLOT, "SZ", 2),
        ("spin_slot_double", J_SLOT, "JL", 2),
    ],
)
def test_a_slot_is_seen_on_either_side_and_its_piece_really_spins_in(feature, rows, kinds, lines):
    for board, kind in zip((rows, mirror(rows)), kinds, strict=True):
        assert count(feature, board) == 1
        game = practice(kind, board, rules="league")
        moves = legal_placements(game, half_turns=False)
        spins = [move for move in moves if move.spin is not Spin.NONE and not move.uses_hold]
        assert max(len(game.board.with_piece(move.piece).full_rows) for move in spins) == lines


def test_a_triples_slot_needs_its_roof_and_a_way_in():
    assert count("triple_slot_triple", TRIPLE_SLOT[1:]) == 0
    assert count("triple_slot_triple", ["XX........", "X..X......", *TRIPLE_SLOT[2:]]) == 0


def test_a_slot_counts_by_the_rows_that_it_would_clear():
    unfinished = [*TRIPLE_SLOT[:2], "X.XXXXXXX.", "X..XXXXXX.", "X.XXXXXXXX"]
    assert (count("triple_slot_single", unfinished), count("triple_slot_triple", unfinished)) == (
        1,
        0,
    )


@pytest.mark.parametrize(
    ("feature", "number"),
    [("garbage_cover", 2), ("garbage_gap", 8 + 3), ("next_garbage_cover", 2)],
)
def test_the_way_down_to_the_garbage(feature, number):
    assert count(feature, BURIED_GARBAGE) == number
    assert count(feature, BURIED_GARBAGE[2:]) == 0


def test_only_the_columns_where_pieces_appear_count_as_the_middle():
    assert count("high_middle", ["...X......"] * 13) == 3
    assert count("high_middle", ["XXX....XXX"] * 13) == 0


@pytest.mark.parametrize(
    ("feature", "number"),
    [("cancelled_row", 3), ("combo", 2), ("big_attack", 2), ("chain_link", 1), ("wasted_i", 0)],
)
def test_the_features_of_a_tetris(feature, number):
    """It sends 4, with 1 for back-to-back and 1 for its combo."""
    game = replace(
        practice("IOOOOO", ["X.........", *WELL]),
        streak=2,
        back_to_back=True,
        incoming=(IncomingGarbage(3, 0, 0),),
    )
    lines = analyse(game, Weights(**{feature: 1}), Budget(1, 0))
    assert [line.worth for line in lines if line.attack == 6] == [number]


@pytest.mark.parametrize(("feature", "number"), [("risen_row", 8), ("wasted_i", 1), ("held_t", 1)])
def test_the_features_of_a_move_that_clears_nothing(feature, number):
    game = replace(practice("IOOOOO", hold="T"), incoming=(IncomingGarbage(11, 0, 0),))
    lines = analyse(game, Weights(**{feature: 1}), Budget(1, 0))
    assert {line.worth for line in lines if not line.move.uses_hold} == {number}


def test_an_attack_that_can_be_made_now_or_later_is_made_now():
    best = analyse(practice("IOOOOO", WELL, hold="O"), Weights(early_attack=1), Budget(3, 500))[0]
    assert (best.attacks, best.worth) == ((14, 0, 0), 2 * 14)


def test_a_move_that_the_waiting_garbage_would_punish_at_once_is_not_chosen():
    """The stack will be in the way of most pieces whatever is played, but need not stop the O."""
    board = ["XXXX..XXX."] * 2 + ["XXXXXXXXX."] * 15
    game = replace(practice("OOOOOO", board, hold="O"), incoming=(IncomingGarbage(4, 0, 0),))

    def survives(weights):
        after = game
        for key in find_keys(game, analyse(game, weights, Budget(1, 0))[0].move):
            after = reduce(after, key)
        assert after.last_lock
        return not after.is_over

    assert not survives(ATTACK)
    assert survives(replace(ATTACK, refuses_fatal_moves=True))
    assert versus_weights(game.rules).refuses_fatal_moves


def test_there_is_still_a_move_when_every_one_is_fatal():
    game = replace(practice("OOOOOO", ["XXX.XX.XX."] * 18), incoming=(IncomingGarbage(8, 0, 0),))
    assert reduce(game, Action.HARD_DROP).is_over
    assert analyse(game, versus_weights(game.rules), Budget(2, 50))


def test_the_file_names_every_weight_that_versus_has_for_both_rule_sets():
    names = {field.name for field in fields(Weights)} - {"spared_piece", "refuses_fatal_moves"}
    by_rules = json.loads(VERSUS_WEIGHTS_FILE.read_text())
    for rules in ("modern", "league"):
        assert set(by_rules[rules]) == names
        assert all(type(weight) is int for weight in by_rules[rules].values())
        weights = versus_weights(practice("O", rules=rules).rules)
        assert weights == Weights(**by_rules[rules], refuses_fatal_moves=True)
