"""A whole game's review: its turns, the plans behind them, and the verdicts so far."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tetris_tui.coach.review.judging import JudgingInput
from tetris_tui.coach.review.outcomes import PlayedLine, list_arrivals
from tetris_tui.coach.review.plans import Plan, find_plans
from tetris_tui.coach.review.spikes import Spike, find_spikes
from tetris_tui.coach.review.turns import ReviewedTurn, is_buried, read_turns
from tetris_tui.coach.review.two_lines import TwoLines
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict, accuracy
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.imported import AnyReplay, ImportedRound
from tetris_tui.formats.replay.values import Replay, Track
from tetris_tui.rules.modes import Aim, Mode
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import find_holes

_CELLS_A_PIECE = 4
_MOST_COSTLIEST = 5
_RECOVERY_ROWS = 4
"""A stack that comes down by this much has recovered."""
_PIECES_FOR_A_REPEAT = 3
"""A fault that has the same reason as one so few pieces before it is the same fault, drawn out."""
_DAMAGE = frozenset(
    {
        Reason.MADE_HOLE,
        Reason.COVERED_WELL,
        Reason.BLOCKED_WELL,
        Reason.COVERED_GARBAGE,
        Reason.STACKED_OVER_HOLE,
        Reason.STACKED_TOO_HIGH,
        Reason.LEFT_STACK_UNEVEN,
        Reason.LEFT_NO_ROOM,
    }
)
"""The faults that harm the stack. Only one of these can begin a fall."""


class ReviewedOpponent(NamedTuple):
    """The other player of a round between two."""

    name: str
    turns: Sequence[ReviewedTurn]

    def game_at(self, time: int) -> Game | None:
        """Return their game as the piece that they had at this time appeared."""
        if not self.turns:
            return None
        index = bisect_right(self.turns, time, key=lambda turn: turn.lock.at)
        return self.turns[min(index, len(self.turns) - 1)].game


@dataclass(frozen=True)
class Review:
    """One player's side of one game. A piece is given by its index among the turns."""

    mode: Mode
    turns: Sequence[ReviewedTurn]
    plans: Sequence[Plan]
    player: str = ""
    round_number: int | None = None
    """Which round of a match it was, from 1."""
    opponent: ReviewedOpponent | None = None
    outcome: Outcome | None = None
    """How the game ended for the player. Here a round that was given up counts as lost too."""
    verdicts: Sequence[Verdict] = ()
    has_custom_rules: bool = False
    tracks_at_goal: Sequence[Track] = ()
    """Every player's track, the player's own first, if a goal of lines or time ended the round."""
    has_team_won: bool = False

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Review":
        return replace(self, verdicts=tuple(verdicts))

    def judging_input(self, index: int) -> JudgingInput:
        game = self.turns[index].game
        # With hold empty, one of the pieces in sight is needed as the spare.
        has_spare = game.hold or game.rules.pad
        in_sight = len(game.previews) + 1 if has_spare else max(1, len(game.previews))
        turns = self.turns[index : index + in_sight]
        played = PlayedLine.of_turns(turns)
        lines = turns[-1].game.lines + turns[-1].clear.rows
        has_cleared_the_goal = game.goal.garbage or (game.goal.lines and lines >= game.goal.lines)
        if played.outcome is Outcome.GOAL and not has_cleared_the_goal:
            played = replace(played, outcome=None)  # the judge is not told who won a round
        return JudgingInput(game, self.mode.aim, played, list_arrivals(turns), self.plans[index])

    def two_lines(self, index: int) -> TwoLines:
        """Return what was played from a judged piece on, beside its verdict's line."""
        return self.judging_input(index).beside(self.verdicts[index].better)

    @property
    def title(self) -> str:
        """The game in a few words, such as "ann against bo, round 2"."""
        if self.round_number is None:
            return f"{self.player}, {self.mode.name}" if self.player else self.mode.name
        against = f" against {self.opponent.name}" if self.opponent else ""
        return f"{self.player}{against}, round {self.round_number}"

    @property
    def is_done(self) -> bool:
        return len(self.verdicts) == len(self.turns)

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.verdicts)

    @property
    def opener(self) -> str:
        return next((plan.name for plan in self.plans if plan.is_opener), "")

    @cached_property
    def spikes(self) -> list[Spike]:
        return find_spikes(self.turns)

    # Counts, which take in every piece

    @property
    def grades(self) -> dict[Grade, int]:
        """How many pieces have each grade."""
        counts = Counter(verdict.grade for verdict in self.verdicts)
        return {grade: counts[grade] for grade in Grade}

    @property
    def mistake_count(self) -> int:
        """How many pieces are mistakes or blunders."""
        return sum(1 for verdict in self.verdicts if verdict.is_mistake)

    @property
    def misdrops(self) -> list[int]:
        return [index for index, verdict in enumerate(self.verdicts) if verdict.is_misdrop]

    # Findings, in which what went wrong once is named once

    @cached_property
    def faults(self) -> list[int]:
        """The pieces that are inaccuracies or worse, but for those that only go on with a fall."""
        return [
            index
            for index, verdict in enumerate(self.verdicts)
            if verdict.is_fault and not self.continues_fall(index)
        ]

    def continues_fall(self, index: int) -> bool:
        """Tell whether a piece is a later part of the fall. In a match, a missed attack is not."""
        if self.fall is None or index <= self.fall:
            return False
        verdict = self.verdicts[index]
        is_own_finding = verdict.attack_missed and verdict.reason not in _DAMAGE
        return self.mode.aim is not Aim.ATTACK or self.is_dying_piece(index) or not is_own_finding

    @property
    def mistakes(self) -> list[int]:
        return [index for index in self.faults if self.verdicts[index].is_mistake]

    @cached_property
    def distinct_faults(self) -> list[int]:
        """The faults, with only the costliest of each run that has one reason."""
        runs: list[list[int]] = []
        for index in self.faults:
            if runs and self._repeats(runs[-1][-1], index):
                runs[-1].append(index)
            else:
                runs.append([index])
        return [min(run, key=self._rank_by_cost) for run in runs]

    @property
    def costliest(self) -> list[int]:
        """The few faults that matter most, beginning with the start of any fall."""
        return sorted(self.distinct_faults, key=self._rank_by_cost)[:_MOST_COSTLIEST]

    @cached_property
    def missed_attacks(self) -> dict[int, int]:
        """The rows of each attack that a fault missed, by the fault's index.

        An attack is on offer until its piece is played. It counts once, where it was nearest.
        """
        offers: dict[tuple[str, int], list[tuple[int, int]]] = {}
        played: Counter[str] = Counter()
        for index, verdict in enumerate(self.verdicts):
            if verdict.attack_missed:
                better = self.two_lines(index).better
                kind = better.strongest_step.placement.kind
                pieces_away = better.pieces_before_strongest
                offers.setdefault((kind, played[kind]), []).append((pieces_away, index))
            played[self.turns[index].played.kind] += 1
        nearest = sorted(min(group)[1] for group in offers.values())
        rows_by_index: dict[int, int] = {}
        last = -_PIECES_FOR_A_REPEAT - 1
        for index in nearest:
            if index - last > _PIECES_FOR_A_REPEAT:  # or else it is another use of the same rows
                rows_by_index[index] = self.verdicts[index].attack_missed
                last = index
        return rows_by_index

    def is_dying_piece(self, index: int) -> bool:
        """Tell whether a piece is the last one of a game that was lost."""
        is_last = index == len(self.turns) - 1
        return is_last and self.outcome is Outcome.TOPPED_OUT and is_buried(self.turns)

    def _repeats(self, earlier: int, later: int) -> bool:
        first, second = self.verdicts[earlier], self.verdicts[later]
        is_close = later - earlier <= _PIECES_FOR_A_REPEAT
        return is_close and first.reason is second.reason and first.reason not in _DAMAGE

    def _rank_by_cost(self, index: int) -> tuple[bool, bool, float]:
        """Put the start of a fall first, and the dying piece last: by then it is too late."""
        return index != self.fall, self.is_dying_piece(index), -self.verdicts[index].cost

    # The fall

    @cached_property
    def fall(self) -> int | None:
        """The mistake in a lost game after which the stack never came down, and little cleared."""
        if not (self.is_done and is_buried(self.turns)):
            return None
        last = self.turns[-1].game
        start = None
        lowest_since = last.rules.height
        for index in reversed(range(len(self.turns))):
            game = self.turns[index].game
            height = len(game.board.rows)
            rows_placed = _CELLS_A_PIECE * (len(self.turns) - index) / game.rules.width
            rows_added = rows_placed + last.tally.risen - game.tally.risen
            never_recovers = height <= lowest_since and last.lines - game.lines <= rows_added / 2
            verdict = self.verdicts[index]
            if verdict.is_mistake and verdict.reason in _DAMAGE and never_recovers:
                start = index
            lowest_since = min(lowest_since, height)
            if height - lowest_since >= _RECOVERY_ROWS or not find_holes(game.board):
                break  # whatever went wrong before this was put right
        return None if start == len(self.turns) - 1 else start


