"""Every place where a piece can lock, found by a flood fill over all its positions at once."""

from tetris_tui.engine.piece import Piece
from tetris_tui.search.bitboard import Grid, Orientation, spin_at

Placement = tuple[int, int]
"""The cells covered, and the best spin with which the piece gets there."""


def placements(
    grid: Grid,
    board: int,
    kind: str,
    start: Piece | None = None,
    *,
    half_turns: bool = True,
    heavy: bool = False,
) -> list[Placement]:
    """Where shifts, turns and soft drops can bring a piece from `start`, or else from its spawn.

    A `heavy` piece falls to the floor before every key, as at 20G.
    """
    poses, stride = grid.poses[kind], grid.stride
    free = grid.free(board, kind)
    resting = [fits ^ (fits & fits << stride) for fits in free]
    reached, fresh = _seeds(grid, board, kind, start, free, heavy)
    walled = grid.walled(board) if poses[0].diagonals else 0
    stuck = grid.stuck(free)
    snug = _snug(poses, walled, resting, stuck) if walled else stuck
    spins: dict[int, int] = {}
    spread = _spread_heavily if heavy else _spread

    while any(fresh):
        sources = [spread(new, free[at], stride) if new else 0 for at, new in enumerate(fresh)]
        reached = [old | new for old, new in zip(reached, sources, strict=True)]
        fresh = [0] * len(poses)
        if reached == free and not any(snug):
            break  # the usual case: there is no nook left for a turn to reach
        for pose, source in zip(poses, sources, strict=True):
            for twist in pose.twists if half_turns else pose.twists[:2]:
                to, left = twist.to, source
                for move, table in twist.kicks:
                    if not left:
                        break
                    landed = (left << move if move > 0 else left >> -move) & free[to]
                    if not landed:
                        continue
                    left ^= landed >> move if move > 0 else landed << -move
                    fresh[to] |= landed ^ (landed & reached[to])
                    if landed & snug[to]:
                        _note_spins(spins, walled, stuck[to], poses[to], landed & snug[to], table)
        if heavy:
            # A heavy piece never stays in the air, so `sources` will not list these.
            reached = [old | new for old, new in zip(reached, fresh, strict=True)]

    final = [0] * len(poses)
    for pose, positions, rests in zip(poses, reached, resting, strict=True):
        final[pose.twin] |= positions & rests
    found = []
    for pose, positions in zip(poses, final, strict=True):
        shape = pose.cells
        while positions:
            lowest = positions & -positions
            positions ^= lowest
            found.append((shape * lowest, 0))
    return [(cells, spins.get(cells, 0)) for cells, _ in found] if spins else found


def _seeds(
    grid: Grid, board: int, kind: str, start: Piece | None, free: list[int], heavy: bool
) -> tuple[list[int], list[int]]:
    """For each facing, the positions known to be reached, and those to go on from."""
    stride = grid.stride
    facing, position = (start.facing, grid.position(start)) if start else (0, grid.spawns[kind])
    sky = grid.height(board) * stride
    clear_sky = sky + (grid.turn_depth + 1) * stride
    if not heavy and position >= clear_sky + stride:
        # High above the rubble a piece gets anywhere, and only the lowest rows lead further.
        reached = [fits >> sky << sky for fits in free]
        band = (1 << clear_sky) - 1
        return reached, [positions & band for positions in reached]
    seed = free[facing] & 1 << position
    if start is None and grid.rules.dealing.drops_on_spawn:
        seed = free[facing] & seed >> stride or seed
    fresh = [0] * len(free)
    fresh[facing] = seed
    return [0] * len(free), fresh


def _spread(positions: int, free: int, stride: int) -> int:
    while True:
        grown = (positions | positions >> stride | positions << 1 | positions >> 1) & free
        if grown == positions:
            return positions
        positions = grown


def _spread_heavily(falling: int, free: int, stride: int) -> int:
    floor = free ^ (free & free << stride)
    seen = 0
    while falling:
        seen |= falling
        landed = falling & floor
        moved = (falling >> stride | landed << 1 | landed >> 1) & free
        falling = moved ^ (moved & seen)
    return seen & floor


def _snug(
    poses: tuple[Orientation, ...], walled: int, resting: list[int], stuck: list[int]
) -> list[int]:
    """The resting positions that can be spins: stuck, or with three corners filled."""
    found = []
    for pose, positions, trapped in zip(poses, resting, stuck, strict=True):
        a, b, c, d = [walled >> offset & positions for offset in pose.diagonals]
        found.append(a & b & (c | d) | c & d & (a | b) | trapped)
    return found


def _note_spins(
    spins: dict[int, int],
    walled: int,
    stuck: int,
    pose: Orientation,
    positions: int,
    table: tuple[int, ...],
) -> None:
    while positions:
        position = positions.bit_length() - 1
        positions ^= 1 << position
        cells = pose.cells << position
        spins[cells] = max(spins.get(cells, 0), spin_at(walled, stuck, pose, position, table))
