"""What the review says of one piece, and of many."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from tetris_tui.training.solver.target import Placed

_HALVING_COST = 1.2
"""A placement that costs so much scores half."""


class Grade(IntEnum):
    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4

    def __str__(self) -> str:
        return self.name.lower()


class Verdict(NamedTuple):
    grade: Grade
    worth: float
    """Of the position after the move. One unit is roughly a row of attack."""
    could_attack: int = 0
    """The most rows that any placement would have made."""
    cost: float = 0
    reason: str = ""
    """Empty unless the grade is a fault."""
    better: tuple[Placed, ...] = ()
    """A line of play, with a fault."""
    is_clear: bool = False
    """Whether the better move stands out enough to make a puzzle."""

    @property
    def is_fault(self) -> bool:
        return self.grade >= Grade.INACCURACY

    @property
    def is_mistake(self) -> bool:
        """Or worse."""
        return self.grade >= Grade.MISTAKE


def accuracy(verdicts: Sequence[Verdict]) -> float | None:
    """From 0 to 100."""
    scores = [math.pow(0.5, it.cost / _HALVING_COST) for it in verdicts]
    return 100 * sum(scores) / len(scores) if scores else None
