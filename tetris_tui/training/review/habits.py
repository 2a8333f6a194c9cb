"""The faults that cost most over several games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tetris_tui.rules.plural import plural
from tetris_tui.training.review.report import Review

_NAMED = 3
_ADVICE = {
    "Making holes": "Check what a piece will cover, and use hold when nothing fits.",
    "Covering the way down": "Keep the well, and the next hole of the garbage, open from above.",
    "Staying too high": "Near the top, clear any row that you can before you build.",
    "Letting spins and Tetrises go": "Save the T for its slot, and the I for the well.",
    "Clearing rows for little": "While the stack is low, wait for a spin or a Tetris.",
    "Stacking unevenly": "Fill the low places first, so that any piece will fit.",
}
_HOLES, _COVERING, _HEIGHT, _LETTING_GO, _BURNING, _SHAPE = _ADVICE
_HABITS = {
    "made a hole": _HOLES,
    **dict.fromkeys(("covered the well", "blocked the well", "stacked over a hole"), _COVERING),
    **dict.fromkeys(("left a hole covered", "missed a row of garbage"), _COVERING),
    "skimmed over a hole": _COVERING,
    **dict.fromkeys(("topped out", "stacked too high"), _HEIGHT),
    **dict.fromkeys(("missed a T-spin", "spoiled a T-spin slot"), _LETTING_GO),
    **dict.fromkeys(("missed a Tetris", "missed the finish"), _LETTING_GO),
    **dict.fromkeys(("broke back-to-back", "cleared rows for too little"), _BURNING),
    "left the stack uneven": _SHAPE,
}
_MOST_COUNTED = 10
"""Of one placement's cost, so that one top-out is no habit."""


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
    """The costliest first."""
    costs = defaultdict[str, list[float]](list)
    for verdict in (it.verdicts[at] for it in reviews for at in it.faults):
        costs[_HABITS[verdict.reason]].append(min(verdict.cost, _MOST_COUNTED))
    whole = sum(map(sum, costs.values()))
    found = (Habit(name, _ADVICE[name], len(it), sum(it) / whole) for name, it in costs.items())
    return sorted(found, key=lambda it: -it.share)[:_NAMED]
