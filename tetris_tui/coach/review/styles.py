"""The fair ways to play a position, each as weights for the search."""

from dataclasses import replace

from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import Aim
from tetris_tui.search import weights
from tetris_tui.search.stack import find_t_slot
from tetris_tui.search.weights import Weights, versus_weights

_SAFE_SHARE_OF_WELL = 0.6


def _as_bold_as_people(style: Weights) -> Weights:
    """Halve the fear of height, since people play higher than the bot dares to."""
    return replace(style, upper_half=style.upper_half // 2, top_quarter=style.top_quarter // 2)


_ATTACK = replace(
    _as_bold_as_people(weights.ATTACK),
    triple_slot_open=20,
    triple_slot_single=60,
    triple_slot_double=200,
    triple_slot_triple=380,
    digging_attack=100,
    early_attack=3,
    cancelled_row=20,
    dug_row=20,
    refuses_fatal_moves=True,
)
_SCORE = _as_bold_as_people(weights.SCORE)
_LINES = _as_bold_as_people(weights.LINES)
_DIG = _as_bold_as_people(weights.DIG)
_CONSOLE = _as_bold_as_people(weights.CONSOLE)


def list_styles(game: Game, aim: Aim) -> list[Weights]:
    """Return the mode's own style, then other fair ones. Where the bot's is fair, it is last."""
    if game.rules.pad:
        return [_CONSOLE] if is_safe(game) else [_CONSOLE, _LINES]
    strongest_bot = versus_weights(game.rules)
    match aim:
        case Aim.DIG:
            return [_DIG]
        case Aim.LINES:
            return [_LINES, strongest_bot]
        case Aim.SCORE:
            if find_t_slot(game.rules, game.board):
                return [_SCORE, strongest_bot]
            return [_SCORE, _LINES, strongest_bot]  # clean stacking is a fair way to play alone
        case Aim.ATTACK:
            return [_ATTACK, strongest_bot]


def is_safe(game: Game) -> bool:
    """Tell whether the stack, with the garbage that waits, is low enough to build on."""
    height = len(game.board.rows) + game.incoming_rows
    return height <= game.rules.visible_height * _SAFE_SHARE_OF_WELL
