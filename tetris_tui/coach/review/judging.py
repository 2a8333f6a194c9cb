"""Grading one placement. It is faulted only if every way of looking at it agrees."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tetris_tui.coach.review.lines import best_line, options_in
from tetris_tui.coach.review.plans import Plan
from tetris_tui.coach.review.reasons import Explanation, explain, is_digging
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.rules.modes import Aim
from tetris_tui.search import weights as styles
from tetris_tui.search.analysis import LOST, Budget, Line
from tetris_tui.search.placements import Placement
from tetris_tui.search.weights import Weights

_GLANCE = Budget(pieces=1, nodes=0)
_QUICK = Budget(pieces=6, nodes=700)
_THOROUGH = Budget(pieces=6, nodes=1800)

# In the weights' units, of which 100 are roughly a row of attack.
_POINT = 100
_NOISE = 30
_SLIGHT = 60
_DOUBTFUL = 130
_MISTAKE = 180
_GLARING = 420
_BLUNDER = 700
_WORST = -10_000
"""Stands in for a lost game."""


class JudgingInput(NamedTuple):
    """All that goes to the bot's process for one placement."""

    game: Game
    aim: Aim
    played: Placement
    then: tuple[Placement, ...] = ()
    """What followed, with the pieces that were in sight."""
    plan: Plan = Plan()
    outcome: Outcome | None = None


def case_at(turns: Sequence[ReviewedTurn], at: int, aim: Aim, plan: Plan) -> JudgingInput:
    turn, then, lift = turns[at], [], 0
    for earlier, later in pairwise(turns[at : at + 1 + len(turn.game.previews)]):
        # Garbage that had not risen yet is left out, and so is a piece that goes into it.
        lift += earlier.risen
        lowered = later.lock.piece.moved(0, -lift)
        if lowered.bottom < 0:
            break
        then.append(Placement(lowered, later.clear.spin))
    return JudgingInput(turn.game, aim, turn.played, tuple(then), plan, turn.outcome)


def judged(cases: Sequence[JudgingInput]) -> list[Verdict]:
    return [judge(it) for it in cases]


def judge(case: JudgingInput) -> Verdict:
    game, (style, *others) = case.game, _styles(case)
    well = _well_to_keep(case)
    options = options_in(game, well)
    if case.plan.name or case.outcome is Outcome.GOAL or not options:
        own = best = best_line(game, [case.played.in_game(game)], style, _GLANCE)
    else:
        own, best = _lines(case, options, style, _THOROUGH, well)
    verdict = Verdict(
        Grade.BEST, max(own.first_worth, _WORST) / _POINT, _most_attack(game, options)
    )
    if own is best:
        return verdict

    is_fatal = own.first_worth < LOST // 2 < best.first_worth
    explanation = explain(game, (case.played, *case.then), best.move, style, is_fatal)
    if explanation and is_fatal and case.outcome is not Outcome.TOPPED_OUT:
        explanation = explanation._replace(reason=Reason.LEFT_NO_ROOM)
    if explanation and explanation.is_lasting:  # the best line may itself begin with a sacrifice
        best = best._replace(first_worth=best_line(game, options, style, _GLANCE, well).first_worth)
    cost = _cost(own, best, explanation)
    for other in others:
        if cost >= _SLIGHT and explanation:
            cost = min(cost, _cost(*_lines(case, options, other, _QUICK, well), explanation))
    is_fatal &= best.worth > LOST // 2  # or else it was lost anyway
    least_cost = _SLIGHT if explanation and explanation.is_grave else _DOUBTFUL
    if explanation is None or (cost < least_cost and not is_fatal):
        grade = Grade.GOOD if cost >= _NOISE else Grade.BEST
        return verdict._replace(grade=grade, cost=min(cost, _DOUBTFUL) * grade / 2 / _POINT)
    is_sure = explanation.is_grave and min(_losses(own, best)) >= (
        _DOUBTFUL if explanation.is_mended else _SLIGHT
    )
    if is_fatal:
        grade, cost = Grade.BLUNDER, max(cost, _BLUNDER)
    elif cost < (_GLARING if case.plan.may_be_meant else _MISTAKE) or not is_sure:
        grade, cost = Grade.INACCURACY, min(cost, _MISTAKE - 1)
    else:
        grade = Grade.MISTAKE if cost < _BLUNDER else Grade.BLUNDER
    return verdict._replace(
        grade=grade,
        cost=cost / _POINT,
        reason=explanation.reason,
        better=best.placements,
        is_clear=grade >= Grade.MISTAKE and best.worth > LOST // 2,
    )


