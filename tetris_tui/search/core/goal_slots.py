"""Every place where a goal's last piece could come to lie, and the cells that it needs first.

A search keeps the list of those that its pieces have not blocked, and can still fill. A line with
none left is lost, which is mostly known several pieces before its end.
"""

from collections.abc import Iterator

from tetris_tui.search.core.bitboard import Grid
from tetris_tui.search.core.clears import MOST_ROWS
from tetris_tui.search.core.goals import (
    DigGoal,
    SpinGoal,
    list_gaps,
    list_sealing_rows,
    split_cells,
)
from tetris_tui.search.core.slot_entries import Entry, list_downward_entries, list_spin_entries

_Cells = tuple[int, int]
"""The cells that must stay empty for a piece, and the empty cells that must be filled before it."""
GoalSlot = tuple[str, int, int]
"""A kind of piece, and those two sets of cells."""

ANYWHERE: GoalSlot = ("", 0, 0)
"""A slot that asks for nothing, and so rules out no line."""

_SPARE_CELLS_FOR_BLOCKERS = 8
"""Few lines can fill a slot with fewer cells to spare, so its blockers are not worth listing."""


def list_spin_slots(grid: Grid, board: int, goal: SpinGoal, most_cells: int) -> list[GoalSlot]:
    """List the slots that need no more than that many cells. Some may prove to be out of reach."""
    finder = _SlotFinder(grid, board, most_cells, grid.rules.height)
    slots: set[_Cells] = set()
    # A slot for a double stands for a triple too, unless the third row is what covers the hole.
    for rows in range(goal.rows, MOST_ROWS + 1) if goal.is_donation else [goal.rows]:
        for entry in list_spin_entries(grid, goal.kind, goal.least_spin, rows):
            slots.update(finder.list_slots(entry, is_donation=goal.is_donation))
    return [(goal.kind, empty, needs) for empty, needs in slots]


def list_dig_slots(grid: Grid, board: int, goal: DigGoal, most_cells: int) -> list[GoalSlot]:
    """List the ways in which a piece could first get a cell down into the garbage."""
    finder = _SlotFinder(grid, board, most_cells, goal.garbage_rows)
    slots: set[GoalSlot] = set()
    for kind in grid.orientations:
        for entry in list_downward_entries(grid, kind):
            slots.update((kind, empty, needs) for empty, needs in finder.list_slots(entry))
    return list(slots)


def keep_slots(
    grid: Grid, slots: list[GoalSlot], cells: int, cleared: int, kinds: str, most_cells: int
) -> list[GoalSlot]:
    """Return the slots that are left for these kinds, once a piece has locked on `cells`."""
    others = ~cells
    kept = [
        (kind, empty, needs & others)
        for kind, empty, needs in slots
        if not empty & cells and (needs & others).bit_count() <= most_cells and kind in kinds
    ]
    if not cleared:
        return kept
    return [
        (kind, grid.remove_rows(empty, cleared), grid.remove_rows(needs, cleared))
        for kind, empty, needs in kept
    ]


