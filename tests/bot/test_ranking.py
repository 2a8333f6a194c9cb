"""`tetris_tui.analyse`, and the limit on nodes."""

from dataclasses import replace

import pytest

from tetris_tui import Action, analyse, new_game, reduce
from tetris_tui.bot.levels import MAX_NODES
from tetris_tui.bot.planner import plan

T_SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX", "XXXXXXXXX."]
T_SPIN_DOUBLE = {(3, 2), (4, 2), (5, 2), (4, 1)}


def with_only(queue, **arguments):
    """Start a game that has no pieces to come but these."""
    return replace(new_game("practice", queue=queue, **arguments), queue=queue[1:])


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_the_best_move_holds_for_a_t_spin_double(rules):
    best = analyse(with_only("OT", board=T_SLOT, rules=rules))[0]
    assert (best.piece.kind, best.piece.cells) == ("T", T_SPIN_DOUBLE)
    assert (best.uses_hold, best.attack, best.line) == (True, 4, (best.piece,))


def test_every_move_is_listed_best_first_with_a_whole_line():
    moves = analyse(new_game(queue="OITSZJ", hold="T"), nodes=200)
    held = [move for move in moves if move.uses_hold]
    assert (len(moves) - len(held), len(held)) == (9, 34)  # an O's places, and a T's
    assert [move.worth for move in moves] == sorted((move.worth for move in moves), reverse=True)
    assert {len(move.line) for move in moves} == {6}


def test_a_line_can_be_laid_on_the_board_piece_by_piece():
    game = new_game(seed=1, board=T_SLOT)
    for move in analyse(game, nodes=200):
        board = game.board
        for piece in move.line:
            assert board.fits(piece)
            assert board.dropped(piece) == piece
            board = board.with_piece(piece).collapsed()


def test_pieces_out_of_sight_change_nothing():
    first, second = (new_game(queue="TIOSZJ" + unseen) for unseen in ("LLL", "IIT"))
    assert analyse(first, nodes=200) == analyse(second, nodes=200)
    assert not any(move.uses_hold for move in analyse(with_only("T")))


def test_a_game_that_is_over_has_no_moves():
    assert analyse(reduce(new_game(), Action.RESIGN)) == []


@pytest.mark.parametrize("nodes", [0, MAX_NODES + 1, 2.5, "9", True])
def test_nodes_past_the_limit_are_refused(nodes):
    words = "nodes must be a whole number from 1 to 1000000"
    with pytest.raises(ValueError, match=words):
        analyse(new_game(), nodes=nodes)
    with pytest.raises(ValueError, match=words):
        plan(new_game(), 10, nodes=nodes)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (None, "expected a Game"),
        (new_game("classic"), "not classic"),
        (new_game("original"), "not original"),
    ],
)
def test_what_cannot_be_analysed_is_refused(game, words):
    with pytest.raises(ValueError, match=words):
        analyse(game)
