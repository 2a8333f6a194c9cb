"""The counters behind held keys. `autoshift` turns them into movement."""

from dataclasses import replace

from tetris_tui.engine.actions import MILLISECOND
from tetris_tui.engine.game import Game, HeldKeys


def is_sliding(game: Game) -> bool:
    """Tell whether the shift counter is running."""
    stopped_by_down = game.rules.pad is not None and game.keys.down
    return bool(game.keys.directions) and game.piece is not None and not stopped_by_down


def bring_up_to_date(game: Game) -> HeldKeys:
    """Return the keys with the shift counter run up to now.

    Call it before anything that can change `is_sliding`.
    """
    keys, beat = game.keys, game.beat
    counted = beat - keys.since if is_sliding(game) else 0
    return replace(keys, wait=max(0, keys.wait - counted), since=beat)


def apply_das_cut(game: Game) -> HeldKeys:
    """Return the keys after a turn, when one that is held against a wall waits for the DCD."""
    if not game.handling.dcd_ms or game.rules.pad or not (game.piece and is_sliding(game)):
        return game.keys
    keys = bring_up_to_date(game)
    is_stuck = not keys.wait and not game.board.fits(game.piece, keys.directions[-1], 0)
    if not (keys.was_blocked or is_stuck):
        return game.keys
    return replace(keys, wait=max(keys.wait, beats(game, game.handling.dcd_ms)), was_blocked=True)


def keys_for_a_new_piece(game: Game) -> HeldKeys:
    """Return the keys for the next piece. It waits for the DCD too, but is not yet blocked."""
    keys = apply_das_cut(game)
    return replace(keys, was_blocked=False) if keys.was_blocked else keys


def keys_after_lock(game: Game) -> HeldKeys:
    """Return the keys after a lock. Where a soft drop can lock, each piece needs a new press."""
    keys = bring_up_to_date(replace(game, keys=keys_for_a_new_piece(game)))
    return replace(keys, drop_at=None) if game.rules.locking.soft_drop_locks else keys


def beats(game: Game, milliseconds: int) -> int:
    """Convert milliseconds to the rule set's beats."""
    return game.rules.tempo.beat_at(milliseconds * MILLISECOND)


def das(game: Game) -> int:
    """Return the delay before a held key repeats, in beats."""
    pad = game.rules.pad
    return pad.das if pad else beats(game, game.handling.das_ms)


def arr(game: Game) -> int:
    """Return the time between a held key's repeats, in beats."""
    pad = game.rules.pad
    return pad.arr if pad else beats(game, game.handling.arr_ms)


def drop_interval(game: Game) -> int:
    """Return the time between the steps of a held soft drop, in beats."""
    if game.rules.pad:
        return game.rules.pad.drop
    factor = game.handling.soft_drop_factor
    return game.rules.gravity.beats_a_row(game.level, game.beat) // factor if factor else 0
