"""The search as the review uses it: it asks only for what a person could have played."""

from collections.abc import Sequence

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.search.analysis import Budget, Line, analyse
from tetris_tui.search.placements import (
    Placement,
    console_placements,
    is_heavy,
    keep_well_open,
    legal_placements,
)
from tetris_tui.search.weights import Weights

_HUMAN_TURN = SECOND


def options_in(game: Game, well: Sequence[int] = ()) -> list[Placement]:
    """List what a person could have played, without filling a kept `well` for too little."""
    if game.rules.pad:
        options = console_placements(game)
    else:
        options = legal_placements(game, heavy=is_heavy(game, _HUMAN_TURN))
    return keep_well_open(game, options, well)


def best_line(
    game: Game,
    options: Sequence[Placement],
    weights: Weights,
    budget: Budget,
    well: Sequence[int] = (),
    then: Sequence[Placement] = (),
) -> Line:
    """Find the best line that begins with one of the options.

    With one option, `then` are the placements that really followed it. They are always tried.
    """
    heavy = is_heavy(game, _HUMAN_TURN)
    lines = analyse(
        game, weights, budget, moves=options, heavy=heavy, kept_well=well, always_try=then
    )
    return lines[0]
