"""A review in words, for its screens and the command line alike."""

from tetris_tui.coach.review.questions import answers, has_turned_at, uncancelled_at
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.plural import plural
from tetris_tui.ui.drawing.lines import Paragraph
from tetris_tui.ui.text.wording import percent

_ROLES = {
    Grade.BEST: "good",
    Grade.GOOD: "text",
    Grade.INACCURACY: "accent",
    Grade.MISTAKE: "bad",
    Grade.BLUNDER: "bad",
}
_PLURALS = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def describe_moment(review: Review, at: int) -> str:
    """Name the piece with index `at` by its number and its time."""
    turn = review.turns[at]
    return f"Piece {turn.number} at {clock_text(turn.game.now)}"


def describe_verdict(review: Review, at: int) -> Paragraph:
    """Give a piece's grade, with the reason for it or else the plan that it followed."""
    if at >= len(review.verdicts):
        return Paragraph("Not judged yet", "dim")
    verdict = review.verdicts[at]
    grade = str(verdict.grade).capitalize()
    reason = verdict.reason or review.plans[at].name
    return Paragraph(f"{grade}: {reason}" if reason else grade, _ROLES[verdict.grade])


def uses_hold(review: Review, at: int) -> bool:
    """Return whether the better move begins with a hold."""
    piece, better = review.turns[at].game.piece, review.verdicts[at].better
    return bool(piece and better and better[0].kind != piece.kind)


def list_remarks(review: Review, at: int) -> list[str]:
    """List what there is to say of a piece besides its verdict."""
    turn = review.turns[at]
    remarks = []
    if at < len(review.verdicts):
        if uses_hold(review, at):
            remarks.append(f"Better: hold, and play the {review.verdicts[at].better[0].kind}.")
        if rows := uncancelled_at(review, at):
            remarks.append(f"An attack here would have cancelled {plural(rows, 'row')}.")
    if has_turned_at(review, at):
        remarks.append("The round turned here.")
    if review.fall == at:
        remarks.append("The fall begins here.")
    elif review.fall is not None and at > review.fall:
        remarks.append(f"Part of the fall from piece {review.turns[review.fall].number}.")
    if turn.fault and turn.game.goal.lines and not turn.game.rules.gravity.floats:
        remarks.append(f"Finesse: {plural(turn.fault.presses, 'key')}, not {len(turn.fault.best)}.")
    return remarks


def summarise(review: Review) -> list[tuple[str, str]]:
    """Return the sections of a review's summary, each as a title and its words."""
    counts = [_count_grade(grade, count) for grade, count in review.grades.items() if count]
    grades = f"{', '.join(counts)}." if counts else "No piece was placed."
    sections = [(f"Accuracy {percent(review.accuracy)}", grades)]
    if review.opener:
        sections.append(("Opener", f"{review.opener}."))
    if review.fall is not None:
        first, last = review.turns[review.fall].number, review.turns[-1].number
        words = (
            f"Piece {first} {review.verdicts[review.fall].reason}, and the stack never came down. "
            f"Pieces {first} to {last} count as one mistake."
        )
        sections.append(("The fall", words))
    elif review.is_done and not review.mistakes:
        sections.append(("Mistakes", "None."))
    return sections + [(answer.title, answer.words) for answer in answers(review)]


def _count_grade(grade: Grade, count: int) -> str:
    word = _PLURALS[grade] if count > 1 and grade in _PLURALS else str(grade)
    return f"{count} {word}"
