"""The fewest keys that bring a piece to a placement."""

from collections.abc import Iterator
from heapq import heappop, heappush

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.beam import Candidate
from tetris_tui.search.bitboard import SPINS, Grid, grid_of, spin_at
from tetris_tui.search.placements import Placement

Route = tuple[Action, ...]
_State = tuple[int, int, int]
"""Facing, position, and the spin that locking there would be."""

_TURNS = {1: Action.ROTATE, -1: Action.ROTATE_CCW, 2: Action.ROTATE_180}
_SHIFTS = ((-1, Action.LEFT, Action.TO_LEFT_WALL), (1, Action.RIGHT, Action.TO_RIGHT_WALL))

# Not every player has a key for half turns, so one is used only where two turns will not do.
_EFFORT = {
    Action.LEFT: 10,
    Action.RIGHT: 10,
    Action.ROTATE: 10,
    Action.ROTATE_CCW: 10,
    Action.TO_LEFT_WALL: 11,
    Action.TO_RIGHT_WALL: 11,
    Action.SOFT_DROP: 16,
    Action.TO_FLOOR: 15,
    Action.ROTATE_180: 35,
}


def keys_for(game: Game, choice: Candidate, *, heavy: bool = False) -> Route | None:
    """The keys that play a choice, from hold to hard drop."""
    holding = reduce(game, Action.HOLD) if choice.holds else game
    keys = route(grid_of(game.rules), holding, choice.placement, heavy=heavy)
    return (Action.HOLD, *keys) if keys and choice.holds else keys


def route(grid: Grid, game: Game, target: Placement, *, heavy: bool = False) -> Route | None:
    """The keys, ending in a hard drop, that lock the piece in play at the target, if any do.

    A `heavy` route keeps the piece on the floor, so that no gravity can spoil it.
    """
    piece, turn = game.piece, game.fall.turn
    if piece is None:
        return None
    mover = _Mover(grid, grid.bits(game.board), piece.kind)
    spin = SPINS.index(game.rules.spins(game.board, piece, turn)) if turn else 0
    start = (int(piece.facing), grid.position(piece), spin)
    queue: list[tuple[int, int, _State, Route]] = [(0, 0, start, ())]
    efforts, pushed = {start: 0}, 0
    while queue:
        effort, _, state, keys = heappop(queue)
        if effort > efforts[state]:
            continue
        facing, position, spin = landed = mover.dropped(state)
        if (mover.poses[facing].cells << position, spin) == target:
            return (*keys, Action.HARD_DROP)
        sinks = heavy and landed != state
        for key, moved in [(Action.TO_FLOOR, landed)] if sinks else mover.moves(state):
            total = effort + _EFFORT[key]
            if total < efforts.get(moved, total + 1):
                efforts[moved], pushed = total, pushed + 1
                heappush(queue, (total, pushed, moved, (*keys, key)))
    return None


class _Mover:
    """What each key does to one kind of piece on one board."""

    def __init__(self, grid: Grid, board: int, kind: str) -> None:
        self.poses = grid.poses[kind]
        self._stride = grid.stride
        self._free = grid.free(board, kind)
        self._walled, self._stuck = grid.walled(board), grid.stuck(self._free)

    def dropped(self, state: _State) -> _State:
        facing, position, _ = state
        floor = self._slid(facing, position, -self._stride)
        return state if floor == position else (facing, floor, 0)

    def moves(self, state: _State) -> Iterator[tuple[Action, _State]]:
        facing, position, _ = state
        for twist in self.poses[facing].twists:
            for move, table in twist.kicks:
                if self._fits(twist.to, landed := position + move):
                    pose, stuck = self.poses[twist.to], self._stuck[twist.to]
                    spin = spin_at(self._walled, stuck, pose, landed, table) if table else 0
                    yield _TURNS[twist.quarters], (twist.to, landed, spin)
                    break
        for step, tap, to_wall in (*_SHIFTS, (-self._stride, Action.SOFT_DROP, Action.TO_FLOOR)):
            if self._fits(facing, position + step):
                yield tap, (facing, position + step, 0)
                yield to_wall, (facing, self._slid(facing, position, step), 0)

    def _fits(self, facing: int, position: int) -> bool:
        return position >= 0 and self._free[facing] >> position & 1 == 1

    def _slid(self, facing: int, position: int, step: int) -> int:
        while self._fits(facing, position + step):
            position += step
        return position
