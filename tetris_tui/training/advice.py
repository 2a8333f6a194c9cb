"""What to do with the piece in play: go for a perfect clear, or else play as the bot would."""

from typing import NamedTuple

from tetris_tui.bot.hint import hint
from tetris_tui.bot.searches import Search
from tetris_tui.engine.game import Game
from tetris_tui.training.perfect_clears import in_sight
from tetris_tui.training.solver.guidance import Step


class Advice(NamedTuple):
    step: Step
    clears_in: int = 0
    """The pieces to a perfect clear, if there is one in sight."""


def advice(game: Game) -> Search[Advice | None]:
    if steps := (yield from in_sight(game)):
        return Advice(steps[0], len(steps))
    found = hint(game)
    return Advice(Step(found.piece, found.actions)) if found else None
