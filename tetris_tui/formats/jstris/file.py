"""Reading a Jstris replay. It has no player's name, and no figures to check against."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Raw, Struct, field

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Goal
from tetris_tui.formats import json_input
from tetris_tui.formats.imported import NO_NAME, ImportedRound, ImportedTrack, Rounds, solo_setup
from tetris_tui.formats.jstris import actions, simulator
from tetris_tui.formats.jstris.actions import ActionCode, RecordedAction, refusal

MAX_PACKED = 2**20

_VERSION = 3.3

# Jstris's numbers for its modes.
_SPRINTS = (0, 1)
_CHEESE = 3
_ULTRA = 5
_PERFECT_CLEARS = 8

_SPRINT_LINES = {1: 40, 2: 20, 3: 100, 4: 1000}
_ULTRA_TIME = 120 * SECOND
_SOFT_DROP_ROWS = (1, 1, 2, 3, 21)


class _JstrisFile(Struct):
    """A whole replay."""

    config: Raw = field(name="c")
    actions: str = field(name="d")


class _JstrisVersion(Struct):
    """The one setting that is read first, since another version may differ in all the others."""

    number: float = field(name="v")


class _JstrisConfig(Struct):
    """The settings of a replay."""

    seed: Annotated[str, Meta(max_length=100)]
    mode_and_length: Annotated[int, Meta(ge=0, le=2**32)] = field(name="m")
    """The mode is in the upper 16 bits, and the number of a sprint's length in the lower."""
    soft_drop: Annotated[int, Meta(ge=0, le=len(_SOFT_DROP_ROWS) - 1)] = field(name="softDropId")
    started: object = field(name="gameStart", default=None)
    rules: object = field(name="r", default=None)
    dealer: object = field(name="rnd", default=None)
    pieces: object = field(name="bbs", default=None)


def read(data: bytes) -> Rounds:
    """Read a replay's JSON as one round, or raise `ValueError`."""
    file = json_input.decode(data, _JstrisFile, "file")
    config = _read_config(file.config)
    mode, length = divmod(config.mode_and_length, 2**16)
    if mode not in (*_SPRINTS, _CHEESE, _ULTRA, _PERFECT_CLEARS):
        raise refusal(f"mode {mode}, not sprint, cheese, ultra or perfect clears")

    recorded = actions.read(file.actions)
    options = simulator.JstrisOptions(
        seed=config.seed,
        is_sprint=mode in _SPRINTS,
        soft_rows=_SOFT_DROP_ROWS[config.soft_drop],
        goal=_goal_of(mode, length, recorded),
    )
    track = ImportedTrack(
        NO_NAME,
        partial(simulator.start, options),
        partial(simulator.run, options, recorded),
        identity=f"{config.seed} {len(recorded)} {sum(action.at for action in recorded)}",
    )
    setup = solo_setup(simulator.RULES, options.goal)
    return (ImportedRound("Jstris", setup, (track,), _read_date(config.started)),)


def _read_date(milliseconds: object) -> int | None:
    return milliseconds // 1000 if isinstance(milliseconds, int) else None


def _read_config(json: Raw) -> _JstrisConfig:
    version = json_input.decode(json, _JstrisVersion, "c").number
    if version != _VERSION:
        age = "a newer version" if version > _VERSION else "an older version"
        raise refusal(f"{age} ({version:g}), and only version {_VERSION} is known")
    config = json_input.decode_small(json, _JstrisConfig, "c")
    if config.rules:
        raise refusal("other rules (r)")
    if config.dealer:
        raise refusal("another dealer (rnd)")
    if config.pieces:
        raise refusal("other pieces (bbs)")
    return config


def _goal_of(mode: int, length: int, recorded: list[RecordedAction]) -> Goal:
    if mode in _SPRINTS:
        return Goal(lines=_SPRINT_LINES.get(length))
    if mode == _ULTRA:
        return Goal(time=_ULTRA_TIME)
    if mode == _CHEESE:
        rows = sum(action.amount for action in recorded if action.code is ActionCode.GARBAGE)
        return Goal(garbage=rows or None)
    return Goal()
