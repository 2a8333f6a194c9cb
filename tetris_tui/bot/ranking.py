"""Every move of a position with its worth, for programs: this is `tetris_tui.analyse`."""

from dataclasses import dataclass, replace

from tetris_tui.bot.levels import STRONGEST, check_nodes
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.piece import Piece
from tetris_tui.search import analysis
from tetris_tui.search.analysis import Budget, Line
from tetris_tui.search.placements import legal_placements


@dataclass(frozen=True, slots=True)
class AnalysedMove:
    """A move, and the best play that the search found after it."""

    piece: Piece
    """The piece at the place where it locks."""
    uses_hold: bool
    worth: int
    """The worth of its line. 100 is roughly a row of attack, and only differences mean anything."""
    attack: int
    """The rows of attack that the whole line makes, before any are cancelled."""
    line: tuple[Piece, ...]
    """`piece` and those that follow it. Each lies on the board as it is by then, after clears."""


def analyse(game: Game, nodes: int = STRONGEST.budget.nodes) -> list[AnalysedMove]:
    """Return every move that can be played, best first, as the strongest bot judges them.

    The search sees only what a player sees, and weighs about `nodes` boards to find the best line.
    The list is empty while no piece is in play. Bad input raises `ValueError`.
    """
    if not isinstance(game, Game):
        raise ValueError(f"expected a Game, such as new_game gives, not {game!r:.40}")
    budget = replace(STRONGEST.budget, nodes=check_nodes(nodes))
    game = replace(game, keys=HeldKeys())
    moves = legal_placements(game)
    if not game.hold and not game.previews:  # hold would bring a piece that is out of sight
        moves = [move for move in moves if not move.uses_hold]
    if not moves:
        return []
    lines = analysis.analyse(game, STRONGEST.weights_for(game.rules), budget, moves=moves)
    lines = _finish_short_lines(game, lines, budget)
    return [_describe(line) for line in sorted(lines, key=lambda line: line.worth, reverse=True)]


def _finish_short_lines(game: Game, lines: list[Line], budget: Budget) -> list[Line]:
    """Search again from each move that the beam dropped early, so that all worths compare."""
    weights = STRONGEST.weights_for(game.rules)
    share = replace(budget, nodes=budget.nodes // len(lines))
    full_length = max(len(line.placements) for line in lines)
    finished = []
    for line in lines:
        if len(line.placements) == full_length:
            finished.append(line)
        else:
            finished += analysis.analyse(game, weights, share, moves=[line.move])
    return finished


def _describe(line: Line) -> AnalysedMove:
    pieces = tuple(placement.piece for placement in line.placements)
    return AnalysedMove(line.move.piece, line.move.uses_hold, line.worth, line.attack, pieces)
