"""The faults that cost most over several games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, assert_never

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.rules.plural import plural

_NAMED = 3
_MOST_COUNTED = 10
"""Of one placement's cost, so that one top-out is no habit."""


class _Kind(NamedTuple):
    """A kind of fault, which several reasons may share."""

    name: str
    advice: str


class Habit(NamedTuple):
    name: str
    advice: str
    times: int
    share: float
    """Of all that the faults cost."""

    @property
    def words(self) -> str:
        return f"{self.name}: {plural(self.times, 'time')}, {self.share:.0%} of what you gave away."


def habits(reviews: Iterable[Review]) -> list[Habit]:
    """Find the habits that cost most, the costliest first."""
    costs = defaultdict[_Kind, list[float]](list)
    for verdict in (review.verdicts[at] for review in reviews for at in review.faults):
        if verdict.reason:
            costs[_kind_of(verdict.reason)].append(min(verdict.cost, _MOST_COUNTED))
    whole = sum(map(sum, costs.values()))
    found = (
        Habit(kind.name, kind.advice, len(each), sum(each) / whole if whole else 0)
        for kind, each in costs.items()
    )
    return sorted(found, key=lambda habit: -habit.share)[:_NAMED]


def _kind_of(reason: Reason) -> _Kind:
    match reason:
        case Reason.MADE_HOLE:
            return _Kind(
                "Making holes", "Check what a piece will cover, and use hold when nothing fits."
            )
        case (
            Reason.COVERED_WELL
            | Reason.BLOCKED_WELL
            | Reason.STACKED_OVER_HOLE
            | Reason.LEFT_HOLE_COVERED
            | Reason.MISSED_GARBAGE_ROW
            | Reason.SKIMMED_OVER_HOLE
        ):
            return _Kind(
                "Covering the way down",
                "Keep the well, and the next hole of the garbage, open from above.",
            )
        case Reason.TOPPED_OUT | Reason.LEFT_NO_ROOM | Reason.STACKED_TOO_HIGH:
            return _Kind(
                "Staying too high", "Near the top, clear any row that you can before you build."
            )
        case (
            Reason.MISSED_T_SPIN
            | Reason.SPOILED_T_SLOT
            | Reason.MISSED_TETRIS
            | Reason.MISSED_FINISH
        ):
            return _Kind(
                "Letting spins and Tetrises go", "Save the T for its slot, and the I for the well."
            )
        case Reason.BROKE_BACK_TO_BACK | Reason.CLEARED_FOR_LITTLE:
            return _Kind(
                "Clearing rows for little", "While the stack is low, wait for a spin or a Tetris."
            )
        case Reason.LEFT_STACK_UNEVEN:
            return _Kind(
                "Stacking unevenly", "Fill the low places first, so that any piece will fit."
            )
        case _:
            assert_never(reason)
