"""A fault in sentences that a player can check on the two boards."""

from collections.abc import Iterator, Sequence

from tetris_tui.coach.review.outcomes import PlayedLine, is_tetris_or_t_spin
from tetris_tui.coach.review.two_lines import CLEAR_GAP, TwoLines
from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Outcome
from tetris_tui.rules.modes import Aim
from tetris_tui.rules.plural import plural

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_SIZES = ("", "single", "double", "triple", "Tetris")
_MOST_DIFFERENCES = 2


def name_clear(clear: Clear) -> str:
    """Name a clear as it stands in a sentence, such as "back-to-back T-spin double"."""
    name = _SIZES[clear.size]
    if clear.spin is not Spin.NONE:
        name = f"{clear.kind}-spin {name}"
    return f"back-to-back {name}" if clear.back_to_back else name


def name_fault(lines: TwoLines, reason: Reason) -> str:
    """Say what went wrong, in words that follow a grade: "a back-to-back Tetris was ready"."""
    game, better = lines.game, lines.better
    match reason:
        case Reason.MISSED_TETRIS | Reason.MISSED_T_SPIN:
            return f"a {name_clear(better.first.clear)} was ready"
        case Reason.MISSED_T_SPIN_SET_UP if better.t_spin_rows <= lines.played.t_spin_rows:
            return "a T-spin could be set up"
        case Reason.MISSED_T_SPIN_SET_UP:
            best_spin = max(better.t_spins, key=lambda step: step.clear.rows)
            return f"a T-spin {_SIZES[best_spin.clear.size]} could be set up"
        case Reason.MISSED_TETRIS_SET_UP:
            return "a Tetris could be set up"
        case Reason.SPOILED_T_SLOT:
            where = "at hand" if lines.has_t_at_hand else "on its way"
            return f"the slot was filled in with a T {where}"
        case Reason.BROKE_BACK_TO_BACK if game.back_to_back_count > 1:
            return f"broke a back-to-back chain of {game.back_to_back_count}"
        case Reason.STACKED_TOO_HIGH if lines.played.tops_out:
            return "missed a way to survive"
        case Reason.LEFT_GARBAGE_UNCANCELLED:
            return f"left {plural(lines.uncancelled, 'row')} of garbage uncancelled"
        case Reason.MISSED_GARBAGE_ROW:
            return "left garbage undug"
        case Reason.MISSED_ATTACK if better.strongest_step.clear.perfect:
            return "missed a perfect clear"
        case Reason.MISSED_ATTACK:
            return f"missed {'a combo' if better.strongest_step.clear.combo else 'an attack'}"
    return reason.value


def compare_lines(lines: TwoLines, reason: Reason | None = None, subject: str = "Yours") -> str:
    """Say what each line comes to: "Yours sends 1 in the next six pieces. This sends 6".

    Only the gravest differences are named, and always the height if that is the `reason`.
    """
    played, better = lines.played, lines.better
    differences = list(_list_differences(lines))
    if reason is Reason.STACKED_TOO_HIGH and (heights := _compare_heights(lines)):
        differences.remove(heights)
        differences.insert(0, heights)
    del differences[_MOST_DIFFERENCES:]
    own_clauses = [f"{_describe_gain(lines.aim, played)} {_describe_length(played)}"]
    own_clauses += [own for own, _ in differences if own]
    better_clauses = [_describe_gain(lines.aim, better)]
    if len(better.steps) != len(played.steps):
        better_clauses[0] += f" in {_NUMBERS[len(better.steps)]}"
    better_clauses += [other for _, other in differences if other]
    return f"{subject} {_join(own_clauses)}. This {_join(better_clauses)}."


def _describe_gain(aim: Aim, line: PlayedLine) -> str:
    """Say how much a line does for the mode's aim."""
    if aim is Aim.ATTACK:
        return f"sends {line.attack}"
    if aim is Aim.DIG:
        return f"digs {plural(line.rows_dug, 'row')}"
    big_clears = [step.clear for step in line.steps if is_tetris_or_t_spin(step.clear)]
    if aim is Aim.SCORE and big_clears:
        return f"clears {plural(line.rows_cleared, 'row')} with a {name_clear(big_clears[0])}"
    return f"clears {plural(line.rows_cleared, 'row')}"


def _describe_length(line: PlayedLine) -> str:
    pieces = len(line.steps)
    return "with this piece" if pieces == 1 else f"in the next {_NUMBERS[pieces]} pieces"


def _list_differences(lines: TwoLines) -> Iterator[tuple[str, str]]:
    """Yield the ways in which the better line is better, as words for each line, gravest first."""
    played, better = lines.played, lines.better
    if played.tops_out and not better.tops_out:
        yield "tops out", "lives"
    if better.outcome is Outcome.GOAL and played.outcome is None:
        yield "", "finishes"
    if played.rows_risen >= better.rows_risen + CLEAR_GAP and lines.uncancelled:
        yield f"takes {played.rows_risen} rows", f"takes {better.rows_risen or 'none'}"
    has_chain = lines.aim.wants_attack and lines.game.back_to_back
    if has_chain and played.breaks_chain and not better.breaks_chain:
        yield "", "keeps back-to-back"
    if lines.lacks_t_slot:
        yield "", "has a T-spin ready"
    elif lines.lacks_ready_tetris:
        yield "", "has a Tetris ready"
    if lines.aim is not Aim.DIG and played.rows_dug < better.rows_dug:
        yield f"digs {played.rows_dug or 'nothing'}", f"digs {better.rows_dug}"
    if played.holes > better.holes:
        yield f"leaves {plural(played.holes, 'hole')}", f"leaves {better.holes or 'no hole'}"
    elif lines.makes_needless_hole or lines.makes_lasting_hole:
        own, other = (len(lines.find_newly_covered(line)) for line in (played, better))
        yield f"first covers {plural(own, 'cell')}", f"covers {other or 'none'}"
    if heights := _compare_heights(lines):
        yield heights


def _compare_heights(lines: TwoLines) -> tuple[str, str] | None:
    """Return words for the height at which each line ends, if the better one is clearly lower."""
    played, better = lines.played, lines.better
    if played.tops_out or played.height < better.height + CLEAR_GAP:
        return None
    return f"ends {played.height} high", f"ends {better.height} high"


def _join(clauses: Sequence[str]) -> str:
    *first, last = clauses
    return f"{', '.join(first)} and {last}" if first else last
