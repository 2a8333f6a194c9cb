"""The placements that keep a combo going."""

from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.search.beam import choices
from tetris_tui.search.bitboard import Grid, grid_of
from tetris_tui.search.placements import placements
from tetris_tui.search.progress import Search
from tetris_tui.search.routes import keys_for
from tetris_tui.search.solver.guidance import GuidedMove


class Continuation(NamedTuple):
    step: GuidedMove
    more: int
    """How many further pieces can then clear, of those in sight."""
    lasts: bool
    """Whether that is all of them."""


def continuations(game: Game) -> Search[list[Continuation]]:
    """Every placement that clears a row, the longest lasting first."""
    game, grid = replace(game, keys=HeldKeys()), grid_of(game.rules)
    board, found = grid.bits(game.board), []
    queue = game.previews if game.hold else game.previews[1:]
    for done, choice in enumerate(options := choices(game)):
        yield done / len(options)
        cells = choice.placement[0]
        if game.piece and grid.full_rows(board | cells) and (keys := keys_for(game, choice)):
            spare = game.piece.kind if choice.holds else game.hold or game.previews[0]
            more = _longest(grid, grid.collapsed(board | cells), spare, queue)
            step = GuidedMove(grid.piece(choice.kind, cells), keys)
            found.append(Continuation(step, more, more == len(queue)))
    return sorted(found, key=lambda it: (-it.more, len(it.step.keys)))


def _longest(grid: Grid, board: int, spare: str, queue: str) -> int:
    best = 0
    for kind, kept in {(queue[0], spare), (spare, queue[0])} if queue else ():
        for cells, _ in placements(grid, board, kind):
            if best < len(queue) and grid.full_rows(board | cells):
                best = max(best, 1 + _longest(grid, grid.collapsed(board | cells), kept, queue[1:]))
    return best


def can_go_on(game: Game) -> bool:
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    return any(grid.full_rows(board | it.placement[0]) for it in choices(game))
