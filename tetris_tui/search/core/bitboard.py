"""A rule set's well, shapes and kicks as integers, so that one shift moves every position.

Cell (x, y) is bit `y * stride + x`. A piece's position is the bit at the bottom left of the box
around its cells. Empty columns follow each row, so that nothing shifted sideways reaches the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell, Facing, Piece, Shape
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.engine.spins import CORNERS
from tetris_tui.engine.turning import Turn

CELLS_A_PIECE = 4

SPINS = tuple(Spin)
"""In here a spin is its index in this tuple: 0 is none, and a higher one is worth more."""

Landing = tuple[int, int]
"""The cells on which a piece locks, and the best spin with which it gets there."""
BitMove = tuple[str, int, int]
"""A kind and its landing, on the board as it is by then, after any earlier clears."""

_STUCK = 1 << len(CORNERS)
"""An index into a spin table has a bit for each filled corner, and this one for being stuck."""

_LEAST_PADDING = 2
"""The evaluation looks two columns to either side of a cell."""


class Kick(NamedTuple):
    """One of the places that a turn tries."""

    shift: int
    """How many bits the position moves, which is `dy * stride + dx`."""
    dx: int
    dy: int
    spin_table: tuple[int, ...]
    """The table in which `spin_at` looks up the spin. Empty if the kick can make none."""


@dataclass(frozen=True, slots=True)
class TurnKicks:
    """One turn from one facing, with its kicks in the order in which they are tried."""

    quarters: int
    new_facing: int
    kicks: tuple[Kick, ...]


@dataclass(frozen=True, slots=True)
class Orientation:
    """A shape in one facing."""

    corner: Cell
    """The position's offset from the pivot."""
    cells: int
    """The cells of the piece at position 0."""
    offsets: tuple[int, ...]
    """The same cells, as the numbers of their bits."""
    inside: int
    """The positions at which the piece lies inside the well."""
    twin: int
    """The first facing that has the same cells."""
    turns: tuple[TurnKicks, ...]
    """Clockwise, counter-clockwise, and the half turn."""
    diagonals: tuple[int, ...]
    """Where `Grid.with_walls` has the pivot's corners. Empty unless they can make a spin."""


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    """A rule set's tables, and the operations on its bitboards."""

    rules: RuleSet
    stride: int
    column: int
    """The leftmost column."""
    row_ends: int
    """The bit just past the right end of each row."""
    all_cells: int
    orientations: dict[str, tuple[Orientation, ...]]
    """The four facings of each kind of piece."""
    spawns: dict[str, int]
    """The position at which each kind appears, before any drop."""
    spawn_cells: int
    """A block on any of these cells is in the way of some new piece."""
    safe_cells: int
    """A piece that locks on none of these loses the game."""
    turn_depth: int
    """The most rows by which a turn with no kick lowers a position."""
    _pieces: dict[tuple[str, int], Piece] = field(default_factory=dict)

    def pack_board(self, board: Board) -> int:
        bits = 0
        for row in reversed(board.rows):
            bits = bits << self.stride | _pack_row(row)
        return bits

    def pack_cells(self, cells: Iterable[Cell]) -> int:
        return sum(1 << y * self.stride + x for x, y in cells)

    def pack_columns(self, columns: Iterable[int]) -> int:
        return sum(self.column << x for x in columns)

    def pack_piece(self, piece: Piece) -> int:
        orientation = self.orientations[piece.kind][piece.facing]
        dx, dy = orientation.corner
        return orientation.cells << (piece.y + dy) * self.stride + piece.x + dx

    def unpack_cells(self, bits: int) -> frozenset[Cell]:
        cells = []
        while bits:
            highest = bits.bit_length() - 1
            y, x = divmod(highest, self.stride)
            cells.append((x, y))
            bits ^= 1 << highest
        return frozenset(cells)

    def unpack_piece(self, kind: str, cells: int) -> Piece:
        """Return the piece that covers these cells, in the first facing that does."""
        piece = self._pieces.get((kind, cells))
        if piece is None:
            piece = self._pieces[kind, cells] = self._find_piece(kind, cells)
        return piece

    def _find_piece(self, kind: str, cells: int) -> Piece:
        for facing, orientation in zip(Facing, self.orientations.get(kind, ()), strict=False):
            position = cells.bit_length() - orientation.cells.bit_length()
            if position >= 0 and orientation.cells << position == cells:
                y, x = divmod(position, self.stride)
                dx, dy = orientation.corner
                return Piece(self.rules.new_piece(kind).shape, x - dx, y - dy, facing)
        raise ValueError(f"no {kind} covers these cells")

    def position(self, piece: Piece) -> int:
        dx, dy = self.orientations[piece.kind][piece.facing].corner
        return (piece.y + dy) * self.stride + piece.x + dx

    def free_positions(self, board: int, kind: str) -> list[int]:
        """Return, for each facing, the positions at which the piece fits."""
        free = []
        for orientation in self.orientations[kind]:
            blocked = 0
            for offset in orientation.offsets:
                blocked |= board >> offset
            free.append(orientation.inside & ~blocked)
        return free

    def stuck_positions(self, free: list[int]) -> list[int]:
        """Return those of the free positions that a piece cannot leave, if that makes a spin."""
        if not self.rules.spins.by_being_stuck:
            return [0] * len(free)
        up = self.stride
        return [fits & ~(fits << 1 | fits >> 1 | fits << up | fits >> up) for fits in free]

    def with_walls(self, board: int) -> int:
        """Fill in the walls, floor and ceiling, and move it all one row up and one column right."""
        return ~((self.all_cells ^ board) << self.stride + 1)

    def full_rows(self, board: int) -> int:
        """Return the `row_ends` of the full rows: adding 1 to such a row carries that far."""
        return (board + self.column) & self.row_ends

    def remove_rows(self, bits: int, row_ends: int) -> int:
        """Take these rows out, and move those above them down."""
        while row_ends:
            end = row_ends.bit_length() - 1
            start = end - self.rules.width
            above = bits >> start + self.stride
            below = bits & (1 << start) - 1
            bits = above << start | below
            row_ends ^= 1 << end
        return bits

    def collapse(self, board: int) -> int:
        """Clear the full rows."""
        return self.remove_rows(board, self.full_rows(board))

    def lowest_rows(self, count: int) -> int:
        """Return a mask of every bit in that many rows from the floor up."""
        return (1 << count * self.stride) - 1

    def height(self, board: int) -> int:
        return (board.bit_length() + self.stride - 1) // self.stride

    def fill_holes(self, board: int) -> int:
        """Fill every cell that has a block somewhere above it."""
        reach = self.stride
        while lowered := board >> reach:
            board |= lowered
            reach *= 2
        return board


