"""Finesse: placing a piece with the fewest presses. Using more is a fault.

A tap, a hold to the wall and a turn cost one each. Drops and hold are free, and so is a direction
still held from the last piece. Tucks, spins and pieces that the stack got in the way of are not
judged.

If the terminal reports no key releases, a held key arrives as a tap, a pause of up to a second, and
rapid repeats (over eight a second). If those reach the wall, they all count as one press.
"""

from collections import deque
from dataclasses import dataclass, replace
from functools import cache

from tetris_tui.engine.actions import SECOND, Action, Charge, Move
from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.engine.clears import Lock, Spin
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.engine.turning import Turning

_TAPS = {Action.LEFT: -1, Action.RIGHT: 1}
_SLIDES = {Action.TO_LEFT_WALL: -1, Action.TO_RIGHT_WALL: 1}
_TURNS = {Action.ROTATE: 1, Action.ROTATE_CCW: -1, Action.ROTATE_180: 2}
_HELD = {
    Action.PRESS_LEFT: -1,
    Action.PRESS_RIGHT: 1,
    Action.CHARGE_LEFT: -1,
    Action.CHARGE_RIGHT: 1,
}

# Systems wait 150 to 700 ms before they repeat a key, and then repeat it every 15 to 100 ms.
_LONGEST_PAUSE = SECOND
_LONGEST_REPEAT = SECOND // 8

Footprint = frozenset[Cell]


def shortest_keys(rules: RuleSet, piece: Piece, half_turns: bool = False) -> tuple[Action, ...]:
    """Return the fewest presses that bring a new piece over this placement, on an open board."""
    keys = tuple(
        key
        for key in (*_TAPS, *_SLIDES, *_TURNS)
        if key not in rules.lacks and (half_turns or key is not Action.ROTATE_180)
    )
    routes = _find_routes(
        rules.turning, Board(rules.width, rules.height), rules.new_piece(piece.kind), keys
    )
    route = routes.get(footprint(piece))
    if route is None:
        raise ValueError(f"no keys bring a new {piece.kind} to {sorted(piece.cells)}")
    return route


def footprint(piece: Piece) -> Footprint:
    """Return a piece's cells on an empty floor, which are the same for facings that look alike."""
    return piece.moved(0, -piece.bottom).cells


