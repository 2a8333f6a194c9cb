"""Measuring a game as it goes, or from its replay."""

from array import array
from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tetris_tui.engine.actions import SECOND, Action, Charge, Move
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import unfold
from tetris_tui.formats.figures import SPLIT_LINES, Counts, Figures
from tetris_tui.formats.replay.position import Position
from tetris_tui.formats.replay.values import Replay
from tetris_tui.rules.modes import Ranking
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.training.finesse import Finesse

RECENT = 100
"""How many pieces the live graphs can show."""

_NOT_KEYS = {
    Action.TICK,
    Action.WIN,
    Action.RESIGN,
    *(action for action in Action if action.name.startswith("RELEASE")),
}


class Sample(NamedTuple):
    """The time at which a piece locked, with the stack's height and the total attack after it."""

    at: int
    height: int
    attack: int = 0


def _new_finesse_judge(half_turns: bool) -> "Finesse":
    from tetris_tui.training.finesse import Finesse  # late, since most modes do not need it

    return Finesse(half_turns=half_turns)


class Meter:
    """A running count of a game's keys, finesse and pace, which the game itself does not keep."""

    def __init__(
        self,
        setup: Setup,
        *,
        judges_finesse: bool,
        half_turns: bool = False,
        position: Position | None = None,
    ) -> None:
        self._keys = position.keys if position else 0
        self._holds = position.holds if position else 0
        self.counts = Counts(self._keys, self._holds)
        """The counts as they stood when the last piece locked."""
        self.recent: deque[Sample] = deque(maxlen=RECENT)
        self.pace = array("q", position.pace if position else ())
        """In a race, the time at each line. Otherwise the score at each line, or at each second
        where time is limited. In a flood, the stack's height at each second."""
        self.finesse = _new_finesse_judge(half_turns) if judges_finesse else None
        self.is_race = setup.played_as.has_splits
        is_ranked = setup.played_as.ranking is not Ranking.NONE
        self._has_pace = is_ranked and not setup.is_match

    def record(self, move: Move, before: Game, after: Game) -> None:
        """Count one call of `reduce`: its move, and the games before and after it."""
        lock = after.last_lock
        lock_count = after.tally.pieces - before.tally.pieces
        if lock and lock_count and before.now < after.now and (lock_count > 1 or lock.by_itself):
            # A piece may have locked on the way to the move, which then belongs to the next one.
            for cause, game in unfold(before, [(after.now, move)]):
                self.step(cause, before, game)
                before = game
        else:
            self.step(move, before, after)

    def step(self, move: Move, before: Game, after: Game) -> None:
        """Count a step that is known to have one cause, and to lock one piece at most."""
        if self.finesse:
            self.finesse = self.finesse.after(move, before, after)
        if isinstance(move, Action | Charge) and move not in _NOT_KEYS:
            if move not in before.rules.lacks:
                self._keys += 1
            if after.hold_used and not before.hold_used:
                self._holds += 1
        if self._has_pace:
            self._record_pace(before, after)
        if after.last_lock and after.tally.pieces > before.tally.pieces:
            self.counts = self._count_lock(after.last_lock, after)
            self.recent.append(
                Sample(after.last_lock.at, len(after.board.rows), after.tally.attack)
            )

    def _record_pace(self, before: Game, after: Game) -> None:
        """Add to `pace` a value for each line or second that this step has passed."""
        if after.goal.time:
            steps, value = after.now // SECOND, before.score
        elif after.goal.floods:
            steps, value = after.now // SECOND, len(before.board.rows)
        elif self.is_race:
            steps, value = lines_done(after), after.now
        else:
            steps, value = after.lines, after.score
        if steps > len(self.pace):
            self.pace.extend([value] * (steps - len(self.pace)))

    def _count_lock(self, lock: Lock, game: Game) -> Counts:
        """Return the counts with one more piece locked."""
        counts = self.counts
        kind = lock.piece.kind
        kind_counts = list(counts.kinds or [0] * len(game.rules.kinds))
        kind_counts[game.rules.kinds.index(kind)] += 1
        drought = 0 if kind == "I" else counts.drought + 1
        is_transition = counts.transition is None and game.level > game.start_level
        return Counts(
            keys=self._keys,
            holds=self._holds,
            judged=self.finesse.judged if self.finesse else 0,
            faults=self.finesse.faults if self.finesse else 0,
            best_back_to_back=max(counts.best_back_to_back, lock.clear.back_to_back),
            drought=drought,
            longest_drought=max(counts.longest_drought, drought),
            burn=0 if lock.clear.size == 4 else counts.burn + lock.clear.rows,
            kinds=tuple(kind_counts),
            transition=game.score if is_transition else counts.transition,
            splits=tuple(self.pace[SPLIT_LINES - 1 :: SPLIT_LINES]) if self.is_race else (),
        )

    def take_back(self, pieces: int) -> None:
        """Drop undone pieces from the graphs. A game that can be undone shows no other counts."""
        for _ in range(min(pieces, len(self.recent))):
            self.recent.pop()

    def gap_to(self, best: tuple[int, ...]) -> int | None:
        """Return this game's latest pace minus the best game's at the same step, if it has one."""
        step = len(self.pace)
        return self.pace[-1] - best[step - 1] if 0 < step <= len(best) else None


def lines_done(game: Game) -> int:
    """Return the lines cleared toward a race's goal, and no more than the goal."""
    if game.goal.garbage:
        return min(game.goal.garbage, game.tally.dug)
    return min(game.goal.lines or game.lines, game.lines)


def measure(replay: Replay) -> tuple[Figures, tuple[int, ...]]:
    """Return the figures and pace of a replay's first player. Finesse expects no 180 key."""
    game = replay.start()
    meter = Meter(
        replay.setup,
        judges_finesse=game.rules.scoring.has_chains,
        position=replay.tracks[0].position,
    )
    for move, after in replay.steps():
        meter.record(move, game, after)
        game = after
    return replace(Figures.of(game, meter.counts), time=game.now), tuple(meter.pace)
