"""From a game to the solver's question, and from its solution to keys."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.beam import Candidate
from tetris_tui.search.bitboard import grid_of
from tetris_tui.search.routes import Route, keys_for
from tetris_tui.search.solver.target import Placed, colouring


class GuidedMove(NamedTuple):
    piece: Piece
    """At its final place."""
    keys: Route


def pieces_of(game: Game, *, in_sight: bool) -> str:
    """As a queue for the solver: the held piece comes first."""
    in_play = game.piece.kind if game.piece else ""
    return (game.hold or "") + in_play + (game.previews if in_sight else game.queue)


def forced_kind(game: Game) -> str:
    return game.piece.kind if game.piece and game.hold_used else ""


def steps_of(game: Game, solution: Iterable[Placed]) -> tuple[GuidedMove, ...]:
    """Empty if the piece in play has gone too far to begin it."""
    grid, steps = grid_of(game.rules), []
    game = replace(game, keys=HeldKeys())  # the keys named are pressed with no other held
    for kind, cells, spin in solution:
        holds = game.piece is not None and kind != game.piece.kind
        if (keys := keys_for(game, Candidate(holds, kind, (cells, spin)))) is None:
            return ()
        steps.append(GuidedMove(grid.piece(kind, cells), keys))
        for key in keys:
            game = reduce(game, key)
    return tuple(steps)


def outline_of(game: Game, steps: Iterable[GuidedMove]) -> frozenset[tuple[Cell, str]]:
    """The cells of the present board that these come to fill, each with its kind."""
    grid = grid_of(game.rules)
    solution = (Placed(it.piece.kind, grid.cells(it.piece), 0) for it in steps)
    return frozenset(colouring(grid, grid.bits(game.board), solution).items())
