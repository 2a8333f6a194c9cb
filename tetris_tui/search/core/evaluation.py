"""The worth of a board, under some weights."""

from functools import lru_cache
from typing import NamedTuple

from tetris_tui.search.core import slots
from tetris_tui.search.core.bitboard import Grid
from tetris_tui.search.core.slots import SlotShape, find_entrances, find_slot
from tetris_tui.search.weights import Weights

USEFUL_WELL_ROWS = 6
"""A well that is deeper than this is worth no more."""
READY_SLOT_ROWS = 2
"""A slot whose spin would clear this many rows is judged as if the spin had been made."""
_BOARDS_REMEMBERED = 8192


class WantedSlot(NamedTuple):
    """A kind of slot that the weights give some worth to."""

    shapes: tuple[SlotShape, ...]
    worths: tuple[int, ...]
    """Its worth, by the rows that its spin would clear. The last entry stands for any more."""


class Evaluation:
    """Weighs boards. Its methods run for every node, so its tables are made once, in advance."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self.grid = grid
        self.weights = weights
        rules = grid.rules
        self.wanted_slots = _list_wanted_slots(grid, weights)
        self.seeks_triples = any(_triple_slot_worths(weights))

        by_distance = (
            weights.well_at_wall,
            weights.well_one_from_wall,
            weights.well_two_from_wall,
            weights.well_three_from_wall,
            weights.well_in_middle,
        )
        self.well_worths = [
            by_distance[min(x, rules.width - 1 - x, len(by_distance) - 1)]
            for x in range(rules.width)
        ]
        """The worth of a well in each column."""

        self.half_height = rules.visible_height // 2
        self.dangers = [
            weights.upper_half * max(0, rows - self.half_height)
            + weights.top_quarter * max(0, rows - rules.visible_height * 3 // 4)
            for rows in range(2 * rules.height + 1)
        ]
        """The cost of each height of the stack, which includes the garbage that waits."""

        self.held_worths = {"T": weights.held_t, "I": weights.held_i}
        self.waste_worths = dict.fromkeys(rules.spins.by_corners, weights.wasted_t)
        self.waste_worths["I"] = weights.wasted_i

        self.recall_worth = lru_cache(_BOARDS_REMEMBERED)(self.weigh_board)
        """`weigh_board` with a memory, since each search meets many boards of the one before."""

        self._columns = [grid.column << x for x in range(rules.width)]
        self._row = (1 << rules.width) - 1
        self._beside_walls = self._columns[0] | self._columns[-1]
        self._middle = sum(column for column in self._columns if column & grid.spawn_cells)
        # A pair of neighbouring cells is given by the left one.
        self._pairs = grid.all_cells ^ self._columns[-1]
        # The well is no bump: its two neighbours are compared with each other.
        self._pairs_beside_well = [self._pairs & ~(well | well >> 1) for well in self._columns]
        self._pairs_across_well = [0, *self._columns[:-2], 0]

    def weigh_board(self, board: int, garbage_rows: int) -> int:
        """Return the worth of a board with no full rows, whose lowest rows may be garbage."""
        grid = self.grid
        worth = self._weigh_garbage(board, garbage_rows) if garbage_rows else 0
        solid = grid.fill_holes(board)
        if solid != board and self.wanted_slots:
            slots_worth, board, solid = self._weigh_slots(board, solid)
            worth += slots_worth
        sky = grid.all_cells ^ solid
        if solid != board:
            worth += self._weigh_holes(board, solid ^ board, sky)
        if sky:
            worth += self._weigh_surface(board, solid, sky)

        weights = self.weights
        height = grid.height(board)
        if weights.high_middle and height > self.half_height:
            middle_height = grid.height(board & self._middle)
            worth += weights.high_middle * max(0, middle_height - self.half_height)
        return worth + weights.height * height

    def weigh_step(self, rows: int) -> int:
        """Return the worth of one step of that height. `_weigh_surface` weighs all at once."""
        weights = self.weights
        return (
            weights.step * rows
            + weights.tall_step * max(0, rows - 1)
            + weights.cliff * max(0, rows - 2)
        )

    def _weigh_garbage(self, board: int, garbage_rows: int) -> int:
        """Weigh the work that it takes to open the garbage's first hole, and the one after it."""
        grid = self.grid
        weights = self.weights
        stack = board >> garbage_rows * grid.stride
        hole = self._find_hole(board, garbage_rows - 1)
        covering = stack >> hole & grid.column  # a bit at the start of each row that is in the way
        gaps = covering * self._row & ~stack
        worth = weights.garbage_cover * covering.bit_count()
        worth += weights.garbage_gap * gaps.bit_count()

        if blocks_below := board & self._columns[hole] & grid.lowest_rows(garbage_rows):
            next_hole = self._find_hole(board, grid.height(blocks_below) - 1)
            worth += weights.next_garbage_cover * (stack & self._columns[next_hole]).bit_count()
        return worth

    def _find_hole(self, board: int, y: int) -> int:
        """Return the column of a row's leftmost empty cell."""
        empty = ~(board >> y * self.grid.stride)
        return (empty & -empty).bit_length() - 1

    def _weigh_slots(self, board: int, solid: int) -> tuple[int, int, int]:
        """Return the worth of the slots, and the board and its solid form that are left to weigh.

        A slot that is ready is filled and cleared, or its overhang would count as a flaw.
        """
        grid = self.grid
        worth = 0
        for shapes, worths in self.wanted_slots:
            sky = grid.all_cells ^ solid
            entrances = find_entrances(solid ^ board, sky)
            if not entrances:
                break
            if piece := find_slot(shapes, entrances, (board, grid.all_cells ^ board, sky)):
                rows = grid.full_rows(board | piece).bit_count()
                worth += worths[min(rows, len(worths) - 1)]
                if rows >= READY_SLOT_ROWS:
                    board = grid.collapse(board | piece)
                    solid = grid.fill_holes(board)
        return worth, board, solid

    def _weigh_holes(self, board: int, holes: int, sky: int) -> int:
        grid = self.grid
        weights = self.weights
        up = grid.stride
        tuckable = holes & (sky >> 1 & sky >> 2 | sky << 1 & sky << 2)
        # Adding a full row to a row with anything in it carries past the row's end.
        holed_rows = (holes ^ tuckable) + grid.all_cells & grid.row_ends
        two_rows_above = holes << up | holes << 2 * up
        four_rows_above = two_rows_above | two_rows_above << 2 * up
        return (
            weights.hole * holes.bit_count()
            + weights.overhang * tuckable.bit_count()
            + weights.holed_row * holed_rows.bit_count()
            + weights.cover * (four_rows_above & board).bit_count()
        )

    def _weigh_surface(self, board: int, solid: int, sky: int) -> int:
        grid = self.grid
        weights = self.weights
        up = grid.stride
        # Every row counts as if it had the two transitions of an empty one, at its walls.
        transitions = ((board ^ board >> 1) & self._pairs).bit_count()
        transitions -= (board & self._beside_walls).bit_count()

        well_bottom = (sky & -sky).bit_length() - 1
        well = well_bottom % up
        steps = (solid ^ solid >> 1) & self._pairs_beside_well[well]
        steps |= (solid ^ solid >> 2) & self._pairs_across_well[well]
        tall_steps = steps & steps >> up
        cliffs = tall_steps & tall_steps >> up
        worth = (
            weights.transition * transitions
            + weights.step * steps.bit_count()
            + weights.tall_step * tall_steps.bit_count()
            + weights.cliff * cliffs.bit_count()
        )

        if ready_rows := grid.full_rows(board | self._columns[well]) >> well_bottom:
            depth = min(ready_rows.bit_count(), USEFUL_WELL_ROWS)
            worth += weights.well_row * depth + self.well_worths[well]
        return worth


def _triple_slot_worths(weights: Weights) -> tuple[int, ...]:
    return (
        weights.triple_slot_open,
        weights.triple_slot_single,
        weights.triple_slot_double,
        weights.triple_slot_triple,
    )


def _list_wanted_slots(grid: Grid, weights: Weights) -> list[WantedSlot]:
    """List the slots in the order in which they are looked for: a triple often covers a double."""
    spin_slots = slots.shapes_of(grid, slots.S_SLOT) + slots.shapes_of(grid, slots.J_SLOT)
    all_slots = [
        WantedSlot(slots.shapes_of(grid, slots.TRIPLE_SLOT), _triple_slot_worths(weights)),
        WantedSlot(
            slots.shapes_of(grid, slots.T_SLOT),
            (weights.t_slot_open, weights.t_slot_single, weights.t_slot_double),
        ),
        WantedSlot(
            spin_slots, (weights.spin_slot_open, weights.spin_slot_single, weights.spin_slot_double)
        ),
    ]
    return [slot for slot in all_slots if any(slot.worths)]
