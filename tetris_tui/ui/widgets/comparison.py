"""One turn in two wells: the line that was played, and a better one."""

import re
from typing import NamedTuple

from textual.reactive import var

from tetris_tui.coach.review.outcomes import PlayedLine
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
    """A way to go on from a position, with its title and the title's role."""

    name: str
    role: str
    line: PlayedLine
    shows_attack: bool = False


class _Picture(NamedTuple):
    """One moment of a line."""

    title: str
    board: Board
    piece: Piece | None
    waiting: int


class Comparison(Canvas):
    """A well for each line, showing the same step of all of them."""

    turn: var[tuple[Game, tuple[ComparedLine, ...]] | None] = var(None, init=False)
    step = var(0, init=False)
    """How many pieces of each line have gone before the one that is shown."""

    watch_turn = watch_step = Canvas.show_changes

    def play_on(self) -> None:
        """Show the next piece of each line, then the boards that they end with, then the start."""
        if self.turn:
            longest = max(len(compared.line.steps) for compared in self.turn[1])
            self.step = (self.step + 1) % (longest + 1)

    def draw(self) -> list[Line]:
        if self.turn is None:
            return []
        game, compared_lines = self.turn
        rules = in_view(game).rules
        style = self.look.block_style(game.level)
        cell = largest_cell(rules, self.columns // 2 - 1, self.rows, style.step)
        width, _ = well_size(rules, cell)
        rows_in_view = min(rows_shown(rules), 2 * (self.rows - 2) // cell)
        pictures = [_take_picture(compared, self.step) for compared in compared_lines]
        # Rather than cut a piece at the top, leave out the lowest rows.
        heights = [y + 1 for each in pictures if each.piece for _, y in each.piece.cells]
        hidden_rows = max(floor_in_view(game), max(heights, default=0) - rows_in_view)
        wells = []
        for compared, (title, board, piece, waiting) in zip(compared_lines, pictures, strict=True):
            floor = min(hidden_rows, piece.bottom) if piece else hidden_rows
            rows = pad_rows([row.translate(_TO_GHOSTS) for row in board.rows[floor:]], rules)
            if piece:
                put_marks(rows, piece.moved(0, -floor).cells, piece.kind)
            well = Well(style, rules, cell, has_blocks=self.look.has_blocks)
            lines = well.draw(rows, incoming=waiting)
            wells.append(
                [centre(line(title[:width], compared.role), width), *lines[1 - self.rows :]]
            )
        return join_wells(wells)


def _take_picture(compared: ComparedLine, pieces_before: int) -> _Picture:
    """Return a line after some of its pieces, with the next one if there is another."""
    steps = compared.line.steps
    attack = sum(step.attack for step in steps[: pieces_before + 1])
    sent = f", sent {attack}" if compared.shows_attack and (attack or pieces_before) else ""
    board = _colour_own_pieces(compared.line, pieces_before)
    if pieces_before >= len(steps):
        ending = "dead" if compared.line.tops_out else "end"
        return _Picture(f"{compared.name} {ending}{sent}", board, None, 0)
    step = steps[pieces_before]
    move = step.placement
    if pieces_before:
        title = f"{compared.name} +{pieces_before}: {move.kind}{sent}"
    else:
        title = (
            f"{compared.name}: hold, {move.kind}"
            if move.uses_hold
            else f"{compared.name}: {move.kind}"
        )
    return _Picture(title, board, move.piece, step.waiting)


def _colour_own_pieces(played: PlayedLine, pieces: int) -> Board:
    """Return the board after some pieces of a line. Only those pieces have their colours."""
    board = _make_grey(played.first.board)
    for index, step in enumerate(played.steps[:pieces], 1):
        board = board.with_piece(step.placement.piece).collapsed()
        real = played.steps[index].board if index < len(played.steps) else step.board_after
        risen = len(real.rows) - len(board.rows)
        board = board.with_rows(_make_grey(real).rows[:risen] + board.rows)
    return board


def _make_grey(board: Board) -> Board:
    return board.with_rows(re.sub("[A-Z]", GREY, row) for row in board.rows)
