"""One turn in two wells: the line that was played, and a better one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from textual.reactive import var

from tetris_tui.engine.board import GREY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.ui.drawing.lines import Line, centred, line, side_by_side
from tetris_tui.ui.drawing.picture import mark, padded, rows_shown
from tetris_tui.ui.drawing.tall_wells import floor_in_view, in_view
from tetris_tui.ui.drawing.well import Well, largest_cell, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class ComparedLine(NamedTuple):
    name: str
    role: str
    pieces: Sequence[Piece]


class Comparison(Canvas):
    turn: var[tuple[Game, tuple[ComparedLine, ...]] | None] = var(None, init=False)
    step = var(0, init=False)
    """How many pieces of each line have gone before the one that is shown."""

    watch_turn = watch_step = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.turn is None:
            return []
        game, plays = self.turn
        rules, cells = in_view(game).rules, self.look.cells(game.level)
        cell = largest_cell(rules, self.columns // 2 - 1, self.rows, cells.step)
        width, room = well_size(rules, cell)[0], min(rows_shown(rules), 2 * (self.rows - 2) // cell)
        scenes = [_scene(game.board, it.pieces[: self.step + 1]) for it in plays]
        # Rather than cut a piece at the top, leave out the lowest rows.
        lifts = [max(y for _, y in piece.cells) + 1 - room for _, piece in scenes]
        lift, wells = max(floor_in_view(game), *lifts), []
        for play, (board, piece) in zip(plays, scenes, strict=True):
            floor = min(lift, piece.bottom)
            rows = padded(board.rows[floor:], rules)
            rows = [re.sub("[IOTSZJL]", lambda it: it[0].lower(), str(row)) for row in rows]
            mark(rows, piece.moved(0, -floor).cells, piece.kind)
            lines = Well(cells, rules, cell, has_blocks=self.look.has_blocks).lines(rows)
            count = f" +{min(self.step, len(play.pieces) - 1)}" * (self.step > 0)
            title = centred(line(f"{play.name}{count}: {piece.kind}", play.role), width)
            wells.append(([title, *lines[1 - self.rows :]], width + 1))
        return side_by_side(wells)


def _scene(board: Board, pieces: Sequence[Piece]) -> tuple[Board, Piece]:
    """The rubble that was there is grey, and the line's own pieces keep their colours."""
    board = board.with_rows(re.sub("[A-Z]", GREY, row) for row in board.rows)
    for piece in pieces[:-1]:
        board = board.with_piece(piece).collapsed()
    return board, pieces[-1]
