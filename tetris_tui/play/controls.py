"""Turning the commands that keys are bound to into the reducer's actions."""

from dataclasses import replace

from tetris_tui.engine import held
from tetris_tui.engine.actions import MILLISECOND, SECOND, Action, Charge, Handling, Move
from tetris_tui.engine.game import Game
from tetris_tui.play.clock import TimeSource

TAPS = {
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "soft_drop": Action.SOFT_DROP,
    "hard_drop": Action.HARD_DROP,
    "rotate": Action.ROTATE,
    "rotate_ccw": Action.ROTATE_CCW,
    "rotate_180": Action.ROTATE_180,
    "hold": Action.HOLD,
    "left_wall": Action.TO_LEFT_WALL,
    "right_wall": Action.TO_RIGHT_WALL,
    "floor": Action.TO_FLOOR,
}
_PRESSES = {"left": Action.PRESS_LEFT, "right": Action.PRESS_RIGHT, "soft_drop": Action.PRESS_DOWN}
_CHARGES = {"left": Action.CHARGE_LEFT, "right": Action.CHARGE_RIGHT}
_RELEASES = {
    "left": Action.RELEASE_LEFT,
    "right": Action.RELEASE_RIGHT,
    "soft_drop": Action.RELEASE_DOWN,
}

DROP_GUARD = 120_000
"""A hard drop this soon after a piece locked by itself was meant for that piece."""


class Controls:
    """Knows which keys are down, also while there is no game to tell."""

    def __init__(self, time_source: TimeSource) -> None:
        self._time_source = time_source
        self._held_since: dict[str, float] = {}

    def press(self, command: str, *, will_release: bool) -> Action:
        """Return the action for a key: the start of a hold if its release will be reported."""
        if not (will_release and command in _PRESSES):
            return TAPS[command]
        self.hold(command, self._time_source())
        return _PRESSES[command]

    def hold(self, command: str, since: float) -> bool:
        """Note since when a command's key has been down, and return whether that was unknown."""
        is_new = command in _PRESSES and command not in self._held_since
        if is_new:
            self._held_since[command] = since
        return is_new

    def release(self, command: str | None) -> bool:
        """Let go of a command's key, and return whether it was held."""
        return self._held_since.pop(command or "", None) is not None

    def release_all(self) -> None:
        self._held_since = {}

    def catch_up(self, game: Game, handling: Handling) -> list[Move]:
        """Return the moves that give the game this handling and these held keys."""
        moves: list[Move] = [handling] if game.handling != handling else []
        known = ["left" if direction < 0 else "right" for direction in game.keys.directions]
        if game.keys.down:
            known.append("soft_drop")
        moves += [_RELEASES[command] for command in known if command not in self._held_since]
        for command, since in self._held_since.items():
            if command not in known:
                held_ms = round((self._time_source() - since) * SECOND) // MILLISECOND
                moves.append(_late_press(replace(game, handling=handling), command, held_ms))
        return moves


def _late_press(game: Game, command: str, held_ms: int) -> Move:
    """Return the move for a key that went down while the game could not be told."""
    if command not in _CHARGES or not held_ms:
        return _PRESSES[command]
    if held.beats(game, held_ms) >= held.das(game):
        return _CHARGES[command]
    return Charge(-1 if command == "left" else 1, held_ms)


def is_late_drop(game: Game, now: int) -> bool:
    """Tell whether a hard drop at this time was meant for the piece that has just locked."""
    lock = game.last_lock
    return lock is not None and lock.by_itself and now - lock.at < DROP_GUARD
