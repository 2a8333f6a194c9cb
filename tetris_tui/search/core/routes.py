"""The fewest keys that bring a piece to a landing, by Dijkstra's algorithm."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.search.core.bitboard import SPINS, Grid, Landing, spin_at

_State = tuple[int, int, int]
"""A piece's facing, its position, and the spin that locking there would be."""

_TURN_KEYS = {1: Action.ROTATE, -1: Action.ROTATE_CCW, 2: Action.ROTATE_180}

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


def find_route(
    grid: Grid, game: Game, target: Landing, *, heavy: bool = False
) -> tuple[Action, ...] | None:
    """Find the keys, ending in a hard drop, that lock the piece in play at the target, if any do.

    A `heavy` route keeps the piece on the floor, so that no gravity can spoil it.
    """
    piece = game.piece
    if piece is None:
        return None
    mover = _Mover(grid, grid.pack_board(game.board), piece.kind)
    last_turn = game.fall.turn
    spin = SPINS.index(game.rules.spins(game.board, piece, last_turn)) if last_turn else 0
    start = (int(piece.facing), grid.position(piece), spin)

    order = count()  # of two routes with the same effort, the one found first wins
    queue: list[tuple[int, int, _State, tuple[Action, ...]]] = [(0, next(order), start, ())]
    least_efforts = {start: 0}
    while queue:
        effort, _, state, keys = heappop(queue)
        if effort > least_efforts[state]:
            continue
        landed = mover.drop(state)
        if mover.landing(landed) == target:
            return (*keys, Action.HARD_DROP)
        must_fall = heavy and landed != state
        for key, moved in [(Action.TO_FLOOR, landed)] if must_fall else mover.try_keys(state):
            total = effort + _EFFORT[key]
            if moved not in least_efforts or total < least_efforts[moved]:
                least_efforts[moved] = total
                heappush(queue, (total, next(order), moved, (*keys, key)))
    return None


class _Mover:
    """What each key does to one kind of piece on one board."""

    def __init__(self, grid: Grid, board: int, kind: str) -> None:
        self._orientations = grid.orientations[kind]
        self._down = -grid.stride
        self._free = grid.free_positions(board, kind)
        self._stuck = grid.stuck_positions(self._free)
        self._walled = grid.with_walls(board)
        self._slides = (
            (-1, Action.LEFT, Action.TO_LEFT_WALL),
            (1, Action.RIGHT, Action.TO_RIGHT_WALL),
            (self._down, Action.SOFT_DROP, Action.TO_FLOOR),
        )

    def landing(self, state: _State) -> Landing:
        facing, position, spin = state
        return self._orientations[facing].cells << position, spin

    def drop(self, state: _State) -> _State:
        facing, position, _ = state
        floor = self._slide(facing, position, self._down)
        return state if floor == position else (facing, floor, 0)

    def try_keys(self, state: _State) -> Iterator[tuple[Action, _State]]:
        """Yield each key that moves the piece, with where it leads."""
        facing, position, _ = state
        for turn in self._orientations[facing].turns:
            new_facing = turn.new_facing
            for kick in turn.kicks:
                kicked = position + kick.shift
                if self._fits(new_facing, kicked):
                    spin = self._spin(new_facing, kicked, kick.spin_table)
                    yield _TURN_KEYS[turn.quarters], (new_facing, kicked, spin)
                    break
        for step, tap, all_the_way in self._slides:
            if self._fits(facing, position + step):
                yield tap, (facing, position + step, 0)
                yield all_the_way, (facing, self._slide(facing, position, step), 0)

    def _spin(self, facing: int, position: int, table: tuple[int, ...]) -> int:
        if not table:
            return 0
        orientation = self._orientations[facing]
        return spin_at(self._walled, self._stuck[facing], orientation, position, table)

    def _fits(self, facing: int, position: int) -> bool:
        return position >= 0 and self._free[facing] >> position & 1 == 1

    def _slide(self, facing: int, position: int, step: int) -> int:
        free = self._free[facing]
        while position + step >= 0 and free >> position + step & 1:
            position += step
        return position
