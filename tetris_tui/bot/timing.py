"""Pressing a placement's keys over the length of a turn, checked through the reducer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from tetris_tui.engine.actions import MILLISECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.search.placements import Placement, Route, find_keys

TimedKeys = tuple[tuple[int, Action], ...]

_SLOWEST_KEY = 220 * MILLISECOND
_HURRY = 4
"""How many times as fast the keys come when gravity leaves no time to linger."""
_FIDGETS = (
    (Action.LEFT, Action.RIGHT),
    (Action.RIGHT, Action.LEFT),
    (Action.ROTATE, Action.ROTATE_CCW),
    (Action.ROTATE_CCW, Action.ROTATE),
)
"""Pairs of keys that put the lock delay off, and may leave the piece where it was."""


@dataclass(frozen=True, slots=True)
class TurnTiming:
    """The time that a turn is to take."""

    start: int
    end: int

    def gap(self, keys: int) -> int:
        return min(_SLOWEST_KEY, (self.end - self.start) // (keys + 2))

    def leisurely(self, keys: int) -> list[int]:
        """A pause for thought, and then the keys."""
        return [whole_ms(self.end - self.gap(keys) * index) for index in reversed(range(keys))]

    def hurried(self, keys: int) -> list[int]:
        """The keys, and then a pause before the drop."""
        gap = whole_ms(self.gap(keys) // _HURRY)
        return [min(self.end, self.start + gap * index) for index in range(keys - 1)] + [self.end]

    def at_once(self, keys: int) -> list[int]:
        """Too fast for any gravity."""
        return [self.start] * (keys - 1) + [self.end]


def timed(
    game: Game, choice: Placement, span: TurnTiming, *, heavy: bool, at_once: bool = False
) -> TimedKeys:
    """Keys that play the choice, if any do: the most natural first, the surest last."""
    for keys, times in _attempts(game, choice, span, heavy, at_once):
        steps, after = played(game, keys, times)
        if _locked_as(game, after, choice):
            return steps
    return ()


def _attempts(
    game: Game, choice: Placement, span: TurnTiming, heavy: bool, at_once: bool
) -> Iterator[tuple[Route, list[int]]]:
    for on_the_floor in (True,) if heavy else (False, True):
        if keys := find_keys(game, choice, heavy=on_the_floor):
            yield keys, span.leisurely(len(keys))
            yield keys, span.hurried(len(keys))
    if at_once and (keys := find_keys(game, choice)):
        yield keys, span.at_once(len(keys))


def played(game: Game, keys: Route, times: list[int]) -> tuple[TimedKeys, Game]:
    """The keys at their times, and the game after them. They lock one piece at most.

    A key that the lock delay would overtake is not pressed: the piece is dropped just before.
    """
    steps: list[tuple[int, Action]] = []
    pieces = game.tally.pieces
    for at, key in zip(times, keys, strict=True):
        if (last := _last_moment(game, at)) is not None:
            at, key = last, Action.HARD_DROP
        game = reduce(game, key, at)
        steps.append((at, key))
        if game.is_over or game.tally.pieces > pieces:
            break
    return tuple(steps), game


def drawn_out(game: Game, steps: TimedKeys, span: TurnTiming) -> TimedKeys:
    """Where the lock delay cuts a plan short, one for the same lock that fidgets until the end."""
    if steps[-1][0] >= span.end:
        return steps
    times, keys = (list(it) for it in zip(*steps, strict=True))
    wanted = _made(played(game, tuple(keys), times)[1])
    for first_times in (times, span.hurried(len(keys)), span.at_once(len(keys))):
        for split in reversed(range(len(keys))):
            head, paused = played(game, tuple(keys[:split]), first_times[:split])
            for pair in _FIDGETS if paused.tally.pieces == game.tally.pieces else ():
                tail, after = _fidgeted(paused, pair, tuple(keys[split:]), span)
                if _made(after) == wanted and tail[-1][0] > steps[-1][0]:
                    steps = head + tail
                if steps[-1][0] >= span.end:
                    return steps
    return steps


def _fidgeted(game: Game, pair: Route, rest: Route, span: TurnTiming) -> tuple[TimedKeys, Game]:
    """A key of the pair whenever the piece is about to lock, and the `rest` as the span ends."""
    gap = whole_ms(span.gap(len(rest)) // _HURRY)
    times = [max(game.now, span.end - gap * index) for index in reversed(range(len(rest)))]
    steps, pieces = list[tuple[int, Action]](), game.tally.pieces
    for key in cycle(pair):
        if (at := _last_moment(game, times[0])) is None:
            break
        moved = reduce(game, key, at)
        if moved.tally.pieces > pieces or _last_moment(moved, at + MILLISECOND) is not None:
            break  # the key does not fit, or the resets are spent
        game = moved
        steps.append((at, key))
    if len(steps) % 2:
        rest, times = (pair[1], *rest), [max(game.now, times[0] - gap), *times]
    tail, after = played(game, rest, times)
    return (*steps, *tail), after


def _last_moment(game: Game, until: int) -> int | None:
    """Just before the piece, left alone, locks; if that is no later than `until`."""
    now, pieces = game.now, game.tally.pieces
    while (due := next_due(game)) is not None and due <= until:
        game = reduce(game, Action.TICK, due)
        if game.tally.pieces > pieces:
            return max(now, whole_ms(due) - MILLISECOND)
    return None


def _made(game: Game) -> object:
    lock = game.last_lock
    return lock and (game.tally.pieces, lock.piece.cells, lock.clear.spin)


def _locked_as(before: Game, after: Game, choice: Placement) -> bool:
    lock = after.last_lock
    if lock is None or after.tally.pieces == before.tally.pieces:
        return after.is_over  # time ran out, whatever was pressed
    meant = lock.piece.moved(0, before.tally.flooded - after.tally.flooded)
    if meant.bottom < 0:  # it has fallen into a row that came up meanwhile
        return True
    return meant.cells == choice.cells and lock.clear.spin is choice.spin
