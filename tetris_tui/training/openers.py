"""Which bags build an opener, and dealing one that does."""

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
from tetris_tui.training.stages import MIRRORED, Stage, pieces_in

BAG = Pattern.read("*!")
OWN = "Your own fumen"

_STEPS = 30_000
_SINGLE_TRIES = 12
"""Bags are tried one by one at first, so that each that works is as likely as another."""
_REMEMBERED = 5
_UNTRIED, _WEAKNESS = 3, 20
"""How much more often an opener comes if it is new, or always missed, than if it is mastered."""


class Builds(NamedTuple):
    """A bit for each queue that builds the first bag's shape."""

    as_shown: int
    mirrored: int


def opener_named(name: str) -> Opener:
    """By the whole name or by any part that only one has, in either case."""
    wanted = " ".join(name.casefold().split())
    found = [it for it in OPENERS if wanted in it.name.casefold()]
    if len(found) != 1:
        names = ", ".join(it.name for it in found)
        choices = f"it could be {names}" if wanted and found else "`tetris-tui openers` lists them"
        raise ValueError(f"no one opener is called {name!r:.40}; {choices}")
    return found[0]


def stages_of(opener: Opener) -> tuple[Stage, ...]:
    return tuple(Stage(tuple(picture.split())) for picture in opener.stages)


def builds(rules: RuleSet, opener: Opener, queues: Sequence[str]) -> Search[Builds]:
    """With hold and soft drop, and no half turns. A T that is to spin is left over."""
    shape, found = stages_of(opener)[0].without_its_spin(), []
    for stage in (shape, shape.mirrored()):
        conditions = Conditions(pieces=stage.pieces)
        findings = yield from solve(rules, stage.target, queues, conditions, _STEPS)
        found.append(findings.solved)
    return Builds(*found)


def build_counts(rules: RuleSet, opener: Opener) -> Search[tuple[int, int]]:
    """Of all first bags: on one side, and on either."""
    found = yield from builds(rules, opener, BAG.queues())
    return found.as_shown.bit_count(), (found.as_shown | found.mirrored).bit_count()


class OpenerGoal(NamedTuple):
    """What the drill asks for."""

    name: str
    about: str
    stages: tuple[Stage, ...]
    hold: str = ""
    may_mirror: bool = False


def goal_of(opener: Opener, *, goes_on: bool) -> OpenerGoal:
    """With `goes_on`, its later bags too."""
    stages = stages_of(opener)[: None if goes_on else 1]
    name = opener.name + f", {len(stages)} bags" * (len(stages) > 1)
    return OpenerGoal(name, opener.about, stages, opener.hold, may_mirror=True)


def goal_in(text: str, *, goes_on: bool) -> OpenerGoal:
    """From an opener's name or a fumen. Raises `ValueError`."""
    if not re.search("@|%40", text):
        return goal_of(opener_named(text), goes_on=goes_on)
    pages = fumen.decode(text)
    try:
        return OpenerGoal(OWN, "", (Stage.of_fumen(pages),))
    except ValueError as error:
        raise ValueError(f"that fumen is no target: {error}") from None


class OpenerDeal(NamedTuple):
    stages: tuple[Stage, ...]
    hold: str
    queue: str


def dealt(rules: RuleSet, goal: OpenerGoal, seed: int) -> Search[OpenerDeal | None]:
    """Random bags from which every stage can be built. None if none was found."""
    stages, hold = goal.stages, goal.hold
    is_mirrored, rng = Rng.stream(seed, "deal").below(1 + goal.may_mirror)
    if is_mirrored:
        stages, hold = tuple(it.mirrored() for it in stages), hold.translate(MIRRORED)
    # The spare piece and those after it that have been dealt but not played.
    queue, waiting = "", hold
    for stage in stages:
        draw, rng = rng.below(2**48)
        if (found := (yield from _bags_for(rules, stage, waiting, draw))) is None:
            return None
        queue, waiting = queue + found[0], found[1]
    return OpenerDeal(stages, hold, queue)


def _bags_for(
    rules: RuleSet, stage: Stage, waiting: str, seed: int
) -> Search[tuple[str, str] | None]:
    """Further bags with which those pieces build the stage, and the pieces that then wait."""
    target = stage.target
    bags = Pattern.read("*!" * math.ceil((target.pieces - len(waiting)) / len(KINDS)))
    # A fumen may want pieces that no bags would give.
    own = Pattern.of(
        [(stage.pieces, target.pieces)] if stage.pieces else [(KINDS, 1)] * target.pieces
    )
    for pattern, count in (*[(bags, 1)] * _SINGLE_TRIES, (bags, 300), (own, 300)):
        tries, seed = [pattern.sample(seed + it) for it in range(count)], seed + count
        conditions = Conditions(pieces=stage.pieces, wants_all=False)
        found = yield from solve(rules, target, [waiting + it for it in tries], conditions, _STEPS)
        if found.solution:
            left = list(found.queue)
            for placed in found.solution:
                left.remove(placed.kind)
            return found.queue[len(waiting) :], "".join(left)
    return None


def way_on(
    game: Game, target: Target, colours: Mapping[Cell, str], later: Sequence[Stage] = ()
) -> Search[dict[Cell, str] | None]:
    """A colouring, as near to that one as may be, after which the later stages can be built too.

    None if there is none.
    """
    rules, queue = game.rules, queue_to_solve(game, in_sight=False)
    own, is_sure = sorted(pieces_in(colours)), True
    for pieces, rest in sorted(_shares(queue, target.pieces), key=lambda it: sorted(it[0]) != own):
        near = Conditions(pieces=pieces, first=forced_kind(game), colours=colours, wants_all=False)
        for each in (replace(near, keeps_colours=True), near, replace(near, half_turns=True)):
            found = yield from solve(rules, target, [queue], each, _STEPS)
            is_sure &= found.is_complete
            if found.solution:
                if (yield from _may_build(rules, later, rest)):
                    return colour_cells(target.board, [move.piece for move in found.solution])
                break
    return None if is_sure else dict(colours)


def _shares(queue: str, count: int) -> list[tuple[str, str]]:
    """Each set of so many pieces that hold allows, and the queue that is then left."""
    first, rest = queue[: count + 1], queue[count + 1 :]
    if len(first) <= count:
        return [(first, "")]
    return [(first.replace(it, "", 1), it + rest) for it in sorted(set(first))]


def _may_build(rules: RuleSet, stages: Sequence[Stage], queue: str) -> Search[bool]:
    for pieces, rest in _shares(queue, stages[0].target.pieces) if stages else ():
        conditions = Conditions(pieces=pieces, half_turns=True, wants_all=False)
        found = yield from solve(rules, stages[0].target, [queue], conditions, _STEPS)
        if not found.is_complete or (
            found.solved and (yield from _may_build(rules, stages[1:], rest))
        ):
            return True
    return not stages


def next_to_drill(
    results: Mapping[OpenerGoal, str], last: OpenerGoal | None, seed: int
) -> OpenerGoal:
    """Results are `0` for each recent miss and `1` for each pass. The weak come most often."""
    tickets = []
    for goal, recent in results.items():
        latest = recent[-_REMEMBERED:]
        count = 1 + _WEAKNESS * latest.count("0") // len(latest) if latest else _UNTRIED
        tickets += [goal] * count * (goal != last)
    return tickets[Rng.stream(seed, "opener").below(len(tickets))[0]]
