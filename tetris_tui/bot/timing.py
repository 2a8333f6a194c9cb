"""Pressing a placement's keys over the length of a turn, checked through the reducer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from tetris_tui.engine.actions import MILLISECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.search.placements import Placement, Route, find_keys

TimedKeys = tuple[tuple[int, Action], ...]
"""Actions in order, each with the game time at which it is taken."""

_LONGEST_KEY_GAP = 220 * MILLISECOND
_HURRY = 4
"""How many times as fast the keys come when gravity leaves no time to linger."""
_STALLING_PAIRS = (
    (Action.LEFT, Action.RIGHT),
    (Action.RIGHT, Action.LEFT),
    (Action.ROTATE, Action.ROTATE_CCW),
    (Action.ROTATE_CCW, Action.ROTATE),
)
"""Pairs of keys that put the lock delay off, and may leave the piece where it was."""


@dataclass(frozen=True, slots=True)
class TurnTiming:
    """The game times at which a turn is to start and end, and ways to spread keys between them."""

    start: int
    end: int

    def key_gap(self, key_count: int) -> int:
        """Return the time between two keys at an easy pace."""
        return min(_LONGEST_KEY_GAP, (self.end - self.start) // (key_count + 2))

    def hurried_key_gap(self, key_count: int) -> int:
        return whole_ms(self.key_gap(key_count) // _HURRY)

    def leisurely_times(self, key_count: int) -> list[int]:
        """Return times that leave a pause for thought before the keys."""
        gap = self.key_gap(key_count)
        return [whole_ms(self.end - gap * index) for index in reversed(range(key_count))]

    def hurried_times(self, key_count: int) -> list[int]:
        """Return times that steer the piece quickly, and then pause before the drop."""
        gap = self.hurried_key_gap(key_count)
        steering = [min(self.end, self.start + gap * index) for index in range(key_count - 1)]
        return [*steering, self.end]

    def instant_times(self, key_count: int) -> list[int]:
        """Return times that do all the steering at the start, too fast for any gravity."""
        return [self.start] * (key_count - 1) + [self.end]


def time_keys(
    game: Game, placement: Placement, turn: TurnTiming, *, heavy: bool, at_once: bool = False
) -> TimedKeys:
    """Return timed keys that make the placement, or no keys if no timing works.

    `heavy` means that gravity keeps the piece on the stack. `at_once` allows, as a last resort,
    keys with no time between them.
    """
    for keys, times in _timings_to_try(game, placement, turn, heavy, at_once):
        steps, after = press_keys(game, keys, times)
        if _locked_as_planned(game, after, placement):
            return steps
    return ()


def _timings_to_try(
    game: Game, placement: Placement, turn: TurnTiming, heavy: bool, at_once: bool
) -> Iterator[tuple[Route, list[int]]]:
    """Yield keys with their times, the most natural first and the surest last."""
    for on_the_floor in (False, True):
        if heavy and not on_the_floor:
            continue
        if keys := find_keys(game, placement, heavy=on_the_floor):
            yield keys, turn.leisurely_times(len(keys))
            yield keys, turn.hurried_times(len(keys))
    if at_once and (keys := find_keys(game, placement)):
        yield keys, turn.instant_times(len(keys))


def press_keys(game: Game, keys: Route, times: list[int]) -> tuple[TimedKeys, Game]:
    """Press the keys at their times until a piece locks. Return the steps taken and the game.

    A key that the lock delay would overtake is not pressed: the piece is dropped just before.
    """
    steps: list[tuple[int, Action]] = []
    pieces = game.tally.pieces
    for at, key in zip(times, keys, strict=True):
        last_moment = _moment_before_lock(game, at)
        if last_moment is not None:
            at = last_moment
            key = Action.HARD_DROP
        game = reduce(game, key, at)
        steps.append((at, key))
        if game.is_over or game.tally.pieces > pieces:
            break
    return tuple(steps), game


def stall_until_end(game: Game, steps: TimedKeys, turn: TurnTiming) -> TimedKeys:
    """Lengthen a plan that the lock delay cuts short, so that the bot keeps its pace.

    The new plan resets the lock delay with extra keys, and locks the piece in the same way.
    """
    if _end_time(steps) >= turn.end:
        return steps
    times = [at for at, _ in steps]
    keys = tuple(key for _, key in steps)
    _, planned = press_keys(game, keys, times)
    wanted_lock = _describe_last_lock(planned)
    for early_times in (times, turn.hurried_times(len(keys)), turn.instant_times(len(keys))):
        for split in reversed(range(len(keys))):
            head, paused = press_keys(game, keys[:split], early_times[:split])
            if paused.tally.pieces != game.tally.pieces:
                continue
            for pair in _STALLING_PAIRS:
                tail, after = _stall_then_finish(paused, pair, keys[split:], turn)
                if _describe_last_lock(after) == wanted_lock and _end_time(tail) > _end_time(steps):
                    steps = head + tail
                if _end_time(steps) >= turn.end:
                    return steps
    return steps


def _end_time(steps: TimedKeys) -> int:
    at, _ = steps[-1]
    return at


def _stall_then_finish(
    game: Game, pair: Route, last_keys: Route, turn: TurnTiming
) -> tuple[TimedKeys, Game]:
    """Press a key of the pair whenever the piece is about to lock, and `last_keys` at the end."""
    gap = turn.hurried_key_gap(len(last_keys))
    times = [max(game.now, turn.end - gap * index) for index in reversed(range(len(last_keys)))]
    steps: list[tuple[int, Action]] = []
    pieces = game.tally.pieces
    for key in cycle(pair):
        at = _moment_before_lock(game, times[0])
        if at is None:
            break
        moved = reduce(game, key, at)
        if moved.tally.pieces > pieces or _moment_before_lock(moved, at + MILLISECOND) is not None:
            break  # the key does not fit, or the resets are spent
        game = moved
        steps.append((at, key))
    if len(steps) % 2 == 1:  # the pair's second key has yet to put the piece back
        last_keys = (pair[1], *last_keys)
        times.insert(0, max(game.now, times[0] - gap))
    tail, after = press_keys(game, last_keys, times)
    return (*steps, *tail), after


def _moment_before_lock(game: Game, until: int) -> int | None:
    """Return the time just before the piece locks by itself, or None if it lasts past `until`."""
    now = game.now
    pieces = game.tally.pieces
    while (due := next_due(game)) is not None and due <= until:
        game = reduce(game, Action.TICK, due)
        if game.tally.pieces > pieces:
            return max(now, whole_ms(due) - MILLISECOND)
    return None


def _describe_last_lock(game: Game) -> object:
    """Return a value that is equal for games whose last piece locked in the same way."""
    lock = game.last_lock
    if lock is None:
        return None
    return game.tally.pieces, lock.piece.cells, lock.clear.spin


def _locked_as_planned(before: Game, after: Game, placement: Placement) -> bool:
    lock = after.last_lock
    if lock is None or after.tally.pieces == before.tally.pieces:
        return after.is_over  # time ran out, whatever was pressed
    rows_risen = after.tally.flooded - before.tally.flooded
    on_the_old_board = lock.piece.moved(0, -rows_risen)
    if on_the_old_board.bottom < 0:  # it has fallen into a row that came up meanwhile
        return True
    return on_the_old_board.cells == placement.cells and lock.clear.spin is placement.spin
