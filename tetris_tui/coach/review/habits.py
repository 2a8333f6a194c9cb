"""The kinds of fault, and those that cost most over several games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple, assert_never

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Reason, Verdict
from tetris_tui.rules.plural import plural

_HABITS_NAMED = 3


class FaultKind(Enum):
    """What a fault comes down to. Several reasons share a kind, and its value is its name."""

    MISDROPS = "Misdrops"
    T_SPINS = "Letting T-spins go"
    TETRISES = "Letting Tetrises go"
    SMALL_CLEARS = "Clearing rows for little"
    COMBOS = "Missing combos and other clears"
    DIGGING = "Not getting to the garbage"
    CANCELLING = "Letting garbage in"
    HOLES = "Making holes"
    COVERING = "Covering the way down"
    HEIGHT = "Staying too high"
    UNEVEN_STACK = "Stacking unevenly"


_ADVICE = {
    FaultKind.MISDROPS: "These were one key from a good move. Slow down, or drill finesse.",
    FaultKind.T_SPINS: "With a T in sight, look for a slot to build, and save the T for it.",
    FaultKind.TETRISES: "Keep the well open, and save the I for it.",
    FaultKind.SMALL_CLEARS: "While the stack is low, wait for a spin or a Tetris.",
    FaultKind.COMBOS: "Look for rows that the next pieces can clear one after another.",
    FaultKind.DIGGING: "Keep the garbage's next hole open from above, and clear down to it.",
    FaultKind.CANCELLING: "When garbage is waiting, fire what you have before you build more.",
    FaultKind.HOLES: "Check what a piece will cover, and use hold when nothing fits.",
    FaultKind.COVERING: "Build away from the well and from holes, so that they open sooner.",
    FaultKind.HEIGHT: "Near the top, clear any row that you can before you build.",
    FaultKind.UNEVEN_STACK: "Fill the low places first, so that any piece will fit.",
}


class Fault(NamedTuple):
    """One thing that went wrong in a game."""

    kind: FaultKind
    cost: float
    """Roughly, the rows of attack that it gave away."""
    turn_index: int


class Habit(NamedTuple):
    """A kind of fault, with how much of it there was."""

    kind: FaultKind
    times: int
    share: float
    """Its part of all that the faults cost, from 0 to 1."""

    @property
    def name(self) -> str:
        return self.kind.value

    @property
    def advice(self) -> str:
        return _ADVICE[self.kind]

    @property
    def words(self) -> str:
        return f"{self.name}: {plural(self.times, 'time')}, {self.share:.0%} of what you gave away."


def list_faults(review: Review) -> Iterator[Fault]:
    """Yield what went wrong in a game, each thing once. The piece that it died on is left out."""
    for index in review.distinct_faults:
        if index == review.fall:
            yield _find_main_fault_of_fall(review, index)
        elif not review.is_dying_piece(index):
            yield _fault_at(review, index)


def _find_main_fault_of_fall(review: Review, start: int) -> Fault:
    """Return the first fault of the kind that cost most during a fall."""
    faults = [
        _fault_at(review, index)
        for index in range(start, len(review.turns) - 1)
        if review.verdicts[index].is_fault and (index == start or review.continues_fall(index))
    ]
    cost_by_kind: defaultdict[FaultKind, float] = defaultdict(float)
    for fault in faults:
        cost_by_kind[fault.kind] += fault.cost
    return max(faults, key=lambda fault: cost_by_kind[fault.kind])


def _fault_at(review: Review, index: int) -> Fault:
    verdict = review.verdicts[index]
    return Fault(kind_of_fault(verdict), verdict.cost, index)


def find_habits(reviews: Iterable[Review], most: int = _HABITS_NAMED) -> list[Habit]:
    """Return the habits that cost most, the costliest first."""
    costs_by_kind: defaultdict[FaultKind, list[float]] = defaultdict(list)
    for review in reviews:
        for fault in list_faults(review):
            costs_by_kind[fault.kind].append(fault.cost)
    total = sum(sum(costs) for costs in costs_by_kind.values())
    habits = [Habit(kind, len(costs), sum(costs) / total) for kind, costs in costs_by_kind.items()]
    return sorted(habits, key=lambda habit: habit.share, reverse=True)[:most]


def kind_of_fault(verdict: Verdict) -> FaultKind:
    assert verdict.reason
    return FaultKind.MISDROPS if verdict.is_misdrop else kind_of_reason(verdict.reason)


def kind_of_reason(reason: Reason) -> FaultKind:
    match reason:
        case (
            Reason.MISSED_T_SPIN
            | Reason.MISSED_T_SPIN_SET_UP
            | Reason.SPOILED_T_SLOT
            | Reason.WASTED_T
        ):
            return FaultKind.T_SPINS
        case Reason.MISSED_TETRIS | Reason.MISSED_TETRIS_SET_UP | Reason.BLOCKED_WELL:
            return FaultKind.TETRISES
        case Reason.BROKE_BACK_TO_BACK | Reason.CLEARED_FOR_LITTLE:
            return FaultKind.SMALL_CLEARS
        case Reason.MISSED_ATTACK | Reason.MISSED_FINISH:
            return FaultKind.COMBOS
        case Reason.COVERED_GARBAGE | Reason.MISSED_GARBAGE_ROW:
            return FaultKind.DIGGING
        case Reason.LEFT_GARBAGE_UNCANCELLED:
            return FaultKind.CANCELLING
        case Reason.MADE_HOLE:
            return FaultKind.HOLES
        case Reason.COVERED_WELL | Reason.STACKED_OVER_HOLE | Reason.LEFT_HOLE_COVERED:
            return FaultKind.COVERING
        case Reason.TOPPED_OUT | Reason.LEFT_NO_ROOM | Reason.STACKED_TOO_HIGH:
            return FaultKind.HEIGHT
        case Reason.LEFT_STACK_UNEVEN:
            return FaultKind.UNEVEN_STACK
        case _:
            assert_never(reason)
