"""A file's options, as a rule set and a handling. Any that we cannot follow is refused."""

import math
from dataclasses import dataclass, replace

from tetris_tui.engine.actions import MILLISECOND, SECOND
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Goal
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.ruleset import FRAMES, Attacking, Gravity, Ramp, RuleSet
from tetris_tui.formats.json_input import JsonValue
from tetris_tui.formats.text import label
from tetris_tui.rules.league import ALL_SPINS, LEAGUE, T_SPINS, MultiplierAttack, never_locks_out
from tetris_tui.rules.modern import Points

VERSIONS = (15, 19)

_ROWS_ABOVE = 20
_ANY = 2**53
_FASTEST = 1000
"""Rows a frame. Any more would be the same."""
_SLOWEST = 1e-6
_LAST_LEVEL = 100
_SPINS = {"T-spins": T_SPINS, "all-mini+": ALL_SPINS}
_POINTS = Points(
    mini=(100, 200, 400, 800, 1600),
    full=(400, 800, 1200, 1600, 2600),
    perfect=(3500,) * 5,
    chained_perfect_tetris=3500,
)

# Each may be absent, or have one of these values.
_FOLLOWED: dict[str, tuple[object, ...]] = {
    "garbageentry": ("instant",),
    "survivalmode": ("none",),
    "boardwidth": (10,),
    "boardbuffer": (_ROWS_ABOVE,),
    "bagtype": ("7-bag", "7bag"),
    "kickset": ("SRS+",),
    "spinbonuses": tuple(_SPINS),
    "combotable": ("multiplier",),
    "garbageblocking": ("combo blocking",),
    "passthrough": ("zero", False),
    "roundmode": ("down",),
    "garbagetargetbonus": ("none",),
    "map": ("",),
    **dict.fromkeys(
        ("messiness_change", "garbageholesize", "receivemultiplier", "cancelmultiplier"), (1,)
    ),
    "allclears": (True,),
    **dict.fromkeys(
        (
            *("zenith", "are", "lineclear_are", "stock", "usebombs", "can_undo", "room_handling"),
            *("infinite_movement", "infinitemovement", "infinite_hold", "garbagequeue"),
            *("garbagephase", "garbagecapincrease", "garbageabsolutecap", "garbageattackcap"),
            *("b2bextras", "allclear_charges"),
        ),
        (False,),  # which 0 equals
    ),
}


@dataclass(frozen=True, slots=True)
class TetrioHandling:
    """Times are frames."""

    das: float
    arr: float
    dcd: float
    sdf: float
    safelock: bool
    cancels: bool
    may_20g: bool
    turns_at_spawn: bool
    holds_at_spawn: bool


@dataclass(frozen=True, slots=True)
class Levels:
    """Blitz's: each takes more rows than the last, and is faster."""

    speed: float
    base: float
    slope: float

    def __call__(self, start: int, lines: int) -> int:
        level = start
        while level < _LAST_LEVEL and (lines := lines - math.ceil(level * self.speed * 5)) >= 0:
            level += 1
        return level

    def gravity(self, level: int) -> float:
        seconds_a_row = max(0.0, self.base - self.slope * (level - 1)) ** (level - 1)
        return 1 / 60 / max(seconds_a_row, 1 / 60 / _FASTEST)


@dataclass(frozen=True, slots=True)
class TetrioOptions:
    version: int
    seed: int
    rules: RuleSet
    goal: Goal
    handling: TetrioHandling
    gravity: Ramp
    levels: Levels | None
    first_level: int
    gravity_may_20g: bool
    lock_frames: float
    lock_resets: int
    garbage_frames: int
    meets_in_flight: bool
    """Whether attacks that cross on the network cancel one another."""
    avoids_szo: bool
    """As the first piece."""
    has_half_turns: bool
    has_hard_drop: bool
    has_hold: bool


def refusal(what: str) -> ValueError:
    return ValueError(f"this TETR.IO replay cannot be followed: it has {what}")


def check_version(version: JsonValue) -> None:
    if (number := version.number(0, _ANY)) not in VERSIONS:
        age = "a newer version" if number > max(VERSIONS) else "another version"
        raise refusal(f"{age} ({number}), and only versions 15 and 19 are known")


def read(given: JsonValue) -> TetrioOptions:
    messy: dict[str, tuple[object, ...]] = {
        it: (False,) for it in given.value if it.startswith("messiness_")
    }
    for name, followed in (messy | _FOLLOWED).items():
        if given[name].exists and (value := given[name].value) not in followed:
            raise refusal(f"{label(name, 24)} set to {label(str(value), 24).lower()}")
    version, levels = given["version"].whole(*VERSIONS), _levels(given)
    gravity = _ramp(given, "g", 0.02, "gmargin", "gincrease", _FASTEST)
    garbage_frames = given["garbagespeed"].whole(0, 100_000, 20)
    return TetrioOptions(
        version=version,
        seed=given["seed"].whole(-_ANY, _ANY),
        rules=_rules(given, version, _gravity(gravity, levels), garbage_frames),
        goal=_goal(given),
        handling=_handling(given["handling"]),
        gravity=gravity,
        levels=levels,
        first_level=given["startinglevel"].whole(1, _LAST_LEVEL, 1) if levels else 1,
        gravity_may_20g=given["gravitymay20g"].flag(True),
        lock_frames=given["locktime"].number(0, _ANY, 30),
        lock_resets=given["lockresets"].whole(0, _ANY, 15),
        garbage_frames=garbage_frames,
        meets_in_flight=given["passthrough"].value in (None, "zero"),
        avoids_szo=given["no_szo"].flag(),
        has_half_turns=given["allow180"].flag(True),
        has_hard_drop=given["allow_harddrop"].flag(True),
        has_hold=given["display_hold"].flag(True),
    )


