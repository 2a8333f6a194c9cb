"""Taking examples of weaknesses from a finished review."""

from collections.abc import Iterator

from tetris_tui.coach.insights.counting import EARLY_PIECES
from tetris_tui.coach.insights.examples import Example, SkillName, make_example, pick_clearest
from tetris_tui.coach.review.habits import Fault, FaultKind, list_faults
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.sentences import name_fault
from tetris_tui.coach.review.verdicts import Reason

_EXAMPLES_A_SKILL = 2
_SAFE_HEIGHT = 10
_SKILLS = {
    FaultKind.T_SPINS: SkillName.T_SPINS,
    FaultKind.DIGGING: SkillName.DIGGING,
    FaultKind.MISDROPS: SkillName.MISDROPS,
    FaultKind.SMALL_CLEARS: SkillName.BACK_TO_BACK,
    FaultKind.TETRISES: SkillName.BACK_TO_BACK,
    FaultKind.CANCELLING: SkillName.CANCELLING,
}
_PLAIN_TO_SEE = (
    Reason.MISSED_T_SPIN,
    Reason.SPOILED_T_SLOT,
    Reason.MISSED_TETRIS,
    Reason.BROKE_BACK_TO_BACK,
    Reason.COVERED_GARBAGE,
)
"""The faults that show on one board, with no line to play through. They count twice."""


def find_examples(review: Review) -> list[Example]:
    """Return a review's few clearest examples of each weakness."""
    examples = [
        _make_example(review, fault, skill)
        for fault in list_faults(review)
        for skill in _list_skills(fault)
    ]
    return pick_clearest(examples, _EXAMPLES_A_SKILL)


def _list_skills(fault: Fault) -> Iterator[SkillName]:
    if fault.kind in _SKILLS:
        yield _SKILLS[fault.kind]
    if fault.turn_index < EARLY_PIECES:
        yield SkillName.OPENER


def _make_example(review: Review, fault: Fault, skill: SkillName) -> Example:
    turn = review.turns[fault.turn_index]
    verdict = review.verdicts[fault.turn_index]
    assert verdict.reason
    lines = review.two_lines(fault.turn_index)
    what = name_fault(lines, verdict.reason)
    words = f"{what[0].upper()}{what[1:]}."
    played, best = lines.played, lines.better
    if skill is SkillName.DIGGING and best.rows_dug > played.rows_dug:
        words += f" You dug {played.rows_dug} from here, and could have dug {best.rows_dug}."
    elif best.attack > played.attack:
        words += f" You sent {played.attack} from here, and could have sent {best.attack}."
    clarity = 2 * fault.cost if verdict.reason in _PLAIN_TO_SEE else fault.cost
    clarity /= max(1, turn.height / _SAFE_HEIGHT) ** 2  # near the top, any fault costs much
    better = verdict.better[0].piece
    example = make_example(skill, clarity, words, turn.game, turn.lock.piece, better)
    example.is_reviewed = True
    return example
