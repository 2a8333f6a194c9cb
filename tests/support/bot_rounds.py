"""Rounds between two bots, either of which may have a planted weakness."""

from dataclasses import dataclass, fields, replace
from unittest import mock

from tetris_tui.bot.levels import LEVELS, Level
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.rules.setup import Setup
from tetris_tui.search.weights import Weights

_SPARE_LEVEL = 11
_LATE_START = 1_500_000
_FORBIDDEN = -2000
_T_SPIN_WEIGHTS = [
    field.name
    for field in fields(Weights)
    if field.name.startswith(("t_slot", "triple_slot")) or field.name in ("held_t", "wasted_t")
]


@dataclass(frozen=True)
class ChangedLevel(Level):
    """A level with some of its weights replaced."""

    changes: tuple = ()

    def weights_for(self, rules):
        return replace(Level.weights_for(self, rules), **dict(self.changes))


def with_weights(level, **changes):
    values = {field.name: getattr(level, field.name) for field in fields(Level)}
    return ChangedLevel(**values, changes=tuple(changes.items()))


def plant(weakness, level):
    """Return a level with the weakness that Insights has that name for, or with none."""
    if weakness == "t_spins":
        spins = dict.fromkeys(("t_spin_single", "t_spin_double", "t_spin_triple"), _FORBIDDEN)
        return with_weights(level, **dict.fromkeys(_T_SPIN_WEIGHTS, 0), **spins)
    if weakness == "digging":
        ways_down = dict.fromkeys(("garbage_cover", "garbage_gap", "next_garbage_cover"), 0)
        return with_weights(level, dug_row=_FORBIDDEN, **ways_down)
    if weakness == "misdrops":
        return replace(level, misdrops=level.misdrops + 10)
    if weakness == "speed":
        return replace(level, pace=0.75 * level.pace)
    return level


def play_round(levels, seed, names=("me", "bot"), most_pieces=300):
    """Play one round under league rules, and return its replay. `levels` are two `Level`s.

    One of the two starts late, or equal bots would mirror each other for ever. Whoever gets to
    `most_pieces` first gives up.
    """
    starts = [0, 0]
    starts[seed % 2] = _LATE_START
    setup = Setup.of("versus", seed, {"rules": "league", "rounds": 1})
    games = [setup.start(), setup.start()]
    moves = [[], []]
    plans = [[], []]

    def apply(side, move, at):
        at = max(at, games[side].now)
        games[side] = reduce(games[side], move, at)
        moves[side].append((at, move))

    with mock.patch.dict(LEVELS, dict(enumerate(levels, _SPARE_LEVEL))):
        while not any(game.is_over for game in games):
            for side in (0, 1):
                plans[side] = plans[side] or list(
                    plan(games[side], _SPARE_LEVEL + side, starts[side])
                )
            side = 0 if plans[0][0][0] <= plans[1][0][0] else 1
            at, action = plans[side].pop(0)
            before = games[side]
            apply(side, action, at)
            for rows in games[side].volleys_since(before):
                apply(1 - side, Attack(rows), at)
            if games[side].tally.pieces == most_pieces:
                apply(side, Action.RESIGN, at)
    for side in (0, 1):
        if not games[side].is_over:
            apply(side, Action.WIN, games[side].now)
    sides = zip(names, moves, games, strict=True)
    return Replay(
        setup, tuple(Track(name, tuple(made), Result.of(game)) for name, made, game in sides)
    )
