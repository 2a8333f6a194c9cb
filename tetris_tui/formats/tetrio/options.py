"""Turning a TETR.IO game's options into one of our rule sets, and what its simulation needs."""

import math
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import msgspec

from tetris_tui.engine.actions import MILLISECOND, SECOND
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Goal
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.ruleset import FRAMES, Attacking, Gravity, Ramp, RuleSet
from tetris_tui.formats.tetrio.option_fields import (
    FASTEST_GRAVITY,
    LAST_LEVEL,
    ROWS_ABOVE,
    Objective,
    OptionFields,
    TetrioHandling,
    refusal,
)
from tetris_tui.rules.league import ALL_SPINS, LEAGUE, T_SPINS, MultiplierAttack, never_locks_out
from tetris_tui.rules.modern import Points

_SLOWEST_GRAVITY = 1e-6
"""In rows a frame. It stands in for 0, by which the engine cannot divide."""
_SLOWEST_LEVELLING = 0.01
_POINTS = Points(
    mini=(100, 200, 400, 800, 1600),
    full=(400, 800, 1200, 1600, 2600),
    perfect=(3500,) * 5,
    chained_perfect_tetris=3500,
)
_SPINS = {
    "T-spins": T_SPINS,
    "all-mini": replace(ALL_SPINS, never_by_being_stuck="T"),
    "all-mini+": ALL_SPINS,
}

