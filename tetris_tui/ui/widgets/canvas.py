"""The base of the widgets on a game's fast path: the line API, and only the rows that changed."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from rich.segment import Segment
from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui.drawing.lines import Line, framed, width_of
from tetris_tui.ui.theme.look import Look, look_of


class Canvas(Widget):
    """Subclasses implement `draw`, and call `show_changes` from their watchers."""

    look: Look
    columns = 0
    rows = 0
    _drawn: Sequence[Line] = ()
    _drawn_with: object = None
    _is_centred = False
    _is_plain = True
    """With no border or padding, Textual has nothing to add to a line."""

    def draw(self) -> Sequence[Line]:
        """The lines for a widget of `columns` by `rows`."""
        raise NotImplementedError

    def show_changes(self) -> None:
        if self._drawn_with is None:
            return  # not on screen yet
        shown, self._drawn = self._drawn, self.draw()
        pairs = enumerate(islice(zip_longest(shown, self._drawn, fillvalue=()), self.rows))
        if not (
            changes := [(y, old, new) for y, (old, new) in pairs if old is not new and old != new]
        ):
            return
        app, parts = self.app, (self._difference(*it) for it in changes)
        if not (self._is_plain and isinstance(app, TerminalApp) and app.paint_at_once(self, parts)):
            self.refresh(*(Region(0, y, self.columns, 1) for y, _, _ in changes))

    def _difference(self, y: int, old: Line, new: Line) -> tuple[int, int, Iterable[Segment]]:
        """Where to paint, and what: the spans between those that both lines start and end with."""
        start, end, most = 0, 0, min(len(old), len(new))
        while start < most and old[start] == new[start]:
            start += 1
        while start + end < most and old[-1 - end] == new[-1 - end]:
            end += 1
        spans, x = new[start : len(new) - end], width_of(new[:start])
        width = width_of(spans)
        if (
            self._is_centred
            or x + width > self.columns
            or width != width_of(old[start : len(old) - end])
        ):
            return 0, y, self.render_line(y)
        style = self.look.style
        return x, y, [Segment(text, style(role)) for text, role in spans]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.look, self._is_plain = look_of(self.app), not any(self.styles.gutter)
        self._is_centred = self.styles.text_align == "center"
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
            left = spare // 2 * self._is_centred
            spans = ((" " * left, "text"), *spans, (" " * (spare - left), "text"))
        segments = [Segment(text, style(role)) for text, role in spans if text]
        return (
            Strip(segments, self.columns) if spare >= 0 else Strip(segments).crop(0, self.columns)
        )


class Panel(Canvas):
    """A Canvas with a title, in a frame where there is room for one. Subclasses fill it."""

    is_framed = var(False, init=False)
    margin = 1

    watch_is_framed = Canvas.show_changes

    def heading(self) -> Line:
        return ()

    def foot(self) -> Line:
        return ()

    def fill(self, columns: int, rows: int) -> list[Line]:
        raise NotImplementedError

    def draw(self) -> list[Line]:
        if not self.is_framed:
            return self.fill(self.columns, self.rows)
        inside = self.fill(self.columns - 2 - 2 * self.margin, self.rows - 2)
        return framed(self.heading(), inside, self.columns, self.rows, self.foot(), self.margin)
