"""What the review says of one piece, and of many."""

import math
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from tetris_tui.search.placements import Placement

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


class Reason(StrEnum):
    """Why a placement is a fault. The words are stored in reviews and printed in JSON."""

    TOPPED_OUT = "topped out"
    LEFT_NO_ROOM = "left no room for the next piece"
    MISSED_FINISH = "missed the finish"
    COVERED_WELL = "covered the well"
    MADE_HOLE = "made a hole"
    MISSED_T_SPIN = "missed a T-spin"
    STACKED_TOO_HIGH = "stacked too high"
    SKIMMED_OVER_HOLE = "skimmed over a hole"
    SPOILED_T_SLOT = "spoiled a T-spin slot"
    MISSED_TETRIS = "missed a Tetris"
    MISSED_GARBAGE_ROW = "missed a row of garbage"
    BROKE_BACK_TO_BACK = "broke back-to-back"
    BLOCKED_WELL = "blocked the well"
    LEFT_HOLE_COVERED = "left a hole covered"
    STACKED_OVER_HOLE = "stacked over a hole"
    CLEARED_FOR_LITTLE = "cleared rows for too little"
    LEFT_STACK_UNEVEN = "left the stack uneven"


class Verdict(NamedTuple):
    grade: Grade
    worth: float
    """Of the position after the move. One unit is roughly a row of attack."""
    could_attack: int = 0
    """The most rows that any placement would have made."""
    cost: float = 0
    reason: Reason | None = None
    """None unless the grade is a fault."""
    better: tuple[Placement, ...] = ()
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
