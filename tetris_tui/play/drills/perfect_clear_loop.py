"""The perfect-clear loop: one clear after another, with the hold and the bag carried over."""

from dataclasses import replace
from functools import partial

from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.stepped import SolutionSearch, SteppedDrill
from tetris_tui.play.player import Player
from tetris_tui.rules.plural import plural
from tetris_tui.storage.drills import LOOP_ITEM, DrillKey, DrillStats
from tetris_tui.training.perfect_clears import LINES, is_possible, place_in_cycle, solve_loop

_BAGS = Pattern.read("*!" * 300)
"""A run is dealt ahead, since a solution needs more pieces than a game's own queue holds."""
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


class PerfectClearLoop(SteppedDrill):
    """A run's clears are marked once no more can follow, or at its first hint or undo."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, LOOP_ITEM)
        self._run_counts = False
        self._empty_boards: list[Game] = []
        """The game at the start of the run, and after each of its perfect clears."""

    def deal_next(self) -> None:
        self.stop_counting()
        seed = self.next_seed()
        self.begin_try(Diagram(queue=_BAGS.sample(seed)), seed)
        self._empty_boards = [self.game]
        self._run_counts = True
        self.solution = {}
        self.begin_history()

    def restart(self) -> None:
        self.deal_next()

    def on_close(self) -> None:
        self.stop_counting()

    def on_lock(self, lock: Lock) -> None:
        if len(lock.board.rows) - lock.clear.rows > self._lines_left:
            self.stop_counting()  # the player may outrun the search that would say so
        if lock.clear.perfect:
            self._empty_boards.append(self.game)
        self.report_position()

    def report_position(self) -> None:
        placed = self.game.tally.pieces
        # Undo can go back past a perfect clear.
        self._empty_boards = [game for game in self._empty_boards if game.tally.pieces <= placed]
        place = _ORDINALS[place_in_cycle(self._empty_boards[-1].tally.pieces) - 1]
        self.set_state(replace(self.state, goal=f"Make the {place} perfect clear of the cycle."))
        super().report_position()

    def judge_position(self) -> None:
        if self.game.is_over:
            self.stop_counting()
            self.give_verdict(False, self._describe_run())
        else:
            self.say("Looking…", remark=self._describe_run())
            self.start_job(self._check_still_possible)

    def make_solution_search(self) -> SolutionSearch:
        return partial(solve_loop, self._empty_boards[-1], self.game)

    def stop_counting(self) -> None:
        if self._run_counts and self.game.tally.pieces:
            self.mark_try(self._clears)
        self._run_counts = False

    @property
    def _clears(self) -> int:
        return len(self._empty_boards) - 1

    @property
    def _lines_left(self) -> int:
        return LINES - (self.game.lines - self._empty_boards[-1].lines)

    def _describe_run(self) -> str:
        clears = f"{plural(self._clears, 'clear')} in this run"
        return f"{clears}." if self._run_counts else f"{clears}, which counts no further."

    async def _check_still_possible(self) -> None:
        verdict = await self.find(partial(is_possible, self.game, self._lines_left))
        self.give_verdict(verdict, self._describe_run())