@lru_cache(maxsize=4096)
def _pack_row(row: str) -> int:
    return sum(1 << x for x, mark in enumerate(row) if mark != EMPTY)


def spin_at(
    walled: int, stuck: int, orientation: Orientation, position: int, table: tuple[int, ...]
) -> int:
    """Return the spin of a piece that a kick with this table has brought to the position."""
    around = walled >> position
    index = _STUCK if stuck >> position & 1 else 0
    for bit, offset in enumerate(orientation.diagonals):
        index |= (around >> offset & 1) << bit
    return table[index]


@lru_cache(maxsize=16)
def grid_of(rules: RuleSet) -> Grid:
    """Make a rule set's tables."""
    shapes = rules.turning.shapes
    widest_kick = max(
        abs(dx)
        for shape in shapes
        for old in Facing
        for new in Facing
        for dx, _ in _kick_moves(shape, old, new)
    )
    stride = rules.width + max(_LEAST_PADDING, widest_kick)
    column = sum(1 << y * stride for y in range(rules.height))
    all_cells = column * ((1 << rules.width) - 1)
    orientations = {
        shape.kind: tuple(_make_orientation(rules, stride, shape, facing) for facing in Facing)
        for shape in shapes
    }

    spawn_x, spawn_y = rules.dealing.spawn
    spawns = {}
    spawn_cells = turn_depth = 0
    for kind, facings in orientations.items():
        dx, dy = facings[Facing.N].corner
        spawns[kind] = (spawn_y + dy) * stride + spawn_x + dx
        spawn_cells |= facings[Facing.N].cells << spawns[kind]
        bottoms = [orientation.corner[1] for orientation in facings]
        turn_depth = max(turn_depth, max(bottoms) - min(bottoms))

    empty = Board(rules.width, rules.height)
    locks_out = rules.tops_out(empty, rules.new_piece(rules.kinds[0]), empty)
    visible_cells = all_cells & (1 << rules.visible_height * stride) - 1
    return Grid(
        rules=rules,
        stride=stride,
        column=column,
        row_ends=column << rules.width,
        all_cells=all_cells,
        orientations=orientations,
        spawns=spawns,
        spawn_cells=spawn_cells,
        safe_cells=visible_cells if locks_out else all_cells,
        turn_depth=turn_depth,
    )