# Two rules changed within version 19, and no option tells of it.
_OPENER_PHASE_GREW = datetime(2025, 2, 16, tzinfo=UTC)
_CANCELLING_BEGAN_TO_DRAW = datetime(2025, 5, 6, 19, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class TetrioLevels:
    """Levels that each fall faster. In Blitz, each also takes more rows than the last."""

    speed: float
    base: float
    slope: float
    static_rows: int | None = None
    """The rows that every level takes, if that does not grow."""

    def __call__(self, start: int, lines: int) -> int:
        """Return the level that is reached from level `start` by clearing this many lines."""
        if self.static_rows:
            return min(LAST_LEVEL, start + lines // self.static_rows)
        level = start
        while level < LAST_LEVEL:
            lines -= math.ceil(level * self.speed * 5)
            if lines < 0:
                break
            level += 1
        return level

    def gravity(self, level: int) -> float:
        """Return a level's gravity, in rows a frame."""
        seconds_a_row = max(0.0, self.base - self.slope * (level - 1)) ** (level - 1)
        return 1 / 60 / max(seconds_a_row, 1 / 60 / FASTEST_GRAVITY)


@dataclass(frozen=True, slots=True)
class TetrioOptions:
    """All that fixes one player's game before the first key."""

    version: int
    seed: int
    rules: RuleSet
    goal: Goal
    handling: TetrioHandling
    gravity: Ramp
    levels: TetrioLevels | None
    first_level: int
    gravity_may_20g: bool
    lock_frames: float
    lock_resets: int
    garbage_frames: int
    meets_in_flight: bool
    """Whether attacks that cross on the network cancel one another."""
    cancelling_draws: bool
    """Whether a packet that is used up by cancelling changes the hole, as one that rises does."""
    avoids_szo: bool
    """Whether the first piece is never an S, a Z or an O."""
    has_half_turns: bool
    has_hard_drop: bool
    has_hold: bool


@dataclass(frozen=True, slots=True)
class _LockOut:
    """The rule that a game is lost when a piece locks wholly above the visible well."""

    height: int
    clutch: bool
    """Whether a piece that clears a row is let off."""

    def __call__(self, before: Board, piece: Piece, after: Board) -> bool:
        is_out = piece.bottom >= self.height
        return is_out and not (self.clutch and before.with_piece(piece).full_rows)


def build(fields: OptionFields, date: datetime | None) -> TetrioOptions:
    """Work out a game's rules from its options and date. Raise `ValueError` if we cannot."""

    def is_before(change: datetime) -> bool:
        return fields.version < 19 or (date is not None and date < change)

    if is_before(_OPENER_PHASE_GREW):
        fields = msgspec.structs.replace(fields, openerphase=max(0, fields.openerphase - 1))
    levels = _build_levels(fields)
    gravity = Ramp(fields.g, fields.gmargin, fields.gincrease)
    return TetrioOptions(
        version=fields.version,
        seed=fields.seed,
        rules=_build_rules(fields, _build_gravity(gravity, levels)),
        goal=_build_goal(fields),
        handling=msgspec.structs.replace(fields.handling, arr=round(fields.handling.arr, 6)),
        gravity=gravity,
        levels=levels,
        first_level=fields.startinglevel if levels else 1,
        gravity_may_20g=fields.gravitymay20g,
        lock_frames=fields.locktime,
        lock_resets=fields.lockresets,
        garbage_frames=fields.garbagespeed,
        meets_in_flight=fields.passthrough == "zero",
        cancelling_draws=not is_before(_CANCELLING_BEGAN_TO_DRAW),
        avoids_szo=fields.no_szo,
        has_half_turns=fields.allow180,
        has_hard_drop=fields.allow_harddrop,
        has_hold=fields.display_hold,
    )


def _score(score: int, clear: Clear, level_before: int, level_after: int) -> int:
    """Score a clear at the level that it reaches, not at the one that it was made on."""
    return _POINTS(score, clear, level_after, level_after)


def _build_rules(fields: OptionFields, gravity: Gravity) -> RuleSet:
    height = fields.boardheight
    return replace(
        LEAGUE,
        height=height + ROWS_ABOVE,
        visible_height=height,
        dealing=replace(
            LEAGUE.dealing,
            previews=min(LEAGUE.dealing.previews, fields.nextcount),
            spawn=(4, height + 1),
            clutch=fields.clutch and fields.version == 19,
        ),
        spins=_SPINS[fields.spinbonuses],
        gravity=gravity,
        scoring=replace(LEAGUE.scoring, score=_score, perfect_links=fields.allclear_b2b),
        attack=_build_attack(fields),
        tops_out=never_locks_out if fields.nolockout else _LockOut(height, fields.clutch),
    )


def _build_attack(fields: OptionFields) -> Attacking:
    return Attacking(
        MultiplierAttack(
            is_chaining=fields.b2bchaining,
            charges_past=fields.b2bcharge_at if fields.b2bcharging else None,
            surge_base=fields.b2bcharge_base,
            perfect_rows=fields.allclear_garbage,
            digging_bonus=fields.garbagespecialbonus,
        ),
        garbage_delay=FRAMES.time_of(fields.garbagespeed),
        garbage_a_piece=min(fields.garbagecap, fields.garbagecapmax),
        multiplier=Ramp(fields.garbagemultiplier, fields.garbagemargin, fields.garbageincrease),
        opener_pieces=fields.openerphase,
    )


def _build_levels(fields: OptionFields) -> TetrioLevels | None:
    if not fields.levels:
        return None
    if fields.levelstatic and not fields.levelstaticspeed:
        raise refusal("a levelstaticspeed of 0")
    if fields.masterlevels:
        raise refusal("levels with masterlevels")
    if not 1 <= fields.startinglevel <= LAST_LEVEL:
        raise refusal(f"a startinglevel outside 1 to {LAST_LEVEL}")
    if fields.levelspeed < _SLOWEST_LEVELLING:
        raise refusal(f"a levelspeed under {_SLOWEST_LEVELLING}")
    return TetrioLevels(
        fields.levelspeed,
        base=fields.gbase if fields.levelgbase is None else fields.levelgbase,
        slope=fields.gspeed if fields.levelgspeed is None else fields.levelgspeed,
        static_rows=fields.levelstaticspeed if fields.levelstatic else None,
    )


def _build_gravity(ramp: Ramp, levels: TetrioLevels | None) -> Gravity:
    """Give the rule set a gravity. Only the review uses it, to ask how fast pieces fall."""
    if levels is None:
        return Gravity((), by_time=replace(ramp, start=max(ramp.start, _SLOWEST_GRAVITY)))
    speeds = (
        max(levels.gravity(max(level, 1)), _SLOWEST_GRAVITY) for level in range(LAST_LEVEL + 1)
    )
    return Gravity(tuple(round(SECOND / 60 / speed) for speed in speeds), levels)


def _build_goal(fields: OptionFields) -> Goal:
    objective = fields.objective or Objective(
        fields.objective_type, fields.objective_count, fields.objective_time
    )
    if objective.type == "lines" and objective.count:
        return Goal(lines=objective.count)
    if objective.type == "timed" and objective.time:
        return Goal(time=objective.time * MILLISECOND)
    return Goal()
