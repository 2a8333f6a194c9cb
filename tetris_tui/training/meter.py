"""Measuring a game as it goes, or from its replay."""

from array import array
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND, Action, Charge, Move
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import unfold
from tetris_tui.formats.figures import SPLIT_LINES, Counts, Figures
from tetris_tui.formats.replay.position import Position
from tetris_tui.formats.replay.values import Replay
from tetris_tui.rules.modes import (
    Ranking,
)
from tetris_tui.rules.setup import Setup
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
    """The game just after a piece locked."""

    at: int
    height: int


class Meter:
    def __init__(
        self,
        setup: Setup,
        *,
        judges_finesse: bool,
        half_turns: bool = False,
        position: Position | None = None,
    ) -> None:
        self._keys, self._holds = (position.keys, position.holds) if position else (0, 0)
        self.counts = Counts(self._keys, self._holds)
        """As of the last piece."""
        self.recent: deque[Sample] = deque(maxlen=RECENT)
        self.pace = array("q", position.pace if position else ())
        """In a race, the time at each line. Otherwise the score at each line, or at each second
        where time is limited. In a flood, the stack's height at each second."""
        self.finesse = Finesse(half_turns=half_turns) if judges_finesse else None
        self.is_race = setup.played_as.has_splits
        is_ranked = setup.played_as.ranking is not Ranking.NONE
        self._has_pace = is_ranked and not setup.is_match

    def take(self, move: Move, before: Game, after: Game) -> None:
        """Call it for each `reduce`."""
        lock = after.last_lock
        locks = after.tally.pieces - before.tally.pieces
        if lock and locks and before.now < after.now and (locks > 1 or lock.by_itself):
            # A piece may have locked on the way to the move, which then belongs to the next one.
            for cause, game in unfold(before, [(after.now, move)]):
                self.step(cause, before, game)
                before = game
        else:
            self.step(move, before, after)

    def step(self, move: Move, before: Game, after: Game) -> None:
        """For a step that is known to have one cause, and to lock one piece at most."""
        if self.finesse:
            self.finesse = self.finesse.after(move, before, after)
        if isinstance(move, Action | Charge) and move not in _NOT_KEYS:
            self._keys += move not in before.rules.lacks
            self._holds += after.hold_used and not before.hold_used
        if self._has_pace:
            self._keep_pace(before, after)
        if after.last_lock and after.tally.pieces > before.tally.pieces:
            self.counts = self._counted(after.last_lock, after)
            self.recent.append(Sample(after.last_lock.at, len(after.board.rows)))

    def _keep_pace(self, before: Game, after: Game) -> None:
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

    def _counted(self, lock: Lock, game: Game) -> Counts:
        counts, kind = self.counts, lock.piece.kind
        kinds = zip(game.rules.kinds, counts.kinds or [0] * len(game.rules.kinds), strict=True)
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
            kinds=tuple([count + (it == kind) for it, count in kinds]),
            transition=game.score if is_transition else counts.transition,
            splits=tuple(self.pace[SPLIT_LINES - 1 :: SPLIT_LINES]) if self.is_race else (),
        )

    def take_back(self, pieces: int) -> None:
        """From the graphs. A game that can be undone shows no counts of its own."""
        for _ in range(min(pieces, len(self.recent))):
            self.recent.pop()

    def gap_to(self, best: tuple[int, ...]) -> int | None:
        """The pace less that other one, at the last step that both have reached."""
        step = len(self.pace)
        return self.pace[-1] - best[step - 1] if 0 < step <= len(best) else None


def lines_done(game: Game) -> int:
    """Toward a race's goal, and no further."""
    if game.goal.garbage:
        return min(game.goal.garbage, game.tally.dug)
    return min(game.goal.lines or game.lines, game.lines)


def measure(replay: Replay) -> tuple[Figures, tuple[int, ...]]:
    """The figures and the pace of its first player. Finesse does not expect the 180 key."""
    game = replay.start()
    meter = Meter(
        replay.setup,
        judges_finesse=game.rules.scoring.has_chains,
        position=replay.tracks[0].position,
    )
    for move, after in replay.steps():
        meter.take(move, game, after)
        game = after
    return replace(Figures.of(game, meter.counts), time=game.now), tuple(meter.pace)
