"""The perfect-clear drill: solvable positions, a verdict after each piece, and a solution."""

from dataclasses import replace
from functools import partial

from tetris_tui.engine.clears import Lock
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import SECONDS_BETWEEN_TRIES
from tetris_tui.play.drills.stepped import SolutionSearch, SteppedDrill
from tetris_tui.play.player import Player
from tetris_tui.play.status import Tone
from tetris_tui.rules.plural import plural
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.perfect_clears import (
    PerfectClearPuzzle,
    deal_puzzle,
    is_possible,
    solve_puzzle,
)


def item_of(pieces: int) -> str:
    """Return the name under which the marks for positions of this length are kept."""
    return plural(pieces, "piece")


class PerfectClearDrill(SteppedDrill):
    """A position counts once: as passed if it is solved at the first go, with no solution shown."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, item_of(config.setup.option("pieces")))
        self._puzzle: PerfectClearPuzzle | None = None
        self._is_marked = True

    def deal_next(self, delay: float = 0) -> None:
        self.stop_counting_if_begun()
        self.start_job(partial(self._find_and_begin, delay))

    def restart(self) -> None:
        if self._puzzle is None:
            self.deal_next()
            return
        self.stop_counting_if_begun()
        self.begin_try(self._puzzle.diagram, self.config.setup.seed)
        self.begin_history()

    def on_lock(self, lock: Lock) -> None:
        if lock.clear.perfect:
            self._pass(lock.at)
        else:
            self.report_position()

    def judge_position(self) -> None:
        if self.game.tally.pieces or self.game.hold_used:
            self.say("Looking…")
            self.start_job(self._check_still_possible)
        else:
            self.say("", remark=f"Clear all {plural(self._lines_left, 'line')}.")

    def make_solution_search(self) -> SolutionSearch:
        assert self._puzzle
        return partial(solve_puzzle, self._puzzle, self.run.first_game, self.game)

    def stop_counting(self) -> None:
        self._mark_once(None)

    async def _find_and_begin(self, delay: float) -> None:
        if not delay:
            self._puzzle = None
            self.history = None
        search = partial(
            deal_puzzle, self.rules, self.config.setup.option("pieces"), self.next_seed()
        )
        self._puzzle = await self.find_deal(search, delay)
        self.solution = {}
        self.restart()
        self._is_marked = False

    @property
    def _lines_left(self) -> int:
        assert self._puzzle
        return self._puzzle.lines - self.game.lines

    async def _check_still_possible(self) -> None:
        self.give_verdict(await self.find(partial(is_possible, self.game, self._lines_left)))

    def _pass(self, at: int) -> None:
        self.cancel_job()
        self.set_state(replace(self.state, target=frozenset()))
        remark = "" if self._is_marked else f"In {clock_text(at, exact=True)}."
        self._mark_once(-at)
        self.freeze("Perfect clear", Tone.GOOD, remark)
        self.deal_next(SECONDS_BETWEEN_TRIES)

    def _mark_once(self, merit: int | None) -> None:
        if not self._is_marked:
            self._is_marked = True
            self.mark_try(merit)
