"""The line that was played beside a better one, and what can be seen of the difference."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tetris_tui.coach.review.lines import count_tricks
from tetris_tui.coach.review.outcomes import PlayedLine, find_own_holes
from tetris_tui.coach.review.styles import is_safe
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.modes import Aim
from tetris_tui.search.stack import find_holes, follow_cells

CLEAR_GAP = 2
"""Two lines differ visibly if they are this many rows apart, in attack, in digging or in height."""
PIECES_TO_TUCK = 2
"""An overhang was meant for a tuck if a piece goes under it within this many pieces."""

_FEW_PIECES = 3
"""A line of so many pieces is easy to see, even where there are no more previews."""
_WORTH_OF_A_READY_CLEAR = 3
"""A Tetris or a T-spin double sends 4, but one that is only ready still needs its piece."""


@dataclass(frozen=True)
class TwoLines:
    """The line that was played from a position, beside a better one."""

    game: Game
    aim: Aim
    played: PlayedLine
    better: PlayedLine

    @cached_property
    def gap(self) -> float:
        """How far the player's line ends behind the better one, roughly in rows of attack.

        It has no limit where they cannot be compared, because one of them stops sooner.
        """
        if self.played.tops_out or self.finishes_later or self.is_cut_short:
            return math.inf
        if self.played.outcome is Outcome.GOAL:
            return 0
        return self._score(self.better) - self._score(self.played)

    def _score(self, line: PlayedLine) -> float:
        """Add up what a player can count at the end of a line."""
        score = -line.holes - line.height_with_waiting / 2
        if self.aim.wants_attack:
            score += line.attack + self._count_worth_of_chain(line)
            if line.leaves_t_spin_ready or line.leaves_tetris_ready:
                score += _WORTH_OF_A_READY_CLEAR
        if self.aim is Aim.DIG:
            score += line.rows_dug
        return score

    def _count_worth_of_chain(self, line: PlayedLine) -> int:
        """Count a row if a line ends with back-to-back, and add any surge that it holds."""
        chain = self.game.chain
        for step in line.steps:
            if step.clear.rows:
                chain = chain + 1 if step.clear.is_difficult else 0
        surge = self.game.rules.attack.volleys(Clear(rows=1, broken_chain=chain), 1)
        return 1 + sum(surge) if chain else 0

    @property
    def tops_out_at_once(self) -> bool:
        return self.played.tops_out and len(self.played.steps) == 1

    @property
    def is_cut_short(self) -> bool:
        """Whether the game stopped during the player's line, neither finished nor lost."""
        return self.played.outcome is None and len(self.played.steps) < len(self.better.steps)

    @property
    def finishes_later(self) -> bool:
        """Whether the better line wins a race, and the player's takes more pieces to."""
        played, better = self.played, self.better
        is_later = played.outcome is None or len(better.steps) < len(played.steps)
        return better.outcome is Outcome.GOAL and is_later and not self.aim.wants_attack

    @property
    def is_hard_to_find(self) -> bool:
        """Whether the better line needs two tricks, or pays only with its last piece or later."""
        better = self.better
        pays_last = better.pieces_before_strongest >= max(len(self.game.previews), _FEW_PIECES)
        pays_later = not better.attack and (self.lacks_t_slot or self.lacks_ready_tetris)
        return pays_last or pays_later or count_tricks(self.game, better.without_garbage()) > 1

    # Attack and defence

    @property
    def has_t_at_hand(self) -> bool:
        in_play = self.game.piece
        return self.game.hold == "T" or (in_play is not None and in_play.kind == "T")

    @property
    def lacks_t_slot(self) -> bool:
        """Whether only the better line ends with a T-spin ready, and it has sent no less."""
        return self._has_nothing_ready and self.better.leaves_t_spin_ready

    @property
    def lacks_ready_tetris(self) -> bool:
        """Whether only the better line ends with a Tetris ready, and it has sent no less."""
        return self._has_nothing_ready and self.better.leaves_tetris_ready

    @property
    def _has_nothing_ready(self) -> bool:
        played = self.played
        if not self.aim.wants_attack or played.attack > self.better.attack:
            return False
        return not (played.leaves_t_spin_ready or played.leaves_tetris_ready)

    @property
    def attack_missed(self) -> int:
        """The rows by which the player's line sends less, up to the better one's biggest attack."""
        played, better = self.played, self.better
        return max(0, min(better.attack - played.attack, better.strongest_step.attack))

    @property
    def uncancelled(self) -> int:
        """The rows that the player saw waiting and let in, and that the better move cancels."""
        cancelled_more = self.better.first.attack - self.played.first.attack
        return max(0, min(cancelled_more, self.played.first.risen, self.game.incoming_rows))

    # Holes

    @property
    def makes_needless_hole(self) -> bool:
        """Whether the move covers more cells than the better one, with no garbage or danger."""
        return self._covers_more and is_safe(self.game) and not self._is_digging

    @cached_property
    def makes_lasting_hole(self) -> bool:
        """Whether the move covers more cells than the better one, and nothing comes of it.

        Something does if a spin frees them, or a piece is soon tucked into them. Among garbage it
        is enough that they are free again by the end of the line, since digging goes that way.
        """
        if not self._covers_more:
            return False
        covered = self.find_newly_covered(self.played)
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
        if self.aim.wants_attack:
            return find_own_holes(self.game.rules, locked.collapsed()) - old_holes
        return find_holes(locked.collapsed()) - old_holes

    @cached_property
    def _covers_more(self) -> bool:
        return len(self.find_newly_covered(self.played)) > len(self.find_newly_covered(self.better))

    @property
    def _is_digging(self) -> bool:
        return self.game.tally.risen > self.game.tally.dug or bool(self.game.incoming)
