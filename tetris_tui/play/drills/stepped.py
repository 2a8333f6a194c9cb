"""The base of the drills that judge each piece, and can step through a solution."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import Drill
from tetris_tui.play.player import Player
from tetris_tui.play.status import ShownHint, Tone
from tetris_tui.play.undo import UndoHistory
from tetris_tui.search.placements import GuidedMove, outline_of
from tetris_tui.search.progress import Search
from tetris_tui.storage.drills import DrillKey, DrillStats

SolutionSearch = Callable[[], Search[tuple[int, tuple[GuidedMove, ...]]]]
"""A search that returns how many of the player's pieces can stay, and the moves after them."""


class SteppedDrill(Drill):
    """A drill with undo, whose hint key shows a solution and then plays it piece by piece."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats], item: str
    ) -> None:
        super().__init__(player, config, marks, item)
        self.history: UndoHistory | None = None
        """The pieces of this try. There is none while a position is being dealt."""
        self.solution: dict[int, GuidedMove] = {}
        """The moves of the solution that is shown, by how many pieces come before each."""

    # What each such drill adds

    @abstractmethod
    def on_lock(self, lock: Lock) -> None:
        """React to a piece, and call `report_position` unless the try is passed."""

    @abstractmethod
    def judge_position(self) -> None:
        """Say how things stand, when no solution is being shown."""

    @abstractmethod
    def make_solution_search(self) -> SolutionSearch:
        """Return the search for a solution from the game as it stands, or from before."""

    @abstractmethod
    def stop_counting(self) -> None:
        """Mark the try as it stands, unless it is marked. The player has failed or had help."""

    # The drill's keys

    def ask_for_hint(self) -> None:
        """Show a solution, or else play its next piece."""
        if self.history is None or self.is_frozen:
            return
        self._rewind(0)
        if move := self.solution.get(self.game.tally.pieces):
            for key in move.keys:
                self.apply(key)
        else:
            self.stop_counting()
            self.start_job(self._find_solution)

    def undo(self) -> None:
        if self.history is not None:
            self.stop_counting_if_begun()
            self._rewind(0 if self.game.hold_used else -1)
            self.report_position()

    def on_move(self, before: Game, after: Game) -> None:
        lock = after.last_lock
        if self.history is not None and lock and lock is not before.last_lock:
            self.history.note_lock()
            expected = self.solution.get(before.tally.pieces)
            if expected is None or expected.piece.cells != lock.piece.cells:
                self.solution = {}
            self.on_lock(lock)
        elif after.hold_used and not before.hold_used and not self.solution:
            self.report_position()

    # For the subclasses

    def begin_history(self) -> None:
        """Make the run that has just begun the one that undo goes back through."""
        self.history = UndoHistory(self.run)
        self.report_position()

    def stop_counting_if_begun(self) -> None:
        if self.game.tally.pieces:
            self.stop_counting()

    def report_position(self) -> None:
        """Say how things stand at the start of a piece."""
        self.cancel_job()
        placed = self.game.tally.pieces
        if move := self.solution.get(placed):
            rest = [later for index, later in self.solution.items() if index >= placed]
            hint = ShownHint(move.keys, move.piece.cells)
            self.set_state(replace(self.state, hint=hint, target=outline_of(self.game, rest)))
            self.say(f"Piece {placed - min(self.solution) + 1} of {len(self.solution)}")
        else:
            self.set_state(replace(self.state, hint=None, target=frozenset()))
            self.judge_position()

    def give_verdict(self, is_possible: bool | None, remark: str = "") -> None:
        """Say whether the goal can still be reached. None means that the search gave up."""
        if is_possible is None:
            self.say("Unknown", remark=remark or "The search gave up.")
        elif is_possible:
            self.say("Still possible", Tone.GOOD, remark)
        else:
            self.stop_counting()
            self.say("No longer possible", Tone.BAD, remark)

    async def _find_solution(self) -> None:
        """Go back to the latest position that can be solved, and show the way from there."""
        self.say("Looking…")
        pieces_kept, moves = await self.find(self.make_solution_search())
        if not moves:
            self.say("No solution found", Tone.BAD)
            return
        self.solution = dict(enumerate(moves, pieces_kept))
        self._rewind(pieces_kept - self.game.tally.pieces)
        self.report_position()

    def _rewind(self, pieces: int) -> None:
        assert self.history is not None
        self.history.step(pieces)
        self.set_state(replace(self.state, is_frozen=False))
        self.begin(self.history.run, paused=self.is_paused)
