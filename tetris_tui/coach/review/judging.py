"""Grading one placement, by the rules that docs/review.md explains.

1. A piece that carries out a plan is not faulted, unless it gives up too much for one spin.
2. A move costs what its best line is worth less than the best line of all, in the fair style of
   play that is kindest to it.
3. Plain damage costs more: a needless hole, a ready attack thrown away, and topping out.
4. A fault needs a difference that shows on the two boards, with the garbage that really came, and
   that is still there with the best play after the move.
5. The line that is shown is the simplest one that is nearly the best.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tetris_tui.coach.review.lines import (
    count_tricks,
    find_big_clear,
    find_lines,
    is_same_move,
    list_near_misses,
    list_options,
)
from tetris_tui.coach.review.outcomes import Arrival, PlayedLine, as_known_garbage, play_out
from tetris_tui.coach.review.reasons import TwoLines
from tetris_tui.coach.review.styles import is_safe, list_styles
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import Aim
from tetris_tui.search.analysis import Budget, Line
from tetris_tui.search.placements import Placement
from tetris_tui.search.weights import Weights

_ALL_MOVES = Budget(pieces=6, nodes=2000)
_ONE_MOVE = Budget(pieces=6, nodes=800)

# Costs are in the units of the search's weights.
_ROW_OF_ATTACK = 100
_NEARLY_AS_GOOD = 120
_INACCURACY = 200
_MISTAKE = 500
_BLUNDER = 1000
_MOST_COST = 1500
_WORTH_OF_A_LOST_GAME = -10_000
_MISDROP_SHOWS = 150
"""A misdrop leaves a board that is at once so much worse than the one that was meant."""

_SET_UPS = frozenset(
    {Reason.MISSED_T_SPIN_SET_UP, Reason.MISSED_TETRIS_SET_UP, Reason.MISSED_ATTACK}
)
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


class Plan(NamedTuple):
    """What the player was about with one piece, as the rest of their game shows."""

    name: str = ""
    """The name of a plan that the piece carries out, if it does."""
    well: tuple[int, ...] = ()
    """The columns that are being kept open."""
    is_opener: bool = False
    """Whether the name is that of one of the library's openers."""
    is_for_one_spin: bool = False
    """Whether the plan is only an overhang that a spin later went under."""
    may_be_meant: bool = False
    """Whether it could be part of an opener that we do not know, or a spin later went under it."""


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
    return _Judge(placement).give_verdict()


def play_on_well(game: Game, aim: Aim, move: Placement) -> PlayedLine:
    """Return a move with the best play after it, for a position where nothing really followed."""
    line = find_lines(game, [move.in_game(game)], list_styles(game, aim)[0], _ONE_MOVE)[0]
    return play_out(game, line.placements, (), lifts=True)


class _Opinion(NamedTuple):
    """What the search makes of a move, in one style."""

    own: Line
    """The best line that begins with the move."""
    lines: list[Line]
    """The best lines of all, best first."""

    @property
    def loss(self) -> int:
        return max(0, min(_MOST_COST, self.lines[0].worth - self.own.worth))


