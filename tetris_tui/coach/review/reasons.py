"""Naming what makes the line that was played worse than a better one.

A reason is something that a player can see by putting the two lines side by side.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tetris_tui.coach.review.outcomes import (
    PlayedLine,
    count_t_spin_rows,
    find_own_holes,
    is_t_spin,
    is_tetris,
)
from tetris_tui.coach.review.styles import is_safe
from tetris_tui.coach.review.verdicts import Reason
from tetris_tui.engine.board import EMPTY, GARBAGE, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.modes import Aim
from tetris_tui.search.stack import (
    colour_cells,
    column_heights,
    find_holes,
    find_well,
    follow_cells,
)

CLEAR_GAP = 2
"""Two lines differ visibly if they are this many rows apart, in attack, in digging or in height."""
PIECES_TO_TUCK = 2
"""An overhang was meant for a tuck if a piece goes under it within this many pieces."""

_CRAMPED_ROWS = 6
_WORTH_OF_A_SLOT = 3
_UNEVEN_STEPS = 3
_WELL_DEPTH = 2
"""A column counts as a well once this many rows lack only their cell in it."""


@dataclass(frozen=True)
class TwoLines:
    """The line that was played from a position, beside a better one."""

    game: Game
    aim: Aim
    played: PlayedLine
    better: PlayedLine

    def find_reason(self) -> Reason | None:
        """Return the most telling difference between the lines, if there is one to see."""
        return next(self.list_reasons(), None)

    def list_reasons(self) -> Iterator[Reason]:
        """Yield the ways in which the player's line is worse, the most telling first."""
        if self._has_worked_out:
            return
        for find in (
            self._find_wrong_ending,
            self._find_attack_passed_over,
            self._find_new_hole,
            self._find_attack_spoiled,
            self._find_poor_defence,
            self._find_attack_not_built,
            self._find_poor_stacking,
        ):
            if reason := find():
                yield reason

    @property
    def _has_worked_out(self) -> bool:
        """Whether the player's own line did as well in every way that can be seen."""
        played, better = self.played, self.better
        return (
            len(played.steps) >= len(better.steps) > 1
            and played.outcome is better.outcome
            and (played.attack >= better.attack or not self.wants_attack)
            and not self.lacks_t_slot
            and played.holes <= better.holes
            and played.height_with_waiting <= better.height_with_waiting
            and not (self.makes_lasting_hole or self.makes_needless_hole)
        )

    @property
    def visible_gap(self) -> float | None:
        """How far apart the lines end, roughly in rows of attack, if they can be compared so."""
        played, better = self.played, self.better
        if len(played.steps) != len(better.steps) or played.outcome is not better.outcome:
            return None
        attack_gap = _count_attack(better) - _count_attack(played) if self.wants_attack else 0
        height_gap = played.height_with_waiting - better.height_with_waiting
        digging_gap = better.rows_dug - played.rows_dug if self.aim is Aim.DIG else 0
        return attack_gap + digging_gap + played.holes - better.holes + height_gap / 2

    def until_the_game_stopped(self) -> "TwoLines":
        """Cut the better line short where the player's was, if that did not end the game."""
        played, better = self.played, self.better
        if played.outcome or len(played.steps) >= len(better.steps):
            return self
        return replace(self, better=PlayedLine(better.rules, better.steps[: len(played.steps)]))

    @property
    def ends_clearly_worse(self) -> bool:
        """Whether the player's line ends clearly behind the better one."""
        if self.visible_gap is None:
            return self.played.tops_out
        return self.visible_gap >= CLEAR_GAP

    # The end of the game

    def _find_wrong_ending(self) -> Reason | None:
        played, better = self.played, self.better
        if played.tops_out and not better.tops_out and len(played.steps) <= 2:
            return Reason.TOPPED_OUT if len(played.steps) == 1 else Reason.LEFT_NO_ROOM
        finishes_sooner = played.outcome is None or len(better.steps) < len(played.steps)
        if better.outcome is Outcome.GOAL and finishes_sooner and not self.wants_attack:
            return Reason.MISSED_FINISH
        return None

    # Attack

    @property
    def wants_attack(self) -> bool:
        """Whether Tetrises and spins are worth more than other clears."""
        return self.aim in (Aim.ATTACK, Aim.SCORE)

    @property
    def _sends_less(self) -> bool:
        return self.played.attack < self.better.attack or self.aim is not Aim.ATTACK

    @property
    def _loses_t_spin(self) -> bool:
        has_fewer = self.played.t_spin_rows < self.better.t_spin_rows
        return self.wants_attack and has_fewer and self._sends_less

    @property
    def _loses_tetris(self) -> bool:
        has_fewer = self.played.tetrises < self.better.tetrises
        return self.wants_attack and has_fewer and self._sends_less

    @property
    def lacks_t_slot(self) -> bool:
        """Whether only the better line ends with a T-spin ready, and it has sent no less."""
        played, better = self.played, self.better
        if not self.wants_attack or played.attack > better.attack:
            return False
        return better.leaves_t_spin_ready and not played.leaves_t_spin_ready

    @property
    def has_t_at_hand(self) -> bool:
        return self.game.hold == "T" or (
            self.game.piece is not None and self.game.piece.kind == "T"
        )

    def _find_attack_passed_over(self) -> Reason | None:
        """Find an attack that was ready with the piece in play or the one in hold."""
        ready = self.better.first.clear
        if is_tetris(ready) and self._loses_tetris:
            return Reason.MISSED_TETRIS
        if is_t_spin(ready) and self._loses_t_spin:
            return Reason.SPOILED_T_SLOT if self._fills_in_slot else Reason.MISSED_T_SPIN
        return None

    def _find_attack_spoiled(self) -> Reason | None:
        """Find an attack that the move itself made impossible, or smaller."""
        move = self.played.first
        if self._loses_t_spin and self._fills_in_slot:
            return Reason.SPOILED_T_SLOT
        if self._loses_t_spin and move.placement.kind == "T" and not move.clear.is_difficult:
            return Reason.WASTED_T
        if move.clear.broken_chain and not self.better.breaks_chain and self.wants_attack:
            return Reason.BROKE_BACK_TO_BACK
        if self._loses_tetris and not move.clear.rows and move.placement.cells & self._well:
            return Reason.BLOCKED_WELL
        return None

    def _find_attack_not_built(self) -> Reason | None:
        played, better = self.played, self.better
        is_about_tetris = is_tetris(better.strongest_step.clear) or not self._loses_t_spin
        if self._loses_tetris and is_about_tetris:
            return Reason.MISSED_TETRIS_SET_UP
        if self._loses_t_spin:
            return Reason.MISSED_T_SPIN_SET_UP
        if self.wants_attack and not played.first.clear.is_difficult and self.ends_clearly_worse:
            # The player's line has the same clear, but putting it off did harm.
            if is_tetris(better.first.clear):
                return Reason.MISSED_TETRIS
            if is_t_spin(better.first.clear):
                return Reason.MISSED_T_SPIN
        if self.wants_attack and played.attack + CLEAR_GAP <= better.attack:
            is_skim = played.first.clear.rows > 0 and not played.first.clear.is_difficult
            if is_skim and not better.first.clear.rows:
                return Reason.CLEARED_FOR_LITTLE
            return self._find_hole_kept_shut() or Reason.MISSED_ATTACK
        return Reason.MISSED_T_SPIN_SET_UP if self.lacks_t_slot else None

    @cached_property
    def _fills_in_slot(self) -> bool:
        """Whether the move shuts the slot of the better line's first T-spin, or lies in it."""
        move = self.played.first
        if is_t_spin(move.clear) or not self.better.t_spins:
            return False
        rules = self.game.rules
        if count_t_spin_rows(rules, move.board) > count_t_spin_rows(rules, move.board_after):
            return move.placement.kind != "T"
        first_two = [placement.piece for placement in self.better.without_garbage()[:2]]
        is_one_piece_away = len(first_two) == 2 and is_t_spin(self.better.steps[1].clear)
        if not is_one_piece_away or "T" in (move.placement.kind, first_two[0].kind):
            return False
        slot = {cell for cell, kind in colour_cells(move.board, first_two).items() if kind == "T"}
        locked = move.board.with_piece(move.placement.piece)
        had_overhang = bool(slot & find_holes(move.board))
        has_overhang = bool(follow_cells(slot, locked.full_rows) & find_holes(locked.collapsed()))
        return bool(slot & move.placement.cells) or (had_overhang and not has_overhang)

    @cached_property
    def _well(self) -> frozenset[Cell]:
        """The cells of the lowest column that would each complete a row, if they are enough."""
        x, ready_rows = find_well(self.game.board)
        if len(ready_rows) < _WELL_DEPTH:
            return frozenset()
        return frozenset((x, y) for y in ready_rows)

    # Defence

    def _find_poor_defence(self) -> Reason | None:
        played, better = self.played, self.better
        if self.uncancelled >= CLEAR_GAP and played.rows_risen > better.rows_risen:
            return Reason.LEFT_GARBAGE_UNCANCELLED
        clears_more_now = played.first.clear.rows > better.first.clear.rows
        digs_less = played.rows_dug < better.rows_dug
        if digs_less and self._covers_garbage(played) and not self._covers_garbage(better):
            return Reason.COVERED_GARBAGE
        is_digging_now = better.first.clear.dug > played.first.clear.dug
        is_about_attack = self._loses_t_spin or self._loses_tetris
        if digs_less and (is_digging_now or not (is_about_attack or clears_more_now)):
            gap = 1 if self.aim is Aim.DIG else CLEAR_GAP
            if played.rows_dug + gap <= better.rows_dug:
                return Reason.MISSED_GARBAGE_ROW
        return None

    @property
    def uncancelled(self) -> int:
        """The rows that the player saw waiting and let in, and that the better move cancels."""
        cancelled_more = self.better.first.attack - self.played.first.attack
        return max(0, min(cancelled_more, self.played.first.risen, self.game.incoming_rows))

    def _covers_garbage(self, line: PlayedLine) -> bool:
        """Tell whether a line's first piece stays over the hole in the top row of garbage."""
        garbage_rows = [row for row in self.game.board.rows if GARBAGE in row]
        if not garbage_rows:
            return False
        hole = garbage_rows[-1].find(EMPTY)
        piece = line.first.placement.piece
        cells_left = follow_cells(piece.cells, self.game.board.with_piece(piece).full_rows)
        return not line.first.clear.dug and any(x == hole for x, _ in cells_left)

    # The stack

    def _find_new_hole(self) -> Reason | None:
        if not (self.makes_lasting_hole or self.makes_needless_hole):
            return None
        locked = self.game.board.with_piece(self.played.first.placement.piece)
        return Reason.COVERED_WELL if find_holes(locked) & self._well else Reason.MADE_HOLE

    @cached_property
    def makes_needless_hole(self) -> bool:
        """Whether the move covers more cells than the better one, with no garbage or danger."""
        if self._is_digging or not is_safe(self.game):
            return False
        covered = self.find_newly_covered(self.played)
        return len(covered) > len(self.find_newly_covered(self.better))

    @property
    def _is_digging(self) -> bool:
        return self.game.tally.risen > self.game.tally.dug or bool(self.game.incoming)

    @cached_property
    def makes_lasting_hole(self) -> bool:
        """Whether the move covers cells that the better one does not, and nothing comes of it.

        Something does if a spin frees them, or a piece is soon tucked into them. Among garbage it
        is enough that they are free again by the end of the line, since digging goes that way.
        """
        covered = self.find_newly_covered(self.played)
        if len(covered) <= len(self.find_newly_covered(self.better)):
            return False
        for pieces_since, (last, step) in enumerate(pairwise(self.played.steps), 1):
            covered = frozenset((x, y + last.risen) for x, y in covered)
            is_tuck = bool(step.placement.cells & covered) and pieces_since <= PIECES_TO_TUCK
            locked = step.board.with_piece(step.placement.piece)
            covered = follow_cells(covered, locked.full_rows) & find_holes(locked.collapsed())
            if not covered:
                is_spin = step.clear.spin is not Spin.NONE
                return not (is_tuck or is_spin or self._is_digging)
        return True

    def find_newly_covered(self, line: PlayedLine) -> frozenset[Cell]:
        """Return the cells that a line's first piece turns into holes, after any clear."""
        board = self.game.board
        locked = board.with_piece(line.first.placement.piece)
        old_holes = follow_cells(find_holes(board), locked.full_rows)
        if self.wants_attack:
            return find_own_holes(self.game.rules, locked.collapsed()) - old_holes
        return find_holes(locked.collapsed()) - old_holes

    def _find_poor_stacking(self) -> Reason | None:
        played, better = self.played, self.better
        is_cramped = self.game.rules.visible_height - played.height < _CRAMPED_ROWS
        is_higher = played.height_with_waiting >= better.height_with_waiting + CLEAR_GAP
        if is_cramped and not is_safe(self.game) and (played.tops_out or is_higher):
            return Reason.STACKED_TOO_HIGH
        if not self.ends_clearly_worse:
            return None
        if reason := self._find_hole_kept_shut():
            return reason
        more_steps = _count_steps(played.first.board_after) - _count_steps(better.first.board_after)
        if more_steps >= _UNEVEN_STEPS and not played.t_spins:  # a slot is uneven on purpose
            return Reason.LEFT_STACK_UNEVEN
        return None

    def _find_hole_kept_shut(self) -> Reason | None:
        """Find a hole that was there already, and that only the better line opens."""
        played, better = self.played, self.better
        if played.holes <= better.holes:
            return None
        if self._count_blocks_over_holes(played) > self._count_blocks_over_holes(better):
            return Reason.STACKED_OVER_HOLE
        if better.holes < len(find_own_holes(self.game.rules, self.game.board)):
            return Reason.LEFT_HOLE_COVERED
        return None

    def _count_blocks_over_holes(self, line: PlayedLine) -> int:
        """Count the cells of a line's first piece that lie over a hole which was there already."""
        holes = find_own_holes(self.game.rules, self.game.board)
        return sum(
            1
            for x, y in line.first.placement.cells
            if any(x == hole_x and y > hole_y for hole_x, hole_y in holes)
        )


def _count_attack(line: PlayedLine) -> int:
    """Count a line's attack, with a part of that of a T-spin which it leaves ready."""
    return line.attack + (_WORTH_OF_A_SLOT if line.leaves_t_spin_ready else 0)


def _count_steps(board: Board) -> int:
    """Add up the differences in height between neighbouring columns, leaving out the lowest."""
    heights = column_heights(board)
    heights.remove(min(heights))
    return sum(abs(left - right) for left, right in pairwise(heights))
