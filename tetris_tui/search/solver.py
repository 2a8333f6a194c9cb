"""Filling an outline with pieces: the search behind perfect clears and openers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, SPINS, Grid, grid_of
from tetris_tui.search.core.solver.depth_first import DepthFirstSolver
from tetris_tui.search.core.solver.gap import Gap, GapFiller
from tetris_tui.search.placements import Placement
from tetris_tui.search.progress import Search

_QUEUES_AT_ONCE = 5040
"""All the orders of one bag."""


class Target(NamedTuple):
    """Cells that are to be filled on a board."""

    board: Board
    cells: frozenset[Cell]
    slot: frozenset[Cell] = frozenset()
    """Those of the cells that a T must spin into, clearing all the rows that it can."""

    @classmethod
    def perfect_clear(cls, board: Board, lines: int) -> "Target":
        """Aim to clear that many lines. Rows that are full already count toward them."""
        left = board.collapsed()
        rows = range(lines - len(board.full_rows))
        cells = frozenset((x, y) for y in rows for x in range(board.width) if left.is_free(x, y))
        return cls(left, cells)

    @property
    def pieces(self) -> int:
        """How many pieces it takes."""
        return len(self.cells) // CELLS_A_PIECE

    def after(self, rules: RuleSet, placement: Placement) -> "Target | None":
        """Return what is left to fill after a placement, or None if that is no part of it."""
        grid = grid_of(rules)
        cells = grid.pack_piece(placement.piece)
        gap = _pack(grid, self).after(grid, cells, SPINS.index(placement.spin))
        if gap is None:
            return None
        board = self.board.with_piece(placement.piece).collapsed()
        return Target(board, grid.unpack_cells(gap.cells), grid.unpack_cells(gap.slot))


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """What a solution may do, and which solution is looked for first."""

    holds: bool = True
    half_turns: bool = False
    pieces: str = ""
    """The pieces that must be used, in any order, if that is laid down."""
    first: str = ""
    """The kind that must come first, since hold has been used."""
    colours: Mapping[Cell, str] = field(default_factory=dict)
    """The kind of piece to try first in a cell, where one is preferred."""
    keeps_colours: bool = False
    """Whether a kind is tried nowhere but on its own colour."""
    shuffle: int = 0
    """A seed by which to vary the order of the tries, and so the solution."""
    wants_all: bool = True
    """Whether to go on after one queue is solved."""


@dataclass(slots=True)
class SolverResult:
    """The queues that fill a target, and one way to do it."""

    solved: int = 0
    """A bit for each queue, with the first queue's lowest."""
    solution: tuple[Placement, ...] | None = None
    queue: str = ""
    """A queue that the solution is for."""
    is_complete: bool = True
    """False if the search gave up, so that nothing is known of the queues that are not solved."""


def solve(
    rules: RuleSet, target: Target, queues: Sequence[str], conditions: Conditions, steps: int
) -> Search[SolverResult]:
    """Find which of the queues fill a target. A queue begins with the held piece, if any.

    The search gives up after `steps` steps, each of which tries one kind on one board.
    """
    result = SolverResult()
    if len(target.cells) % CELLS_A_PIECE:
        return result
    grid = grid_of(rules)
    solver = _make_solver(grid, target, conditions)
    for start in range(0, len(queues), _QUEUES_AT_ONCE):
        batch = queues[start : start + _QUEUES_AT_ONCE]
        for share in solver.run(batch):
            if solver.steps > steps:
                result.is_complete = False
                break
            yield max((start + share * len(batch)) / len(queues), solver.steps / steps)
        result.solved |= solver.solved << start
        if solver.example and result.solution is None:
            moves, queue_index = solver.example
            result.queue = batch[queue_index]
            result.solution = tuple(
                Placement(grid.unpack_piece(kind, cells), SPINS[spin])
                for kind, cells, spin in moves
            )
        if not result.is_complete or (result.solved and not conditions.wants_all):
            break
    return result


def queue_to_solve(game: Game, *, in_sight: bool) -> str:
    """Return a game's pieces as a queue for `solve`: all of them, or only those in sight."""
    in_play = game.piece.kind if game.piece else ""
    held = game.hold or ""
    return held + in_play + (game.previews if in_sight else game.queue)


def forced_kind(game: Game) -> str:
    """Return the kind that has to be played next because hold is used, or "" if there is none."""
    return game.piece.kind if game.piece and game.hold_used else ""


def _pack(grid: Grid, target: Target) -> Gap:
    return Gap(
        grid.pack_board(target.board), grid.pack_cells(target.cells), grid.pack_cells(target.slot)
    )


def _make_solver(grid: Grid, target: Target, conditions: Conditions) -> DepthFirstSolver:
    colours: dict[str, int] = {}
    for cell, kind in conditions.colours.items():
        colours[kind] = colours.get(kind, 0) | grid.pack_cells([cell])
    filler = GapFiller(
        grid, conditions.half_turns, colours, conditions.keeps_colours, conditions.shuffle
    )
    return DepthFirstSolver(
        filler,
        _pack(grid, target),
        holds=conditions.holds,
        pieces=conditions.pieces,
        first=conditions.first,
        wants_all=conditions.wants_all,
    )