class _SlotFinder:
    """Tries entries all over one board."""

    def __init__(self, grid: Grid, board: int, most_cells: int, starting_rows: int) -> None:
        """A slot must begin in the lowest `starting_rows` rows."""
        self._starting_rows = starting_rows
        self._grid = grid
        self._board = board
        self._most_cells = most_cells
        self._height = grid.height(board)
        self._gaps = list_gaps(grid, board, grid.rules.height)
        self._gap_cells = [gaps << y * grid.stride for y, gaps in enumerate(self._gaps)]
        self._seals = list(self._list_seals())

    def list_slots(self, entry: Entry, *, is_donation: bool = False) -> Iterator[_Cells]:
        stride = self._grid.stride
        for rows, columns, to_clear in self._list_places(entry):
            leftmost = sum(1 << rows[y] * stride + x for x, y in entry.empty)
            for left in range(columns.bit_length()):
                if not columns >> left & 1:
                    continue
                empty = leftmost << left
                needs = to_clear & ~empty | self._find_seals(empty)
                if needs & self._find_pockets(empty, rows):
                    continue
                slots = [(empty, needs)]
                if needs.bit_count() + _SPARE_CELLS_FOR_BLOCKERS <= self._most_cells:
                    for cells in self._place_blockers(entry, rows, left):
                        slots = list(self._add_one_block(slots, cells))
                if is_donation:
                    slots = list(self._add_hole(slots, entry, rows))
                yield from self._unseal(slots)

    def _list_places(self, entry: Entry) -> list[tuple[tuple[int, ...], int, int]]:
        """List the rows that an entry fits in, the columns it can start in, and the gaps to fill.

        Its rows need not touch yet, since those between them may be cleared first.
        """
        gaps = self._gaps
        places: list[tuple[tuple[int, ...], int, int, int]] = [((), -1, 0, self._most_cells)]
        for index in range(1 + max(y for _, y in entry.empty)):
            offsets = [x for x, y in entry.empty if y == index]
            longer = []
            for rows, columns, to_clear, cells_left in places:
                for y in range(rows[-1] + 1, len(gaps)) if rows else range(self._starting_rows):
                    fitting = columns
                    for x in offsets:
                        fitting &= gaps[y] >> x
                    cells, cost = 0, 0
                    if index in entry.cleared_rows:
                        cells, cost = self._gap_cells[y], gaps[y].bit_count() - len(offsets)
                    if fitting and cost <= cells_left:
                        longer.append(((*rows, y), fitting, to_clear | cells, cells_left - cost))
                    if rows:
                        to_clear |= self._gap_cells[y]
                        cells_left -= gaps[y].bit_count()
                    elif y > self._height:  # there has to be a block in each row below the slot's
                        cells_left -= 1
                    if cells_left < 0:
                        break
            places = longer
        return [(rows, columns, to_clear) for rows, columns, to_clear, _ in places]

    def _find_pockets(self, empty: int, rows: tuple[int, ...]) -> int:
        """Return the gaps that no piece could fill without lying in the slot too.

        They are too narrow for a flat piece, and lead neither up nor down. A block is no proof of
        that, unless it is in one of the slot's rows, which cannot be cleared first.
        """
        grid = self._grid
        free = grid.all_cells & ~self._board & ~empty
        slot_rows = sum(grid.lowest_rows(1) << y * grid.stride for y in rows)
        exits = free | ~slot_rows
        fillable = free & (exits >> grid.stride | exits << grid.stride)
        fillable |= free & free >> 1 & free >> 2 & free >> 3
        while wider := (fillable << 1 | fillable >> 1) & free & ~fillable:
            fillable |= wider
        return free & ~fillable

    def _place_blockers(self, entry: Entry, rows: tuple[int, ...], left: int) -> Iterator[int]:
        """Yield those of an entry's sets of cells that have no block or wall in them yet."""
        width, stride, gaps = self._grid.rules.width, self._grid.stride, self._gaps
        with_neighbours = (rows[0] - 1, *rows, rows[-1] + 1)
        for blockers in entry.blockers:
            cells = 0
            for dx, index in blockers:
                x, y = left + dx, with_neighbours[index + 1]
                if not (0 <= x < width and 0 <= y < len(gaps) and gaps[y] >> x & 1):
                    break
                cells |= 1 << y * stride + x
            else:
                yield cells

    def _add_one_block(self, slots: list[_Cells], cells: int) -> Iterator[_Cells]:
        """Make each slot need one of these cells, in every way that it can."""
        for empty, needs in slots:
            if needs & cells:
                yield empty, needs
            elif needs.bit_count() < self._most_cells:
                yield from ((empty, needs | cell) for cell in split_cells(cells))

    def _add_hole(
        self, slots: list[_Cells], entry: Entry, rows: tuple[int, ...]
    ) -> Iterator[_Cells]:
        """Give each slot a hole in the row below its piece, with only cleared rows over that."""
        grid = self._grid
        spin_rows = [rows[index] for index in entry.cleared_rows]
        for y in range(rows[entry.bottom] - 1, -1, -1):
            for hole in split_cells(self._gap_cells[y]):
                x = (hole.bit_length() - 1) % grid.stride
                to_clear = 0
                for above in range(y + 1, max(self._height, rows[entry.bottom])):
                    is_in_the_way = above < rows[entry.bottom] or not self._gaps[above] >> x & 1
                    if is_in_the_way and above not in spin_rows:
                        to_clear |= self._gap_cells[above]
                if to_clear.bit_count() > self._most_cells:
                    continue
                shaft = hole | sum(1 << row * grid.stride + x for row in rows if row > y)
                shaft &= ~sum(self._gap_cells[row] for row in spin_rows) & ~self._board
                yield from ((empty | shaft, needs | to_clear) for empty, needs in slots)

    def _list_seals(self) -> Iterator[tuple[int, int]]:
        """Yield each cell that is sealed in, and the gaps of the rows that seal it."""
        stride = self._grid.stride
        for cell in split_cells(self._grid.fill_holes(self._board) & ~self._board):
            y, x = divmod(cell.bit_length() - 1, stride)
            if rows := list_sealing_rows(self._gaps[: self._height], y, 1 << x):
                yield cell, sum(self._gap_cells[row] for row in rows)

    def _unseal(self, slots: list[_Cells]) -> Iterator[_Cells]:
        """Add the rows that seal in a cell which has to be filled, and drop what is too much."""
        for empty, needs in slots:
            with_seals = needs | self._find_seals(needs)
            if not empty & with_seals and with_seals.bit_count() <= self._most_cells:
                yield empty, with_seals

    def _find_seals(self, cells: int) -> int:
        """Return the gaps that have to be filled before pieces can get to all these cells."""
        needs = 0
        for cell, gaps in self._seals:
            if cell & (cells | needs):
                needs |= gaps
        return needs
