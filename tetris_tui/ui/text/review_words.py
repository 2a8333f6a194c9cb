"""A review in words, for its screens and the command line alike."""

from tetris_tui.coach.review.questions import answers, has_turned_at, uncancelled_at
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.plural import plural
from tetris_tui.ui.drawing.lines import Paragraph
from tetris_tui.ui.text.wording import percent

ROLES = dict(zip(Grade, ("good", "text", "accent", "bad", "bad"), strict=True))


def when(review: Review, at: int) -> str:
    turn = review.turns[at]
    return f"Piece {turn.number} at {clock_text(turn.game.now)}"


def verdict(review: Review, at: int) -> Paragraph:
    if at >= len(review.verdicts):
        return Paragraph("Not judged yet", "dim")
    grade, why = review.verdicts[at].grade, review.verdicts[at].reason or review.plans[at].name
    return Paragraph(f"{str(grade).capitalize()}{': ' * bool(why)}{why}", ROLES[grade])


def uses_hold(review: Review, at: int) -> bool:
    piece, better = review.turns[at].game.piece, review.verdicts[at].better
    return bool(piece and better and better[0].kind != piece.kind)


def remarks(review: Review, at: int) -> list[str]:
    found, turn = [], review.turns[at]
    if at < len(review.verdicts) and uses_hold(review, at):
        found.append(f"Better: hold, and play the {review.verdicts[at].better[0].kind}.")
    if at < len(review.verdicts) and (rows := uncancelled_at(review, at)):
        found.append(f"An attack here would have cancelled {plural(rows, 'row')}.")
    if has_turned_at(review, at):
        found.append("The round turned here.")
    if review.fall == at:
        found.append("The fall begins here.")
    elif review.fall is not None and at > review.fall:
        found.append(f"Part of the fall from piece {review.turns[review.fall].number}.")
    if turn.fault and turn.game.goal.lines and not turn.game.rules.gravity.floats:
        found.append(f"Finesse: {plural(turn.fault.presses, 'key')}, not {len(turn.fault.best)}.")
    return found


def summary(review: Review) -> list[tuple[str, str]]:
    """Titles, each with its words."""
    grades = ", ".join(f"{n} {_counted(it, n)}" for it, n in review.grades.items() if n)
    found = [
        (f"Accuracy {percent(review.accuracy)}", f"{grades}." if grades else "No piece was placed.")
    ]
    if review.opener:
        found.append(("Opener", f"{review.opener}."))
    if review.fall is not None:
        first, last = review.turns[review.fall].number, review.turns[-1].number
        reason = review.verdicts[review.fall].reason
        ending = f"and the stack never came down. Pieces {first} to {last} count as one mistake"
        found.append(("The fall", f"Piece {first} {reason}, {ending}."))
    elif review.is_done and not review.mistakes:
        found.append(("Mistakes", "None."))
    return found + [(it.title, it.words) for it in answers(review)]


def _counted(grade: Grade, count: int) -> str:
    is_plural = count > 1 and grade >= Grade.INACCURACY
    return f"{grade}s".replace("ys", "ies") if is_plural else str(grade)
