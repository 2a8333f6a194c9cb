"""Naming what makes the line that was played worse than a better one.

Each reason has one test, of something that a player can see by putting the lines side by side.
Two tables at the end put the reasons in order, the most telling first.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from tetris_tui.coach.review.outcomes import (
    PlayedLine,
    count_t_spin_rows,
    find_own_holes,
    is_t_spin,
    is_tetris,
)
from tetris_tui.coach.review.styles import is_safe
from tetris_tui.coach.review.two_lines import CLEAR_GAP, TwoLines
from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.engine.board import EMPTY, GARBAGE, Board
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.modes import Aim
from tetris_tui.search.stack import (
    colour_cells,
    column_heights,
    find_holes,
    find_well,
    follow_cells,
)

_CRAMPED_ROWS = 6
_UNEVEN_STEPS = 3
_WELL_DEPTH = 2
"""A column counts as a well once this many rows lack only their cell in it."""


def find_fault_of_piece(lines: TwoLines) -> Reason | None:
    """Name what is wrong with the move that shows at once, if anything."""
    return next((reason for reason, applies in _FAULTS_OF_PIECE if applies(lines)), None)


def find_fault_of_line(lines: TwoLines, at_best: PlayedLine) -> Reason | None:
    """Name what the move gives up over the next pieces, if anything.

    It has to be given up with the best play after the move too, or a later piece is to blame.
    """
    if lines.is_cut_short:
        return None
    both = (lines, replace(lines, played=at_best))
    return next((reason for reason, applies in _FAULTS_OF_LINE if all(map(applies, both))), None)


# The end of the game


def _tops_out(lines: TwoLines) -> bool:
    return lines.tops_out_at_once


def _leaves_no_room(lines: TwoLines) -> bool:
    return lines.played.tops_out and len(lines.played.steps) == 2


def _is_buried_later(lines: TwoLines) -> bool:
    return lines.played.tops_out and not is_safe(lines.game)


def _misses_finish(lines: TwoLines) -> bool:
    return lines.finishes_later


def _stacks_too_high(lines: TwoLines) -> bool:
    game, played, better = lines.game, lines.played, lines.better
    is_cramped = game.rules.visible_height - played.height < _CRAMPED_ROWS
    is_higher = played.height_with_waiting >= better.height_with_waiting + CLEAR_GAP
    return is_cramped and is_higher and not is_safe(game)


# Attack


def _gains_less(lines: TwoLines) -> bool:
    """Tell whether a big clear is missed: in a match, only if the player's line sends less."""
    if lines.aim is Aim.ATTACK:
        return lines.played.attack < lines.better.attack
    return lines.aim.wants_attack


def _loses_tetris(lines: TwoLines) -> bool:
    return lines.played.tetrises < lines.better.tetrises and _gains_less(lines)


def _loses_t_spin(lines: TwoLines) -> bool:
    return lines.played.t_spin_rows < lines.better.t_spin_rows and _gains_less(lines)


def _passes_over_tetris(lines: TwoLines) -> bool:
    return is_tetris(lines.better.first.clear) and _loses_tetris(lines)


def _passes_over_t_spin(lines: TwoLines) -> bool:
    return is_t_spin(lines.better.first.clear) and _loses_t_spin(lines)


def _puts_off_tetris(lines: TwoLines) -> bool:
    return is_tetris(lines.better.first.clear) and _waits_for_no_gain(lines)


def _puts_off_t_spin(lines: TwoLines) -> bool:
    return is_t_spin(lines.better.first.clear) and _waits_for_no_gain(lines)


def _waits_for_no_gain(lines: TwoLines) -> bool:
    """Tell whether the move makes no big clear, and its line sends no more for having waited."""
    played, better = lines.played, lines.better
    has_waited = not played.first.clear.is_difficult
    return lines.aim.wants_attack and has_waited and played.attack <= better.attack


