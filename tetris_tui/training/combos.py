"""The placements that keep a combo going."""

from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.placements import (
    GuidedMove,
    clearing_placements,
    find_keys,
    legal_placements,
)
from tetris_tui.search.progress import Search


class Continuation(NamedTuple):
    """A placement that keeps the combo going, and how far the combo can go after it."""

    step: GuidedMove
    further_clears: int
    """How many of the previewed pieces can then each clear a row."""
    uses_every_preview: bool
    """Whether that is all of them."""


def continuations(game: Game) -> Search[list[Continuation]]:
    """Find every placement that clears a row, the longest lasting first."""
    game = replace(game, keys=HeldKeys())
    queue = game.previews if game.hold else game.previews[1:]
    placements = legal_placements(game)
    found = []
    for index, placement in enumerate(placements):
        yield index / len(placements)
        board = game.board.with_piece(placement.piece)
        if game.piece and board.full_rows and (keys := find_keys(game, placement)):
            spare = game.piece.kind if placement.uses_hold else (game.hold or game.previews[0])
            more = _longest_combo(game.rules, board.collapsed(), spare, queue)
            found.append(Continuation(GuidedMove(placement.piece, keys), more, more == len(queue)))
    return sorted(found, key=lambda way: (-way.further_clears, len(way.step.keys)))


def _longest_combo(rules: RuleSet, board: Board, spare: str, queue: str) -> int:
    """Return how many pieces in a row can each clear, with `spare` in hold."""
    if not queue:
        return 0
    best = 0
    for kind, kept in {(queue[0], spare), (spare, queue[0])}:
        for placement in clearing_placements(rules, board, kind):
            if best < len(queue):
                after = board.with_piece(placement.piece).collapsed()
                best = max(best, 1 + _longest_combo(rules, after, kept, queue[1:]))
    return best


def can_continue_combo(game: Game) -> bool:
    """Tell whether any placement of the piece in play, or of the held one, clears a row."""
    return any(
        game.board.with_piece(placement.piece).full_rows for placement in legal_placements(game)
    )
