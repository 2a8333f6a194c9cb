"""Comparing a player with their opponents, skill by skill, to find what they should work on.

A skill's score is the gap between the two figures, as a share of the larger. It is then shrunk
towards zero for as far as the gap could be noise, so that it grows with the evidence too.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.insights import figures
from tetris_tui.coach.insights.examples import SkillName
from tetris_tui.coach.insights.figures import Statistic
from tetris_tui.coach.insights.season import Season

FEWEST_ROUNDS = 10
_FEWEST_ROUNDS_FOR_A_CHANGE = 5
_WEAKNESSES_NAMED = 3
_SMALLEST_CLEAR_GAP = 0.1
_SMALLEST_CLEAR_CHANGE = 0.05

# All in standard errors. Seven skills are compared at once, so by chance alone one of their gaps
# would too often pass the usual 2.
_CLEAR_GAP = 3
_CLEAR_CHANGE = 2.5
_HALF_BELIEVED = 2

_Fractions = Sequence[tuple[float, float]]
"""A figure in each of some rounds, as what is divided and what it is divided by."""


class Skill(NamedTuple):
    """Something that a player can be better or worse at, and the mode that trains it."""

    name: SkillName
    title: str
    statistic: Statistic
    sentence: str
    """A sentence with places for `mine` and `theirs`."""
    advice: str
    drill: str
    weight: float = 1
    """How much a gap counts. Players differ less in some figures than in others."""
    least_base: float = 0
    """A gap is a share of this at least, so that twice a tiny figure is no large gap."""
    is_more_better: bool = True

    def measure_lead(self, figure: float, other: float) -> float:
        """Return by how much one figure is better than another, as a weighted share."""
        base = max(figure, other, self.least_base)
        lead = figure - other if self.is_more_better else other - figure
        return self.weight * lead / base if base else 0


SKILLS = (
    Skill(
        SkillName.T_SPINS,
        "T-spins",
        figures.T_EFFICIENCY,
        "You spin {mine} of your T pieces, and your opponents {theirs}.",
        "Build a slot before the T comes, and hold the T until one is ready.",
        drill="tspin",
    ),
    Skill(
        SkillName.DIGGING,
        "Digging",
        figures.DIGGING,
        "Over garbage, you clear {mine} rows of it a piece, and your opponents {theirs}.",
        "Keep the column over the next hole open, and skim the rows above it.",
        drill="downstack",
    ),
    Skill(
        SkillName.MISDROPS,
        "Misdrops",
        figures.MISDROPS,
        "You misdrop {mine} pieces in 100, and your opponents {theirs}.",
        "Learn one way to reach each place, so that you need not count columns.",
        drill="finesse",
        least_base=3,
        is_more_better=False,
    ),
    Skill(
        SkillName.SPEED,
        "Speed",
        figures.PPS,
        "You place {mine} pieces a second, and your opponents {theirs}.",
        "Choose the next piece's place while this one is still moving.",
        drill="sprint",
        weight=2,
    ),
    Skill(
        SkillName.OPENER,
        "The opener",
        figures.EARLY_ATTACK,
        "Your first two bags make {mine} rows of attack, and your opponents' {theirs}.",
        "Learn one opener until you can build it from any bag.",
        drill="opener",
        weight=0.5,
    ),
    Skill(
        SkillName.BACK_TO_BACK,
        "Back-to-back",
        figures.DIFFICULT_CLEARS,
        "{mine} of your clears keep back-to-back, and {theirs} of your opponents'.",
        "While the stack is safe, wait for a spin or a Tetris.",
        drill="tspin",
        weight=0.5,
    ),
    Skill(
        SkillName.CANCELLING,
        "Cancelling",
        figures.CANCELLED,
        "You cancel {mine} of the garbage sent to you, and your opponents {theirs}.",
        "Keep an attack ready, and fire it when garbage is waiting.",
        drill="downstack",
        weight=0.5,
    ),
)


class SkillGap(NamedTuple):
    """How a player compares with their opponents in one skill."""

    skill: Skill
    mine: float
    theirs: float
    score: float
    """It is negative where the player is worse."""
    is_clear: bool
    """Whether the gap is too large to be chance, and large enough to matter."""

    @property
    def sentence(self) -> str:
        write = self.skill.statistic.format
        return self.skill.sentence.format(mine=write(self.mine), theirs=write(self.theirs))


class SkillChange(NamedTuple):
    """A player's figure in their latest games, beside the same figure before them."""

    before: float
    after: float
    is_clear: bool
    is_better: bool
    has_enough_rounds: bool
    """Whether there are enough on each side to tell any change from the noise."""


