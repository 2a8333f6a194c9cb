"""The opener drill: counting the bags that build an opener, dealing one, and following it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats import fumen
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.progress import Search
from tetris_tui.search.solver import Conditions, Target, forced_kind, queue_to_solve, solve
from tetris_tui.search.stack import colour_cells
from tetris_tui.training.opener_library import OPENERS, Opener
from tetris_tui.training.opener_spins import deal_bags_for_spins, list_deadlines
from tetris_tui.training.stages import MIRRORED, Stage, pieces_in

BAG = Pattern.read("*!")
OWN = "Your own fumen"

_STEPS = 30_000
_SINGLE_TRIES = 12
"""Bags are tried one by one at first, so that each that works is as likely as another."""
_BATCH_OF_TRIES = 300
_RESULTS_REMEMBERED = 5
_UNTRIED_WEIGHT = 3
"""How many times as often a new opener comes as a mastered one, whose weight is 1."""
_MISSED_WEIGHT = 20
"""The extra weight of an opener that is always missed."""


class BuildingQueues(NamedTuple):
    """The queues that build an opener's first bag, as one bit for each queue."""

    as_shown: int
    mirrored: int


def find_opener(name: str) -> Opener:
    """Find the one opener whose name contains this text in any case, or raise `ValueError`."""
    wanted = " ".join(name.casefold().split())
    found = [opener for opener in OPENERS if wanted in opener.name.casefold()]
    if len(found) != 1:
        names = ", ".join(opener.name for opener in found)
        choices = f"it could be {names}" if wanted and found else "`tetris-tui openers` lists them"
        raise ValueError(f"no one opener is called {name!r:.40}; {choices}")
    return found[0]


def stages_of(opener: Opener) -> tuple[Stage, ...]:
    """Read an opener's pictures."""
    return tuple(Stage(tuple(picture.split())) for picture in opener.stages)


def find_building_queues(
    rules: RuleSet, opener: Opener, queues: Sequence[str]
) -> Search[BuildingQueues]:
    """Find which of the queues build an opener's first bag, as it is shown and mirrored.

    Hold and soft drop are allowed, and half turns are not. A T that is to spin is left over.
    """
    shape = stages_of(opener)[0].without_its_spin()
    found = []
    for stage in (shape, shape.mirrored()):
        conditions = Conditions(pieces=stage.pieces)
        result = yield from solve(rules, stage.target, queues, conditions, _STEPS)
        found.append(result.solved)
    return BuildingQueues(*found)


def count_building_bags(rules: RuleSet, opener: Opener) -> Search[tuple[int, int]]:
    """Count the first bags that build an opener as it is shown, and on either side."""
    found = yield from find_building_queues(rules, opener, BAG.queues())
    return found.as_shown.bit_count(), (found.as_shown | found.mirrored).bit_count()


class OpenerGoal(NamedTuple):
    """The stages that the drill asks the player to build."""

    name: str
    about: str
    stages: tuple[Stage, ...]
    hold: str = ""
    may_mirror: bool = False
    deadlines: tuple[int, ...] = ()
    """The piece by which each T-spin after the stages is due."""

    @property
    def bags(self) -> int:
        return len(self.stages) + len(self.deadlines)


def make_opener_goal(opener: Opener, *, with_later_bags: bool) -> OpenerGoal:
    """Return the goal of building an opener's first bag, or all of its bags."""
    stages = stages_of(opener)
    goal = OpenerGoal(opener.name, opener.about, stages[:1], opener.hold, may_mirror=True)
    if not with_later_bags:
        return goal
    deadlines = list_deadlines(stages[0], opener.hold) if len(stages) == 1 else ()
    goal = goal._replace(stages=stages, deadlines=deadlines)
    return goal._replace(name=f"{opener.name}, {goal.bags} bags")


def read_opener_goal(text: str, *, with_later_bags: bool) -> OpenerGoal:
    """Read a goal from an opener's name or a fumen, or raise `ValueError`."""
    is_fumen = re.search("@|%40", text)  # in a link, its @ may be escaped
    if not is_fumen:
        return make_opener_goal(find_opener(text), with_later_bags=with_later_bags)
    pages = fumen.decode(text)
    about = "Only the library's openers have later bags." if with_later_bags else ""
    try:
        return OpenerGoal(OWN, about, (Stage.of_fumen(pages),))
    except ValueError as error:
        raise ValueError(f"that fumen is no target: {error}") from None


class OpenerDeal(NamedTuple):
    """The stages for one try, mirrored or not, and pieces that can build them."""

    stages: tuple[Stage, ...]
    hold: str
    queue: str


