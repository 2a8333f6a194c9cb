"""From the commands that keys are bound to, to the reducer's actions."""

from collections.abc import Iterator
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

    def __init__(self, source: TimeSource) -> None:
        self._source = source
        self._held_since: dict[str, float] = {}

    def press(self, command: str, *, will_release: bool) -> Action:
        if not (will_release and command in _PRESSES):
            return TAPS[command]
        self.hold(command, self._source())
        return _PRESSES[command]

    def hold(self, command: str, since: float) -> bool:
        """Its key has been down since that reading of the source. Returns whether that is news."""
        is_news = command in _PRESSES and command not in self._held_since
        if is_news:
            self._held_since[command] = since
        return is_news

    def release(self, command: str | None) -> bool:
        """Whether that command was held."""
        return self._held_since.pop(command or "", None) is not None

    def release_all(self) -> None:
        self._held_since = {}

    def catch_up(self, game: Game, handling: Handling) -> Iterator[Move]:
        """The moves that give the game this handling and these held keys."""
        if game.handling != handling:
            yield handling
        known = ["left" if direction < 0 else "right" for direction in game.keys.directions]
        known += ["soft_drop"] * game.keys.down
        yield from (_RELEASES[command] for command in known if command not in self._held_since)
        for command, since in self._held_since.items():
            if command not in known:
                held_ms = round((self._source() - since) * SECOND) // MILLISECOND
                yield _late_press(replace(game, handling=handling), command, held_ms)


def _late_press(game: Game, command: str, held_ms: int) -> Move:
    """For a key that went down while the game could not be told."""
    if command not in _CHARGES or not held_ms:
        return _PRESSES[command]
    if held.beats(game, held_ms) >= held.das(game):
        return _CHARGES[command]
    return Charge(-1 if command == "left" else 1, held_ms)


def is_late_drop(game: Game, now: int) -> bool:
    lock = game.last_lock
    return lock is not None and lock.by_itself and now - lock.at < DROP_GUARD
