"""The base of our widgets: the line API, repainting only the rows that changed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.engine.game import Game
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Line, width_of

if TYPE_CHECKING:
    from tetris_tui.ui.app import TetrisApp


class Canvas(Widget):
    """Subclasses implement `draw`. In the stylesheet it takes `text-align`, but no border."""

    if TYPE_CHECKING:
        app: TetrisApp

    columns = 0
    rows = 0
    _drawn: Sequence[Line] = ()
    _drawn_with: object = None

    def draw(self) -> Sequence[Line]:
        """The lines for a widget of `columns` by `rows`."""
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_with is None:
            return  # not on screen yet
        shown, self._drawn = self._drawn, self.draw()
        pairs = enumerate(zip_longest(shown, self._drawn, fillvalue=()))
        changed = [y for y, (old, new) in pairs if old != new]
        if changed and not self.app.paint_rows(self, changed):
            self.refresh(*(Region(0, y, self.columns, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if self._drawn_with != (size, self.app.look):
            self._drawn_with = (size, self.app.look)
            self.columns, self.rows = size
            self._drawn = self.draw()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        style = self.app.look.style
        spans = self._drawn[y] if y < len(self._drawn) else ()
        spare = self.columns - width_of(spans)
        if spare > 0:
            left = {"center": spare // 2, "right": spare}.get(self.styles.text_align, 0)
            spans = ((" " * left, "text"), *spans, (" " * (spare - left), "text"))
        segments = [Segment(text, style(role)) for text, role in spans if text]
        return (
            Strip(segments, self.columns) if spare >= 0 else Strip(segments).crop(0, self.columns)
        )


class Panel(Canvas):
    """A canvas that a function draws, given its columns and rows."""

    def __init__(self, draw: Callable[[int, int], Sequence[Line]], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def draw(self) -> Sequence[Line]:
        return self._draw(self.columns, self.rows)


class GameCanvas(Canvas):
    """A canvas that shows its `game`."""

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)
    """In a pause, nothing may help the player to plan."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.set_reactive(GameCanvas.game, game)

    def aspect(self, game: Game) -> object:
        """The part of a game that this widget depends on. Most keys change only the board's."""
        return game

    def watch_game(self, old: Game, new: Game) -> None:
        if self.aspect(old) != self.aspect(new):
            self.redraw()

    def watch_is_hidden(self) -> None:
        self.redraw()
