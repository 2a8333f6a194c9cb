"""What the strongest level would do with the piece in play."""

from dataclasses import dataclass, replace

from tetris_tui.bot.levels import STRONGEST
from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.beam import choices, ranked
from tetris_tui.search.routes import keys_for


@dataclass(frozen=True, slots=True)
class Hint:
    piece: Piece
    """At its final place."""
    actions: tuple[Action, ...]
    """From where the piece is now, with no time passing. The last is a hard drop."""


def hint(game: Game) -> Hint | None:
    """None if no piece is in play."""
    game = replace(game, keys=HeldKeys())  # the keys named are pressed with no other held
    for choice, _ in ranked(game, choices(game), STRONGEST.weights, STRONGEST.budget):
        if keys := keys_for(game, choice):
            steered = game
            for key in keys[:-1]:
                steered = reduce(steered, key)
            if steered.tally.pieces == game.tally.pieces and steered.ghost:
                return Hint(steered.ghost, keys)
    return None