def deal_opener(rules: RuleSet, goal: OpenerGoal, seed: int) -> Search[OpenerDeal | None]:
    """Deal random bags from which every stage can be built. Return None if none are found."""
    stages = goal.stages
    hold = goal.hold
    sides = 2 if goal.may_mirror else 1
    side, rng = Rng.stream(seed, "deal").below(sides)
    if side == 1:
        stages = tuple(stage.mirrored() for stage in stages)
        hold = hold.translate(MIRRORED)
    queue = ""
    waiting = hold  # the spare piece, and those after it that have been dealt but not played
    for stage in stages:
        stage_seed, rng = rng.below(2**48)
        found = yield from _find_bags(rules, stage, waiting, stage_seed)
        if found is None:
            return None
        bags, waiting = found
        queue += bags
    if goal.deadlines:
        later_bags = yield from deal_bags_for_spins(rules, stages[0], waiting, goal.deadlines, seed)
        if later_bags is None:
            return None
        queue += later_bags
    return OpenerDeal(stages, hold, queue)


def _find_bags(
    rules: RuleSet, stage: Stage, waiting: str, seed: int
) -> Search[tuple[str, str] | None]:
    """Find bags that build a stage after the waiting pieces. Return them and the leftovers."""
    target = stage.target
    bag_count = math.ceil((target.pieces - len(waiting)) / len(KINDS))
    bags = Pattern.read("*!" * bag_count)
    # A fumen may want pieces that no bags would give.
    if stage.pieces:
        without_bags = Pattern.of([(stage.pieces, target.pieces)])
    else:
        without_bags = Pattern.of([(KINDS, 1)] * target.pieces)
    attempts = [(bags, 1)] * _SINGLE_TRIES
    attempts += [(bags, _BATCH_OF_TRIES), (without_bags, _BATCH_OF_TRIES)]

    conditions = Conditions(pieces=stage.pieces, wants_all=False)
    for pattern, count in attempts:
        queues = [waiting + pattern.sample(seed + offset) for offset in range(count)]
        seed += count
        found = yield from solve(rules, target, queues, conditions, _STEPS)
        if found.solution:
            leftovers = list(found.queue)
            for placement in found.solution:
                leftovers.remove(placement.kind)
            return found.queue[len(waiting) :], "".join(leftovers)
    return None


def find_way_to_finish(
    game: Game, target: Target, colours: Mapping[Cell, str], later: Sequence[Stage] = ()
) -> Search[dict[Cell, str] | None]:
    """Find a way to fill the target that leaves the pieces for the later stages.

    Return the kind for each cell, as near to `colours` as can be, or None if there is no way.
    If the search gives up, `colours` comes back unchanged.
    """
    rules = game.rules
    queue = queue_to_solve(game, in_sight=False)
    pictured_pieces = sorted(pieces_in(colours))
    splits = _split_queue(queue, target.pieces)
    splits.sort(key=lambda split: sorted(split[0]) != pictured_pieces)  # the pictured ones first
    is_sure = True
    for pieces, rest in splits:
        near = Conditions(pieces=pieces, first=forced_kind(game), colours=colours, wants_all=False)
        for conditions in (replace(near, keeps_colours=True), near, replace(near, half_turns=True)):
            found = yield from solve(rules, target, [queue], conditions, _STEPS)
            if not found.is_complete:
                is_sure = False
            if found.solution:
                if (yield from _may_build(rules, later, rest)):
                    return colour_cells(target.board, [move.piece for move in found.solution])
                break
    return None if is_sure else dict(colours)


def _split_queue(queue: str, count: int) -> list[tuple[str, str]]:
    """List each set of `count` pieces that hold lets a player use next, with the queue left."""
    within_reach, rest = queue[: count + 1], queue[count + 1 :]
    if len(within_reach) <= count:
        return [(within_reach, "")]
    return [(within_reach.replace(held, "", 1), held + rest) for held in sorted(set(within_reach))]


def _may_build(rules: RuleSet, stages: Sequence[Stage], queue: str) -> Search[bool]:
    """Tell whether a queue can build the stages in turn. A search that gives up counts as yes."""
    if not stages:
        return True
    target = stages[0].target
    for pieces, rest in _split_queue(queue, target.pieces):
        conditions = Conditions(pieces=pieces, half_turns=True, wants_all=False)
        found = yield from solve(rules, target, [queue], conditions, _STEPS)
        if not found.is_complete:
            return True
        if found.solved and (yield from _may_build(rules, stages[1:], rest)):
            return True
    return False


def pick_next_goal(
    results: Mapping[OpenerGoal, str], last: OpenerGoal | None, seed: int
) -> OpenerGoal:
    """Pick a goal other than the last at random, with the weak ones coming most often.

    A goal's results are a `0` for each recent miss and a `1` for each pass, oldest first.
    """
    tickets = []
    for goal, recent in results.items():
        if goal != last:
            tickets += [goal] * _weight(recent[-_RESULTS_REMEMBERED:])
    index, _ = Rng.stream(seed, "opener").below(len(tickets))
    return tickets[index]


def _weight(results: str) -> int:
    if not results:
        return _UNTRIED_WEIGHT
    return 1 + _MISSED_WEIGHT * results.count("0") // len(results)
