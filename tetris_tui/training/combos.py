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
    step: GuidedMove
    more: int
    """How many further pieces can then clear, of those in sight."""
    lasts: bool
    """Whether that is all of them."""


def continuations(game: Game) -> Search[list[Continuation]]:
    """Every placement that clears a row, the longest lasting first."""
    game = replace(game, keys=HeldKeys())
    queue = game.previews if game.hold else game.previews[1:]
    options = legal_placements(game)
    found = []
    for done, option in enumerate(options):
        yield done / len(options)
        board = game.board.with_piece(option.piece)
        if game.piece and board.full_rows and (keys := find_keys(game, option)):
            spare = game.piece.kind if option.uses_hold else game.hold or game.previews[0]
            more = _longest(game.rules, board.collapsed(), spare, queue)
            found.append(Continuation(GuidedMove(option.piece, keys), more, more == len(queue)))
    return sorted(found, key=lambda it: (-it.more, len(it.step.keys)))


def _longest(rules: RuleSet, board: Board, spare: str, queue: str) -> int:
    best = 0
    for kind, kept in {(queue[0], spare), (spare, queue[0])} if queue else ():
        for placement in clearing_placements(rules, board, kind):
            if best < len(queue):
                after = board.with_piece(placement.piece).collapsed()
                best = max(best, 1 + _longest(rules, after, kept, queue[1:]))
    return best


def can_go_on(game: Game) -> bool:
    return any(game.board.with_piece(option.piece).full_rows for option in legal_placements(game))
