"""Everything that can be done to a game."""

import math
from dataclasses import dataclass
from enum import Enum, auto

SECOND = 1_000_000
"""Game time is counted in microseconds."""

MILLISECOND = SECOND // 1000


def whole_ms(time: int) -> int:
    """Round a time up to a whole millisecond, the step in which players' moves are timed."""
    return -(-time // MILLISECOND) * MILLISECOND


def round_handling(number: float) -> int:
    """Round a handling value. A small one becomes 1 rather than 0, since 0 means instant."""
    return max(round(number), 1 if number > 0 else 0)


class Action(Enum):
    """A move that needs no figures: a key, the passing of time, or the end of a round."""

    TICK = auto()

    # Taps: each does its one thing, once.
    LEFT = auto()
    RIGHT = auto()
    SOFT_DROP = auto()
    HARD_DROP = auto()
    ROTATE = auto()
    ROTATE_CCW = auto()
    ROTATE_180 = auto()
    HOLD = auto()

    # Stand-ins for a held key, where the terminal reports no release.
    TO_LEFT_WALL = auto()
    TO_RIGHT_WALL = auto()
    TO_FLOOR = auto()

    # Held keys. A charge is a press whose DAS has already run out.
    PRESS_LEFT = auto()
    PRESS_RIGHT = auto()
    PRESS_DOWN = auto()
    CHARGE_LEFT = auto()
    CHARGE_RIGHT = auto()
    RELEASE_LEFT = auto()
    RELEASE_RIGHT = auto()
    RELEASE_DOWN = auto()
    RELEASE_ALL = auto()

    # The ends of a versus round that come from outside the well.
    WIN = auto()
    RESIGN = auto()


@dataclass(frozen=True, slots=True)
class Handling:
    """How held keys repeat. As an action, it takes effect from that moment on."""

    das_ms: int = 167
    arr_ms: int = 33
    """The time between two repeats. With 0, the piece goes straight to the wall."""
    soft_drop_factor: int = 20
    """How many times faster than gravity a soft drop is. With 0, it goes straight to the floor."""
    dcd_ms: int = 0
    """The DAS cut delay: how long a key held against a wall waits after a turn or a new piece."""
    das_cancel: bool = False
    """Whether letting go of one direction makes the other wait for DAS again."""

    def __post_init__(self) -> None:
        if self.das_cancel not in (False, True):
            raise ValueError(f"das_cancel must be True or False, not {self.das_cancel!r:.40}")
        object.__setattr__(self, "das_cancel", bool(self.das_cancel))
        for name in ("das_ms", "arr_ms", "soft_drop_factor", "dcd_ms"):
            value = getattr(self, name)
            if not (isinstance(value, int | float) and 0 <= value < math.inf):
                raise ValueError(f"{name} must be a number, 0 or more, not {value!r:.40}")
            object.__setattr__(self, name, round_handling(value))


@dataclass(frozen=True, slots=True)
class Attack:
    """Rows of garbage from an opponent."""

    rows: int

    def __post_init__(self) -> None:
        if not isinstance(self.rows, int) or self.rows < 1:
            raise ValueError(
                f"an attack must be a whole number, 1 row or more, not {self.rows!r:.40}"
            )


@dataclass(frozen=True, slots=True)
class Charge:
    """A press of a direction that has been held for a part of its DAS, as in a countdown."""

    direction: int
    held_ms: int


Move = Action | Handling | Attack | Charge
"""Anything that `reduce` takes."""

TimedMove = tuple[int, Move]
"""A game time, and the move that was made at it."""