class _Judge:
    """The judging of one placement."""

    def __init__(self, placement: JudgingInput) -> None:
        self.game, self.aim, self.played, self.arrivals, self.plan = placement
        self.move, *self.followed_by = self.played.without_garbage()
        self.style, *self.other_styles = list_styles(self.game, self.aim)
        well = self.plan.well if is_safe(self.game) else ()  # in danger, no well is kept
        self.options = list_options(self.game, well) or [self.move]
        self.well = () if self.aim is Aim.ATTACK else well
        """The columns that later moves keep open too. In a match, garbage soon moves the well."""
        self.opinion = self._ask_search(self.style)

    def give_verdict(self) -> Verdict:
        worth = max(self.opinion.own.first_worth, _WORTH_OF_A_LOST_GAME) / _ROW_OF_ATTACK
        if self._is_plainly_best:
            return Verdict(Grade.BEST, worth, self.opinion.own.placements)
        better = self._choose_better_line()
        if better is None:
            # The player may have found a way out that the search has not.
            return Verdict(Grade.GOOD, worth, self.played.placements, was_lost=self.played.tops_out)
        verdict = Verdict(Grade.GOOD, worth, better.placements)
        if is_same_move(self.move, better.first.placement):
            return verdict._replace(grade=Grade.BEST)

        two_lines = TwoLines(self.game, self.aim, self.played, better)
        reason = self._find_reason(two_lines)
        if self.plan.name and not self._is_beyond_excuse(two_lines, reason):
            return verdict
        cost = self._find_cost(two_lines, reason)
        if reason is None or cost < _INACCURACY:
            return verdict._replace(cost=min(cost, _INACCURACY) / _ROW_OF_ATTACK)

        meant = self._find_line_that_was_meant()
        if meant:
            two_lines, reason = meant
        return Verdict(
            _grade_fault(cost),
            worth,
            two_lines.better.placements,
            cost / _ROW_OF_ATTACK,
            reason,
            is_misdrop=meant is not None,
            attack_missed=_count_attack_missed(two_lines),
            uncancelled=two_lines.uncancelled,
        )

    @property
    def _is_plainly_best(self) -> bool:
        """Whether the move is the best, with no garbage about that its line must be tried with."""
        game = self.game
        own, lines = self.opinion
        has_garbage = any(arrival.garbage for arrival in self.arrivals) or game.incoming
        is_calm = is_safe(game) and not has_garbage and self.aim is not Aim.DIG
        return is_calm and own is lines[0] and not self._throws_away_big_clear

    # Searching

    def _ask_search(self, style: Weights) -> _Opinion:
        lines = find_lines(self.game, self.options, style, _ALL_MOVES, self.well)
        if is_same_move(self.move, lines[0].move):
            return _Opinion(lines[0], lines)
        own_lines = find_lines(self.game, [self.move], style, _ONE_MOVE, then=self.followed_by)
        own_lines += [line for line in lines if is_same_move(self.move, line.move)]
        own = max(own_lines, key=lambda line: line.worth)
        return _Opinion(own, [own, *lines] if own.worth >= lines[0].worth else lines)

    def _find_best_of(self, moves: Sequence[Placement]) -> Line:
        return find_lines(self.game, moves, self.style, _ONE_MOVE, self.well)[0]

    def _play_out(self, line: Line) -> PlayedLine | None:
        """Play a line with the real garbage. Return None if it tops out or cannot be played."""
        played = play_out(self.game, line.placements, self.arrivals, lifts=True)
        return played if _lives(played, line) else None

    # The line to show

    def _choose_better_line(self) -> PlayedLine | None:
        """Return the simplest line that is nearly the best and lives, if any line does."""
        for line in self._list_lines_to_show():
            if played := self._play_out(line):
                return played
        garbage = as_known_garbage(self.game.rules, self.arrivals)
        options = list_options(self.game) or [self.move]
        for line in find_lines(self.game, options, self.style, _ALL_MOVES, garbage=garbage):
            played = play_out(self.game, line.placements, self.arrivals)
            if _lives(played, line):
                return played
        return None

    def _list_lines_to_show(self) -> list[Line]:
        own, lines = self.opinion
        best = lines[0]
        if own is best and not self._throws_away_big_clear:
            return lines
        # A line has to be clearly better than the player's, to be shown in place of the best.
        least_worth = max(best.worth - _NEARLY_AS_GOOD, (best.worth + own.worth) // 2 + 1)
        simple = [line for line in lines if line.worth >= least_worth]
        simple.sort(key=lambda line: count_tricks(self.game, line.placements))
        if self._big_clear and not is_same_move(self.move, self._big_clear):
            plain = self._find_best_of([self._big_clear])
            is_good_enough = plain.worth >= (best.worth + own.worth) // 2
            if is_good_enough or self._throws_away_big_clear:
                simple.insert(0, plain)
        return simple + lines

    @cached_property
    def _big_clear(self) -> Placement | None:
        """The Tetris or big T-spin that is ready, where those are wanted."""
        return find_big_clear(self.game, self.options) if self.style.tetris > 0 else None

    @cached_property
    def _throws_away_big_clear(self) -> bool:
        """Whether the piece in play could make a big clear, and goes on to be spent on nothing."""
        in_play = self.game.piece
        if not (self._big_clear and in_play and in_play.kind == self._big_clear.kind):
            return False
        return self._spends_for_nothing(in_play.kind)

    def _spends_for_nothing(self, kind: str) -> bool:
        """Tell whether the player's line uses a piece of that kind, and has no big clear."""
        is_spent = any(move.kind == kind for move in self.played.placements)
        return is_spent and not (self.played.tetrises or self.played.t_spins)

    # The reason

    def _find_reason(self, two_lines: TwoLines) -> Reason | None:
        """Name what is wrong with the move itself, and not with the pieces that followed it.

        That is a difference which is still there after the best play that the move allows. An
        attack that only the better line can build will also do, since that line shows it.
        """
        seen = list(two_lines.list_reasons())
        if not seen or self._is_plain_to_see(two_lines, seen[0]):
            return seen[0] if seen else None
        at_best = list(self._with_best_play(two_lines).list_reasons())
        in_both = [reason for reason in seen if reason in at_best]
        set_ups = [reason for reason in at_best if reason in _SET_UPS]
        return next(iter(in_both + set_ups), None)

    def _is_plain_to_see(self, two_lines: TwoLines, reason: Reason | None) -> bool:
        """Tell whether a fault is in the move itself, however well the next pieces are played."""
        return reason in _SLIPS or self._throws_away_big_clear or not two_lines.wants_attack

    def _with_best_play(self, two_lines: TwoLines) -> TwoLines:
        """Put the best play after the move in place of the pieces that really followed it."""
        return replace(two_lines, played=self._own_best_line)

    @cached_property
    def _own_best_line(self) -> PlayedLine:
        return play_out(self.game, self.opinion.own.placements, self.arrivals, lifts=True)

    # The cost

    def _is_beyond_excuse(self, two_lines: TwoLines, reason: Reason | None) -> bool:
        """Tell whether a planned move tops out, or gives a mistake's worth away for one spin."""
        if reason is Reason.TOPPED_OUT:
            return True
        if not self.plan.is_for_one_spin or self.opinion.loss < _MISTAKE:
            return False
        return _limit_to_what_shows(self._find_loss(), two_lines) >= _MISTAKE

    def _find_cost(self, two_lines: TwoLines, reason: Reason | None) -> int:
        if reason is Reason.TOPPED_OUT:
            return _MOST_COST
        # League players open with overhangs of their own, which only pay off a bag later.
        may_be_overhang = self.plan.may_be_meant and self.aim is Aim.ATTACK
        if two_lines.makes_needless_hole and not may_be_overhang:
            return self._find_cost_of_hole(two_lines)
        if reason is Reason.MISSED_FINISH and len(two_lines.better.steps) == 1:
            return max(self.opinion.loss, _INACCURACY)

        loss = self._find_loss()
        if self.plan.may_be_meant or (reason in _SET_UPS and self._is_hard_to_see(two_lines)):
            loss //= 2
        so_far = two_lines.until_the_game_stopped()
        if not self._is_plain_to_see(two_lines, reason):
            loss = _limit_to_what_shows(loss, self._with_best_play(two_lines))
            loss = min(loss, max(_INACCURACY, _limit_to_what_shows(loss, so_far)))
        if reason in _SET_UPS and not so_far.ends_clearly_worse:
            loss = min(loss, _NEARLY_AS_GOOD)
        loss = _limit_to_what_shows(loss, two_lines)
        wastes_slot = reason is Reason.SPOILED_T_SLOT and two_lines.has_t_at_hand
        if self._throws_away_big_clear or (wastes_slot and self._spends_for_nothing("T")):
            return max(loss, _INACCURACY)
        return loss

    def _find_loss(self) -> int:
        """Return the move's loss in the kindest style. A small one needs no second opinion."""
        # The two styles of a match differ only by degree, so there neither has the last word.
        leeway = 2 if self.aim is Aim.ATTACK else 1
        loss = self.opinion.loss
        for style in self.other_styles:
            if loss >= _INACCURACY:
                loss = min(loss, leeway * self._ask_search(style).loss)
        return loss

    def _find_cost_of_hole(self, two_lines: TwoLines) -> int:
        """Return what a needless hole costs.

        It is a mistake. If it is cheaply mended, or if only the bot would make it and it stays, it
        is an inaccuracy. In a match, it is no fault if it is cheaply mended or ends no worse.
        """
        is_match = self.aim is Aim.ATTACK
        gap = two_lines.visible_gap
        if is_match and gap is not None and gap <= 0:
            return 0
        loss = self.opinion.loss
        for style in self.other_styles[-1:]:
            loss = min(loss, self._ask_search(style).loss)
        is_lasting = two_lines.makes_lasting_hole
        if not loss:
            return _INACCURACY if is_lasting and self.opinion.loss else 0
        if not is_lasting and loss < _NEARLY_AS_GOOD:
            return loss if is_match else _INACCURACY
        return min(_MISTAKE + _limit_to_what_shows(loss, two_lines), _MOST_COST)

    def _is_hard_to_see(self, two_lines: TwoLines) -> bool:
        """Tell whether the better line needs tricks, or pays only at the very end of the view."""
        better = two_lines.better
        pays_late = better.pieces_before_strongest >= len(self.game.previews)
        if two_lines.lacks_t_slot and better.attack == two_lines.played.attack:
            return True
        return pays_late or count_tricks(self.game, better.without_garbage()) > 1

    def _find_line_that_was_meant(self) -> tuple[TwoLines, Reason] | None:
        """Return the good line that is one key from a misdrop, with the reason. Or else None."""
        own, lines = self.opinion
        near_misses = list_near_misses(self.game, self.move, self.options)
        if not near_misses:
            return None
        meant = self._find_best_of(near_misses)
        is_good = lines[0].worth - meant.worth < _INACCURACY
        if not is_good or meant.first_worth - own.first_worth < _MISDROP_SHOWS:
            return None
        line = self._play_out(meant)
        if line is None:
            return None
        two_lines = TwoLines(self.game, self.aim, self.played, line)
        slip = two_lines.find_reason()
        return (two_lines, slip) if slip in _SLIPS else None


def _lives(played: PlayedLine, line: Line) -> bool:
    """Tell whether a line could be played to its end, or to the game's goal."""
    is_whole = len(played.steps) == len(line.placements) or played.outcome is not None
    return is_whole and not played.tops_out


def _limit_to_what_shows(loss: int, two_lines: TwoLines) -> int:
    """Return a loss, but no more than an inaccuracy beyond the gap between the two boards."""
    gap = two_lines.visible_gap
    if gap is None:
        return loss
    if gap <= 0:
        return min(loss, _NEARLY_AS_GOOD)
    return min(loss, _INACCURACY + round(_ROW_OF_ATTACK * gap))


def _grade_fault(cost: int) -> Grade:
    if cost >= _BLUNDER:
        return Grade.BLUNDER
    return Grade.MISTAKE if cost >= _MISTAKE else Grade.INACCURACY


def _count_attack_missed(two_lines: TwoLines) -> int:
    played, better = two_lines.played, two_lines.better
    return max(0, min(better.attack - played.attack, better.strongest_step.attack))
