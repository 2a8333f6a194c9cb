"""What a player notices about a stack: its heights, its holes, its well and its T-slot."""

from collections.abc import Iterable

from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core import slots
from tetris_tui.search.core.bitboard import grid_of


def column_heights(board: Board) -> list[int]:
    """Return the height of the highest block in each column, or 0 for an empty one."""
    if not board.rows:
        return [0] * board.width
    return [len("".join(column).rstrip(EMPTY)) for column in zip(*board.rows, strict=True)]


def find_holes(board: Board) -> frozenset[Cell]:
    """Return the empty cells that have a block somewhere above them."""
    return frozenset(
        (x, y)
        for x, height in enumerate(column_heights(board))
        for y in range(height)
        if board.rows[y][x] == EMPTY
    )


def find_well(board: Board) -> tuple[int, list[int]]:
    """Return the leftmost of the lowest columns, and the rows above it that lack only that cell."""
    heights = column_heights(board)
    bottom = min(heights)
    ready = [y for y in range(bottom, len(board.rows)) if board.rows[y].count(EMPTY) == 1]
    return heights.index(bottom), ready


def find_t_slot(rules: RuleSet, board: Board) -> frozenset[Cell]:
    """Return the cells of the lowest T, pointing down, that could spin in under an overhang."""
    grid = grid_of(rules)
    filled = grid.pack_board(board)
    solid = grid.fill_holes(filled)
    sky = grid.all_cells & ~solid
    entrances = slots.find_entrances(solid ^ filled, sky)
    shapes = slots.shapes_of(grid, slots.T_SLOT)
    return grid.unpack_cells(
        slots.find_slot(shapes, entrances, (filled, grid.all_cells & ~filled, sky))
    )


def follow_cells(cells: Iterable[Cell], cleared: Iterable[int]) -> frozenset[Cell]:
    """Return where cells are once those rows have cleared. The cells in those rows are gone."""
    rows = set(cleared)
    return frozenset((x, y - sum(1 for row in rows if row < y)) for x, y in cells if y not in rows)


def colour_cells(board: Board, pieces: Iterable[Piece]) -> dict[Cell, str]:
    """Return the kind that comes to fill each cell of a board, as one piece after another locks."""
    first_heights = list(range(board.height))  # where each row that is left was at the start
    colours = {}
    for piece in pieces:
        for x, y in piece.cells:
            colours[x, first_heights[y]] = piece.kind
        board = board.with_piece(piece)
        for y in reversed(board.full_rows):
            del first_heights[y]
        board = board.collapsed()
    return colours
