"""Every place where a piece can lock, found by a flood fill over all its positions at once.

A set of positions is one integer, and there is one such set for each facing.
"""

from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.search.core.bitboard import Grid, Landing, Orientation, spin_at


def find_landings(
    grid: Grid,
    board: int,
    kind: str,
    start: Piece | None = None,
    *,
    half_turns: bool = True,
    heavy: bool = False,
) -> list[Landing]:
    """Find where shifts, turns and soft drops can bring a piece from `start`, or from its spawn.

    A `heavy` piece falls to the floor before every key, as at 20G. The landings come in the order
    of their facing, then their row, then their column.
    """
    orientations = grid.orientations[kind]
    free = grid.free_positions(board, kind)
    resting = [fits & ~(fits << grid.stride) for fits in free]
    stuck = grid.stuck_positions(free)
    walled = grid.with_walls(board) if orientations[0].diagonals else 0
    snug = _snug_positions(orientations, walled, resting, stuck) if walled else stuck
    spread = _spread_along_floor if heavy else _spread
    spins: dict[int, int] = {}

    reached, fresh = _first_positions(grid, board, kind, start, free, heavy)
    while any(fresh):
        sources = [spread(new, fits, grid.stride) for new, fits in zip(fresh, free, strict=True)]
        reached = [old | new for old, new in zip(reached, sources, strict=True)]
        if reached == free and not any(snug):
            break  # the usual case: there is no nook left for a turn to reach

        fresh = [0] * len(orientations)
        for orientation, source in zip(orientations, sources, strict=True):
            for turn in orientation.turns if half_turns else orientation.turns[:2]:
                facing = turn.new_facing
                unturned = source
                for shift, _, _, spin_table in turn.kicks:
                    if not unturned:
                        break
                    turned = (unturned << shift if shift > 0 else unturned >> -shift) & free[facing]
                    if not turned:
                        continue
                    unturned ^= turned >> shift if shift > 0 else turned << -shift
                    fresh[facing] |= turned & ~reached[facing]
                    if spun := turned & snug[facing]:
                        _record_spins(
                            spins, walled, stuck[facing], orientations[facing], spun, spin_table
                        )
        if heavy:
            # A heavy piece never stays in the air, so `sources` will not list these.
            reached = [old | new for old, new in zip(reached, fresh, strict=True)]

    locking = [0] * len(orientations)
    for orientation, positions, rests in zip(orientations, reached, resting, strict=True):
        locking[orientation.twin] |= positions & rests
    return _list_landings(orientations, locking, spins)


def _first_positions(
    grid: Grid, board: int, kind: str, start: Piece | None, free: list[int], heavy: bool
) -> tuple[list[int], list[int]]:
    """Return, for each facing, the positions known to be reached, and those to go on from."""
    facing = start.facing if start else Facing.N
    position = grid.position(start) if start else grid.spawns[kind]
    stack_height = grid.height(board)
    clear_height = stack_height + grid.turn_depth + 1
    if not heavy and position // grid.stride > clear_height:
        # High above the stack a piece gets anywhere, and only the lowest rows lead further.
        above_stack = ~grid.lowest_rows(stack_height)
        near_stack = grid.lowest_rows(clear_height)
        reached = [fits & above_stack for fits in free]
        return reached, [positions & near_stack for positions in reached]

    first = free[facing] & 1 << position
    one_lower = free[facing] & first >> grid.stride
    if start is None and grid.rules.dealing.drops_on_spawn and one_lower:
        first = one_lower
    fresh = [0] * len(free)
    fresh[facing] = first
    return [0] * len(free), fresh


def _spread(positions: int, free: int, stride: int) -> int:
    """Add every position that shifts and soft drops lead to."""
    while True:
        grown = (positions | positions >> stride | positions << 1 | positions >> 1) & free
        if grown == positions:
            return positions
        positions = grown


def _spread_along_floor(falling: int, free: int, stride: int) -> int:
    """Return the resting positions that a piece gets to if it lands before every shift."""
    floor = free & ~(free << stride)
    seen = 0
    while falling:
        seen |= falling
        landed = falling & floor
        falling = (falling >> stride | landed << 1 | landed >> 1) & free & ~seen
    return seen & floor


def _snug_positions(
    orientations: tuple[Orientation, ...], walled: int, resting: list[int], stuck: list[int]
) -> list[int]:
    """Return the resting positions that can be spins: stuck, or with three corners filled."""
    snug = []
    for orientation, positions, trapped in zip(orientations, resting, stuck, strict=True):
        a, b, c, d = [walled >> offset & positions for offset in orientation.diagonals]
        three_corners = a & b & (c | d) | c & d & (a | b)
        snug.append(three_corners | trapped)
    return snug


def _record_spins(
    spins: dict[int, int],
    walled: int,
    stuck: int,
    orientation: Orientation,
    positions: int,
    table: tuple[int, ...],
) -> None:
    """Keep in `spins`, by the cells covered, the best spin that a kick has made there."""
    while positions and table:
        position = positions.bit_length() - 1
        positions ^= 1 << position
        cells = orientation.cells << position
        spin = spin_at(walled, stuck, orientation, position, table)
        spins[cells] = max(spins.get(cells, 0), spin)


def _list_landings(
    orientations: tuple[Orientation, ...], locking: list[int], spins: dict[int, int]
) -> list[Landing]:
    landings = []
    for orientation, positions in zip(orientations, locking, strict=True):
        shape = orientation.cells
        while positions:
            lowest = positions & -positions
            positions ^= lowest
            landings.append((shape * lowest, 0))
    if spins:
        return [(cells, spins.get(cells, 0)) for cells, _ in landings]
    return landings
