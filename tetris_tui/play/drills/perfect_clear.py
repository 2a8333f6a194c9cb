"""The perfect-clear drill: solvable positions, a verdict after each piece, and a solution."""

from dataclasses import replace
from functools import partial

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import SECONDS_BETWEEN_TRIES, Drill
from tetris_tui.play.player import Player
from tetris_tui.play.status import ShownHint, Tone
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.plural import plural
from tetris_tui.search.placements import GuidedMove, outline_of
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.perfect_clears import (
    PerfectClearPuzzle,
    deal_puzzle,
    is_possible,
    solve_puzzle,
)


def item_of(pieces: int) -> str:
    """Return the name under which the marks for clears of this length are kept."""
    return plural(pieces, "piece")


class PerfectClearDrill(Drill):
    """A position counts once: as passed if it is solved at the first go, with no solution shown."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, item_of(config.setup.option("pieces")))
        self._puzzle: PerfectClearPuzzle | None = None
        self._is_marked = True
        self._solution: dict[int, GuidedMove] = {}
        """The moves of the solution that is shown, by how many pieces come before each."""

    def deal_next(self, delay: float = 0) -> None:
        self._miss_if_begun()
        self.start_job(partial(self._find_and_begin, delay))

    def restart(self) -> None:
        if self._puzzle is None:
            self.deal_next()
            return
        self._miss_if_begun()
        self.begin_try(self._puzzle.diagram, self.config.setup.seed)
        self._history = UndoHistory(self.run)
        self._report_position()

    def ask_for_hint(self) -> None:
        """Show a solution, or else play its next piece."""
        if self._puzzle is None or self.is_frozen:
            return
        self._rewind(0)
        if move := self._solution.get(self.game.tally.pieces):
            for key in move.keys:
                self.apply(key)
        else:
            self._mark_once(None)
            self.start_job(self._find_solution)

    def undo(self) -> None:
        if self._puzzle:
            self._miss_if_begun()
            self._rewind(0 if self.game.hold_used else -1)
            self._report_position()

    def on_move(self, before: Game, after: Game) -> None:
        lock = after.last_lock
        if lock and lock is not before.last_lock:
            self._history.note_lock()
            expected = self._solution.get(before.tally.pieces)
            if expected is None or expected.piece.cells != lock.piece.cells:
                self._solution = {}
            if lock.clear.perfect:
                self._pass(lock.at)
            else:
                self._report_position()
        elif after.hold_used and not before.hold_used and not self._solution:
            self._report_position()

    async def _find_and_begin(self, delay: float) -> None:
        if not delay:
            self._puzzle = None
        search = partial(
            deal_puzzle, self.rules, self.config.setup.option("pieces"), self.next_seed()
        )
        self._puzzle = await self.find_deal(search, delay)
        self._solution = {}
        self.restart()
        self._is_marked = False

    def _report_position(self) -> None:
        """Say how things stand at the start of a piece."""
        self.cancel_job()
        placed = self.game.tally.pieces
        if move := self._solution.get(placed):
            rest = [later for index, later in self._solution.items() if index >= placed]
            hint = ShownHint(move.keys, move.piece.cells)
            self.set_state(replace(self.state, hint=hint, target=outline_of(self.game, rest)))
            self.say(f"Piece {placed + 1} of {max(self._solution) + 1}")
            return
        self.set_state(replace(self.state, hint=None, target=frozenset()))
        if placed or self.game.hold_used:
            self.say("Looking…")
            self.start_job(self._check_still_possible)
        else:
            self.say("", remark=f"Clear all {plural(self._lines_left, 'line')}.")

    @property
    def _lines_left(self) -> int:
        assert self._puzzle
        return self._puzzle.lines - self.game.lines

    async def _check_still_possible(self) -> None:
        can_be_solved = await self.find(partial(is_possible, self.game, self._lines_left))
        if can_be_solved is None:
            self.say("Unknown", remark="The search gave up.")
        elif can_be_solved:
            self.say("Still possible", Tone.GOOD)
        else:
            self._mark_once(None)
            self.say("No longer possible", Tone.BAD)

    async def _find_solution(self) -> None:
        """Go back to the latest position that can be solved, and show the way from there."""
        assert self._puzzle
        self.say("Looking…")
        search = partial(solve_puzzle, self._puzzle, self.run.first_game, self.game)
        pieces_kept, moves = await self.find(search)
        self._solution = dict(enumerate(moves, pieces_kept))
        self._rewind(pieces_kept - self.game.tally.pieces)
        self._report_position()

    def _pass(self, at: int) -> None:
        self.cancel_job()
        self.set_state(replace(self.state, target=frozenset()))
        remark = "" if self._is_marked else f"In {clock_text(at, exact=True)}."
        self._mark_once(-at)
        self.freeze("Perfect clear", Tone.GOOD, remark)
        self.deal_next(SECONDS_BETWEEN_TRIES)

    def _rewind(self, pieces: int) -> None:
        self._history.step(pieces)
        self.set_state(replace(self.state, is_frozen=False))
        self.begin(self._history.run, paused=self.is_paused)

    def _miss_if_begun(self) -> None:
        if self.game.tally.pieces:
            self._mark_once(None)

    def _mark_once(self, merit: int | None) -> None:
        if not self._is_marked:
            self._is_marked = True
            self.mark_try(merit)
