"""In plain words, what makes one placement worse than another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.game import Game
from tetris_tui.search.bitboard import Grid, grid_of
from tetris_tui.search.evaluation import t_slot
from tetris_tui.search.solver.target import Placed, Target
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
    game: Game, own: Sequence[Placed], better: Placed, weights: Weights, is_fatal: bool
) -> Explanation | None:
    """Find the most telling way in which the first of `own` is worse than `better`, if any."""
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    mine, best = (_facts(grid, game, it, weights) for it in (own[0], better))
    attacks, races = weights.clears[0][-1] > 0, weights.spared_piece > 0
    had_slot = any(weights.slot) and t_slot(grid, board, grid.skyline(board)) > 0
    is_plain_clear = 0 < mine.rows < 4 and not mine.is_spin
    room = game.rules.visible_height - mine.height - game.incoming_rows
    burns = (
        attacks
        and is_plain_clear
        and not (best.rows or mine.dug or game.incoming)
        and room > _ROOMY
    )
    finishes = races and game.goal.lines is not None and game.lines + best.rows >= game.goal.lines
    later = _later(grid, board, own)
    loses_slot = had_slot and not (mine.has_slot or mine.is_spin or later.spins)
    is_holed = mine.holes > max(best.holes, _holes(grid, board, weights))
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


def _later(grid: Grid, board: int, own: Sequence[Placed]) -> _Later:
    spins = is_open_again = is_used = False
    covered, soon, heights = grid.field ^ grid.holes(board), 0, []
    for number, (_, cells, spin) in enumerate(own):
        rows, is_tuck = grid.full_rows(board | cells).bit_count(), bool(cells & covered)
        is_spin, was_covered = bool(rows and spin), bool(covered)
        board, covered, _ = Target(board | cells, covered).collapsed(grid)
        covered &= grid.holes(board)
        if was_covered and not covered:
            is_open_again = number <= _SOON or is_spin or rows >= 4
            is_used = is_spin or (is_tuck and number < _SOON)
        spins, soon = spins or is_spin, soon + rows * (0 < number <= _SOON)
        heights.append(grid.height(board))
    return _Later(spins, is_open_again, is_used, soon, min(heights))


def _facts(grid: Grid, game: Game, placed: Placed, weights: Weights) -> _Facts:
    _, cells, spin = placed
    before = grid.bits(game.board)
    full = grid.full_rows(before | cells)
    board = grid.collapsed(before | cells)
    solid = grid.skyline(board)
    garbage = sum(GARBAGE in row for row in game.board.rows)
    well = _well(grid, before)
    holes = solid ^ board
    over_holes = sum(
        (board & holes << rows * grid.stride).bit_count() for rows in range(1, grid.height(board))
    )
    pairs = grid.field & grid.field >> 1
    is_buried = (grid.holes(before | cells) & well) > 0 and holes.bit_count() > 0
    return _Facts(
        rows=full.bit_count(),
        dug=(full & (1 << garbage * grid.stride) - 1).bit_count(),
        is_spin=spin > 0 and full > 0,
        holes=_holes(grid, board, weights),
        cover=over_holes,
        has_slot=any(weights.slot) and t_slot(grid, board, solid) > 0,
        covers_well=is_buried and holes.bit_count() > grid.holes(before).bit_count(),
        fills_well=cells & well > 0 and full.bit_count() < 4 and not spin,
        height=grid.height(board),
        bumps=((solid ^ solid >> 1) & pairs).bit_count(),
    )


def _holes(grid: Grid, board: int, weights: Weights) -> int:
    slot = t_slot(grid, board, grid.skyline(board)) if any(weights.slot) else 0
    return (grid.holes(board) & ~slot).bit_count()


def _well(grid: Grid, board: int) -> int:
    """The open cells of the lowest column that would each complete a row, if they are enough."""
    sky = grid.field ^ grid.skyline(board)
    x = ((sky & -sky).bit_length() - 1) % grid.stride
    shaft = sky & grid.column << x
    cells = shaft & grid.full_rows(board | shaft) >> grid.rules.width - x
    return cells if cells.bit_count() >= _WELL_DEPTH else 0
