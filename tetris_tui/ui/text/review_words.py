"""A review in words, for its screens and the command line alike."""

from tetris_tui.coach.review.habits import find_habits
from tetris_tui.coach.review.questions import find_turning_point, list_answers
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.sentences import compare_lines, name_fault
from tetris_tui.coach.review.story import RoundFigures
from tetris_tui.coach.review.verdicts import Grade
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.plural import plural
from tetris_tui.ui.drawing.lines import Paragraph

ALREADY_LOST = "already lost"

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
    """Give a piece's grade, with what went wrong or else the plan that it followed."""
    if at >= len(review.verdicts):
        return Paragraph("Not judged yet", "dim")
    verdict = review.verdicts[at]
    if verdict.was_lost:
        return Paragraph(f"{ALREADY_LOST.capitalize()}: every line tops out", "dim")
    grade = str(verdict.grade).capitalize()
    if verdict.is_misdrop:
        grade += ", a misdrop"
    why = review.plans[at].name
    if verdict.reason:
        why = name_fault(review.two_lines(at), verdict.reason)
    return Paragraph(f"{grade}: {why}" if why else grade, _ROLES[verdict.grade])


def label_fault(review: Review, at: int) -> str:
    """Name a fault in a few words, for a list."""
    verdict = review.verdicts[at]
    words = f"misdrop: {verdict.reason}" if verdict.is_misdrop else str(verdict.reason)
    return words[0].upper() + words[1:]


def list_remarks(review: Review, at: int) -> list[str]:
    """List what there is to say of a piece besides its verdict."""
    turn = review.turns[at]
    remarks = []
    if at < len(review.verdicts) and review.verdicts[at].is_fault:
        remarks.append(compare_lines(review.two_lines(at), review.verdicts[at].reason))
    turning_point = find_turning_point(review)
    if turning_point and turning_point[1] == at:
        remarks.append("The round turned here.")
    if review.fall == at:
        remarks.append("The fall begins here.")
    elif review.fall is not None and review.continues_fall(at):
        remarks.append(f"Part of the fall from piece {review.turns[review.fall].number}.")
    fault = turn.finesse_fault
    if fault and not turn.game.rules.gravity.floats:
        remarks.append(f"Finesse: {plural(fault.presses, 'key')}, not {len(fault.best)}.")
    return remarks


def count_grades(review: Review) -> str:
    """Say how many pieces have each grade, as in "12 best, 3 good, 1 mistake."."""
    counts = [_count_grade(grade, count) for grade, count in review.grades.items() if count]
    return f"{', '.join(counts)}." if counts else "No piece was placed."


def _count_grade(grade: Grade, count: int) -> str:
    word = _PLURALS[grade] if count > 1 and grade in _PLURALS else str(grade)
    return f"{count} {word}"


def count_misdrops(review: Review) -> str:
    """Say how many of the faults were misdrops, and how many were bad decisions."""
    faults = sum(1 for verdict in review.verdicts if verdict.is_fault)
    misdrops = len(review.misdrops)
    return f"{plural(faults - misdrops, 'bad decision')} and {plural(misdrops, 'misdrop')}."


def list_sections(review: Review) -> list[tuple[str, str]]:
    """Return the sections of a summary that follow its grades, each as a title and its words."""
    sections = []
    if habits := find_habits([review]):
        first_habit, *other_habits = (f"{habit.name} ({habit.times})." for habit in habits)
        sections.append(
            ("What cost most", " ".join([first_habit, habits[0].advice, *other_habits]))
        )
    elif not review.faults:
        sections.append(("Mistakes", "None."))
    if review.fall is not None:
        first, last = review.turns[review.fall].number, review.turns[-1].number
        words = (
            f"Piece {first} {review.verdicts[review.fall].reason}, and the stack never came down. "
            f"Pieces {first} to {last} are one fall."
        )
        sections.append(("The fall", words))
    sections += [(answer.title, answer.words) for answer in list_answers(review)]
    if review.opener:
        sections.append(("Opener", f"{review.opener}."))
    return sections


def compare_players(review: Review) -> list[tuple[str, ...]]:
    """Return a table of the game's figures: a label, the player's value, and any opponent's."""
    sides = [review.turns, review.opponent.turns] if review.opponent else [review.turns]
    columns = [_format_figures(RoundFigures.of(turns), review) for turns in sides]
    return [(label, *(column[label] for column in columns)) for label in columns[0]]


def _format_figures(figures: RoundFigures, review: Review) -> dict[str, str]:
    texts = {"Pieces": str(figures.pieces), "Pieces a second": f"{figures.pace:.2f}"}
    if review.round_number:
        texts["Attack"] = str(figures.attack)
        texts["Attack a piece"] = f"{figures.attack_a_piece:.2f}"
    if review.turns and review.turns[0].game.rules.scoring.has_chains:
        texts["Ts spun"] = f"{figures.t_spins} of {figures.t_pieces}"
    texts["Tetrises"] = str(figures.tetrises)
    if review.round_number:
        texts["Garbage dug"] = f"{figures.dug} of {figures.risen}"
    return texts


def tell_of_new_puzzles(count: int) -> str:
    if not count:
        return "No new puzzle: your deck has these mistakes, or none is clear enough."
    return f"{plural(count, 'puzzle')} added to your deck."
