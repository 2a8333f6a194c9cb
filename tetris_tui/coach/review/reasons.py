"""In plain words, what makes one placement worse than another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.engine.board import GARBAGE, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.search.placements import Placement
from tetris_tui.search.stack import column_heights, find_holes, find_t_slot, find_well, follow_cells
from tetris_tui.search.weights import Weights

_LEAST_ROOM = 4
_ROOMY = 10
_SOON = 3
_UNEVEN = 4
_WELL_DEPTH = 2
"""A column counts as a well once this many rows lack only their cell in it."""


@dataclass(frozen=True, slots=True)
class _Facts:
    """What a player would notice about a placement."""

    rows: int
    dug: int
    is_spin: bool
    holes: int
    """Not counting the one under the overhang of a T-slot, where the aim wants those."""
    cover: int
    has_slot: bool
    covers_well: bool
    fills_well: bool
    height: int
    bumps: int


class Explanation(NamedTuple):
    """The reason that a placement is worse than another, and how much it matters."""

    reason: Reason
    is_grave: bool
    """If not, it is a matter of style, and an inaccuracy at worst."""
    is_mended: bool = False
    """Whether it is a hole that soon went, and so may have been meant."""
    is_lasting: bool = False
    """Whether it is a hole that stayed, on a board that had no garbage."""


def explain(
    game: Game, own: Sequence[Placement], better: Placement, weights: Weights, is_fatal: bool
) -> Explanation | None:
    """Find the most telling way in which the first of `own` is worse than `better`, if any."""
    board = game.board
    mine = _facts(game, own[0], weights)
    best = _facts(game, better, weights)
    attacks, races = weights.tetris > 0, weights.spared_piece > 0
    had_slot = bool(_wanted_slot(game, board, weights))
    is_plain_clear = 0 < mine.rows < 4 and not mine.is_spin
    room = game.rules.visible_height - mine.height - game.incoming_rows
    burns = (
        attacks
        and is_plain_clear
        and not (best.rows or mine.dug or game.incoming)
        and room > _ROOMY
    )
    finishes = races and game.goal.lines is not None and game.lines + best.rows >= game.goal.lines
    later = _later(board, own)
    loses_slot = had_slot and not (mine.has_slot or mine.is_spin or later.spins)
    old_holes = find_holes(board) - _wanted_slot(game, board, weights)
    is_holed = mine.holes > max(best.holes, len(old_holes))
    # Under pressure, covering a cell for a few pieces is how rows get cleared.
    is_holed &= not (later.is_open_again and is_digging(game))
    # On a tall stack, so is taking the rows that are at hand.
    is_skim = is_holed and mine.rows > best.rows and room < _ROOMY
    is_holed &= not is_skim
    is_mended = is_holed and (later.is_used or (later.is_open_again and room < _ROOMY))
    stays_high = game.rules.visible_height - later.lowest - game.incoming_rows < _LEAST_ROOM
    grave = (
        (Reason.TOPPED_OUT, is_fatal),
        (Reason.MISSED_FINISH, finishes),
        (Reason.COVERED_WELL, is_holed and mine.covers_well and not best.covers_well),
        (Reason.MADE_HOLE, is_holed),
        (Reason.MISSED_T_SPIN, loses_slot and best.is_spin and better.kind == "T"),
        (Reason.STACKED_TOO_HIGH, stays_high and mine.height > best.height + 1),
    )
    mild = (
        (Reason.SKIMMED_OVER_HOLE, is_skim),
        (Reason.SPOILED_T_SLOT, loses_slot and best.has_slot),
        (Reason.MISSED_TETRIS, attacks and own[0].kind == "I" and best.rows >= 4 > mine.rows),
        (Reason.MISSED_GARBAGE_ROW, weights.dug_row > 0 and best.dug > mine.dug),
        (Reason.BROKE_BACK_TO_BACK, burns and game.back_to_back),
        (Reason.BLOCKED_WELL, attacks and mine.fills_well and not (best.fills_well or mine.rows)),
        (
            Reason.LEFT_HOLE_COVERED,
            mine.holes > best.holes and best.rows > mine.rows and not later.rows,
        ),
        (Reason.STACKED_OVER_HOLE, mine.cover > best.cover + 1 and not later.rows),
        (Reason.CLEARED_FOR_LITTLE, burns),
        (Reason.LEFT_STACK_UNEVEN, mine.bumps > best.bumps + _UNEVEN and not mine.has_slot),
    )
    is_lasting = is_holed and not (is_mended or is_digging(game))
    for candidates in (grave, mild):
        for reason, applies in candidates:
            if applies:
                return Explanation(reason, candidates is grave, is_mended, is_lasting)
    return None


def is_digging(game: Game) -> bool:
    return game.tally.risen > game.tally.dug or bool(game.incoming)


class _Later(NamedTuple):
    """What came of a placement, with the pieces that were in sight."""

    spins: bool
    is_open_again: bool
    """Whether the cells that it covered were free soon, or after a spin or a Tetris."""
    is_used: bool
    """Whether a spin freed them, or else a piece was tucked into them at once."""
    rows: int
    """Those that were soon cleared."""
    lowest: int


def _later(board: Board, own: Sequence[Placement]) -> _Later:
    spins = is_open_again = is_used = False
    covered = frozenset(product(range(board.width), range(board.height))) - find_holes(board)
    rows_soon = 0
    heights = []
    for number, placement in enumerate(own):
        locked = board.with_piece(placement.piece)
        rows = len(locked.full_rows)
        is_tuck = bool(placement.cells & covered)
        is_spin = rows > 0 and placement.spin is not Spin.NONE
        was_covered = bool(covered)
        board = locked.collapsed()
        covered = follow_cells(covered, locked.full_rows) & find_holes(board)
        if was_covered and not covered:
            is_open_again = number <= _SOON or is_spin or rows >= 4
            is_used = is_spin or (is_tuck and number < _SOON)
        spins = spins or is_spin
        if 0 < number <= _SOON:
            rows_soon += rows
        heights.append(len(board.rows))
    return _Later(spins, is_open_again, is_used, rows_soon, min(heights))


def _facts(game: Game, placement: Placement, weights: Weights) -> _Facts:
    locked = game.board.with_piece(placement.piece)
    full_rows = locked.full_rows
    board = locked.collapsed()
    has_spun = placement.spin is not Spin.NONE
    garbage_rows = sum(1 for row in game.board.rows if GARBAGE in row)
    well = _well(game.board)
    holes = find_holes(board)
    slot = _wanted_slot(game, board, weights)
    blocks_over_holes = sum(
        1 for x, y in holes for above in range(y, len(board.rows)) if not board.is_free(x, above)
    )
    return _Facts(
        rows=len(full_rows),
        dug=sum(1 for y in full_rows if y < garbage_rows),
        is_spin=has_spun and bool(full_rows),
        holes=len(holes - slot),
        cover=blocks_over_holes,
        has_slot=bool(slot),
        covers_well=bool(find_holes(locked) & well) and len(holes) > len(find_holes(game.board)),
        fills_well=bool(placement.cells & well) and len(full_rows) < 4 and not has_spun,
        height=len(board.rows),
        bumps=sum(abs(left - right) for left, right in pairwise(column_heights(board))),
    )


def _wanted_slot(game: Game, board: Board, weights: Weights) -> frozenset[Cell]:
    """Return the cells of the board's T-slot, if it has one and the aim wants those."""
    return find_t_slot(game.rules, board) if weights.seeks_t_slots else frozenset()


def _well(board: Board) -> frozenset[Cell]:
    """Return the cells of the lowest column that would each complete a row, if they are enough."""
    x, ready_rows = find_well(board)
    if len(ready_rows) < _WELL_DEPTH:
        return frozenset()
    return frozenset((x, y) for y in ready_rows)
