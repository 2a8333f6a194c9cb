"""Choosing the sounds for a step of a game. Like the effects, they follow from the game alone."""

from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Game, Outcome

HIGHEST_COMBO = 12
"""The combo's note stops rising here."""
_HEAVY_ATTACK = 4


def find_cues(before: Game, after: Game) -> list[str]:
    """Name the sounds for what has happened between two states of one game."""
    cues = []
    if after.last_lock and after.tally.pieces > before.tally.pieces:
        cues += _find_lock_cues(after.last_lock.clear)
    elif _has_turned(before, after):
        cues.append("turn")
    new_garbage = after.incoming_rows - before.incoming_rows
    if new_garbage > 0:
        cues.append("heavy garbage" if new_garbage >= _HEAVY_ATTACK else "garbage")
    if _has_risen(before, after):
        cues.append("rise")
    if after.is_over and not before.is_over:
        cues.append("win" if after.outcome is Outcome.GOAL else "lose")
    return cues


def _find_lock_cues(clear: Clear) -> list[str]:
    cues = ["lock"]
    if clear.spin is not Spin.NONE:
        cues.append("spin")
    if clear.perfect:
        cues.append("perfect clear")
    elif clear.rows:
        cues.append(f"clear {clear.size}")
    if clear.combo:
        cues.append(f"combo {min(clear.combo, HIGHEST_COMBO)}")
    return cues


def _has_turned(before: Game, after: Game) -> bool:
    """Tell whether the piece in play has turned. A hold or an undo brings another piece."""
    if before.piece is None or after.piece is None:
        return False
    is_same_piece = before.last_lock is after.last_lock and before.hold_used == after.hold_used
    return is_same_piece and before.piece.facing != after.piece.facing


def _has_risen(before: Game, after: Game) -> bool:
    """Tell whether an attack or a flood has come up. The rows that refill a dig are neither."""
    has_flooded = after.tally.flooded > before.tally.flooded
    return has_flooded or (bool(before.incoming) and after.tally.risen > before.tally.risen)