def _box_corner(shape: Shape, facing: Facing) -> Cell:
    """Return the bottom left of the box around the cells, from the pivot."""
    xs, ys = zip(*shape.facings[facing], strict=True)
    return min(xs), min(ys)


def _cells_in_box(shape: Shape, facing: Facing) -> list[Cell]:
    left, bottom = _box_corner(shape, facing)
    return sorted((x - left, y - bottom) for x, y in shape.facings[facing])


def _kick_moves(shape: Shape, old: Facing, new: Facing) -> list[Cell]:
    """Return how far each kick of a turn moves the box."""
    old_x, old_y = _box_corner(shape, old)
    new_x, new_y = _box_corner(shape, new)
    return [(dx + new_x - old_x, dy + new_y - old_y) for dx, dy in shape.kicks[old][new]]


def _make_orientation(rules: RuleSet, stride: int, shape: Shape, facing: Facing) -> Orientation:
    cells = _cells_in_box(shape, facing)
    offsets = tuple(y * stride + x for x, y in cells)
    columns_inside = rules.width - max(x for x, _ in cells)
    rows_inside = rules.height - max(y for _, y in cells)

    turns = []
    for quarters in (1, -1, 2):
        new_facing = facing.turned(quarters)
        kicks = []
        for number, (dx, dy) in enumerate(_kick_moves(shape, facing, new_facing)):
            table = _make_spin_table(rules, shape, new_facing, Turn(quarters, number))
            kicks.append(Kick(dy * stride + dx, dx, dy, table))
        turns.append(TurnKicks(quarters, int(new_facing), tuple(kicks)))

    left, bottom = _box_corner(shape, facing)
    diagonals = tuple((dy - bottom + 1) * stride + dx - left + 1 for dx, dy in CORNERS)
    return Orientation(
        corner=(left, bottom),
        cells=sum(1 << offset for offset in offsets),
        offsets=offsets,
        inside=sum((1 << columns_inside) - 1 << y * stride for y in range(rows_inside)),
        twin=next(int(other) for other in Facing if _cells_in_box(shape, other) == cells),
        turns=tuple(turns),
        diagonals=diagonals if shape.kind in rules.spins.by_corners else (),
    )


def _make_spin_table(rules: RuleSet, shape: Shape, facing: Facing, turn: Turn) -> tuple[int, ...]:
    """Ask the rule set about all that a spin can depend on, so that its rule exists once."""
    table = []
    for index in range(2 * _STUCK):
        corners = [bool(index >> bit & 1) for bit in range(len(CORNERS))]
        spin = rules.spins.classify(shape.kind, facing, turn, corners, index >= _STUCK)
        table.append(SPINS.index(spin))
    return tuple(table) if any(table) else ()