def _score(score: int, clear: Clear, level_before: int, level_after: int) -> int:
    return _POINTS(score, clear, level_after, level_after)


@dataclass(frozen=True, slots=True)
class _LockOut:
    height: int
    clutch: bool
    """Whether a piece that clears a row is let off."""

    def __call__(self, before: Board, piece: Piece, after: Board) -> bool:
        is_out = piece.bottom >= self.height
        return is_out and not (self.clutch and before.with_piece(piece).full_rows)


def _rules(given: JsonValue, version: int, gravity: Gravity, garbage_frames: int) -> RuleSet:
    height, clutch = given["boardheight"].whole(4, 100, 20), given["clutch"].flag(True)
    charges = given["b2bcharging"].flag()
    volleys = MultiplierAttack(
        is_chaining=given["b2bchaining"].flag(),
        charges_past=given["b2bcharge_at"].whole(0, 10_000, 4) if charges else None,
        surge_base=given["b2bcharge_base"].whole(0, 10_000, 0),
        perfect_rows=given["allclear_garbage"].whole(0, 10_000, 10),
        digging_bonus=given["garbagespecialbonus"].flag(),
    )
    cap = min(given["garbagecap"].whole(1, _ANY, 8), given["garbagecapmax"].whole(1, 1000, 40))
    multiplier = _ramp(given, "garbagemultiplier", 1, "garbagemargin", "garbageincrease", 100)
    opener = given["openerphase"].whole(0, _ANY, 0)
    links = given["allclear_b2b"].whole(0, 100, 0)
    return replace(
        LEAGUE,
        height=height + _ROWS_ABOVE,
        visible_height=height,
        dealing=replace(
            LEAGUE.dealing,
            previews=min(5, given["nextcount"].whole(0, 100, 5)),
            spawn=(4, height + 1),
            clutch=clutch and version == 19,
        ),
        spins=_SPINS[given["spinbonuses"].text("T-spins")],
        gravity=gravity,
        scoring=replace(LEAGUE.scoring, score=_score, perfect_links=links),
        attack=Attacking(volleys, FRAMES.time_of(garbage_frames), cap, multiplier, opener),
        tops_out=never_locks_out if given["nolockout"].flag() else _LockOut(height, clutch),
    )


def _ramp(given: JsonValue, name: str, default: float, margin: str, growth: str, most: int) -> Ramp:
    start, frames = given[name].number(0, most, default), given[margin].whole(0, _ANY, 0)
    return Ramp(start, frames, given[growth].number(0, most, 0))


def _levels(given: JsonValue) -> Levels | None:
    if not given["levels"].flag():
        return None
    for name in ("levelstatic", "masterlevels"):
        if given[name].flag():
            raise refusal(f"levels with {name}")
    prefix = "level" if given["version"].value == 19 else ""
    return Levels(
        given["levelspeed"].number(0.01, 1000, 1),
        given[f"{prefix}gbase"].number(0, 10, 0.8),
        given[f"{prefix}gspeed"].number(0, 10, 0.007),
    )


def _gravity(ramp: Ramp, levels: Levels | None) -> Gravity:
    """For the review, which asks how fast pieces fall."""
    if levels is None:
        return Gravity((), by_time=replace(ramp, start=max(ramp.start, _SLOWEST)))
    speeds = (max(levels.gravity(it or 1), _SLOWEST) for it in range(_LAST_LEVEL + 1))
    return Gravity(tuple(round(SECOND / 60 / it) for it in speeds), levels)


def _goal(given: JsonValue) -> Goal:
    kind, count, time = (
        given["objective"][it] if given["objective"].exists else given[f"objective_{it}"]
        for it in ("type", "count", "time")
    )
    if kind.value == "lines":
        return Goal(lines=count.whole(0, 100_000, 0) or None)
    if kind.value == "timed":
        return Goal(time=time.whole(0, _ANY, 0) * MILLISECOND or None)
    return Goal()


def _handling(given: JsonValue) -> TetrioHandling:
    das, arr, dcd = (given[it].number(0, 1000) for it in ("das", "arr", "dcd"))
    return TetrioHandling(
        das=das,
        arr=round(arr, 6),
        dcd=dcd,
        sdf=given["sdf"].number(0, 41),
        safelock=given["safelock"].flag(),
        cancels=given["cancel"].flag(),
        may_20g=given["may20g"].flag(),
        turns_at_spawn=given["irs"].value == "hold",
        holds_at_spawn=given["ihs"].value == "hold",
    )
