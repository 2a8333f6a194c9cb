"""The worth of a board and of a clear, under some weights."""

from collections.abc import Callable

from tetris_tui.engine.clears import Clear
from tetris_tui.search.bitboard import SPINS, Grid
from tetris_tui.search.weights import Weights

_USEFUL_WELL_ROWS = 6


def board_judge(grid: Grid, weights: Weights) -> Callable[[int], int]:
    """A function from a board to its worth. It runs for every node, so it uses only locals."""
    width, up, left, field = grid.rules.width, grid.stride, grid.column, grid.field
    up2 = 2 * up
    ends = left << width
    right = ends >> 1
    columns = [left << x for x in range(width)]
    pairs = field ^ right
    # The well is no bump: its two neighbours are compared with each other.
    beside_well = [pairs & ~(column | column >> 1) for column in columns]
    across_well = [column >> 1 if 0 < x < width - 1 else 0 for x, column in enumerate(columns)]
    well_columns = [entry(weights.well_column, min(x, width - 1 - x)) for x in range(width)]
    skyline, collapsed = grid.skyline, grid.collapsed
    hole, overhang, holed_row = weights.hole, weights.overhang, weights.holed_row
    cover, transition, well_row = weights.cover, weights.transition, weights.well_row
    height, slot = weights.height, weights.slot
    step, tall_step, cliff = weights.steps
    seeks_slots = any(slot)

    def worth(board: int) -> int:
        total = 0
        solid = skyline(board)
        if solid != board and seeks_slots and (t := t_slot(grid, board, solid)):
            rows = ((board | t) + left & ends).bit_count()
            total = slot[min(rows, 2)]
            if rows >= 2:  # judge what the spin will leave, or its slot counts as a flaw
                board = collapsed(board | t)
                solid = skyline(board)
        sky = field ^ solid

        if holes := solid ^ board:
            open_sided = holes & (sky >> 1 & sky >> 2 | sky << 1 & sky << 2)
            above = holes << up | holes << up2
            total += (
                hole * holes.bit_count()
                + overhang * open_sided.bit_count()
                + holed_row * ((holes ^ open_sided) + field & ends).bit_count()
                + cover * ((above | above << up2) & board).bit_count()
            )

        top = (board.bit_length() + up - 1) // up
        # Every row counts as if it had the two transitions of an empty one.
        changes = ((board ^ board >> 1) & pairs).bit_count() - (board & (left | right)).bit_count()

        bottom = (sky & -sky).bit_length() - 1
        if bottom < 0:
            return total + height * top
        well = bottom % up
        ready = (((board | columns[well]) + left & ends) >> bottom).bit_count()
        steps = (solid ^ solid >> 1) & beside_well[well] | (solid ^ solid >> 2) & across_well[well]
        tall = steps & steps >> up
        return (
            total
            + height * top
            + transition * changes
            + step * steps.bit_count()
            + tall_step * tall.bit_count()
            + cliff * (tall & tall >> up).bit_count()
            + (well_row * min(ready, _USEFUL_WELL_ROWS) + well_columns[well] if ready else 0)
        )

    return worth


def t_slot(grid: Grid, board: int, solid: int) -> int:
    """The cells of the lowest T, pointing down, that could spin in under an overhang; or 0."""
    up = grid.stride
    holes = solid ^ board
    notches = board << 1 & board >> 1 & ~solid
    stems = notches & (
        holes >> up - 1 & board >> 2 * up - 1 & ~(solid >> up + 1)
        | holes >> up + 1 & board >> 2 * up + 1 & ~(solid >> up - 1)
    )
    return (stems & -stems) * (1 | 0b111 << up - 1)


def dangers(grid: Grid, weights: Weights) -> list[int]:
    """By the height of the rubble and the garbage that waits, what that height costs."""
    visible = grid.rules.visible_height
    return [
        weights.upper_half * max(0, rows - visible // 2)
        + weights.top_quarter * max(0, rows - visible * 3 // 4)
        for rows in range(2 * grid.rules.height + 1)
    ]


def clear_worth(grid: Grid, weights: Weights, clear: Clear) -> int:
    bare = Clear(clear.rows, clear.spin)
    table = weights.clears[SPINS.index(clear.spin)]
    return entry(table, clear.rows) + weights.bonus_attack * (
        attack_of(grid, clear) - attack_of(grid, bare)
    )


def chain_worth(grid: Grid, weights: Weights, chain: int) -> int:
    """Of having a back-to-back chain so long, with any surge that it has charged."""
    surge = attack_of(grid, Clear(1, broken_chain=chain))
    return weights.back_to_back * (chain > 0) + weights.charged_row * surge


def attack_of(grid: Grid, clear: Clear) -> int:
    return sum(grid.rules.attack.volleys(clear, 1))


def entry(table: tuple[int, ...], index: int) -> int:
    return table[min(index, len(table) - 1)]
