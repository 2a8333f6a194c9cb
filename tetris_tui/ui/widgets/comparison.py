"""One turn in two wells: the line that was played, and a better one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from textual.reactive import var

from tetris_tui.engine.board import GREY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.ui.drawing.lines import Line, centre, line
from tetris_tui.ui.drawing.marks import KINDS
from tetris_tui.ui.drawing.picture import pad_rows, put_marks, rows_shown
from tetris_tui.ui.drawing.tall_wells import floor_in_view, in_view
from tetris_tui.ui.drawing.well import Well, join_wells, largest_cell, well_size
from tetris_tui.ui.widgets.canvas import Canvas

_TO_GHOSTS = str.maketrans(KINDS, KINDS.lower())


class ComparedLine(NamedTuple):
    """A way to go on from a position: its title, the title's role, and where its pieces go."""

    name: str
    role: str
    pieces: Sequence[Piece]


class Comparison(Canvas):
    """A well for each line, showing the same step of all of them."""

    turn: var[tuple[Game, tuple[ComparedLine, ...]] | None] = var(None, init=False)
    step = var(0, init=False)
    """How many pieces of each line have gone before the one that is shown."""

    watch_turn = watch_step = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.turn is None:
            return []
        game, compared = self.turn
        rules = in_view(game).rules
        style = self.look.block_style(game.level)
        cell = largest_cell(rules, self.columns // 2 - 1, self.rows, style.step)
        width, _ = well_size(rules, cell)
        rows_in_view = min(rows_shown(rules), 2 * (self.rows - 2) // cell)
        positions = [_play_up_to_last(game.board, way.pieces[: self.step + 1]) for way in compared]
        # Rather than cut a piece at the top, leave out the lowest rows.
        top = max(y for _, piece in positions for _, y in piece.cells)
        hidden_rows = max(floor_in_view(game), top + 1 - rows_in_view)
        wells = []
        for way, (board, piece) in zip(compared, positions, strict=True):
            floor = min(hidden_rows, piece.bottom)
            rows = pad_rows([row.translate(_TO_GHOSTS) for row in board.rows[floor:]], rules)
            put_marks(rows, piece.moved(0, -floor).cells, piece.kind)
            lines = Well(style, rules, cell, has_blocks=self.look.has_blocks).draw(rows)
            step = f" +{min(self.step, len(way.pieces) - 1)}" if self.step else ""
            title = centre(line(f"{way.name}{step}: {piece.kind}", way.role), width)
            wells.append([title, *lines[1 - self.rows :]])
        return join_wells(wells)


def _play_up_to_last(board: Board, pieces: Sequence[Piece]) -> tuple[Board, Piece]:
    """Place all but the last piece, and return the board with that piece.

    The stack that was there turns grey, so that only the line's own pieces have colours.
    """
    board = board.with_rows(re.sub("[A-Z]", GREY, row) for row in board.rows)
    for piece in pieces[:-1]:
        board = board.with_piece(piece).collapsed()
    return board, pieces[-1]
