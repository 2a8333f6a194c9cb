"""The base of the widgets on a game's fast path: the line API, and only the rows that changed."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui.lines import Line, width_of
from tetris_tui.ui.look import Look, look_of


class Canvas(Widget):
    """Subclasses implement `draw`, and call `show_changes` from their watchers."""

    look: Look
    columns = 0
    rows = 0
    _drawn: Sequence[Line] = ()
    _drawn_with: object = None
    _is_plain = True
    """With no border or padding, Textual has nothing to add to a line."""

    def draw(self) -> Sequence[Line]:
        """The lines for a widget of `columns` by `rows`."""
        raise NotImplementedError

    def show_changes(self) -> None:
        if self._drawn_with is None:
            return  # not on screen yet
        shown, self._drawn = self._drawn, self.draw()
        pairs = enumerate(zip_longest(shown, self._drawn, fillvalue=()))
        if not (changed := [y for y, (old, new) in pairs if old != new]):
            return
        app = self.app
        if not (self._is_plain and isinstance(app, TerminalApp) and app.paint_rows(self, changed)):
            self.refresh(*(Region(0, y, self.columns, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.look, self._is_plain = look_of(self.app), not any(self.styles.gutter)
        if self._drawn_with != (self.size, self.look):
            self._drawn_with = (self.size, self.look)
            self.columns, self.rows = self.size
            self._drawn = self.draw()
        if not self._is_plain:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        style = self.look.style
        spans = self._drawn[y] if y < len(self._drawn) else ()
        spare = self.columns - width_of(spans)
        if spare > 0:
            left = {"center": spare // 2, "right": spare}.get(self.styles.text_align, 0)
            spans = ((" " * left, "text"), *spans, (" " * (spare - left), "text"))
        segments = [Segment(text, style(role)) for text, role in spans if text]
        return (
            Strip(segments, self.columns) if spare >= 0 else Strip(segments).crop(0, self.columns)
        )
