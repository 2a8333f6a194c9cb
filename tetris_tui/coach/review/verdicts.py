"""What the review says of one piece, and the accuracy of many."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from statistics import fmean
from typing import NamedTuple

from tetris_tui.search.placements import Placement

_HALVING_LOSS = 2
"""A piece that gives away this many rows of attack has an accuracy of 50%."""
_DOUBLING_WORTH = 7
"""A piece counts twice as much in a game's accuracy as one in a position that is so much better."""
_LEAST_WORTH = -25
"""Positions that are worse than this all count the same, or a game's last pieces would decide."""


class Grade(IntEnum):
    """How good a placement was. An inaccuracy and anything worse is a fault."""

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
    STACKED_TOO_HIGH = "stacked too high"
    MISSED_FINISH = "missed the finish"

    MISSED_T_SPIN = "missed a T-spin"
    MISSED_T_SPIN_SET_UP = "missed a T-spin set-up"
    SPOILED_T_SLOT = "spoiled a T-spin slot"
    WASTED_T = "wasted a T"
    MISSED_TETRIS = "missed a Tetris"
    MISSED_TETRIS_SET_UP = "missed a Tetris set-up"
    COVERED_WELL = "covered the well"
    BLOCKED_WELL = "blocked the well"
    BROKE_BACK_TO_BACK = "broke back-to-back"
    CLEARED_FOR_LITTLE = "cleared rows for too little"
    MISSED_ATTACK = "missed an attack"

    LEFT_GARBAGE_UNCANCELLED = "left garbage uncancelled"
    COVERED_GARBAGE = "covered the garbage"
    MISSED_GARBAGE_ROW = "missed a row of garbage"

    MADE_HOLE = "made a hole"
    STACKED_OVER_HOLE = "stacked over a hole"
    LEFT_HOLE_COVERED = "left a hole covered"
    LEFT_STACK_UNEVEN = "left the stack uneven"


class Verdict(NamedTuple):
    """The judgement of one placement. Worth, loss and cost are roughly in rows of attack."""

    grade: Grade
    worth: float
    """The worth of the position after the move."""
    better: tuple[Placement, ...] = ()
    """The line to play, on the boards that the real garbage makes. Every piece has one."""
    loss: float = 0
    """All that the move gives away, whether or not it shows. Accuracy comes from this."""
    cost: float = 0
    """The part of the loss that a fault is graded by. Other grades have none."""
    reason: Reason | None = None
    """The reason for a fault. Other grades have none."""
    is_misdrop: bool = False
    """Whether the fault is a slip of the fingers: a column or a turn away from a good move."""
    was_lost: bool = False
    """Whether every line tops out, so that there is nothing to praise or to blame."""
    attack_missed: int = 0
    """The rows by which a fault's line sends less, up to the better line's biggest attack."""
    uncancelled: int = 0
    """The rows that rose after a fault, and that the better move would have kept out."""

    @property
    def is_fault(self) -> bool:
        return self.grade >= Grade.INACCURACY

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.grade >= Grade.MISTAKE


def accuracy(verdicts: Iterable[Verdict]) -> float | None:
    """Return the mean accuracy of some pieces, from 0 to 100, or None if there is none to judge.

    A piece counts for more the worse the position after it: with a high stack, holes or garbage, a
    slip loses the game, and on a low, clean stack it is soon forgotten.
    """
    counted = [verdict for verdict in verdicts if not verdict.was_lost]
    if not counted:
        return None
    scores = [0.5 ** (verdict.loss / _HALVING_LOSS) for verdict in counted]
    weights = [0.5 ** (max(verdict.worth, _LEAST_WORTH) / _DOUBLING_WORTH) for verdict in counted]
    return 100 * fmean(scores, weights)
