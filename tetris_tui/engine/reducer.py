"""`reduce`: the one way in which a game changes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from tetris_tui.engine import autoshift, dealing, falling, garbage
from tetris_tui.engine.actions import Action, Attack, Charge, Handling, Move, TimedMove
from tetris_tui.engine.game import Game, Outcome

Transition = Callable[[Game], Game]


def reduce(game: Game, action: Move, at: int | None = None) -> Game:
    """Run whatever falls due until the game time `at`, in microseconds, and then the action.

    Without `at` no time passes, except that a tick goes on to the next thing due.
    A game that is over stays as it is.
    """
    if _require_game(game).is_over:
        return game
    if at is None:
        due = next_due(game) if action is Action.TICK else None
        at = game.now if due is None else due
    if not isinstance(at, int):
        raise ValueError(f"game time is a whole number of microseconds, not {at!r:.40}")
    if at < game.now:
        raise ValueError(f"time cannot run backwards: the game is at {game.now}, not {at}")
    game = _advance(game, at)
    if action is Action.TICK or game.is_over:
        return game
    return _advance(_act(game, action), at)


def next_due(game: Game) -> int | None:
    """Return the game time at which the game next changes by itself, or None if it never will."""
    event = _next_event(_require_game(game))
    return event[0] if event else None


def unfold(game: Game, moves: Iterable[TimedMove]) -> Iterator[tuple[Move, Game]]:
    """Yield every state that the moves lead through, with its cause. No step locks two pieces."""
    for at, move in moves:
        while (due := next_due(game)) is not None and due <= at:
            game = reduce(game, Action.TICK, due)
            yield Action.TICK, game
        if game.is_over:
            return
        game = reduce(game, move, at)
        yield move, game


def _require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"expected a Game, such as new_game gives, not {game!r:.40}")
    return game


def _act(game: Game, action: Move) -> Game:
    match action:
        case Action():
            return game if action in game.rules.lacks else _ACTIONS[action](game)
        case Attack(rows):
            return garbage.receive(game, rows)
        case Handling():
            return replace(game, handling=action)
        case Charge():
            return autoshift.press_partly_charged(game, action)
    raise ValueError(f"unknown action {action!r:.40}; use an Action, an Attack or a Handling")


def _advance(game: Game, until: int) -> Game:
    """Run everything that falls due up to a game time, in order."""
    while (event := _next_event(game)) and event[0] <= until:
        due, step = event
        game = step(replace(game, now=due))
    return game if game.is_over or game.now == until else replace(game, now=until)


def _next_event(game: Game) -> tuple[int, Transition] | None:
    """Find what happens next by itself: its game time, and the function that does it."""
    if game.is_over or game.awaits_ruling:
        return None
    first: tuple[int, Transition] | None = None
    for due_beat, step in _EVENTS:
        if (beat := due_beat(game)) is not None:
            due = max(game.now, game.rules.tempo.time_of(beat))
            if first is None or due < first[0]:
                first = due, step
    return first


def _time_up_due(game: Game) -> int | None:
    return None if game.goal.time is None else game.rules.tempo.beat_at(game.goal.time)


def _level_up_due(game: Game) -> int | None:
    beats = game.rules.gravity.beats_a_level
    return None if beats is None else (game.level - game.start_level + 1) * beats


def _spawn_due(game: Game) -> int | None:
    return None if game.piece else game.fall.not_before


# When each thing is due, and what it does. Of those due together, the first listed goes first.
_EVENTS: tuple[tuple[Callable[[Game], int | None], Transition], ...] = (
    (_time_up_due, Game.stop_at_goal),
    (_level_up_due, lambda game: replace(game, level=game.level + 1)),
    (garbage.flood_due, garbage.flood),
    (garbage.timed_attack_due, garbage.timed_attack),
    (_spawn_due, dealing.next_piece),
    (autoshift.shift_due, autoshift.auto_shift),
    (autoshift.drop_due, autoshift.auto_drop),
    (falling.gravity_due, falling.gravity),
)

_ACTIONS: dict[Action, Transition] = {
    Action.LEFT: partial(falling.shift, direction=-1),
    Action.RIGHT: partial(falling.shift, direction=1),
    Action.SOFT_DROP: falling.soft_drop,
    Action.HARD_DROP: falling.hard_drop,
    Action.ROTATE: partial(falling.turn, quarters=1),
    Action.ROTATE_CCW: partial(falling.turn, quarters=-1),
    Action.ROTATE_180: partial(falling.turn, quarters=2),
    Action.HOLD: dealing.hold,
    Action.TO_LEFT_WALL: partial(falling.shift, direction=-1, to_wall=True),
    Action.TO_RIGHT_WALL: partial(falling.shift, direction=1, to_wall=True),
    Action.TO_FLOOR: falling.to_floor,
    Action.PRESS_LEFT: partial(autoshift.press, direction=-1),
    Action.PRESS_RIGHT: partial(autoshift.press, direction=1),
    Action.PRESS_DOWN: autoshift.press_down,
    Action.CHARGE_LEFT: partial(autoshift.press_charged, direction=-1),
    Action.CHARGE_RIGHT: partial(autoshift.press_charged, direction=1),
    Action.RELEASE_LEFT: partial(autoshift.release, direction=-1),
    Action.RELEASE_RIGHT: partial(autoshift.release, direction=1),
    Action.RELEASE_DOWN: autoshift.release_down,
    Action.RELEASE_ALL: autoshift.release_all,
    Action.WIN: partial(Game.ended, outcome=Outcome.GOAL),
    Action.RESIGN: partial(Game.ended, outcome=Outcome.TOPPED_OUT),
}
