"""The bot's turn as timed key presses, at a level's pace and checked through the reducer."""

from dataclasses import replace

from tetris_tui.bot.levels import Level, get_level
from tetris_tui.bot.timing import TimedKeys, TurnTiming, press_keys, stall_until_end, time_keys
from tetris_tui.engine.actions import SECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.modes import PPS
from tetris_tui.search.analysis import analyse
from tetris_tui.search.placements import Placement, Route, is_heavy, legal_placements
from tetris_tui.search.stack import find_holes

_PACE_VARIATION = 15
"""By how many percent a turn may be shorter or longer than the average."""
_PIECE_SPARED_IN_A_RACE = 2000
"""This is worth more than any stack, so that the bot takes the first chance to win a race."""
_TAPS = (Action.LEFT, Action.RIGHT)
_TAP_AWAY_FROM_WALL = {Action.TO_LEFT_WALL: Action.RIGHT, Action.TO_RIGHT_WALL: Action.LEFT}


def plan(
    game: Game, level: int, not_before: int = 0, pps: float = 0, nodes: int | None = None
) -> TimedKeys:
    """Return the actions that play the piece now in play, none of them before `not_before`.

    `pps` is the pace in pieces a second, and `nodes` the size of the search, if not the level's
    own. If the piece will have locked by itself by then, the plan is one tick.
    """
    return plan_turn(game, get_level(level, nodes), not_before, pps)


def plan_turn(game: Game, skill: Level, not_before: int = 0, pps: float = 0) -> TimedKeys:
    """Do as `plan` does, for a level that need not be one of the ten."""
    pace = PPS.validate(pps) or skill.pace
    if game.is_over or game.awaits_ruling:
        return ()
    if game.goal.is_refereed:  # the keys of a turn that the time cuts short are planned in full
        game = replace(game, goal=replace(game.goal, time=None))
    start = whole_ms(max(game.now, not_before))
    ready = reduce(game, Action.TICK, start)
    if ready.is_over or ready.tally.pieces > game.tally.pieces:
        return ((start, Action.TICK),)

    roll, rng = _rng_from_screen(ready).below(2 * _PACE_VARIATION + 1)
    percent_of_average = 100 - _PACE_VARIATION + roll
    length = round(SECOND / pace) * percent_of_average // 100
    turn = TurnTiming(start, whole_ms(start + length))
    heavy = is_heavy(ready, turn.end - turn.start)
    placements = legal_placements(ready, heavy=heavy)
    if skill.is_beginner:
        placements = _keep_plain_drops(ready, placements)
    elif not ready.previews and not ready.hold:
        # A first hold brings a piece that is out of sight, so the bot holds without looking.
        placements = [each for each in placements if each.uses_hold] or placements
    weights = skill.weights_for(ready.rules)
    if ready.goal.is_refereed and ready.goal.lines:
        weights = replace(weights, spared_piece=_PIECE_SPARED_IN_A_RACE)
    for line in analyse(ready, weights, skill.budget, moves=placements, heavy=heavy):
        if steps := time_keys(ready, line.move, turn, heavy=heavy):
            steps = _maybe_misdrop(ready, steps, skill, rng)
            return stall_until_end(ready, steps, turn)
    return ((start, Action.HARD_DROP),)


def _keep_plain_drops(game: Game, placements: list[Placement]) -> list[Placement]:
    """Return the placements that need no hold and no tuck, without their spins."""
    holes = find_holes(game.board)
    return [
        Placement(placement.piece)
        for placement in placements
        if not placement.uses_hold and not placement.cells & holes
    ]


def _maybe_misdrop(game: Game, steps: TimedKeys, skill: Level, rng: Rng) -> TimedKeys:
    """Return the steps unchanged or, as often as the level misdrops, with one tap wrong."""
    keys = tuple(key for _, key in steps)
    roll, rng = rng.below(100)
    if roll >= skill.misdrops or Action.TO_FLOOR in keys or Action.SOFT_DROP in keys:
        return steps
    wrong_keys = _add_or_skip_a_tap(keys, rng)
    *steering_times, drop_time = (at for at, _ in steps)
    extra_tap_time = (max([game.now, *steering_times]) + drop_time) // 2
    times = [*steering_times, extra_tap_time][: len(wrong_keys) - 1]
    wrong_steps, _ = press_keys(game, wrong_keys, [*map(whole_ms, times), drop_time])
    return wrong_steps


def _add_or_skip_a_tap(keys: Route, rng: Rng) -> Route:
    """Return the keys as a player fumbles them, with a tap too few or too many."""
    *steering, drop = keys
    if steering and steering[-1] in _TAPS:
        return (*steering[:-1], drop)
    if steering and steering[-1] in _TAP_AWAY_FROM_WALL:
        return (*steering, _TAP_AWAY_FROM_WALL[steering[-1]], drop)
    index, _ = rng.below(len(_TAPS))
    return (*steering, _TAPS[index], drop)


def _rng_from_screen(game: Game) -> Rng:
    """Seed a generator from what a player sees. The game's own would reveal its future."""
    rng = Rng.stream(game.tally.pieces, "bot")
    for number in (game.score, *game.previews.encode()):
        drawn, _ = rng.below(2**64)
        rng = Rng(drawn ^ number)
    return rng
