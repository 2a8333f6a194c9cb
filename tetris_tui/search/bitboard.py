"""A rule set's well, shapes and kicks as integers, so that one shift moves every position.

Cell (x, y) is bit `y * stride + x`. A piece's position is the bit at the bottom left of the box
around its cells. Empty columns follow each row, so that nothing shifted sideways reaches the next.
"""

from dataclasses import dataclass
from functools import lru_cache

from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell, Facing, Piece, Shape
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.engine.spins import CORNERS
from tetris_tui.engine.turning import Turn

SPINS = tuple(Spin)
"""The bot gives a spin as its index here: 0 is none, and a higher one is worth more."""

_STUCK = 1 << len(CORNERS)


@dataclass(frozen=True, slots=True)
class TurnKicks:
    """One turn from one facing."""

    quarters: int
    to: int
    kicks: tuple[tuple[int, tuple[int, ...]], ...]
    """In order: how far the position moves, and the table that `spin_at` looks spins up in."""


@dataclass(frozen=True, slots=True)
class Orientation:
    """A shape in one facing."""

    corner: Cell
    """The position's offset from the pivot."""
    cells: int
    offsets: tuple[int, ...]
    inside: int
    """The positions at which the piece lies inside the well."""
    twin: int
    """The first facing that has the same cells."""
    twists: tuple[TurnKicks, ...]
    diagonals: tuple[int, ...]
    """Where `Grid.walled` has the pivot's corners. Empty unless they can make a spin."""


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    rules: RuleSet
    stride: int
    column: int
    """The leftmost column."""
    field: int
    """Every cell of the well."""
    poses: dict[str, tuple[Orientation, ...]]
    spawns: dict[str, int]
    """The position at which each kind appears, before any drop."""
    turn_depth: int
    """The most rows by which a turn with no kick lowers a position."""

    def bits(self, board: Board) -> int:
        return sum(
            1 << y * self.stride + x
            for y, row in enumerate(board.rows)
            for x, mark in enumerate(row)
            if mark != EMPTY
        )

    def position(self, piece: Piece) -> int:
        dx, dy = self.poses[piece.kind][piece.facing].corner
        return (piece.y + dy) * self.stride + piece.x + dx

    def cells(self, piece: Piece) -> int:
        return self.poses[piece.kind][piece.facing].cells << self.position(piece)

    def piece(self, kind: str, cells: int) -> Piece:
        """The piece that covers these cells, in the first facing that does."""
        for facing, pose in zip(Facing, self.poses[kind], strict=True):
            position = cells.bit_length() - pose.cells.bit_length()
            if position >= 0 and pose.cells << position == cells:
                y, x = divmod(position, self.stride)
                shape = self.rules.new_piece(kind).shape
                return Piece(shape, x - pose.corner[0], y - pose.corner[1], facing)
        raise ValueError(f"no {kind} covers these cells")

    def free(self, board: int, kind: str) -> list[int]:
        """For each facing, the positions at which the piece fits."""
        fitting = []
        for pose in self.poses[kind]:
            blocked = 0
            for offset in pose.offsets:
                blocked |= board >> offset
            fitting.append(pose.inside ^ (pose.inside & blocked))
        return fitting

    def stuck(self, free: list[int]) -> list[int]:
        """Of those positions, the ones that the piece cannot leave, where that makes a spin."""
        if not self.rules.spins.by_being_stuck:
            return [0] * len(free)
        up = self.stride
        return [it ^ it & (it << 1 | it >> 1 | it << up | it >> up) for it in free]

    def walled(self, board: int) -> int:
        """The board with its walls, floor and ceiling filled, one row up and one column right."""
        return ~((self.field ^ board) << self.stride + 1)

    def full_rows(self, board: int) -> int:
        """One bit for each full row, just past its right end: adding 1 carries that far."""
        return (board + self.column) & (self.column << self.rules.width)

    def collapsed(self, board: int) -> int:
        full = self.full_rows(board)
        while full:
            end = full.bit_length() - 1
            start = end - self.rules.width
            board = board >> start + self.stride << start | board & (1 << start) - 1
            full ^= 1 << end
        return board

    def height(self, board: int) -> int:
        return -(-board.bit_length() // self.stride)

    def skyline(self, board: int) -> int:
        """The board with every cell under a block filled."""
        reach = self.stride
        while lowered := board >> reach:
            board |= lowered
            reach += reach
        return board

    def holes(self, board: int) -> int:
        return self.skyline(board) ^ board


@lru_cache(maxsize=16)
def grid_of(rules: RuleSet) -> Grid:
    moves = [
        move
        for shape in rules.turning.shapes
        for old in Facing
        for new in Facing
        for move in _kick_moves(shape, old, new)
    ]
    stride = rules.width + max(2, *[abs(dx) for dx, _ in moves])
    column = sum(1 << y * stride for y in range(rules.height))
    poses = {
        shape.kind: tuple(_pose(rules, stride, shape, facing) for facing in Facing)
        for shape in rules.turning.shapes
    }
    x, y = rules.dealing.spawn
    spawns = {
        kind: (y + north.corner[1]) * stride + x + north.corner[0]
        for kind, (north, *_) in poses.items()
    }
    bottoms = [[pose.corner[1] for pose in facings] for facings in poses.values()]
    turn_depth = max(max(rows) - min(rows) for rows in bottoms)
    field = column * ((1 << rules.width) - 1)
    return Grid(rules, stride, column, field, poses, spawns, turn_depth)


def _corner(shape: Shape, facing: Facing) -> Cell:
    xs, ys = zip(*shape.facings[facing], strict=True)
    return min(xs), min(ys)


def _boxed(shape: Shape, facing: Facing) -> list[Cell]:
    left, bottom = _corner(shape, facing)
    return sorted((x - left, y - bottom) for x, y in shape.facings[facing])


def _kick_moves(shape: Shape, old: Facing, new: Facing) -> list[Cell]:
    (old_x, old_y), (new_x, new_y) = _corner(shape, old), _corner(shape, new)
    return [(dx + new_x - old_x, dy + new_y - old_y) for dx, dy in shape.kicks[old][new]]


def _pose(rules: RuleSet, stride: int, shape: Shape, facing: Facing) -> Orientation:
    boxed = _boxed(shape, facing)
    left, bottom = _corner(shape, facing)
    offsets = tuple(y * stride + x for x, y in boxed)
    row = (1 << rules.width - max(x for x, _ in boxed)) - 1
    inside = sum(row << y * stride for y in range(rules.height - max(y for _, y in boxed)))
    twists = []
    for quarters in (1, -1, 2):
        to = facing.turned(quarters)
        kicks = tuple(
            (dy * stride + dx, _spin_table(rules, shape, to, Turn(quarters, kick)))
            for kick, (dx, dy) in enumerate(_kick_moves(shape, facing, to))
        )
        twists.append(TurnKicks(quarters, int(to), kicks))
    diagonals = tuple((dy - bottom + 1) * stride + dx - left + 1 for dx, dy in CORNERS)
    return Orientation(
        corner=(left, bottom),
        cells=sum(1 << offset for offset in offsets),
        offsets=offsets,
        inside=inside,
        twin=next(int(other) for other in Facing if _boxed(shape, other) == boxed),
        twists=tuple(twists),
        diagonals=diagonals if shape.kind in rules.spins.by_corners else (),
    )


def _spin_table(rules: RuleSet, shape: Shape, facing: Facing, turn: Turn) -> tuple[int, ...]:
    """Ask the rule set about all that a spin can depend on, so that its rule exists once."""
    table = []
    for pattern in range(2 * _STUCK):
        corners = [pattern >> bit & 1 == 1 for bit in range(len(CORNERS))]
        spin = rules.spins.judged(shape.kind, facing, turn, corners, pattern >= _STUCK)
        table.append(SPINS.index(spin))
    return tuple(table) if any(table) else ()


def spin_at(
    walled: int, stuck: int, pose: Orientation, position: int, table: tuple[int, ...]
) -> int:
    """The spin of a piece that a kick with this table has brought to the position."""
    around = walled >> position
    corners = sum([(around >> offset & 1) << bit for bit, offset in enumerate(pose.diagonals)])
    return table[corners + _STUCK * (stuck >> position & 1)]