def prepare_review(replay: AnyReplay) -> Search[Review]:
    """Return the review of a replay's first player, with all but its verdicts."""
    tracks = replay.tracks
    turns = yield from _collect_turns(replay, 0)
    opponent = None
    if len(tracks) == 2:
        opponent = ReviewedOpponent(tracks[1].name, (yield from _collect_turns(replay, 1)))
    return Review(
        replay.setup.played_as,
        turns,
        (yield from find_plans(turns, replay.setup.played_as.aim)),
        tracks[0].name,
        _count_earlier_rounds(replay) + 1 if replay.setup.is_match else None,
        opponent,
        _find_outcome(replay),
        has_custom_rules=replay.setup.has_custom_rules,
        tracks_at_goal=_list_tracks_at_goal(replay),
        has_team_won=_has_team_won(replay),
    )


def _count_earlier_rounds(replay: AnyReplay) -> int:
    """Count the match's rounds before this one. Every player of a team has all of its wins."""
    if isinstance(replay, Replay) and replay.tracks[0].team:
        wins_by_team = {track.team: track.wins for track in replay.tracks}
        return sum(wins_by_team.values())
    return sum(track.wins for track in replay.tracks)


def _has_team_won(replay: AnyReplay) -> bool:
    if not isinstance(replay, Replay) or not (team := replay.tracks[0].team):
        return False
    outcomes = [track.result.outcome for track in replay.tracks if track.team == team]
    return Outcome.GOAL.value in outcomes


def _list_tracks_at_goal(replay: AnyReplay) -> Sequence[Track]:
    return replay.tracks if isinstance(replay, Replay) and replay.is_decided_by_goal else ()


def _collect_turns(replay: AnyReplay, side: int) -> Search[list[ReviewedTurn]]:
    turns = []
    for turn in read_turns(replay, side):
        turns.append(turn)
        yield 0
    return turns


def _find_outcome(replay: AnyReplay) -> Outcome | None:
    if isinstance(replay, ImportedRound):
        return replay.runs[0].final.outcome
    return next((outcome for outcome in Outcome if outcome.value == replay.result.outcome), None)
