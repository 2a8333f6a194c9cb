"""A game's placements, each weighed against the bot's by the mode's aim."""

from collections.abc import Iterable
from dataclasses import dataclass

from tetris_tui.bot.bitboard import SPINS, grid_of
from tetris_tui.bot.search import Budget, Choice, choices, is_heavy, ranked
from tetris_tui.bot.weights import BY_AIM
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Piece
from tetris_tui.rules.modes import MODES
from tetris_tui.training.reasons import reason

_BUDGET = Budget(pieces=4, nodes=1500)
_GLANCE = Budget(pieces=1, nodes=0)
_HUMAN_TURN = SECOND
_POINT = 100
"""Costs and worths are given in hundreds of the weights' units: roughly rows of attack."""
_NOISE = 50
"""A smaller difference between two searches says nothing about the moves."""
_WORST = -10_000
"""Stands in for a lost game, which would flatten the rest of a plot."""


@dataclass(frozen=True, slots=True)
class Verdict:
    number: int
    """Of the piece, from 1."""
    at: int
    """The game time at which the turn began."""
    played: Piece
    better: Piece
    """The same as `played` if that cost nothing."""
    cost: float
    worth: float
    """Of the position after the move."""
    reason: str
    """Empty if the move cost nothing."""


def judge(before: Game, after: Game, mode: str) -> Verdict:
    """Weigh one turn, given the game as it began and just after its piece locked."""
    lock = after.last_lock
    if lock is None or before.piece is None or after.tally.pieces != before.tally.pieces + 1:
        raise ValueError("a turn is a game with a piece in play, and that game one lock later")
    grid, weights = grid_of(before.rules), BY_AIM[MODES[mode].aim]
    heavy = is_heavy(before, _HUMAN_TURN)
    # Holding into an empty hold and getting the same kind leaves the same pieces as not holding.
    played = Choice(
        holds=lock.piece.kind != before.piece.kind,
        kind=lock.piece.kind,
        placement=(grid.cells(lock.piece), SPINS.index(lock.clear.spin)),
    )

    def worth_of(choice: Choice, budget: Budget) -> int:
        return max(ranked(before, [choice], weights, budget, heavy=heavy)[0][1], _WORST)

    worth, best, cost = worth_of(played, _BUDGET), played, 0
    if after.outcome is not Outcome.GOAL:
        best = ranked(before, choices(before, heavy=heavy), weights, _BUDGET, heavy=heavy)[0][0]
    # The rival gets a search of its own too, so that both are looked into equally far.
    if best != played and (in_the_end := worth_of(best, _BUDGET) - worth) >= _NOISE:
        # Alone, the deep figure forgives damage that a lucky queue lets perfect play repair.
        at_once = worth_of(best, _GLANCE) - worth_of(played, _GLANCE)
        cost = (in_the_end + at_once) // 2
    number, shown = after.tally.pieces, worth / _POINT
    if cost < _NOISE:
        return Verdict(number, before.now, lock.piece, lock.piece, 0.0, shown, "")
    better = grid.piece(best.kind, best.placement[0])
    why = reason(before, after, played, best, weights)
    return Verdict(number, before.now, lock.piece, better, cost / _POINT, shown, why)


def costliest(verdicts: Iterable[Verdict], count: int = 5) -> list[Verdict]:
    """The worst placements, worst first. Those that cost nothing are never listed."""
    costly = [verdict for verdict in verdicts if verdict.cost > 0]
    return sorted(costly, key=lambda verdict: (-verdict.cost, verdict.number))[:count]
