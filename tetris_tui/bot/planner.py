"""The bot's turn as timed key presses, at a level's pace and checked through the reducer."""

from collections.abc import Iterator
from dataclasses import dataclass

from tetris_tui.bot.bitboard import SPINS, grid_of
from tetris_tui.bot.levels import Level, level_numbered
from tetris_tui.bot.routes import Route, route
from tetris_tui.bot.search import Choice, choices, is_heavy, ranked
from tetris_tui.engine.actions import MILLISECOND, SECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.engine.rng import Rng

Plan = tuple[tuple[int, Action], ...]

_WAVER = 15
"""By how many percent a turn may be shorter or longer than the level's average."""
_SLOWEST_KEY = 220 * MILLISECOND
_HURRY = 4
"""How many times as fast the keys come when gravity leaves no time to linger."""
_SLIPS = (Action.LEFT, Action.RIGHT)


@dataclass(frozen=True, slots=True)
class _Span:
    """The time that a turn may take."""

    start: int
    end: int

    def times(self, keys: int, *, hurried: bool) -> list[int]:
        """A pause for thought and then the keys; or, hurried, the keys and then the pause."""
        gap = min(_SLOWEST_KEY, (self.end - self.start) // (keys + 2))
        if hurried:
            gap = whole_ms(gap // _HURRY)
            return [self.start + gap * index for index in range(keys - 1)] + [self.end]
        return [whole_ms(self.end - gap * index) for index in reversed(range(keys))]


def plan(game: Game, level: int, not_before: int = 0) -> Plan:
    """The actions that play the piece now in play, none of them before `not_before`.

    If the piece will have locked by itself by then, the plan is one tick.
    """
    skill = level_numbered(level)
    if game.is_over:
        return ()
    start = whole_ms(max(game.now, not_before))
    ready = reduce(game, Action.TICK, start)
    if ready.is_over or ready.tally.pieces > game.tally.pieces:
        return ((start, Action.TICK),)

    rng = _rng(ready)
    waver, rng = rng.below(2 * _WAVER + 1)
    length = round(SECOND / skill.pace) * (100 - _WAVER + waver) // 100
    span = _Span(start, whole_ms(start + length))
    heavy = is_heavy(ready, span.end - span.start)
    options = choices(ready, heavy=heavy)
    if skill.is_beginner:
        options = _plain_drops(ready, options)
    for choice, _ in ranked(ready, options, skill.weights, skill.budget, heavy=heavy):
        for keys, hurried in _attempts(ready, choice, heavy):
            steps, after = _played(ready, keys, span.times(len(keys), hurried=hurried))
            if _locked_as(ready, after, choice):
                slipped = _misdropped(keys, skill, rng)
                if slipped == keys:
                    return steps
                return _played(ready, slipped, span.times(len(slipped), hurried=hurried))[0]
    return ((start, Action.HARD_DROP),)


def keys_for(game: Game, choice: Choice, *, heavy: bool = False) -> Route | None:
    """The keys that play a choice, from hold to hard drop."""
    holding = reduce(game, Action.HOLD) if choice.holds else game
    keys = route(grid_of(game.rules), holding, choice.placement, heavy=heavy)
    return (Action.HOLD, *keys) if keys and choice.holds else keys


def _plain_drops(game: Game, options: list[Choice]) -> list[Choice]:
    grid = grid_of(game.rules)
    covered = grid.holes(grid.bits(game.board))
    return [
        Choice(False, choice.kind, (choice.placement[0], 0))
        for choice in options
        if not choice.holds and not choice.placement[0] & covered
    ]


def _attempts(game: Game, choice: Choice, heavy: bool) -> Iterator[tuple[Route, bool]]:
    """Routes, and whether to hurry: the most natural first, the surest under gravity last."""
    for on_the_floor in (True,) if heavy else (False, True):
        if keys := keys_for(game, choice, heavy=on_the_floor):
            yield keys, False
            yield keys, True


def _played(game: Game, keys: Route, times: list[int]) -> tuple[Plan, Game]:
    """The keys at their times, and the game after them. They lock exactly one piece.

    A key that the lock delay would overtake is not pressed: the piece is dropped just before.
    """
    steps: list[tuple[int, Action]] = []
    pieces = game.tally.pieces
    for at, key in zip(times, keys, strict=True):
        if (locks_at := _locks_by(game, at)) is not None:
            at, key = max(game.now, whole_ms(locks_at) - MILLISECOND), Action.HARD_DROP
        game = reduce(game, key, at)
        steps.append((at, key))
        if game.is_over or game.tally.pieces > pieces:
            break
    return tuple(steps), game


def _locks_by(game: Game, until: int) -> int | None:
    """When the piece, left alone, locks; if that is no later than `until`."""
    pieces = game.tally.pieces
    while (due := next_due(game)) is not None and due <= until:
        game = reduce(game, Action.TICK, due)
        if game.tally.pieces > pieces:
            return due
    return None


def _locked_as(before: Game, after: Game, choice: Choice) -> bool:
    lock = after.last_lock
    if lock is None or after.tally.pieces == before.tally.pieces:
        return after.is_over  # time ran out, whatever was pressed
    meant = lock.piece.moved(0, before.tally.flooded - after.tally.flooded)
    if meant.bottom < 0:  # it has fallen into the new row
        return True
    made = grid_of(after.rules).cells(meant), SPINS.index(lock.clear.spin)
    return made == choice.placement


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
