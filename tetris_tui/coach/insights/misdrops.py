"""Telling misdrops without a search: holes that were a column away from not being made."""

from dataclasses import dataclass

from tetris_tui.coach.insights.examples import Example, SkillName, make_example
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.search.stack import follow_cells

_PIECES_TO_USE_A_HOLE = 14


@dataclass(slots=True)
class _Suspect:
    """A placement that looks like a misdrop, until a spin or a tuck shows that it was meant."""

    example: Example
    holes: frozenset[Cell]
    """The empty cells right under the piece, where they are now."""


class MisdropFinder:
    """Watches one player's pieces lock."""

    def __init__(self) -> None:
        self._found: list[Example] = []
        self._suspects: list[_Suspect] = []

    @property
    def misdrops(self) -> list[Example]:
        """The misdrops so far, if the round were to end now."""
        return self._found + [suspect.example for suspect in self._suspects]

    def count_lock(self, before: Game, after: Game) -> None:
        assert after.last_lock
        lock = after.last_lock
        self._drop_those_that_were_meant(before, after)
        if not lock.clear.rows and lock.clear.spin is Spin.NONE:
            holes = _find_covered_cells(before.board, lock.piece)
            if holes and (better := _find_clean_neighbour(before.board, lock.piece)):
                words = f"This {lock.piece.kind} made a hole. One column over, it makes none."
                # On a low stack, nothing forced it.
                clarity = len(holes) - len(before.board.rows) / before.rules.visible_height
                example = make_example(
                    SkillName.MISDROPS, clarity, words, before, lock.piece, better
                )
                self._suspects.append(_Suspect(example, holes))
        risen = after.tally.risen - before.tally.risen
        for suspect in self._suspects:
            holes = follow_cells(suspect.holes, lock.board.full_rows)
            suspect.holes = frozenset((x, y + risen) for x, y in holes)

    def _drop_those_that_were_meant(self, before: Game, after: Game) -> None:
        """Forget a suspect whose hole this piece fills from under its roof, or opens by a spin."""
        assert after.last_lock
        lock = after.last_lock
        still_suspect = []
        for suspect in self._suspects:
            roofed = {(x, y) for x, y in suspect.holes if not before.board.is_free(x, y + 1)}
            is_spun_open = lock.clear.spin is not Spin.NONE and any(
                y + 1 in lock.board.full_rows for _, y in roofed
            )
            if is_spun_open or roofed & lock.piece.cells:
                continue
            age = after.tally.pieces - suspect.example.piece_number
            if roofed and age < _PIECES_TO_USE_A_HOLE:
                still_suspect.append(suspect)
            else:
                self._found.append(suspect.example)
        self._suspects = still_suspect


def _find_covered_cells(board: Board, piece: Piece) -> frozenset[Cell]:
    cells = piece.cells
    return frozenset((x, y - 1) for x, y in cells if board.is_free(x, y - 1)) - cells


def _find_clean_neighbour(board: Board, piece: Piece) -> Piece | None:
    """Return the piece dropped one column to the side, if it covers nothing there."""
    for step in (-1, 1):
        above = piece.moved(step, len(board.rows) - piece.bottom)
        if board.fits(above):
            dropped = board.dropped(above)
            if not _find_covered_cells(board, dropped):
                return dropped
    return None
