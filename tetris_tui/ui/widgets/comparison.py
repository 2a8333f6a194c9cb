"""One turn in two wells: the placement that was played, and a better one."""

import re

from textual.reactive import var

from tetris_tui.engine.board import GREY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.ui.lines import Line, centred, line, side_by_side
from tetris_tui.ui.picture import mark, padded
from tetris_tui.ui.tall_wells import floor_in_view, in_view
from tetris_tui.ui.well import Well, largest_cell, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class Comparison(Canvas):
    turn: var[tuple[Game, Piece, Piece] | None] = var(None, init=False)
    """The game as the turn began, the piece as it was played, and the better one."""

    watch_turn = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.turn is None:
            return []
        game, floor = in_view(self.turn[0]), floor_in_view(self.turn[0])
        played, better = (it.moved(0, -floor) for it in self.turn[1:])
        cell = largest_cell(game.rules, self.columns // 2 - 1, self.rows, self.look.cells().step)
        width = well_size(game.rules, cell)[0]
        return side_by_side(
            (
                [
                    centred(line(f"{name}: {piece.kind}", role), width),
                    *self._well(game, piece, cell),
                ],
                width + 1,
            )
            for name, role, piece in (("PLAYED", "bad", played), ("BETTER", "good", better))
        )

    def _well(self, game: Game, piece: Piece, cell: int) -> list[Line]:
        rows = padded([re.sub("[A-Z]", GREY, row) for row in game.board.rows], game.rules)
        mark(rows, piece.cells, piece.kind)
        well = Well(self.look.cells(), game.rules, cell, has_blocks=self.look.has_blocks)
        return well.lines(rows)[1 - self.rows :]
