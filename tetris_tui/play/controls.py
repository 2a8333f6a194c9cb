"""From the commands that keys are bound to, to the reducer's actions."""

from collections.abc import Iterator

from tetris_tui.engine.actions import Action, Handling, Move
from tetris_tui.engine.game import Game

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
_CHARGES = {**_PRESSES, "left": Action.CHARGE_LEFT, "right": Action.CHARGE_RIGHT}
_RELEASES = {
    "left": Action.RELEASE_LEFT,
    "right": Action.RELEASE_RIGHT,
    "soft_drop": Action.RELEASE_DOWN,
}

DROP_GUARD = 120_000
"""A hard drop this soon after a piece locked by itself was meant for that piece."""


class Controls:
    """Knows which keys are down, also while there is no game to tell."""

    def __init__(self) -> None:
        self._held: list[str] = []

    def press(self, command: str, *, will_release: bool) -> Action:
        if not (will_release and command in _PRESSES):
            return TAPS[command]
        if command not in self._held:
            self._held.append(command)
        return _PRESSES[command]

    def release(self, command: str | None) -> bool:
        """Whether that command was held."""
        held, self._held = self._held, [other for other in self._held if other != command]
        return command in held

    def release_all(self) -> None:
        self._held = []

    def catch_up(self, game: Game, handling: Handling) -> Iterator[Move]:
        """The moves that give the game this handling and these held keys."""
        if game.handling != handling:
            yield handling
        known = ["left" if direction < 0 else "right" for direction in game.keys.directions]
        known += ["soft_drop"] * game.keys.down
        yield from (_RELEASES[command] for command in known if command not in self._held)
        yield from (_CHARGES[command] for command in self._held if command not in known)


def is_late_drop(game: Game, now: int) -> bool:
    lock = game.last_lock
    return lock is not None and lock.by_itself and now - lock.at < DROP_GUARD
