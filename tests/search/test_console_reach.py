"""Against the reducer, with a key that is held as the piece appears or is pressed just then."""

from dataclasses import replace
from itertools import product

import pytest

from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.game import HeldKeys
from tetris_tui.search.bitboard import grid_of
from tetris_tui.search.console_reach import within_reach

TURNS = ((), (Action.ROTATE,), (Action.ROTATE_CCW,), (Action.ROTATE, Action.ROTATE))
BOARD = ["X........X", "XX..X...XX", *["XXXXXXXXX."] * 5]


def landings(start, wait):
    """For each turn, direction and way of pressing, after each number of shifts."""
    tempo = start.rules.tempo
    for turns, direction, is_held in product(TURNS, (-1, 1), (True, False)):
        game = start
        for turn in turns:
            game = reduce(game, turn)
        yield game.ghost.cells
        if is_held:
            game = replace(game, keys=HeldKeys((direction,), wait, game.beat))
        else:
            game = reduce(game, Action.PRESS_LEFT if direction < 0 else Action.PRESS_RIGHT)
        while game.tally.pieces == 0:
            yield game.ghost.cells
            game = reduce(game, Action.TICK, tempo.time_of(game.beat + 1))
        yield game.last_lock.piece.cells


@pytest.mark.parametrize(("level", "wait"), [(9, 16), (18, 6), (19, 0), (19, 11), (29, 0)])
@pytest.mark.parametrize("kind", "IOTSL")
def test_all_that_it_finds_can_be_played_and_speed_takes_some_away(kind, level, wait):
    game = new_game("classic", queue=kind, board=BOARD, level=level)
    game, grid = replace(game, fall=replace(game.fall, not_before=0)), grid_of(game.rules)
    found, slow = (within_reach(grid, grid.bits(game.board), kind, it, wait) for it in (level, 0))
    assert {grid.piece(kind, cells).cells for cells, _ in found} <= set(landings(game, wait))
    assert (set(found) == set(slow)) == (level == 9) or level in (18, 19)
