"""A Jstris replay's settings. It has no name, and no figures to check against."""

from functools import partial

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Goal
from tetris_tui.formats.imported import ImportedRound, ImportedTrack, Rounds, solo_setup
from tetris_tui.formats.json_input import JsonValue
from tetris_tui.formats.jstris import actions, simulator
from tetris_tui.formats.jstris.actions import ActionCode, refusal

MAX_PACKED = 2**20

_VERSION = 3.3
_SPRINTS, _CHEESE, _ULTRA, _PERFECT_CLEARS = (0, 1), 3, 5, 8
_SPRINT_LINES = {1: 40, 2: 20, 3: 100, 4: 1000}
_SOFT_DROP_ROWS = (1, 1, 2, 3, 21)
_LONGEST_SEED = 100


def read(file: JsonValue) -> Rounds:
    given = file["c"]
    if (version := given["v"].number(0, 10**6)) != _VERSION:
        age = "a newer version" if version > _VERSION else "an older version"
        raise refusal(f"{age} ({version}), and only version {_VERSION} is known")
    for name, what in (("r", "other rules"), ("rnd", "another dealer"), ("bbs", "other pieces")):
        if given[name].value:
            raise refusal(f"{what} ({name})")
    mode, length = divmod(given["m"].whole(0, 2**32), 2**16)
    if mode not in (*_SPRINTS, _CHEESE, _ULTRA, _PERFECT_CLEARS):
        raise refusal(f"mode {mode}, not sprint, cheese, ultra or perfect clears")
    if len(seed := given["seed"].text()) > _LONGEST_SEED:
        raise given["seed"].damage()

    listed = actions.read(file["d"].text())
    goal = Goal(
        lines=_SPRINT_LINES.get(length) if mode in _SPRINTS else None,
        time=120 * SECOND if mode == _ULTRA else None,
        garbage=sum(it.amount for it in listed if it.code is ActionCode.GARBAGE) * (mode == _CHEESE)
        or None,
    )
    soft_rows = _SOFT_DROP_ROWS[given["softDropId"].whole(0, len(_SOFT_DROP_ROWS) - 1)]
    settings = simulator.JstrisOptions(seed, mode in _SPRINTS, soft_rows, goal)
    stream = ImportedTrack(
        "player", partial(simulator.start, settings), partial(simulator.run, settings, listed)
    )
    return (ImportedRound("Jstris", solo_setup(simulator.RULES, goal), (stream,)),)
