"""The base of the widgets that are drawn by hand. They repaint only the spans that change."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, zip_longest

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui.drawing.lines import Line, Span, width_of
from tetris_tui.ui.drawing.panels import draw_frame
from tetris_tui.ui.theme.look import Look, look_of


@lru_cache(maxsize=2048)
def _make_segment(look: Look, span: Span) -> Segment:
    """Give a span its style. A moving piece is made of the same few spans again and again."""
    text, role = span
    return Segment(text, look.style(role))


class Canvas(Widget):
    """A widget made of lines of text, on Textual's line API.

    A subclass implements `draw`, and calls `show_changes` from its watchers.
    """

    look: Look
    columns = 0
    rows = 0
    _drawn_lines: Sequence[Line] = ()
    _drawn_for: tuple[Size, Look] | None = None
    _is_centred = False
    _is_bare = True
    """Whether it has no border or padding, so that Textual has nothing to add to a line."""

    def draw(self) -> Sequence[Line]:
        """Return the lines for a widget of `columns` by `rows`."""
        raise NotImplementedError

    def show_changes(self) -> None:
        """Draw again, and repaint what differs: at once if possible, or else through Textual."""
        if self._drawn_for is None:
            return  # not on screen yet
        old_lines = self._drawn_lines
        self._drawn_lines = self.draw()
        pairs = islice(zip_longest(old_lines, self._drawn_lines, fillvalue=()), self.rows)
        changes = [
            (y, old, new) for y, (old, new) in enumerate(pairs) if old is not new and old != new
        ]
        if not changes:
            return
        app = self.app
        if self._is_bare and isinstance(app, TerminalApp):
            patches = (self._make_patch(y, old, new) for y, old, new in changes)
            if app.paint_at_once(self, patches):
                return
        self.refresh(*(Region(0, y, self.columns, 1) for y, _, _ in changes))

    def _make_patch(self, y: int, old: Line, new: Line) -> tuple[int, int, Iterable[Segment]]:
        """Return the x, the y and the segments that turn an old line into a new one.

        The spans that both lines start with, and those that both end with, are left alone.
        """
        shorter = min(len(old), len(new))
        same_start = same_end = 0
        while same_start < shorter and old[same_start] == new[same_start]:
            same_start += 1
        while same_start + same_end < shorter and old[-1 - same_end] == new[-1 - same_end]:
            same_end += 1
        spans = new[same_start : len(new) - same_end]
        x = width_of(new[:same_start])
        width = width_of(spans)
        old_width = width_of(old[same_start : len(old) - same_end])
        if self._is_centred or width != old_width or x + width > self.columns:
            return 0, y, self.render_line(y)
        return x, y, [_make_segment(self.look, span) for span in spans]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.look = look_of(self.app)
        self._is_bare = not any(self.styles.gutter)
        self._is_centred = self.styles.text_align == "center"
        if self._drawn_for != (self.size, self.look):
            self._drawn_for = (self.size, self.look)
            self.columns, self.rows = self.size
            self._drawn_lines = self.draw()
        if not self._is_bare:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        spans = self._drawn_lines[y] if y < len(self._drawn_lines) else ()
        spare = self.columns - width_of(spans)
        if spare > 0:
            left = spare // 2 if self._is_centred else 0
            spans = ((" " * left, "text"), *spans, (" " * (spare - left), "text"))
        style = self.look.style
        segments = [Segment(text, style(role)) for text, role in spans if text]
        if spare < 0:
            return Strip(segments).crop(0, self.columns)
        return Strip(segments, self.columns)


class Panel(Canvas):
    """A Canvas that draws its own frame, where there is room for one. A subclass fills it."""

    is_framed = var(False, init=False)
    margin = 1
    """The empty columns inside each side of the frame."""

    watch_is_framed = Canvas.show_changes

    def heading(self) -> Line:
        """Return the words in the top of the frame."""
        return ()

    def foot(self) -> Line:
        """Return the words in the bottom of the frame."""
        return ()

    def fill(self, columns: int, rows: int) -> list[Line]:
        """Return the lines inside the frame."""
        raise NotImplementedError

    def draw(self) -> list[Line]:
        if not self.is_framed:
            return self.fill(self.columns, self.rows)
        inside = self.fill(self.columns - 2 - 2 * self.margin, self.rows - 2)
        return draw_frame(self.heading(), inside, self.columns, self.rows, self.foot(), self.margin)
