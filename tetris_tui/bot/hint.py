"""What the strongest level would do with the piece in play."""

from dataclasses import dataclass, replace

from tetris_tui.bot.levels import STRONGEST
from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.analysis import analyse
from tetris_tui.search.placements import find_keys


@dataclass(frozen=True, slots=True)
class BestMove:
    """The bot's choice of placement, and the keys that lead there."""

    piece: Piece
    """The piece at its final place."""
    actions: tuple[Action, ...]
    """The keys from where the piece is now, with no time passing. The last is a hard drop."""


def find_best_move(game: Game) -> BestMove | None:
    """Return the strongest level's move, or None if no piece is in play."""
    game = replace(game, keys=HeldKeys())  # the keys named are pressed with no other held
    for line in analyse(game, STRONGEST.weights_for(game.rules), STRONGEST.budget):
        if keys := find_keys(game, line.move):
            steered = game
            for key in keys[:-1]:
                steered = reduce(steered, key)
            if steered.tally.pieces == game.tally.pieces and steered.ghost:
                return BestMove(steered.ghost, keys)
    return None
