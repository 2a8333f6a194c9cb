"""Held keys: delayed auto-shift, and the soft drop that goes on while Down is held.

A key held against an obstacle has nothing due. It stays charged, and acts once the way is free.
"""

from dataclasses import replace

from tetris_tui.engine import falling, held
from tetris_tui.engine.actions import Charge
from tetris_tui.engine.game import Game


def press(game: Game, direction: int) -> Game:
    """Press a direction. It shifts once now, and repeats after DAS."""
    return _press(game, direction, held.das(game))


def press_charged(game: Game, direction: int) -> Game:
    """Press a direction whose DAS has already run out."""
    return _press(game, direction, held.arr(game))


def press_partly_charged(game: Game, charge: Charge) -> Game:
    """Press a direction that has been held for a part of its DAS.

    The first repeat comes when DAS runs out, but no sooner than with a full charge.
    """
    das = held.das(game)
    wait = max(das - held.beats(game, charge.held_ms), min(das, held.arr(game)))
    return _press(game, charge.direction, wait)


def _press(game: Game, direction: int, wait: int) -> Game:
    if direction in game.keys.directions:
        return game
    keys = replace(held.bring_up_to_date(game), directions=(*game.keys.directions, direction))
    game = replace(game, keys=keys)
    if game.rules.pad:
        game = _end_soft_drop(game)
    if not held.is_sliding(game):
        return game  # the console does not see this press as new, so its counter carries over
    shifted = falling.shift(game, direction)
    was_blocked = shifted is game
    if game.rules.pad and was_blocked:
        wait = 0  # on a console, a blocked shift charges DAS
    return replace(shifted, keys=replace(game.keys, wait=wait, was_blocked=was_blocked))


def release(game: Game, direction: int) -> Game:
    directions = tuple(other for other in game.keys.directions if other != direction)
    keys = replace(held.bring_up_to_date(game), directions=directions)
    if game.handling.das_cancel and directions != game.keys.directions and not game.rules.pad:
        keys = replace(keys, wait=held.das(game))
    return replace(game, keys=keys)


def press_down(game: Game) -> Game:
    if game.keys.down:
        return game
    keys = replace(held.bring_up_to_date(game), down=True)
    pad = game.rules.pad
    if pad is None:
        return replace(game, keys=replace(keys, drop_at=game.beat))
    if game.piece is None:
        return replace(game, keys=keys)
    keys = replace(keys, drop_at=None if keys.directions else game.beat + pad.drop)
    return replace(game, keys=keys, fall=replace(game.fall, not_before=0))


def release_down(game: Game) -> Game:
    return _end_soft_drop(replace(game, keys=replace(held.bring_up_to_date(game), down=False)))


def release_all(game: Game) -> Game:
    return release_down(release(release(game, -1), 1))


def _end_soft_drop(game: Game) -> Game:
    keys = replace(game.keys, drop_at=None)
    fall = replace(game.fall, soft_rows=0)
    return replace(game, keys=keys, fall=fall)


def shift_due(game: Game) -> int | None:
    """Return the beat of the next auto-shift, or None if none is coming."""
    keys = game.keys
    if not (game.piece and held.is_sliding(game)):
        return None
    if not game.board.fits(game.piece, keys.directions[-1], 0):
        return None
    # A console shifts first in a frame, so a way that opens in this frame is taken in the next.
    earliest = game.beat + 1 if game.rules.pad else game.beat
    return max(keys.since + keys.wait, earliest)


def auto_shift(game: Game) -> Game:
    wait = held.arr(game)
    shifted = falling.shift(game, game.keys.directions[-1], to_wall=wait == 0)
    return replace(shifted, keys=replace(game.keys, wait=wait, since=game.beat, was_blocked=False))


def drop_due(game: Game) -> int | None:
    """Return the beat of a held soft drop's next step, or None if none is coming."""
    if game.keys.drop_at is None or game.piece is None:
        return None
    if not game.rules.locking.soft_drop_locks and game.is_resting:
        return None
    return game.keys.drop_at


def auto_drop(game: Game) -> Game:
    keys = replace(game.keys, drop_at=game.beat + held.drop_interval(game))
    return falling.soft_drop(replace(game, keys=keys))
