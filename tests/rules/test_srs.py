"""The Super Rotation System's shapes, spawns and kicks."""

from ast import literal_eval
from dataclasses import replace

import pytest

from tests.engine.positions import cases, covering, hanging
from tetris_tui import Action, Facing, new_game, reduce

PICTURES = {
    "T": ".X./XXX/... .X./.XX/.X. .../XXX/.X. .X./XX./.X.",
    "J": "X../XXX/... .XX/.X./.X. .../XXX/..X .X./.X./XX.",
    "L": "..X/XXX/... .X./.X./.XX .../XXX/X.. XX./.X./.X.",
    "S": ".XX/XX./... .X./.XX/..X .../.XX/XX. X../XX./.X.",
    "Z": "XX./.XX/... ..X/.XX/.X. .../XX./.XX .X./XX./X..",
    "I": "..../XXXX/..../.... ..X./..X./..X./..X. ..../..../XXXX/.... .X../.X../.X../.X..",
    "O": ".XX/.XX .XX/.XX .XX/.XX .XX/.XX",
}
SPAWN_CELLS = {
    "T": "(3,20) (4,20) (5,20) (4,21)",
    "J": "(3,20) (4,20) (5,20) (3,21)",
    "L": "(3,20) (4,20) (5,20) (5,21)",
    "S": "(3,20) (4,20) (4,21) (5,21)",
    "Z": "(4,20) (5,20) (3,21) (4,21)",
    "I": "(3,20) (4,20) (5,20) (6,20)",
    "O": "(4,20) (5,20) (4,21) (5,21)",
}
# The turn, the offsets of J L S T Z, and those of I.
KICKS = """
N>E | (0,0) (-1,0) (-1,1) (0,-2) (-1,-2) | (0,0) (-2,0) (1,0) (-2,-1) (1,2)
E>N | (0,0) (1,0) (1,-1) (0,2) (1,2) | (0,0) (2,0) (-1,0) (2,1) (-1,-2)
E>S | (0,0) (1,0) (1,-1) (0,2) (1,2) | (0,0) (-1,0) (2,0) (-1,2) (2,-1)
S>E | (0,0) (-1,0) (-1,1) (0,-2) (-1,-2) | (0,0) (1,0) (-2,0) (1,-2) (-2,1)
S>W | (0,0) (1,0) (1,1) (0,-2) (1,-2) | (0,0) (2,0) (-1,0) (2,1) (-1,-2)
W>S | (0,0) (-1,0) (-1,-1) (0,2) (-1,2) | (0,0) (-2,0) (1,0) (-2,-1) (1,2)
W>N | (0,0) (-1,0) (-1,-1) (0,2) (-1,2) | (0,0) (1,0) (-2,0) (1,-2) (-2,1)
N>W | (0,0) (1,0) (1,1) (0,-2) (1,-2) | (0,0) (-1,0) (2,0) (-1,2) (2,-1)
N>S | (0,0) (0,1) (1,1) (-1,1) (1,0) (-1,0) | (0,0) (0,1)
S>N | (0,0) (0,-1) (-1,-1) (1,-1) (-1,0) (1,0) | (0,0) (0,-1)
E>W | (0,0) (1,0) (1,2) (1,1) (0,2) (0,1) | (0,0) (1,0)
W>E | (0,0) (-1,0) (-1,2) (-1,1) (0,2) (0,1) | (0,0) (-1,0)
"""
TURNS = {1: Action.ROTATE, 2: Action.ROTATE_180, 3: Action.ROTATE_CCW}


def pairs(text):
    return tuple(literal_eval(pair) for pair in text.split())


def test_624_turns_agree_with_two_other_programs():
    turns = cases("srs_turns")
    assert len(turns) == 624
    for case in turns:
        game = new_game("practice", seed=1, board=case["board"])
        game = covering(game, case["piece"], case["facing"], set(map(tuple, case["cells"])))
        turned = reduce(game, Action.ROTATE if case["turn"] == "cw" else Action.ROTATE_CCW)
        if case["result"] is None:
            assert turned == game, case
        else:
            assert turned.piece.cells == set(map(tuple, case["result"])), case
            assert turned.fall.turn.kick == case["kick"], case


@pytest.mark.parametrize("kind", SPAWN_CELLS)
def test_a_piece_spawns_above_the_well_and_drops_a_row_if_it_fits(kind):
    cells = set(pairs(SPAWN_CELLS[kind]))
    assert new_game(queue=kind, board=["XXXXXXXXX."] * 20).piece.cells == cells
    assert new_game(queue=kind).piece.cells == {(x, y - 1) for x, y in cells}


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize("quarters", TURNS)
def test_a_piece_turns_inside_its_box(kind, quarters):
    game, pictures = new_game(queue=kind), PICTURES[kind].split()
    for turns in range(5):
        assert game.piece.cells == hanging(pictures[turns * quarters % 4], 3, 20)
        game = reduce(game, TURNS[quarters])


@pytest.mark.parametrize("line", KICKS.strip().splitlines(), ids=lambda line: line[:3])
def test_kicks_are_the_tables_and_the_first_that_fits_is_taken(line):
    turn, common_kicks, i_kicks = line.split(" | ")
    old, new = Facing[turn[0]], Facing[turn[2]]
    for kind in "JLSTZI":
        game = new_game(queue=kind)
        kicks = pairs(i_kicks if kind == "I" else common_kicks)
        piece = game.piece.moved(0, -14).turned(old)
        assert piece.shape.kicks[old][new] == kicks

        tries = [piece.turned(new - old).moved(*kick) for kick in kicks]
        for room in tries:
            free = piece.cells | room.cells
            rows = ["".join("." if (x, y) in free else "X" for x in range(10)) for y in range(12)]
            walled = replace(game, piece=piece, board=game.board.with_rows(rows))
            first = next(one for one in tries if one.cells <= free)
            assert reduce(walled, TURNS[(new - old) % 4]).piece == first
