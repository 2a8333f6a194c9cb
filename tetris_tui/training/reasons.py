"""In plain words, what makes one placement worse than another."""

from dataclasses import dataclass

from tetris_tui.bot.bitboard import Grid, grid_of
from tetris_tui.bot.evaluation import t_slot
from tetris_tui.bot.search import Choice
from tetris_tui.bot.weights import Weights
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.game import Game, Outcome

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


def reason(before: Game, after: Game, played: Choice, better: Choice, weights: Weights) -> str:
    """The most telling difference between the placement played and the better one."""
    grid = grid_of(before.rules)
    board = grid.bits(before.board)
    mine, best = (_facts(grid, before, choice, weights) for choice in (played, better))
    attacks, races = weights.bonus_attack > 0, weights.spared_piece > 0
    had_slot = attacks and t_slot(grid, board, grid.skyline(board)) > 0
    is_plain_clear = 0 < mine.rows < 4 and not mine.is_spin
    breaks_chain = attacks and before.back_to_back and is_plain_clear
    is_high = mine.height + before.incoming_rows > before.rules.visible_height // 2
    goal = before.goal.lines
    finishes = races and goal is not None and before.lines + best.rows >= goal
    candidates = (
        ("topped out", after.outcome is Outcome.TOPPED_OUT),
        ("missed the finish", finishes),
        ("missed a T-spin", attacks and best.is_spin and not mine.is_spin),
        ("covered the well", mine.covers_well and not best.covers_well),
        ("made a hole", mine.holes > max(best.holes, _holes(grid, board, weights))),
        ("missed a Tetris", attacks and best.rows >= 4 > mine.rows),
        ("missed a row of garbage", best.dug > mine.dug),
        ("spoiled a T-spin slot", had_slot and best.has_slot and not mine.has_slot),
        ("broke back-to-back", breaks_chain and not best.rows),
        ("blocked the well", attacks and mine.fills_well and not best.fills_well),
        ("left a hole covered", mine.holes > best.holes),
        ("stacked over a hole", mine.cover > best.cover),
        ("cleared rows for too little", attacks and is_plain_clear and not best.rows),
        ("missed a T-spin setup", best.has_slot and not mine.has_slot),
        ("wasted a T", attacks and played.kind == "T" != better.kind and not mine.is_spin),
        ("stacked too high", is_high and mine.height > best.height),
        ("left the stack uneven", mine.bumps > best.bumps),
    )
    return next((words for words, applies in candidates if applies), "fits the next pieces worse")


def _facts(grid: Grid, game: Game, choice: Choice, weights: Weights) -> _Facts:
    cells, spin = choice.placement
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
