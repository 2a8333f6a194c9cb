"""The perfect-clear drill: solvable positions, a verdict after each piece, and a solution."""

from functools import partial

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import LOOK, Drill
from tetris_tui.play.status import Tone
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.plural import plural
from tetris_tui.search.solver.guidance import GuidedMove, outline_of
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.perfect_clears import PerfectClearPuzzle, dealt, is_possible, solution_to


def item_of(pieces: int) -> str:
    return plural(pieces, "piece")


class PerfectClearDrill(Drill):
    """A position counts once: as passed if it is solved at the first go, with no solution shown."""

    def __init__(self, config: GameConfig, marks: dict[DrillKey, DrillStats]) -> None:
        super().__init__(config, marks, item_of(config.setup.option("pieces")))
        self._puzzle: PerfectClearPuzzle | None = None
        self._is_marked = True
        self._solution: dict[int, GuidedMove] = {}
        """By how many pieces come before each."""

    def next(self, after: float = 0) -> None:
        if self.session.game.tally.pieces:
            self._mark_once(None)
        self._seek(partial(self._deal_anew, after))

    def restart(self) -> None:
        if self._puzzle is None:
            self.next()
            return
        if self.session.game.tally.pieces:
            self._mark_once(None)
        self._begin(self._puzzle.diagram, self._config.setup.seed)
        self._history = UndoHistory(self.session.run)
        self._follow()

    def help(self) -> None:
        """Show a solution, or else play its next piece."""
        if self._puzzle is None or self.session.status.is_frozen:
            return
        self._rewind(0)
        if step := self._solution.get(self.session.game.tally.pieces):
            for key in step.keys:
                self.session.run.apply(key)
        else:
            self._mark_once(None)
            self._seek(self._solve)

    def undo(self) -> None:
        if self._puzzle:
            if self.session.game.tally.pieces:
                self._mark_once(None)
            self._rewind(0 if self.session.game.hold_used else -1)
            self._follow()

    def moved(self, before: Game, after: Game) -> None:
        if (lock := after.last_lock) and lock is not before.last_lock:
            self._history.placed()
            step = self._solution.get(before.tally.pieces)
            if step is None or step.piece.cells != lock.piece.cells:
                self._solution = {}
            if lock.clear.perfect:
                self._solved(lock.at)
            else:
                self._follow()
        elif after.hold_used and not before.hold_used and not self._solution:
            self._follow()

    async def _deal_anew(self, after: float) -> None:
        self._puzzle = self._puzzle if after else None
        start = partial(dealt, self._rules, self._config.setup.option("pieces"), self._seed())
        self._puzzle, self._solution = await self._dealt(start, after), {}
        self.restart()
        self._is_marked = False

    def _follow(self) -> None:
        """Say how things stand at the start of a piece."""
        self._stop_seeking()
        game, steps = self.session.game, self._solution
        if step := steps.get(placed := game.tally.pieces):
            rest = outline_of(game, [steps[it] for it in steps if it >= placed])
            self.session.show(hint=step.keys, outline=step.piece.cells, target=rest)
            self._say(f"Piece {placed + 1} of {max(steps) + 1}")
            return
        self.session.show(hint=None, outline=frozenset(), target=frozenset())
        if placed or game.hold_used:
            self._say("Looking…")
            self._seek(self._check)
        else:
            self._say("", remark=f"Clear all {plural(self._lines, 'line')}.")

    @property
    def _lines(self) -> int:
        assert self._puzzle
        return self._puzzle.lines - self.session.game.lines

    async def _check(self) -> None:
        found = await self._find(partial(is_possible, self.session.game, self._lines))
        if found is None:
            self._say("Unknown", remark="The search gave up.")
        elif found:
            self._say("Still possible", Tone.GOOD)
        else:
            self._mark_once(None)
            self._say("No longer possible", Tone.BAD)

    async def _solve(self) -> None:
        assert self._puzzle
        self._say("Looking…")
        run = self.session.run
        start, steps = await self._find(partial(solution_to, self._puzzle, run.first, run.game))
        self._solution = dict(enumerate(steps, start))
        self._rewind(start - self.session.game.tally.pieces)
        self._follow()

    def _solved(self, at: int) -> None:
        self._stop_seeking()
        self.session.show(target=frozenset())
        remark = "" if self._is_marked else f"In {clock_text(at, exact=True)}."
        self._mark_once(-at)
        self._freeze("Perfect clear", Tone.GOOD, remark)
        self.next(after=LOOK)

    def _rewind(self, pieces: int) -> None:
        self._history.step(pieces)
        self.session.show(is_frozen=False)
        self.session.begin(self._history.run, paused=self.session.status.is_paused)

    def _mark_once(self, merit: int | None) -> None:
        if not self._is_marked:
            self._is_marked = True
            self._mark(merit)
