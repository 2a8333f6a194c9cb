"""The length of the next puzzle, which follows the player."""

from tetris_tui.training.midgame.making import LENGTHS

FIRST_LENGTH = 3

_STEPS_A_PIECE = 6
_STEPS_FOR_A_PASS = 1
_STEPS_FOR_A_MISS = -3
"""Three passes make up for a miss, so the length settles where three in four are solved."""


class Difficulty:
    """A staircase with several steps to each length, so that one miss need not change it."""

    def __init__(self, pieces: int) -> None:
        self._step = pieces * _STEPS_A_PIECE + _STEPS_A_PIECE // 2

    @property
    def pieces(self) -> int:
        return self._step // _STEPS_A_PIECE

    def pieces_after(self, *, is_solved: bool) -> int:
        return self._step_after(is_solved) // _STEPS_A_PIECE

    def note(self, *, is_solved: bool) -> None:
        self._step = self._step_after(is_solved)

    def _step_after(self, is_solved: bool) -> int:
        step = self._step + (_STEPS_FOR_A_PASS if is_solved else _STEPS_FOR_A_MISS)
        return max(LENGTHS.start * _STEPS_A_PIECE, min(step, LENGTHS.stop * _STEPS_A_PIECE - 1))
