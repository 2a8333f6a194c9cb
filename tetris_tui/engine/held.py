"""The counters behind held keys. `autoshift` turns them into movement."""

from dataclasses import replace

from tetris_tui.engine.game import Game, Keys


def is_sliding(game: Game) -> bool:
    """Whether the shift counter is running."""
    stopped_by_down = game.rules.pad is not None and game.keys.down
    return bool(game.keys.directions) and game.piece is not None and not stopped_by_down


def banked(game: Game) -> Keys:
    """The keys with the counter brought up to now. Call it before `is_sliding` can change."""
    keys, beat = game.keys, game.beat
    counted = beat - keys.since if is_sliding(game) else 0
    return replace(keys, wait=max(0, keys.wait - counted), since=beat)


def between_pieces(game: Game) -> Keys:
    """The keys as a lock leaves them. Where a soft drop can lock, each piece needs a new press."""
    keys = banked(game)
    return replace(keys, drop_at=None) if game.rules.locking.soft_drop_locks else keys


def das(game: Game) -> int:
    pad = game.rules.pad
    return pad.das if pad else game.rules.tempo.beat_at(game.handling.das_ms * 1000)


def arr(game: Game) -> int:
    pad = game.rules.pad
    return pad.arr if pad else game.rules.tempo.beat_at(game.handling.arr_ms * 1000)


def drop_interval(game: Game) -> int:
    if game.rules.pad:
        return game.rules.pad.drop
    factor = game.handling.soft_drop_factor
    return game.rules.gravity.beats_a_row(game.level) // factor if factor else 0
