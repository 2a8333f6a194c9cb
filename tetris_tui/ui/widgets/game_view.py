"""A game as every screen lays it out: a well, with panels at its sides."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widget import Widget

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Words
from tetris_tui.ui.picture import largest_cell, well_size
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.previews import PiecesWidget
from tetris_tui.ui.widgets.readout import Readout
from tetris_tui.ui.widgets.rivals import RivalsWidget
from tetris_tui.ui.widgets.score import ScoreWidget

_SIDE_COLUMNS = 40
"""What is kept for the panels before a well grows."""
_PANEL_COLUMNS = 38
_NARROW_SIDE_COLUMNS = 18
_LEAST_SIDE_ROWS = 13


class _Side(Vertical):
    BLANK = True


class GameView(Horizontal):
    BLANK = True  # Textual then keeps no copy of its empty rows, of which a server has many

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)

    def __init__(
        self,
        game: Game,
        caption: str,
        *,
        left: Sequence[Widget] = (),
        right: Sequence[Widget] = (),
        has_score: bool = True,
        has_queue: bool = True,
        has_rivals: bool = False,
    ) -> None:
        """`left` and `right` go under the score and under the queue."""
        super().__init__(classes="versus" if has_rivals else "")
        self.set_reactive(GameView.game, game)
        self.board = BoardWidget(game)
        self.rivals = RivalsWidget(game.rules) if has_rivals else None
        self._score = ScoreWidget(game)
        self._hold = PiecesWidget("HOLD", id="hold")
        self._queue = PiecesWidget("NEXT", id="queue", is_queue=True)
        title = Readout(Words(caption, "accent"), id="caption")
        self._left = (title, self._hold, *[self._score] * has_score, *left)
        self._right = (*[self._queue] * has_queue, *right)

    def compose(self) -> ComposeResult:
        self._columns = [_Side(*self._left, id="left"), self.board]
        self._columns += [_Side(*self._right, id="right"), *filter(None, [self.rivals])]
        self._show_pieces()
        self._fit()
        yield from self._columns

    def watch_game(self, old: Game, new: Game) -> None:
        self.board.game = new
        self._score.game = new
        if old.queue is not new.queue or (old.hold, old.hold_used) != (new.hold, new.hold_used):
            self._show_pieces()
        if old.rules is not new.rules and self.is_mounted:
            self._fit()

    def watch_is_hidden(self, is_hidden: bool) -> None:
        self.board.is_hidden = is_hidden
        if self.rivals:
            self.rivals.is_hidden = is_hidden
        self._show_pieces()

    def on_resize(self) -> None:
        self._fit()

    def _show_pieces(self) -> None:
        game = self.game
        held, coming = ("", "") if self.is_hidden else (game.hold or "", game.previews)
        self._hold.is_spent = game.hold_used
        self._hold.pieces = tuple(map(game.rules.new_piece, held))
        self._queue.pieces = tuple(map(game.rules.new_piece, coming))

    def _fit(self) -> None:
        """Make the cells as large as the window allows."""
        rules, (columns, rows) = self.game.rules, self.app.size
        wells, rows = 2 if self.rivals else 1, rows - 1  # the footer's
        cell = largest_cell(rules, (columns - _SIDE_COLUMNS) // wells, rows)
        if cell == 1:  # the panels give way first
            cell = min(2, largest_cell(rules, columns - _NARROW_SIDE_COLUMNS, rows))
        width, height = well_size(rules, cell)
        self.board.styles.width, self.board.styles.height = width, min(height, rows)
        for column in self._columns:
            if column is not self.board:
                column.styles.height = min(rows, max(height, _LEAST_SIDE_ROWS))
        self._hold.cell = self._queue.cell = min(4, cell)
        self._hold.display = Action.HOLD not in rules.lacks
        self._queue.display = bool(rules.dealing.previews)
        self.set_class(cell > 2, "large")
        self.set_class(cell == 1, "small")
        self.set_class(columns - width < _PANEL_COLUMNS, "cramped")
        self.set_class(rules.height == rules.visible_height, "no-spawn-rows")