@cache
def _find_routes(
    turning: Turning, board: Board, new: Piece, keys: tuple[Action, ...]
) -> dict[Footprint, tuple[Action, ...]]:
    """Find the shortest keys to each placement, breadth first, in mid-air so only walls kick."""
    start = replace(new, y=board.height // 2)
    routes: dict[Footprint, tuple[Action, ...]] = {}
    seen = {(start.x, start.facing)}
    waiting: deque[tuple[Piece, tuple[Action, ...]]] = deque([(start, ())])
    while waiting:
        piece, route = waiting.popleft()
        routes.setdefault(footprint(piece), route)
        for key in keys:
            moved = _press(turning, board, piece, key)
            if (moved.x, moved.facing) not in seen:
                seen.add((moved.x, moved.facing))
                waiting.append((moved.moved(0, start.y - moved.y), (*route, key)))
    return routes


def _press(turning: Turning, board: Board, piece: Piece, key: Action) -> Piece:
    """Return the piece after one key, or unmoved if the key is blocked."""
    if key in _TAPS:
        return piece.moved(_TAPS[key], 0) if board.fits(piece, _TAPS[key], 0) else piece
    if key in _SLIDES:
        distance = 0
        while board.fits(piece, distance + _SLIDES[key], 0):
            distance += _SLIDES[key]
        return piece.moved(distance, 0)
    turned = turning.turned(board, piece, _TURNS[key])
    return turned[0] if turned else piece


@dataclass(frozen=True, slots=True)
class Judgement:
    """The presses that one piece took, beside the fewest that would have done."""

    piece: Piece
    """The piece where it locked."""
    presses: int
    best: tuple[Action, ...]
    is_judged: bool = True
    """Whether `best`, which is for an open board, is a fair standard for this piece."""

    @property
    def is_fault(self) -> bool:
        return self.is_judged and self.presses > len(self.best)


@dataclass(frozen=True, slots=True)
class _TapRun:
    """The latest taps in one direction, which may turn out to be one held key."""

    direction: int = 0
    at: int = 0
    has_paused: bool = False
    repeats: int = 0
    """The taps since the pause. They count as presses unless they reach the wall."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finesse:
    """A game's finesse so far. Start with `Finesse()`, and call `after` for each `reduce`."""

    half_turns: bool = False
    """Whether the player is expected to use the 180 key where it saves a press."""
    faults: int = 0
    """Pieces placed with more presses than needed."""
    judged: int = 0
    last: Judgement | None = None
    presses: int = 0
    """The presses made so far for the piece in play."""
    hindered: bool = False
    """Whether the stack has kicked or blocked a turn of the piece in play."""
    run: _TapRun = _TapRun()

    def after(self, move: Move, before: Game, after: Game) -> "Finesse":
        """Return the finesse after one step of the game.

        If a piece locks by itself before a move, the two must be given as separate steps.
        """
        finesse = self._count_press(move, before, after)
        if after.last_lock and after.tally.pieces > before.tally.pieces:
            return finesse._judge_lock(before, after.last_lock)
        return finesse

    def _count_press(self, move: Move, before: Game, after: Game) -> "Finesse":
        if isinstance(move, Charge):
            move = Action.PRESS_LEFT if move.direction < 0 else Action.PRESS_RIGHT
        if move is Action.TICK or not isinstance(move, Action):
            return self
        if before.piece is None or move in before.rules.lacks:
            return self
        if move in _TAPS:
            return self._count_tap(_TAPS[move], after)
        if move in _TURNS:
            hindered = self.hindered or _turn_hits_stack(before.board, before.piece, _TURNS[move])
            return replace(self, presses=self.presses + 1, hindered=hindered)
        if move in _SLIDES or (move in _HELD and _HELD[move] not in before.keys.directions):
            return replace(self, presses=self.presses + 1)
        if move is Action.HOLD and after.hold_used and not before.hold_used:
            return replace(self, presses=0, hindered=False, run=_TapRun())
        return self

    def _count_tap(self, direction: int, game: Game) -> "Finesse":
        """Count a tap, and take back a run of taps that turns out to be a held key's repeats."""
        run = self.run
        presses = self.presses + 1
        gap = game.now - run.at
        if direction != run.direction or gap > _LONGEST_PAUSE:
            run = _TapRun(direction, game.now)
        elif gap > _LONGEST_REPEAT:
            run = _TapRun(direction, game.now, has_paused=True, repeats=1)
        elif not run.has_paused:
            run = _TapRun(direction, game.now)
        elif game.piece and game.board.fits(game.piece, direction, 0):
            run = _TapRun(direction, game.now, has_paused=True, repeats=run.repeats + 1)
        else:
            presses -= run.repeats + 1
            run = _TapRun(direction, game.now, has_paused=True)
        return replace(self, presses=presses, run=run)

    def _judge_lock(self, before: Game, lock: Lock) -> "Finesse":
        best = shortest_keys(before.rules, lock.piece, self.half_turns)
        is_judged = (
            not self.hindered
            and lock.clear.spin is Spin.NONE
            and _is_open_above(before.board, lock.piece)
            and _keys_lead_to(before, best, lock.piece)
        )
        last = Judgement(lock.piece, self.presses, best, is_judged)
        return Finesse(
            half_turns=self.half_turns,
            faults=self.faults + 1 if last.is_fault else self.faults,
            judged=self.judged + 1 if is_judged else self.judged,
            last=last,
            # A drop key ends the system's repeat; a piece that locks by itself does not.
            run=replace(self.run, repeats=0) if lock.by_itself else _TapRun(),
        )


def _turn_hits_stack(board: Board, piece: Piece, quarters: int) -> bool:
    """Tell whether a turn with no kick would overlap the stack."""
    turned = piece.turned(quarters)
    return turned.bottom < len(board.rows) and any(
        0 <= x < board.width and y >= 0 and not board.is_free(x, y) for x, y in turned.cells
    )


def _is_open_above(board: Board, piece: Piece) -> bool:
    return all(row[x] == EMPTY for x, y in piece.cells for row in board.rows[y:])


def _keys_lead_to(game: Game, keys: tuple[Action, ...], placed: Piece) -> bool:
    """Tell whether the keys for an open board also work on this one, however high its stack."""
    board = game.board
    piece = game.rules.new_piece(placed.kind)
    if game.rules.dealing.drops_on_spawn and board.fits(piece, 0, -1):
        piece = piece.moved(0, -1)
    for key in keys:
        piece = _press(game.rules.turning, board, piece, key)
    return board.dropped(piece).cells == placed.cells