class Assessment(NamedTuple):
    """What a season says that a player should work on."""

    gaps: Sequence[SkillGap] = ()
    """Every skill that can be compared, the weakest first. With too few rounds there are none."""
    changes: dict[SkillName, SkillChange] = {}
    former: Sequence[SkillGap] = ()
    """The skills that were weaknesses before the latest games, and are so no longer."""

    @property
    def to_work_on(self) -> list[SkillGap]:
        """The player's few weakest skills, unless they are clearly ahead even in those."""
        weakest = self.gaps[:_WEAKNESSES_NAMED]
        return [gap for gap in weakest if gap.score < 0 or not gap.is_clear]

    @property
    def weaknesses(self) -> list[SkillGap]:
        return [gap for gap in self.to_work_on if gap.is_clear]

    @property
    def strength(self) -> SkillGap | None:
        """The skill in which the player is furthest ahead, or else least behind."""
        best = self.gaps[-1] if self.gaps else None
        return None if best in self.to_work_on else best


def assess(season: Season) -> Assessment:
    """Compare every skill with the opponents', and the latest matches with the others."""
    rounds = season.all.rounds
    if len(rounds) < FEWEST_ROUNDS:
        return Assessment()
    earlier = len(rounds) - len(season.latest.all)
    my_counts = [played.mine.counts for played in rounds]
    their_counts = [played.theirs.counts for played in rounds]

    gaps = []
    earlier_gaps = []
    changes = {}
    for skill in SKILLS:
        mine = list(map(skill.statistic.fraction, my_counts))
        theirs = list(map(skill.statistic.fraction, their_counts))
        if gap := _compare(skill, mine, theirs):
            gaps.append(gap)
        if gap := _compare(skill, mine[:earlier], theirs[:earlier]):
            earlier_gaps.append(gap)
        if change := _find_change(skill, mine[:earlier], mine[earlier:]):
            changes[skill.name] = change

    now = Assessment(sorted(gaps, key=_weakest_first))
    before = Assessment(sorted(earlier_gaps, key=_weakest_first))
    were_weak = {gap.skill for gap in before.weaknesses}
    listed = [*now.to_work_on, now.strength]
    former = [gap for gap in now.gaps if gap.skill in were_weak and gap not in listed]
    return Assessment(now.gaps, changes, former)


def _weakest_first(gap: SkillGap) -> tuple[float, float]:
    """Put the clear weaknesses before the rest, and the clear strengths after them."""
    return gap.score if gap.is_clear else 0, gap.score


def _compare(skill: Skill, my_rounds: _Fractions, their_rounds: _Fractions) -> SkillGap | None:
    mine = _estimate(my_rounds)
    theirs = _estimate(their_rounds)
    if mine is None or theirs is None or len(my_rounds) < FEWEST_ROUNDS:
        return None
    # Both sides of a round share its luck and its length, so their errors are taken together.
    errors = [own - other for own, other in zip(mine.errors, theirs.errors, strict=True)]
    noise = _standard_error(errors)
    gap = abs(mine.value - theirs.value)
    lead = skill.measure_lead(mine.value, theirs.value)
    belief = gap**2 / (gap**2 + (_HALF_BELIEVED * noise) ** 2) if gap else 0
    is_clear = gap >= _CLEAR_GAP * noise and abs(lead) >= _SMALLEST_CLEAR_GAP
    return SkillGap(skill, mine.value, theirs.value, lead * belief, is_clear)


def _find_change(skill: Skill, earlier: _Fractions, latest: _Fractions) -> SkillChange | None:
    before = _estimate(earlier)
    after = _estimate(latest)
    if before is None or after is None:
        return None
    noise = math.hypot(_standard_error(before.errors), _standard_error(after.errors))
    lead = skill.measure_lead(after.value, before.value)
    has_enough_rounds = min(len(earlier), len(latest)) >= _FEWEST_ROUNDS_FOR_A_CHANGE
    is_clear = (
        has_enough_rounds
        and abs(after.value - before.value) >= _CLEAR_CHANGE * noise
        and abs(lead) >= _SMALLEST_CLEAR_CHANGE
    )
    return SkillChange(before.value, after.value, is_clear, lead > 0, has_enough_rounds)


class _Estimate(NamedTuple):
    """A figure over some rounds, and how far each round pulls it from that value."""

    value: float
    errors: list[float]


def _estimate(fractions: _Fractions) -> _Estimate | None:
    """Work out a ratio of two sums, with the errors of the usual ratio estimator."""
    whole = sum([below for _, below in fractions])
    if not whole:
        return None
    value = sum([above for above, _ in fractions]) / whole
    return _Estimate(value, [(above - value * below) / whole for above, below in fractions])


def _standard_error(errors: Sequence[float]) -> float:
    """Add up the rounds' errors, and widen the sum as Student's t does for few of them."""
    return math.hypot(*errors) * math.sqrt(len(errors) / max(1, len(errors) - 3))
