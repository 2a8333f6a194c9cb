"""The drills `tspin` and `downstack`: one mid-game puzzle after another."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tetris_tui.bot.process import BotError
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Lock
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import DEALING, SECONDS_BETWEEN_TRIES
from tetris_tui.play.drills.perfect_clear import item_of
from tetris_tui.play.drills.stepped import SolutionSearch, SteppedDrill
from tetris_tui.play.player import Player
from tetris_tui.play.status import Tone
from tetris_tui.rules.plural import plural
from tetris_tui.search.goals import GoalEnd, PuzzleGoal, goal_after
from tetris_tui.search.placements import Placement
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.midgame.difficulty import FIRST_LENGTH, Difficulty
from tetris_tui.training.midgame.making import (
    LENGTHS,
    length_of,
    make_puzzle,
    seed_with_length,
    solve_from,
)
from tetris_tui.training.midgame.puzzle import MidGamePuzzle
from tetris_tui.training.midgame.ways import find_way

_SEEDS = 1_000_000
"""The seeds that the drill draws are short enough to tell to a friend."""


def latest_length(marks: dict[DrillKey, DrillStats], mode: str, rules: str) -> int:
    """Return the length that was last played in a drill. The marks are the latest first."""
    lengths = {DrillKey(mode, rules, item_of(pieces)): pieces for pieces in LENGTHS}
    return next((lengths[key] for key in marks if key in lengths), FIRST_LENGTH)


class MidGameDrill(SteppedDrill):
    """A puzzle counts once: as passed if it is solved at the first go, with no solution shown."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        setup = config.setup
        self._fixed_length: int = setup.option("pieces")
        length = self._fixed_length or latest_length(marks, setup.mode, setup.option("rules"))
        super().__init__(player, config, marks, item_of(length))
        self._difficulty = Difficulty(length)
        self._chosen_seed = setup.seed if config.keeps_seed else None
        """A seed that the player gave. Its puzzle comes first, whatever their progress."""
        self._seed = 0
        self._puzzle: MidGamePuzzle | None = None
        self._is_marked = True
        self._made_ahead: dict[int, tuple[int, MidGamePuzzle]] = {}
        """A seed and its puzzle, for each length that may come next."""
        self._progress: list[tuple[Board, PuzzleGoal | None]] = []
        """Before each piece, the board and what is left of the goal, or None if it is missed."""
        self._way: tuple[Placement, ...] = ()
        """The way to the goal that was found from the present position, if any was."""

    # Dealing

    def deal_next(self, delay: float = 0) -> None:
        self.stop_counting_if_begun()
        self.start_job(partial(self._find_and_begin, delay))

    def restart(self) -> None:
        puzzle = self._puzzle
        if puzzle is None:
            self.deal_next()
            return
        self.stop_counting_if_begun()
        game = puzzle.start()
        self._progress = [(game.board, puzzle.goal)]
        run = self.player.new_run(self.config)
        run.first_game = game
        run.rewind(game)
        self.set_state(replace(self.state, is_frozen=False, goal=puzzle.describe()))
        self.begin(run, paused=self.is_paused)
        self.begin_history()

    async def _find_and_begin(self, delay: float) -> None:
        if not delay:
            self._puzzle = None
            self.history = None
            self.set_state(replace(self.state, goal="", target=frozenset()))
            self.freeze(DEALING)
        (self._seed, self._puzzle), _ = await asyncio.gather(
            self._take_next(), asyncio.sleep(delay)
        )
        self.subject = self.subject._replace(item=item_of(self._puzzle.pieces))
        self.solution = {}
        self._is_marked = True  # the try before has been marked, or was never begun
        self.restart()
        self._is_marked = False

    async def _take_next(self) -> tuple[int, MidGamePuzzle]:
        if (seed := self._chosen_seed) is not None:
            puzzle = await self._make(seed, self._fixed_length or length_of(seed))
            self._chosen_seed = None
            return seed, puzzle
        length = self._fixed_length or self._difficulty.pieces
        await self._make_ahead(length)
        return self._made_ahead.pop(length)

    async def _make(self, seed: int, length: int) -> MidGamePuzzle:
        mode, rules, _ = self.subject
        return await self.find(partial(make_puzzle, mode, rules, seed, length))

    async def _make_ahead(self, length: int) -> None:
        if length not in self._made_ahead:
            seed = seed_with_length(self.next_seed() % _SEEDS, length)
            self._made_ahead[length] = seed, await self._make(seed, length)

    async def _make_what_may_come(self) -> None:
        """Use the time in which the player thinks. Any move of theirs breaks this off."""
        with suppress(BotError):
            for is_solved in (True, False):
                length = self._difficulty.pieces_after(is_solved=is_solved)
                if self._is_marked:
                    length = self._difficulty.pieces
                await self._make_ahead(self._fixed_length or length)

    def show_progress(self, fraction: float | None) -> None:
        """Show none. A search for a puzzle cannot tell how far it has got, and others are short."""

    # Judging

    @property
    def _goal_left(self) -> PuzzleGoal | None:
        _, goal = self._progress[self.game.tally.pieces]
        return goal

    def on_lock(self, lock: Lock) -> None:
        del self._progress[self.game.tally.pieces :]
        board, goal = self._progress[-1]
        left = goal_after(self.rules, board, goal, Placement.of(lock)) if goal else GoalEnd.MISSED
        self._progress.append((self.game.board, None if isinstance(left, GoalEnd) else left))
        if left is GoalEnd.REACHED:
            self._pass(lock.at)
        else:
            self.report_position()

    def judge_position(self) -> None:
        self._way = ()
        if self._goal_left is None or self.game.is_over:
            self.give_verdict(False, self._describe_rest())
            self.start_job(self._make_what_may_come)
        elif self.game.tally.pieces or self.game.hold_used:
            self.say("Looking…", remark=self._describe_rest())
            self.start_job(self._check_still_possible)
        else:
            self.say("", remark=self._describe_rest())
            self.start_job(self._make_what_may_come)

    def make_solution_search(self) -> SolutionSearch:
        assert self._puzzle
        return partial(solve_from, self._puzzle, self.game, self._goal_left, self._way)

    @property
    def _pieces_left(self) -> int:
        assert self._puzzle
        return self._puzzle.pieces - self.game.tally.pieces

    def _describe_rest(self) -> str:
        assert self._puzzle
        words = f"Seed {self._seed}, {plural(self._pieces_left, 'piece')} left."
        if self._pieces_left > self.rules.dealing.previews + 1:
            words += f" The last, out of sight, is {self._puzzle.position.queue[-1]}."
        return words

    async def _check_still_possible(self) -> None:
        goal = self._goal_left
        assert goal
        found = await self.find(partial(find_way, self.game, goal, self._pieces_left))
        self._way = found.line
        self.give_verdict(found.is_possible, self._describe_rest())
        await self._make_what_may_come()

    # Marks

    def stop_counting(self) -> None:
        self._mark_once(None)

    def _pass(self, at: int) -> None:
        self.cancel_job()
        self.set_state(replace(self.state, target=frozenset()))
        remark = "" if self._is_marked else f"In {clock_text(at, exact=True)}."
        self._mark_once(-at)
        self.freeze("Solved", Tone.GOOD, remark)
        self.deal_next(SECONDS_BETWEEN_TRIES)

    def _mark_once(self, merit: int | None) -> None:
        if not self._is_marked:
            self._is_marked = True
            self.mark_try(merit)
            self._difficulty.note(is_solved=merit is not None)