def _spoils_t_slot(lines: TwoLines) -> bool:
    """Tell whether the move shuts the slot of the better line's first T-spin, or lies in it."""
    move, better = lines.played.first, lines.better
    if not _loses_t_spin(lines) or move.placement.kind == "T":
        return False
    rules = lines.game.rules
    if count_t_spin_rows(rules, move.board) > count_t_spin_rows(rules, move.board_after):
        return True
    first_two = [placement.piece for placement in better.without_garbage()[:2]]
    is_one_piece_away = len(first_two) == 2 and is_t_spin(better.steps[1].clear)
    if not is_one_piece_away or first_two[0].kind == "T":
        return False
    slot = {cell for cell, kind in colour_cells(move.board, first_two).items() if kind == "T"}
    locked = move.board.with_piece(move.placement.piece)
    had_overhang = bool(slot & find_holes(move.board))
    has_overhang = bool(follow_cells(slot, locked.full_rows) & find_holes(locked.collapsed()))
    return bool(slot & move.placement.cells) or (had_overhang and not has_overhang)


def _wastes_t(lines: TwoLines) -> bool:
    move = lines.played.first
    return move.placement.kind == "T" and not move.clear.is_difficult and _loses_t_spin(lines)


def _breaks_back_to_back(lines: TwoLines) -> bool:
    breaks_chain = bool(lines.played.first.clear.broken_chain)
    return breaks_chain and not lines.better.breaks_chain and lines.aim.wants_attack


def _blocks_well(lines: TwoLines) -> bool:
    move = lines.played.first
    if move.clear.rows or not _loses_tetris(lines):
        return False
    return bool(move.placement.cells & _find_well_cells(move.board))


def _misses_tetris_set_up(lines: TwoLines) -> bool:
    is_the_greater_loss = is_tetris(lines.better.strongest_step.clear) or not _loses_t_spin(lines)
    return _loses_tetris(lines) and is_the_greater_loss


def _leaves_no_t_slot(lines: TwoLines) -> bool:
    return lines.lacks_t_slot


def _leaves_no_tetris_ready(lines: TwoLines) -> bool:
    return lines.lacks_ready_tetris


def _sends_clearly_less(lines: TwoLines) -> bool:
    return lines.aim.wants_attack and lines.played.attack + CLEAR_GAP <= lines.better.attack


def _clears_for_little(lines: TwoLines) -> bool:
    clear = lines.played.first.clear
    is_skim = clear.rows > 0 and not clear.is_difficult
    return is_skim and not lines.better.first.clear.rows and _sends_clearly_less(lines)


def _find_well_cells(board: Board) -> frozenset[Cell]:
    """Return the cells of the lowest column that would each complete a row, if they are enough."""
    x, ready_rows = find_well(board)
    if len(ready_rows) < _WELL_DEPTH:
        return frozenset()
    return frozenset((x, y) for y in ready_rows)


# Defence


def _lets_garbage_in(lines: TwoLines) -> bool:
    return lines.uncancelled >= CLEAR_GAP and lines.played.rows_risen > lines.better.rows_risen


def _covers_garbage(lines: TwoLines) -> bool:
    played, better = lines.played, lines.better
    if played.rows_dug >= better.rows_dug or better.first.clear.is_difficult:
        return False
    return _stays_over_garbage_hole(played) and not _stays_over_garbage_hole(better)


def _leaves_garbage_undug(lines: TwoLines) -> bool:
    played, better = lines.played, lines.better
    least_rows = 1 if lines.aim is Aim.DIG else CLEAR_GAP
    if played.rows_dug + least_rows > better.rows_dug:
        return False
    if better.first.clear.dug > played.first.clear.dug:
        return True
    clears_more_now = played.first.clear.rows > better.first.clear.rows
    return not (clears_more_now or _loses_t_spin(lines) or _loses_tetris(lines))


def _stays_over_garbage_hole(line: PlayedLine) -> bool:
    """Tell whether a line's first piece stays over the hole in the top row of garbage."""
    board, piece = line.first.board, line.first.placement.piece
    garbage_rows = [row for row in board.rows if GARBAGE in row]
    if not garbage_rows or line.first.clear.dug:
        return False
    hole = garbage_rows[-1].find(EMPTY)
    return any(x == hole for x, _ in follow_cells(piece.cells, board.with_piece(piece).full_rows))