def is_as_good(case: JudgingInput) -> bool:
    """As the best placement, for all that equal searches from both can tell."""
    game, style = case.game, _styles(case)[0]
    options = options_in(game, well := _well_to_keep(case))
    best = best_line(game, options, style, _THOROUGH, well) if options else None
    own = best_line(game, [case.played.in_game(game)], style, _THOROUGH)
    return best is None or (own.worth > best.worth - _SLIGHT and not judge(case).is_fault)


def _lines(
    case: JudgingInput,
    options: Sequence[Placement],
    weights: Weights,
    budget: Budget,
    well: Sequence[int],
) -> tuple[Line, Line]:
    """The best after the placement that was played, and the best of all."""
    game, played = case.game, case.played
    best = best_line(game, options, weights, budget, well)
    spins = list(Spin)  # from the least to the most
    is_spun_as_well = spins.index(best.move.spin) <= spins.index(played.spin)
    if best.move.kind == played.kind and best.move.cells == played.cells and is_spun_as_well:
        return best, best
    return best_line(game, [played.in_game(game)], weights, _QUICK, then=case.then), best


def _losses(own: Line, best: Line) -> tuple[int, int]:
    """In the end, and at once."""
    in_the_end = max(best.worth, _WORST) - max(own.worth, _WORST)
    return max(0, in_the_end), max(0, max(best.first_worth, _WORST) - max(own.first_worth, _WORST))


def _cost(own: Line, best: Line, explanation: Explanation | None) -> int:
    """Each loss holds the other in check.

    Alone, the first forgives damage that only perfect play repairs, and faults the lack of a lucky
    line that no person would find. Alone, the second knows no plan.
    """
    in_the_end, at_once = _losses(own, best)
    cost = (min(in_the_end, 2 * at_once + _DOUBTFUL) + min(at_once, 3 * in_the_end)) // 2
    return max(cost, at_once // 2) if explanation and explanation.is_lasting else cost


def _styles(case: JudgingInput) -> list[Weights]:
    """The mode's own, and then other fair ways to play this position."""
    game, own = case.game, styles.BY_AIM[case.aim]
    if game.rules.pad:
        found = [styles.CONSOLE, *[styles.LINES] * (not _is_safe(game))]
    elif case.aim in (Aim.LINES, Aim.DIG):
        found = [own, *[styles.ATTACK] * (case.aim is Aim.LINES)]
    else:
        found = [own, *[styles.DIG] * (not _is_safe(game) or is_digging(game))]
    # People play higher than the bot dares to.
    return [
        replace(it, upper_half=it.upper_half // 2, top_quarter=it.top_quarter // 2) for it in found
    ]


def _is_safe(game: Game) -> bool:
    return len(game.board.rows) + game.incoming_rows <= game.rules.visible_height * 3 // 5


def _well_to_keep(case: JudgingInput) -> tuple[int, ...]:
    """Return the columns that a better move must leave open. In danger, there are none."""
    return case.plan.well if _is_safe(case.game) else ()


def _most_attack(game: Game, options: Sequence[Placement]) -> int:
    most = 0
    for option in options:
        board = game.board.with_piece(option.piece)
        if rows := len(board.full_rows):
            bare = Clear(rows, option.spin, perfect=rows == len(board.rows))
            clear, _ = game.rules.scoring.chained(bare, game.streak, game.chain)
            most = max(most, sum(game.rules.attack.volleys(clear, 1)))
    return most
