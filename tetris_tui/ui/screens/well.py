"""The layout of every screen that shows a game: a well, with panels at its sides."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widget import Widget

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.picture import well_size
from tetris_tui.ui.screens.page import Page
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.canvas import GameCanvas, Panel
from tetris_tui.ui.widgets.previews import HoldWidget, NextWidget
from tetris_tui.ui.widgets.score import ScoreWidget

_SIDE_COLUMNS = 40


class WellScreen(Page):
    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)

    def __init__(self, game: Game, caption: str) -> None:
        super().__init__()
        self.set_reactive(WellScreen.game, game)
        self.caption = caption
        self.board = BoardWidget(game)
        self.hold = HoldWidget(game)
        self.next = NextWidget(game)
        self.notes = Panel(lambda columns, _: self.draw_notes(columns), "notes")
        self.rivals: Widget | None = None

    def draw_notes(self, columns: int) -> Sequence[Line]:
        """Figures that only this mode or screen has."""
        return ()

    def left(self) -> ComposeResult:
        yield Panel(lambda *_: [line(self.caption, "accent")], "caption")
        yield self.bound(self.hold)
        yield self.bound(ScoreWidget(self.game))

    def right(self) -> ComposeResult:
        yield self.bound(self.next)
        yield self.notes

    def bound(self, widget: GameCanvas) -> GameCanvas:
        return widget.data_bind(WellScreen.game, WellScreen.is_hidden)

    def content(self) -> ComposeResult:
        self._table = Horizontal(id="table", classes="versus" if self.rivals else "")
        self.fit()
        with self._table:
            with Vertical(id="left"):
                yield from self.left()
            yield self.bound(self.board)
            with Vertical(id="right"):
                yield from self.right()
            if self.rivals:
                yield self.rivals

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        """Make the cells as large as the window allows."""
        rules, (columns, rows) = self.game.rules, self.app.size
        wells, scale = 2 if self.rivals else 1, 1
        while True:
            width, height = well_size(rules, scale + 1)
            if wells * width + _SIDE_COLUMNS > columns or height >= rows:
                break
            scale += 1
        self.board.styles.width, self._table.styles.height = well_size(rules, scale)
        self.hold.scale = self.next.scale = min(2, scale)
        self._table.set_class(scale > 1, "large")
        self._table.set_class(Action.HOLD in rules.lacks, "no-hold")
        self._table.set_class(not rules.previews, "no-previews")
        self._table.set_class(rules.height == rules.visible_height, "no-spawn-rows")