# The stack


def _makes_hole(lines: TwoLines) -> bool:
    return lines.makes_needless_hole or lines.makes_lasting_hole


def _covers_well(lines: TwoLines) -> bool:
    board, piece = lines.game.board, lines.played.first.placement.piece
    covered_in_well = find_holes(board.with_piece(piece)) & _find_well_cells(board)
    return bool(covered_in_well) and _makes_hole(lines)


def _stacks_over_hole(lines: TwoLines) -> bool:
    played, better = lines.played, lines.better
    if played.holes <= better.holes:
        return False
    return _count_blocks_over_holes(played) > _count_blocks_over_holes(better)


def _leaves_hole_covered(lines: TwoLines) -> bool:
    holes_before = len(find_own_holes(lines.game.rules, lines.game.board))
    return lines.better.holes < min(lines.played.holes, holes_before)


def _leaves_stack_uneven(lines: TwoLines) -> bool:
    played, better = lines.played, lines.better
    more_steps = _count_steps(played.first.board_after) - _count_steps(better.first.board_after)
    return more_steps >= _UNEVEN_STEPS and not played.t_spins  # a slot is uneven on purpose


def _count_blocks_over_holes(line: PlayedLine) -> int:
    """Count the cells of a line's first piece that lie over a hole which was there already."""
    holes = find_own_holes(line.rules, line.first.board)
    return sum(
        1
        for x, y in line.first.placement.cells
        if any(x == hole_x and y > hole_y for hole_x, hole_y in holes)
    )


def _count_steps(board: Board) -> int:
    """Add up the differences in height between neighbouring columns, leaving out the lowest."""
    heights = column_heights(board)
    heights.remove(min(heights))
    return sum(abs(left - right) for left, right in pairwise(heights))


_Tests = tuple[tuple[Reason, Callable[[TwoLines], bool]], ...]

_FAULTS_OF_PIECE: _Tests = (
    (Reason.TOPPED_OUT, _tops_out),
    (Reason.LEFT_NO_ROOM, _leaves_no_room),
    (Reason.MISSED_FINISH, _misses_finish),
    (Reason.MISSED_TETRIS, _passes_over_tetris),
    (Reason.SPOILED_T_SLOT, _spoils_t_slot),
    (Reason.MISSED_T_SPIN, _passes_over_t_spin),
    (Reason.COVERED_WELL, _covers_well),
    (Reason.MADE_HOLE, _makes_hole),
    (Reason.WASTED_T, _wastes_t),
    (Reason.BROKE_BACK_TO_BACK, _breaks_back_to_back),
    (Reason.BLOCKED_WELL, _blocks_well),
    (Reason.LEFT_GARBAGE_UNCANCELLED, _lets_garbage_in),
    (Reason.COVERED_GARBAGE, _covers_garbage),
    (Reason.STACKED_TOO_HIGH, _is_buried_later),
)
_FAULTS_OF_LINE: _Tests = (
    (Reason.MISSED_GARBAGE_ROW, _leaves_garbage_undug),
    (Reason.MISSED_TETRIS_SET_UP, _misses_tetris_set_up),
    (Reason.MISSED_T_SPIN_SET_UP, _loses_t_spin),
    (Reason.MISSED_TETRIS, _puts_off_tetris),
    (Reason.MISSED_T_SPIN, _puts_off_t_spin),
    (Reason.CLEARED_FOR_LITTLE, _clears_for_little),
    (Reason.STACKED_OVER_HOLE, _stacks_over_hole),
    (Reason.LEFT_HOLE_COVERED, _leaves_hole_covered),
    (Reason.MISSED_ATTACK, _sends_clearly_less),
    (Reason.MISSED_T_SPIN_SET_UP, _leaves_no_t_slot),
    (Reason.MISSED_TETRIS_SET_UP, _leaves_no_tetris_ready),
    (Reason.STACKED_TOO_HIGH, _stacks_too_high),
    (Reason.LEFT_STACK_UNEVEN, _leaves_stack_uneven),
)
