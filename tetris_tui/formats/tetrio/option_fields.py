"""A game's options as a TETR.IO file has them. Any that we cannot follow is refused by name."""

import reprlib
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from tetris_tui.formats import json_input
from tetris_tui.formats.json_input import MAX_WHOLE_NUMBER
from tetris_tui.formats.tetrio.events import WholeNumber
from tetris_tui.formats.text import label

VERSIONS = range(15, 20)
ROWS_ABOVE = 20
"""The rows of the board above the visible well."""
FASTEST_GRAVITY = 1000
"""The highest gravity, in rows a frame. Any more would play the same."""
LAST_LEVEL = 100

_LONGEST_QUOTE = 24

# The options that change play in ways that we do not simulate. Each may be absent, or have one of
# these values.
_FOLLOWED_VALUES: dict[str, tuple[object, ...]] = {
    "garbageentry": ("instant",),
    "survivalmode": ("none",),
    "boardwidth": (10,),
    "boardbuffer": (ROWS_ABOVE,),
    "bagtype": ("7-bag", "7bag"),
    "kickset": ("SRS+",),
    "spinbonuses": ("T-spins", "all-mini", "all-mini+"),
    "combotable": ("multiplier",),
    "garbageblocking": ("combo blocking",),
    "passthrough": ("zero", False),
    "roundmode": ("down",),
    "garbagetargetbonus": ("none",),
    "map": ("",),
    "messiness_change": (1,),
    "garbageholesize": (1,),
    "receivemultiplier": (1,),
    "cancelmultiplier": (1,),
    "allclears": (True,),
}
# These must be absent, false or 0, as must every other option that begins with "messiness_".
_MUST_BE_OFF = (
    "zenith",
    "are",
    "lineclear_are",
    "stock",
    "usebombs",
    "can_undo",
    "room_handling",
    "infinite_movement",
    "infinitemovement",
    "infinite_hold",
    "garbagequeue",
    "garbagephase",
    "garbagecapincrease",
    "garbageabsolutecap",
    "garbageattackcap",
    "b2bextras",
    "allclear_charges",
)

_HandlingFrames = Annotated[float, Meta(ge=0, le=1000)]
_RowsAFrame = Annotated[float, Meta(ge=0, le=FASTEST_GRAVITY)]
_Multiplier = Annotated[float, Meta(ge=0, le=100)]
_Rows = Annotated[int, Meta(ge=0, le=10_000)]
_GoalLines = Annotated[int, Meta(ge=0, le=100_000)]
_GravityTerm = Annotated[float, Meta(ge=0, le=10)]


class TetrioHandling(Struct, frozen=True):
    """A player's handling. Times are in frames."""

    das: _HandlingFrames
    arr: _HandlingFrames
    dcd: _HandlingFrames
    sdf: Annotated[float, Meta(ge=0, le=41)]
    safelock: bool = False
    cancel: bool = False
    """Whether letting go of one direction makes the other wait for DAS again."""
    may20g: bool = False
    """Whether a fast soft drop brings the piece down between two shifts."""
    irs: str = ""
    """If this is "hold", a turn key that is down when a piece spawns turns it at once."""
    ihs: str = ""
    """The same as `irs`, for the hold key."""


class Objective(Struct):
    """The goal of a solo game: a `count` of lines, or a `time` in milliseconds."""

    type: str | None = None
    count: _GoalLines | None = None
    time: WholeNumber | None = None


class OptionFields(Struct):
    """The options that we follow, under TETR.IO's names and with its defaults."""

    version: int
    seed: Annotated[int, Meta(ge=-MAX_WHOLE_NUMBER, le=MAX_WHOLE_NUMBER)]
    handling: TetrioHandling
    username: str = ""

    # The well, the queue and the keys
    boardheight: Annotated[int, Meta(ge=4, le=100)] = 20
    nextcount: Annotated[int, Meta(ge=0, le=100)] = 5
    no_szo: bool = False
    clutch: bool = True
    nolockout: bool = False
    allow180: bool = True
    allow_harddrop: bool = True
    display_hold: bool = True

    # Gravity and locking. A margin is the number of frames before a value starts to increase.
    g: _RowsAFrame = 0.02
    gmargin: WholeNumber = 0
    gincrease: _RowsAFrame = 0
    gravitymay20g: bool = True
    locktime: Annotated[float, Meta(ge=0, le=MAX_WHOLE_NUMBER)] = 30
    lockresets: WholeNumber = 15

    # Levels. Version 19 puts "level" in front of `gbase` and `gspeed`.
    levels: bool = False
    levelstatic: bool = False
    levelstaticspeed: Annotated[int, Meta(ge=0, le=100_000)] = 10
    masterlevels: bool = False
    startinglevel: WholeNumber = 1
    levelspeed: Annotated[float, Meta(ge=0, le=1000)] = 1
    gbase: _GravityTerm = 0.8
    gspeed: _GravityTerm = 0.007
    levelgbase: _GravityTerm | None = None
    levelgspeed: _GravityTerm | None = None

    # Attack and garbage
    spinbonuses: str = "T-spins"
    b2bchaining: bool = False
    b2bcharging: bool = False
    b2bcharge_at: _Rows = 4
    b2bcharge_base: _Rows = 0
    allclear_garbage: _Rows = 10
    allclear_b2b: Annotated[int, Meta(ge=0, le=100)] = 0
    garbagespecialbonus: bool = False
    garbagespeed: Annotated[int, Meta(ge=0, le=100_000)] = 20
    garbagecap: Annotated[int, Meta(ge=1, le=MAX_WHOLE_NUMBER)] = 8
    garbagecapmax: Annotated[int, Meta(ge=1, le=1000)] = 40
    garbagemultiplier: _Multiplier = 1
    garbagemargin: WholeNumber = 0
    garbageincrease: _Multiplier = 0
    openerphase: WholeNumber = 0
    passthrough: str | bool | int = "zero"

    # The goal. Version 15 has one object, and version 19 three options.
    objective: Objective | None = None
    objective_type: str | None = None
    objective_count: _GoalLines | None = None
    objective_time: WholeNumber | None = None


class _TetrioVersion(Struct):
    """The one option that is read first, since another version may differ in all the others."""

    version: float


def refusal(what: str) -> ValueError:
    """Make the error for a sound file that has something which we do not simulate."""
    return ValueError(f"this TETR.IO replay cannot be followed: it has {what}")


def read(json: Raw) -> OptionFields:
    """Read a game's options, or raise `ValueError`. An option that is null has its default."""
    version = json_input.decode(json, _TetrioVersion, "options").version
    if version not in VERSIONS:
        age = "a newer version" if version > max(VERSIONS) else "another version"
        raise refusal(f"{age} ({version:g}), and only versions 15 to 19 are known")
    values = json_input.decode_small(json, dict[str, Any], "options")
    values = {name: value for name, value in values.items() if value is not None}
    for name, value in values.items():
        if not _is_followed(name, value):
            shown = value if isinstance(value, str) else reprlib.repr(value)
            raise refusal(
                f"{label(name, _LONGEST_QUOTE)} set to {label(shown, _LONGEST_QUOTE).lower()}"
            )
    return json_input.convert(values, OptionFields, "options")


def _is_followed(name: str, value: object) -> bool:
    if name in _FOLLOWED_VALUES:
        return value in _FOLLOWED_VALUES[name]
    if name in _MUST_BE_OFF or name.startswith("messiness_"):
        return value == 0  # which False equals too
    return True
