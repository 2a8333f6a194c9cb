"""Grading one placement, by the rules that docs/review.md explains.

1. A move's loss is what the search says it gives away, in the fair style that is kindest to it.
2. Its cost is the part of that loss which shows on the two boards, and has a name.
3. A plan is not faulted. One that is only likely excuses anything short of a mistake.
4. Plain damage costs in any case: a ready clear thrown away, or a needless hole. Not even a plan
   excuses topping out.

Losses and costs are roughly in rows of attack.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.coach.review.alternatives import Alternatives
from tetris_tui.coach.review.lines import is_same_move
from tetris_tui.coach.review.outcomes import Arrival, PlayedLine, play_out
from tetris_tui.coach.review.plans import Plan
from tetris_tui.coach.review.reasons import find_fault_of_line, find_fault_of_piece
from tetris_tui.coach.review.two_lines import TwoLines
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import Aim
from tetris_tui.search.placements import Placement

_INACCURACY = 2
_MISTAKE = 5
_BLUNDER = 10
_MOST_COST = 15
_NEEDLESS_HOLE = 4
_LASTING_HOLE = 2

_SLIPS = frozenset(
    {
        Reason.TOPPED_OUT,
        Reason.MADE_HOLE,
        Reason.COVERED_WELL,
        Reason.BLOCKED_WELL,
        Reason.COVERED_GARBAGE,
        Reason.SPOILED_T_SLOT,
        Reason.MISSED_TETRIS,
        Reason.MISSED_T_SPIN,
    }
)
"""The faults that show at once, and that nobody would choose."""


class JudgingInput(NamedTuple):
    """All that the judge knows of one placement. It is sent to a bot's process."""

    game: Game
    aim: Aim
    played: PlayedLine
    """The placement, and those that followed it with the pieces that were in sight."""
    arrivals: tuple[Arrival, ...] = ()
    plan: Plan = Plan()

    def beside(self, line: Sequence[Placement]) -> TwoLines:
        """Play out a verdict's line, and put it beside the one that was played."""
        is_same = tuple(line) == self.played.placements
        other = self.played if is_same else play_out(self.game, line, self.arrivals)
        return TwoLines(self.game, self.aim, self.played, other)


def judge_all(inputs: Sequence[JudgingInput]) -> list[Verdict]:
    return [judge(placement) for placement in inputs]


def judge(placement: JudgingInput) -> Verdict:
    game, aim, played, arrivals, plan = placement
    search = Alternatives(game, aim, played, arrivals, plan.well)
    better = search.find_better_line()
    if better is None:  # the player may have found a way out that the search has not
        return Verdict(Grade.GOOD, search.worth, played.placements, was_lost=played.tops_out)
    if is_same_move(played.first.placement, better.first.placement):
        return Verdict(Grade.BEST, search.worth, better.placements)

    lines = TwoLines(game, aim, played, better)
    good = Verdict(Grade.GOOD, search.worth, better.placements)
    if plan.is_certain and not lines.tops_out_at_once:
        return good

    loss = min(*search.losses, _MOST_COST)
    cost, reason = _find_what_shows(loss, lines, search)
    if lines.tops_out_at_once:
        cost = _MOST_COST
    elif plan.is_likely and cost < _MISTAKE:
        return good
    elif reason and _throws_away_ready_clear(lines, reason, search):
        cost = max(cost, _INACCURACY)
    cost = max(cost, _count_cost_of_hole(lines, search))
    if cost < _INACCURACY:
        return good._replace(loss=loss)

    misdrop = _find_misdrop(lines, search)
    if misdrop:
        lines, reason = misdrop
    return Verdict(
        _grade_fault(cost),
        search.worth,
        lines.better.placements,
        loss=max(loss, cost),
        cost=cost,
        reason=reason,
        is_misdrop=misdrop is not None,
        attack_missed=lines.attack_missed,
        uncancelled=lines.uncancelled,
    )


def _find_what_shows(
    loss: float, lines: TwoLines, search: Alternatives
) -> tuple[float, Reason | None]:
    """Return the part of a loss that shows on the boards, and its name. With no name, it is 0."""
    cost = min(loss, lines.gap)
    if reason := find_fault_of_piece(lines):
        return cost, reason
    if lines.is_hard_to_find:
        cost /= 2
    if cost >= _INACCURACY and (reason := find_fault_of_line(lines, search.own_best_line)):
        return cost, reason
    return 0, None


def _count_cost_of_hole(lines: TwoLines, search: Alternatives) -> float:
    """Return the least that a move costs if it makes a needless hole, and otherwise 0."""
    has_paid_off = lines.aim is Aim.ATTACK and lines.gap <= 0
    if not lines.makes_needless_hole or has_paid_off:
        return 0
    loss = min(search.losses[0], search.losses[-1])
    cost = loss + _NEEDLESS_HOLE if loss else 0  # with no loss, the bot would make it too
    if lines.makes_lasting_hole:
        cost += _LASTING_HOLE
    return min(cost, _MOST_COST)


def _throws_away_ready_clear(lines: TwoLines, reason: Reason, search: Alternatives) -> bool:
    """Tell whether a finish, a Tetris or a T-spin was at hand, and nothing came of it."""
    if reason is Reason.MISSED_FINISH:
        return len(lines.better.steps) == 1
    if reason is Reason.SPOILED_T_SLOT and lines.has_t_at_hand:
        return lines.played.spends_for_nothing("T")
    return search.throws_away_big_clear


def _find_misdrop(lines: TwoLines, search: Alternatives) -> tuple[TwoLines, Reason] | None:
    """If a fault is one key from a good move, return the line that was meant, and the slip."""
    if lines.finishes_later:  # the finish matters more than any slip
        return None
    meant = search.find_line_one_key_away()
    if meant is None:
        return None
    beside_meant = replace(lines, better=meant)
    reason = find_fault_of_piece(beside_meant)
    return (beside_meant, reason) if reason in _SLIPS else None


def _grade_fault(cost: float) -> Grade:
    if cost >= _BLUNDER:
        return Grade.BLUNDER
    return Grade.MISTAKE if cost >= _MISTAKE else Grade.INACCURACY
