"""The opener drill: build the outline, in any colouring and order that works."""

import asyncio
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import LOOK, Drill
from tetris_tui.play.status import Tone
from tetris_tui.search.bitboard import SPINS, grid_of
from tetris_tui.search.solver.target import Target
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.openers import (
    OpenerDeal,
    OpenerGoal,
    dealt,
    goal_in,
    goal_of,
    next_to_drill,
    way_on,
)
from tetris_tui.training.stages import Stage

_FOR_THE_SPIN = "The slot is for the T to spin into, once its rows are full."


class _Build(NamedTuple):
    """How far the player has got with the opener, or with its mirror image."""

    target: Target
    colours: dict[Cell, str]
    later: tuple[Stage, ...]

    @classmethod
    def of(cls, stages: tuple[Stage, ...]) -> "_Build":
        return cls(stages[0].target, stages[0].colours, stages[1:])


class OpenerDrill(Drill):
    """The terms' topic names an opener, or is a fumen. With none, the weak openers come most."""

    def __init__(self, config: GameConfig, marks: dict[DrillKey, DrillStats]) -> None:
        super().__init__(config, marks, "")
        self._goes_on = config.setup.option("later_bags")
        self._chosen = goal_in(config.topic, goes_on=self._goes_on) if config.topic else None
        self._goal: OpenerGoal | None = None
        self._deal: OpenerDeal | None = None
        self._builds: list[_Build] = []
        """The sides that the pieces so far fit. The outline is that of the first."""
        self._is_outlined = True
        self._last_miss = ""

    async def aim_at(self, fumen: str) -> None:
        """Raises `ValueError`."""
        read_goal = partial(goal_in, fumen, goes_on=self._goes_on)
        self._chosen = await self.session.player.background.run(read_goal)
        self.next()

    def next(self, after: float = 0) -> None:
        self._give_up()
        self._seek(partial(self._deal_anew, after))

    def restart(self) -> None:
        if self._deal:
            self._give_up()
            self._stop_seeking()
            self._try(self._deal)
        else:
            self.next()

    def help(self) -> None:
        self._is_outlined = not self._is_outlined
        if self._deal:
            self._show_outline()

    def moved(self, before: Game, after: Game) -> None:
        if after.last_lock and after.last_lock is not before.last_lock:
            self._placed(after.last_lock)
        elif after.hold_used and not before.hold_used:
            self._seek(self._check)

    async def _deal_anew(self, after: float) -> None:
        goal = self._chosen or self._weak_one()
        if not after:
            self._deal, self._subject = None, self._subject._replace(item=goal.name)
        start = partial(dealt, self._rules, goal, self._seed())
        self._deal, self._goal = await self._dealt(start, after), goal
        self._subject = self._subject._replace(item=goal.name)
        self._last_miss = ""
        if self._deal:
            self._try(self._deal)
        else:
            self._freeze("Not dealt", Tone.BAD, "No bag was found that builds this.")

    def _weak_one(self) -> OpenerGoal:
        goals = [goal_of(it, goes_on=self._goes_on) for it in OPENERS]
        marks = (
            self._marks.get(self._subject._replace(item=it.name), DrillStats()) for it in goals
        )
        results = {it: its.recent for it, its in zip(goals, marks, strict=True)}
        return next_to_drill(results, self._goal, self._seed())

    def _try(self, deal: OpenerDeal) -> None:
        self._begin(Diagram(deal.stages[0].board, deal.hold, deal.queue), self._config.setup.seed)
        self._builds = [_Build.of(deal.stages)]
        if self._goal and self._goal.may_mirror:
            self._builds.append(_Build.of(tuple(stage.mirrored() for stage in deal.stages)))
        self._announce_stage()

    def _announce_stage(self) -> None:
        assert self._deal and self._goal
        bags = len(self._deal.stages)
        bag = f"Bag {bags - len(self._builds[0].later)} of {bags}" if bags > 1 else ""
        self._say(bag, remark=self._last_miss or self._goal.about)
        self._show_outline()
        self._seek(self._check)

    @property
    def _allowed(self) -> list[_Build]:
        """The sides that count. A player who has hidden the outline cannot know which was dealt."""
        return self._builds[:1] if self._is_outlined else self._builds

    def _placed(self, lock: Lock) -> None:
        grid = grid_of(self._rules)
        cells, spin = grid.cells(lock.piece), SPINS.index(lock.clear.spin)
        builds = [
            _Build(left, _left_of(build.colours, lock), build.later)
            for build in self._allowed
            if (left := build.target.after(grid, cells, spin)) is not None
        ]
        if not builds:
            is_inside = any(cells & build.target.cells == cells for build in self._allowed)
            self._fail(_FOR_THE_SPIN if is_inside else "A piece is off the outline.")
            return
        self._builds = builds
        self._show_outline()
        if builds[0].target.cells:
            self._seek(self._check)
        elif builds[0].later:
            self._builds = [_Build.of(build.later) for build in builds]
            self._announce_stage()
        else:
            self._mark(-lock.at)
            self._freeze("Built", Tone.GOOD, f"In {clock_text(lock.at, exact=True)}.")
            self.next(after=LOOK)

    async def _check(self) -> None:
        game = self.session.game
        for index, build in enumerate(self._allowed):
            start = partial(way_on, game, build.target, build.colours, build.later)
            if colours := await self._find(start):
                self._builds = [build._replace(colours=colours), *self._builds[index + 1 :]]
                self._show_outline()
                return
        goal = "it and the next bag" if self._builds[0].later else "it"
        self._fail(f"The pieces that are left cannot finish {goal}.")

    def _give_up(self) -> None:
        if self.session.game.tally.pieces and not self.session.status.is_frozen:
            self._mark(None)
            self._freeze("Missed", Tone.BAD)

    def _fail(self, why: str) -> None:
        self._mark(None)
        self._last_miss = f"Last try: {why[0].lower()}{why[1:]}"
        self._freeze("Missed", Tone.BAD, why)
        self._show_outline()
        self._seek(self._try_again)

    async def _try_again(self) -> None:
        await asyncio.sleep(LOOK)
        self.restart()

    def _show_outline(self) -> None:
        is_shown = self._is_outlined or self.session.status.is_frozen
        colours = self._builds[0].colours
        self.session.show(target=frozenset(colours.items() if is_shown else ()))


def _left_of(colours: dict[Cell, str], lock: Lock) -> dict[Cell, str]:
    full = lock.board.full_rows
    return {
        (x, y - sum(row < y for row in full)): kind
        for (x, y), kind in colours.items()
        if (x, y) not in lock.piece.cells
    }
