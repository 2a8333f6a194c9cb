"""The bot's turn as timed key presses, at a level's pace and checked through the reducer."""

from tetris_tui.bot.levels import Level, level_numbered
from tetris_tui.bot.timing import TimedKeys, TurnTiming, drawn_out, played, timed
from tetris_tui.engine.actions import SECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.modes import PPS
from tetris_tui.search.analysis import analyse
from tetris_tui.search.placements import Placement, Route, is_heavy, legal_placements
from tetris_tui.search.stack import find_holes

_WAVER = 15
"""By how many percent a turn may be shorter or longer than the average."""
_SLIPS = (Action.LEFT, Action.RIGHT)


def plan(game: Game, level: int, not_before: int = 0, pps: float = 0) -> TimedKeys:
    """The actions that play the piece now in play, none of them before `not_before`.

    `pps` is the pace in pieces a second, if not the level's own. If the piece will have locked by
    itself by then, the plan is one tick.
    """
    skill = level_numbered(level)
    pace = PPS.checked(pps) or skill.pace
    if game.is_over:
        return ()
    start = whole_ms(max(game.now, not_before))
    ready = reduce(game, Action.TICK, start)
    if ready.is_over or ready.tally.pieces > game.tally.pieces:
        return ((start, Action.TICK),)

    waver, rng = _rng(ready).below(2 * _WAVER + 1)
    length = round(SECOND / pace) * (100 - _WAVER + waver) // 100
    span = TurnTiming(start, whole_ms(start + length))
    heavy = is_heavy(ready, span.end - span.start)
    options = legal_placements(ready, heavy=heavy)
    if skill.is_beginner:
        options = _plain_drops(ready, options)
    weights = skill.weights_for(ready.rules)
    for line in analyse(ready, weights, skill.budget, moves=options, heavy=heavy):
        if steps := timed(ready, line.move, span, heavy=heavy):
            return drawn_out(ready, _fumbled(ready, steps, skill, rng), span)
    return ((start, Action.HARD_DROP),)


def _plain_drops(game: Game, options: list[Placement]) -> list[Placement]:
    holes = find_holes(game.board)
    return [
        Placement(option.piece)
        for option in options
        if not option.uses_hold and not option.cells & holes
    ]


def _fumbled(game: Game, steps: TimedKeys, skill: Level, rng: Rng) -> TimedKeys:
    keys = tuple(key for _, key in steps)
    if (slipped := _misdropped(keys, skill, rng)) == keys:
        return steps
    *steering, drop = (at for at, _ in steps)
    times = [*steering, (max([game.now, *steering]) + drop) // 2][: len(slipped) - 1]
    return played(game, slipped, [*map(whole_ms, times), drop])[0]


def _misdropped(keys: Route, skill: Level, rng: Rng) -> Route:
    """Now and then, the keys as a player fumbles them: with a tap too few or too many."""
    roll, rng = rng.below(100)
    if roll >= skill.misdrops or Action.TO_FLOOR in keys or Action.SOFT_DROP in keys:
        return keys
    *steering, drop = keys
    if steering and steering[-1] in _SLIPS:
        return (*steering[:-1], drop)
    if steering and steering[-1] in (Action.TO_LEFT_WALL, Action.TO_RIGHT_WALL):
        return (*steering, _SLIPS[steering[-1] is Action.TO_LEFT_WALL], drop)
    return (*steering, _SLIPS[rng.below(len(_SLIPS))[0]], drop)


def _rng(game: Game) -> Rng:
    """Drawn from what is on the screen. The game's own generators would reveal its future."""
    rng = Rng.stream(game.tally.pieces, "bot")
    for number in (game.score, *game.previews.encode()):
        rng = Rng(rng.below(2**64)[0] ^ number)
    return rng
