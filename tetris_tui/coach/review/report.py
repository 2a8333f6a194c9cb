"""A whole game's review: its turns, the plans behind them, and the verdicts so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tetris_tui.coach.review.judging import JudgingInput, case_at
from tetris_tui.coach.review.plans import Plan, plans_of
from tetris_tui.coach.review.turns import ReviewedTurn, turns_of
from tetris_tui.coach.review.verdicts import Grade, Verdict, accuracy
from tetris_tui.engine.game import Outcome
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.rules.modes import Mode
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import find_holes

_CELLS_A_PIECE = 4
_COSTLIEST = 5
_RECOVERY = 4
"""Rows."""


class StackHistory(NamedTuple):
    """How one player of a match stood."""

    heights: tuple[tuple[int, int], ...]
    """As each piece locked: the time, and the stack's height with the garbage that waited."""
    is_buried: bool

    @classmethod
    def of(cls, turns: Sequence[ReviewedTurn]) -> "StackHistory":
        is_buried = bool(turns) and turns[-1].outcome is Outcome.TOPPED_OUT
        return cls(tuple((it.lock.at, it.height) for it in turns), is_buried)


@dataclass(frozen=True)
class Review:
    """A piece is given by its index among the turns."""

    mode: Mode
    turns: Sequence[ReviewedTurn]
    plans: Sequence[Plan]
    rival: StackHistory | None = None
    verdicts: Sequence[Verdict] = ()

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Review":
        return replace(self, verdicts=tuple(verdicts))

    def case(self, at: int) -> JudgingInput:
        return case_at(self.turns, at, self.mode.aim, self.plans[at])

    @property
    def is_done(self) -> bool:
        return len(self.verdicts) == len(self.turns)

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.verdicts)

    @property
    def opener(self) -> str:
        return next((it.name for it in self.plans if it.is_opener), "")

    @property
    def _is_lost(self) -> bool:
        """Buried, or left with the stack near the top."""
        if not self.turns or (self.rival and self.rival.is_buried):
            return StackHistory.of(self.turns).is_buried
        last = self.turns[-1]
        is_high = len(last.lock.board.rows) >= last.game.rules.visible_height - _RECOVERY
        return last.outcome is Outcome.TOPPED_OUT or (last.outcome is None and is_high)

    @cached_property
    def fall(self) -> int | None:
        """In a lost game, the mistake after which the stack never came down, and little cleared."""
        if not (self.is_done and self._is_lost):
            return None
        last, found, lowest = self.turns[-1].game, None, self.turns[-1].game.rules.height
        for at in reversed(range(len(self.turns))):
            game = self.turns[at].game
            added = _CELLS_A_PIECE * (len(self.turns) - at) / game.rules.width
            added += last.tally.risen - game.tally.risen
            never_recovers = len(game.board.rows) <= lowest and last.lines - game.lines <= added / 2
            if self.verdicts[at].is_mistake and never_recovers:
                found = at
            lowest = min(lowest, len(game.board.rows))
            if len(game.board.rows) - lowest >= _RECOVERY or not find_holes(game.board):
                break  # whatever went wrong before this was put right
        return None if found == len(self.turns) - 1 else found

    @property
    def _counted(self) -> Sequence[Verdict]:
        """A fall counts as one, at its start."""
        return self.verdicts if self.fall is None else self.verdicts[: self.fall + 1]

    @property
    def grades(self) -> dict[Grade, int]:
        return {grade: sum(it.grade is grade for it in self._counted) for grade in Grade}

    @property
    def faults(self) -> list[int]:
        return [at for at, it in enumerate(self._counted) if it.is_fault]

    @property
    def mistakes(self) -> list[int]:
        return [at for at in self.faults if self.verdicts[at].is_mistake]

    @property
    def costliest(self) -> list[int]:
        ranked = sorted(self.faults, key=lambda at: (at != self.fall, -self.verdicts[at].cost))
        return ranked[:_COSTLIEST]


def read(replay: AnyReplay) -> Search[Review]:
    """All but the verdicts."""
    sides: list[list[ReviewedTurn]] = []
    for side in range(2 if len(replay.tracks) == 2 else 1):
        sides.append([])
        for turn in turns_of(replay, side):
            sides[-1].append(turn)
            yield 0
    rival = StackHistory.of(sides[1]) if len(sides) > 1 else None
    return Review(replay.setup.played_as, sides[0], (yield from plans_of(sides[0])), rival)
