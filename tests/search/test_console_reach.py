"""A console's reach, against the reducer with a key that is held or is pressed at once."""

from dataclasses import replace
from itertools import product

import pytest

from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.game import HeldKeys
from tetris_tui.search.placements import console_placements

TURNS = ((), (Action.ROTATE,), (Action.ROTATE_CCW,), (Action.ROTATE, Action.ROTATE))
BOARD = ["X........X", "XX..X...XX", *["XXXXXXXXX."] * 5]


def landings(start, wait):
    """Yield the landing for each turn, direction, way of pressing and number of shifts."""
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


def classic_game(kind, level):
    """Start a game whose first piece falls at once, as the later ones do."""
    game = new_game("classic", queue=kind, board=BOARD, level=level)
    return replace(game, fall=replace(game.fall, not_before=0))


def reach(game, wait):
    charged = replace(game, keys=HeldKeys(wait=wait))
    return {placement.cells for placement in console_placements(charged)}


@pytest.mark.parametrize(("level", "wait"), [(9, 16), (18, 6), (19, 0), (19, 11), (29, 0)])
@pytest.mark.parametrize("kind", "IOTSL")
def test_all_that_it_finds_can_be_played(kind, level, wait):
    game = classic_game(kind, level)
    assert reach(game, wait)
    assert reach(game, wait) == set(landings(game, wait))


@pytest.mark.parametrize("kind", "IOTSL")
def test_level_9_reaches_as_far_as_level_0_and_level_29_does_not(kind):
    assert reach(classic_game(kind, 9), 16) == reach(classic_game(kind, 0), 16)
    assert reach(classic_game(kind, 29), 0) < reach(classic_game(kind, 0), 0)
