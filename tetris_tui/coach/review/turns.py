"""A game as the turns that the review looks at."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Clear, Lock
from tetris_tui.engine.game import Game, IncomingGarbage, Outcome
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.search.placements import Placement
from tetris_tui.training.finesse import Finesse, Judgement

_TO_REACT = SECOND // 2


class ReviewedTurn(NamedTuple):
    game: Game
    """As its piece appeared, with any garbage that came in time to be reckoned with."""
    lock: Lock
    outcome: Outcome | None = None
    risen: int = 0
    """The rows that came up after it, before the next piece locked."""
    attack: int = 0
    fault: Judgement | None = None
    """Of finesse."""

    @property
    def number(self) -> int:
        """From 1. A game that was taken over does not begin with its first piece."""
        return self.game.tally.pieces + 1

    @property
    def clear(self) -> Clear:
        return self.lock.clear

    @property
    def played(self) -> Placement:
        return Placement.of(self.lock)

    @property
    def height(self) -> int:
        """Of the rubble and the garbage that waits."""
        return len(self.game.board.rows) + self.game.incoming_rows


def turns_of(replay: AnyReplay, side: int = 0) -> Iterator[ReviewedTurn]:
    steps, finesse = replay.steps(side), Finesse()
    start = before = next(steps)[1]
    last: ReviewedTurn | None = None
    arrivals: list[tuple[int, tuple[IncomingGarbage, ...]]] = []
    for move, game in steps:
        if game.rules.scoring.has_chains:
            finesse = finesse.after(move, before, game)
        if game.last_lock and game.tally.pieces > before.tally.pieces and (first := start.piece):
            seen = [it for at, it in arrivals if at <= game.last_lock.at - _TO_REACT]
            start = replace(start, incoming=seen[-1]) if seen else start
            if before.tally.risen != start.tally.risen:  # a flood comes up under the piece in play
                piece = start.rules.new_piece(first.kind)
                start = replace(start, board=before.board, tally=before.tally, piece=piece)
            if last:
                yield last._replace(risen=start.tally.risen - last.game.tally.risen)
            fault = finesse.last if finesse.last and finesse.last.is_fault else None
            attack = game.tally.attack - before.tally.attack
            last = ReviewedTurn(start, game.last_lock, game.outcome, 0, attack, fault)
        if game.tally.pieces > before.tally.pieces or start.piece is None:
            start, arrivals = game, []
        elif game.incoming != before.incoming:
            arrivals.append((game.now, game.incoming))
        before = game
    if last:
        risen = before.tally.risen - last.game.tally.risen
        yield last._replace(risen=risen, outcome=before.outcome if _ends(last, before) else None)


def _ends(last: ReviewedTurn, final: Game) -> bool:
    """Whether the game ended by that piece, or at least with the stack that it left."""
    is_buried = len(final.board.rows) + final.incoming_rows >= final.rules.visible_height - 2
    return last.outcome is not None or (final.outcome is Outcome.TOPPED_OUT and is_buried)
