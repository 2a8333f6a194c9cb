"""The opener drill: build the outline, in any colouring and order that works."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import SECONDS_BETWEEN_TRIES, Drill
from tetris_tui.play.player import Player
from tetris_tui.play.status import MissedBuild, Tone
from tetris_tui.rules.plural import plural
from tetris_tui.search.goals import GoalEnd, goal_after
from tetris_tui.search.placements import Placement
from tetris_tui.search.solver import Target
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.opener_spins import ANY_T_SPIN, find_way_to_spin, outline_way
from tetris_tui.training.openers import (
    OpenerDeal,
    OpenerGoal,
    deal_opener,
    find_way_to_finish,
    make_opener_goal,
    pick_next_goal,
    read_opener_goal,
)
from tetris_tui.training.stages import Stage


class _Build(NamedTuple):
    """How far the player has got with the opener, or with its mirror image."""

    target: Target
    colours: dict[Cell, str]
    later_stages: tuple[Stage, ...]
    picture: Stage
    """The whole of the stage that is being built."""

    @classmethod
    def of(cls, stages: tuple[Stage, ...]) -> "_Build":
        return cls(stages[0].target, stages[0].colours, stages[1:], stages[0])


class OpenerDrill(Drill):
    """Drills the opener or the fumen in the config's topic, or else the player's weak openers."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, "")
        self._has_later_bags = config.setup.option("later_bags")
        self._chosen_goal: OpenerGoal | None = None
        if config.topic:
            self._chosen_goal = read_opener_goal(config.topic, with_later_bags=self._has_later_bags)
        self._goal: OpenerGoal | None = None
        self._deal: OpenerDeal | None = None
        self._builds: list[_Build] = []
        """The sides that the pieces so far fit. The outline is that of the first."""
        self._shows_outline = True
        self._last_miss = ""
        self._last_picture: Stage | None = None
        """The last way to a spin that was outlined, which the player may have left."""
        self._spins_due: tuple[int, ...] = ()
        """Once the stages are built, the piece by which each T-spin that is left is due."""

    async def open_fumen(self, text: str) -> None:
        read_goal = partial(read_opener_goal, text, with_later_bags=self._has_later_bags)
        self._chosen_goal = await self.player.background.run(read_goal)
        self.deal_next()

    def deal_next(self, delay: float = 0) -> None:
        self._give_up()
        self.start_job(partial(self._find_and_begin, delay))

    def restart(self) -> None:
        if self._deal:
            self._give_up()
            self.cancel_job()
            self._begin_deal(self._deal)
        else:
            self.deal_next()

    def ask_for_hint(self) -> None:
        """Turn the outline on or off."""
        self._shows_outline = not self._shows_outline
        if self._deal:
            self._update_outline()

    def on_move(self, before: Game, after: Game) -> None:
        if after.last_lock and after.last_lock is not before.last_lock:
            if self._spins_due:
                self._judge_lock_toward_spin(before.board, after.last_lock)
            else:
                self._judge_lock(after.last_lock)
        elif after.hold_used and not before.hold_used:
            self.start_job(self._check_still_possible)

    # Dealing

    async def _find_and_begin(self, delay: float) -> None:
        goal = self._chosen_goal or self._pick_weak_opener()
        subject = self.subject._replace(item=goal.name)
        if not delay:
            self._deal = None
            self.subject = subject
        self._deal = await self.find_deal(
            partial(deal_opener, self.rules, goal, self.next_seed()), delay
        )
        self._goal = goal
        self.subject = subject
        self._last_miss = ""
        self.set_state(replace(self.state, comparison=None))
        if self._deal:
            self._begin_deal(self._deal)
        else:
            self.freeze("Not dealt", Tone.BAD, "No bag was found that builds this.")

    def _pick_weak_opener(self) -> OpenerGoal:
        goals = [
            make_opener_goal(opener, with_later_bags=self._has_later_bags) for opener in OPENERS
        ]
        recent_tries = {
            goal: self.marks_in(self.subject._replace(item=goal.name)).recent for goal in goals
        }
        return pick_next_goal(recent_tries, self._goal, self.next_seed())

    def _begin_deal(self, deal: OpenerDeal) -> None:
        self.begin_try(Diagram(deal.stages[0].board, deal.hold, deal.queue), self.config.setup.seed)
        self._builds = [_Build.of(deal.stages)]
        self._spins_due = ()
        self.set_state(replace(self.state, goal=""))
        if self._goal and self._goal.may_mirror:
            self._builds.append(_Build.of(tuple(stage.mirrored() for stage in deal.stages)))
        self._announce_stage()

    def _announce_stage(self) -> None:
        assert self._deal and self._goal
        bags = self._goal.bags
        bag = len(self._deal.stages) - len(self._builds[0].later_stages)
        verdict = f"Bag {bag} of {bags}" if bags > 1 else ""
        self.say(verdict, remark=self._last_miss or self._goal.about)
        self._update_outline()
        self.start_job(self._check_still_possible)

    # Judging

    @property
    def _allowed_builds(self) -> list[_Build]:
        """The sides that count. A player who has hidden the outline cannot know which was dealt."""
        return self._builds[:1] if self._shows_outline else self._builds

    def _builds_after(self, lock: Lock) -> list[_Build]:
        """Return what is left of each side that a piece fits."""
        return [
            build._replace(target=rest, colours=_colours_after(build.colours, lock))
            for build in self._allowed_builds
            if (rest := build.target.after(self.rules, Placement.of(lock))) is not None
        ]

    def _judge_lock(self, lock: Lock) -> None:
        builds = self._builds_after(lock)
        if not builds:
            if any(lock.piece.cells <= build.target.cells for build in self._allowed_builds):
                self._miss("The slot is for the T to spin into, once its rows are full.")
            else:
                self._miss("A piece is off the outline.")
            return
        self._builds = builds
        self._update_outline()
        if builds[0].target.cells:
            self.start_job(self._check_still_possible)
        elif builds[0].later_stages:
            self._builds = [_Build.of(build.later_stages) for build in builds]
            self._announce_stage()
        elif self._goal and self._goal.deadlines:
            self._spins_due = self._goal.deadlines
            self._announce_spin()
        else:
            self._pass(lock.at)

    def _pass(self, at: int) -> None:
        self.mark_try(-at)
        self.set_state(replace(self.state, goal="", target=frozenset(), comparison=None))
        self.freeze("Built", Tone.GOOD, f"In {clock_text(at, exact=True)}.")
        self.deal_next(SECONDS_BETWEEN_TRIES)

    async def _check_still_possible(self) -> None:
        if await self._keep_to_the_outline():
            return
        if self._spins_due:
            await self._find_way_to_spin()
        else:
            goal = "it and the next bag" if self._builds[0].later_stages else "it"
            self._miss(f"The pieces that are left cannot finish {goal}.")

    async def _keep_to_the_outline(self) -> bool:
        """Colour the outline for the pieces that are left, and return whether they can fill it."""
        game = self.game
        for index, build in enumerate(self._allowed_builds):
            search = partial(
                find_way_to_finish, game, build.target, build.colours, build.later_stages
            )
            if colours := await self.find(search):
                self._builds = [build._replace(colours=colours), *self._builds[index + 1 :]]
                self._update_outline()
                return True
        return False

    # Going on by goal. The outline is then only one way to the spin, and any other will do.

    def _announce_spin(self) -> None:
        assert self._goal
        bag = self._goal.bags - len(self._spins_due) + 1
        goal = "Fire the opener's T-spin" if len(self._spins_due) > 1 else "Make the next T-spin"
        self.set_state(replace(self.state, goal=f"{goal}, in any way."))
        self._builds = []
        self._last_picture = None
        self._go_on_to_spin(f"Bag {bag} of {self._goal.bags}")

    def _judge_lock_toward_spin(self, board: Board, lock: Lock) -> None:
        if goal_after(self.rules, board, ANY_T_SPIN, Placement.of(lock)) is GoalEnd.REACHED:
            self._spins_due = self._spins_due[1:]
            if self._spins_due:
                self._announce_spin()
            else:
                self._pass(lock.at)
        elif self._pieces_for_spin > 0:
            self._builds = [build for build in self._builds_after(lock) if build.target.cells]
            self._go_on_to_spin(self.state.verdict)
        else:
            self._miss("The bag ended with no T-spin.")

    @property
    def _pieces_for_spin(self) -> int:
        return self._spins_due[0] - self.game.tally.pieces

    def _go_on_to_spin(self, verdict: str) -> None:
        self.say(verdict, remark=f"{plural(self._pieces_for_spin, 'piece')} left for it.")
        self._update_outline()
        self.start_job(self._check_still_possible)

    async def _find_way_to_spin(self) -> None:
        game = self.game
        found = await self.find(partial(find_way_to_spin, game, self._pieces_for_spin))
        if found.is_possible is False:
            self._miss("The pieces that are left cannot make a T-spin in time.")
            return
        self._builds = []
        if found.line:
            target, colours = outline_way(game.board, found.line)
            self._last_picture = Stage.drawn_on(game.board, colours)
            self._builds = [_Build(target, colours, (), self._last_picture)]
        else:
            self.say(self.state.verdict, remark="No way was found, but there may be one.")
        self._update_outline()

    # Misses

    def _give_up(self) -> None:
        if self.game.tally.pieces and not self.is_frozen:
            self.mark_try(None)
            self.freeze("Missed", Tone.BAD)

    def _miss(self, reason: str) -> None:
        self.mark_try(None)
        self._last_miss = f"Last try: {reason[0].lower()}{reason[1:]}"
        self.freeze("Missed", Tone.BAD, reason)
        picture = self._builds[0].picture if self._builds else self._last_picture
        if picture:
            wanted = tuple(row.upper() for row in reversed(picture.rows))
            comparison = MissedBuild(self.game.board.rows, wanted)
            self.set_state(replace(self.state, comparison=comparison))
        self._update_outline()
        self.start_job(self._restart_soon)

    async def _restart_soon(self) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        self.restart()

    def _update_outline(self) -> None:
        is_shown = self._builds and (self._shows_outline or self.is_frozen)
        colours = self._builds[0].colours if is_shown else {}
        self.set_state(replace(self.state, target=frozenset(colours.items())))


def _colours_after(colours: dict[Cell, str], lock: Lock) -> dict[Cell, str]:
    """Return the outline without the piece that has locked, and lowered by the cleared rows."""
    cleared = lock.board.full_rows
    return {
        (x, y - sum(1 for row in cleared if row < y)): kind
        for (x, y), kind in colours.items()
        if (x, y) not in lock.piece.cells
    }
