"""The opener drill: build the outline, in any colouring and order that works."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import SECONDS_BETWEEN_TRIES, Drill
from tetris_tui.play.player import Player
from tetris_tui.play.status import Tone
from tetris_tui.search.placements import Placement
from tetris_tui.search.solver import Target
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.opener_library import OPENERS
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

    @classmethod
    def of(cls, stages: tuple[Stage, ...]) -> "_Build":
        return cls(stages[0].target, stages[0].colours, stages[1:])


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
        if self._goal and self._goal.may_mirror:
            self._builds.append(_Build.of(tuple(stage.mirrored() for stage in deal.stages)))
        self._announce_stage()

    def _announce_stage(self) -> None:
        assert self._deal and self._goal
        bags = len(self._deal.stages)
        bag = bags - len(self._builds[0].later_stages)
        verdict = f"Bag {bag} of {bags}" if bags > 1 else ""
        self.say(verdict, remark=self._last_miss or self._goal.about)
        self._update_outline()
        self.start_job(self._check_still_possible)

    # Judging

    @property
    def _allowed_builds(self) -> list[_Build]:
        """The sides that count. A player who has hidden the outline cannot know which was dealt."""
        return self._builds[:1] if self._shows_outline else self._builds

    def _judge_lock(self, lock: Lock) -> None:
        placement = Placement.of(lock)
        builds = [
            _Build(rest, _colours_after(build.colours, lock), build.later_stages)
            for build in self._allowed_builds
            if (rest := build.target.after(self.rules, placement)) is not None
        ]
        if not builds:
            if any(placement.cells <= build.target.cells for build in self._allowed_builds):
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
        else:
            self.mark_try(-lock.at)
            self.freeze("Built", Tone.GOOD, f"In {clock_text(lock.at, exact=True)}.")
            self.deal_next(SECONDS_BETWEEN_TRIES)

    async def _check_still_possible(self) -> None:
        game = self.game
        for index, build in enumerate(self._allowed_builds):
            search = partial(
                find_way_to_finish, game, build.target, build.colours, build.later_stages
            )
            if colours := await self.find(search):
                self._builds = [build._replace(colours=colours), *self._builds[index + 1 :]]
                self._update_outline()
                return
        goal = "it and the next bag" if self._builds[0].later_stages else "it"
        self._miss(f"The pieces that are left cannot finish {goal}.")

    def _give_up(self) -> None:
        if self.game.tally.pieces and not self.is_frozen:
            self.mark_try(None)
            self.freeze("Missed", Tone.BAD)

    def _miss(self, reason: str) -> None:
        self.mark_try(None)
        self._last_miss = f"Last try: {reason[0].lower()}{reason[1:]}"
        self.freeze("Missed", Tone.BAD, reason)
        self._update_outline()
        self.start_job(self._restart_soon)

    async def _restart_soon(self) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        self.restart()

    def _update_outline(self) -> None:
        colours = self._builds[0].colours if self._shows_outline or self.is_frozen else {}
        self.set_state(replace(self.state, target=frozenset(colours.items())))


def _colours_after(colours: dict[Cell, str], lock: Lock) -> dict[Cell, str]:
    """Return the outline without the piece that has locked, and lowered by the cleared rows."""
    cleared = lock.board.full_rows
    return {
        (x, y - sum(1 for row in cleared if row < y)): kind
        for (x, y), kind in colours.items()
        if (x, y) not in lock.piece.cells
    }
