"""What every screen has: a line of keys, and a notice for a window that is too small."""

from collections.abc import Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tetris_tui.terminal.abilities import MIN_COLUMNS, MIN_ROWS
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, line, paragraph, width_of
from tetris_tui.ui.widgets.canvas import Canvas, Panel
from tetris_tui.ui.widgets.choices import Choices, Row

if TYPE_CHECKING:
    from tetris_tui.ui.app import TetrisApp

BACK = fixed("escape,q", "back")


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    if TYPE_CHECKING:
        app: TetrisApp

    heading = ""
    _is_behind = False

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        return [("Esc", "back")]

    def leave(self) -> None:
        """Called once on the App's lowest screen, when it is replaced or the App ends."""

    def interrupt(self) -> None:
        """Called when the player cannot see the screen: a good moment to pause."""

    def uncovered(self) -> None:
        """Called when the player has closed the screen above, before the next key."""

    def repeats(self, key: str) -> bool:
        """Whether holding this key should repeat it."""
        return key in ("up", "down", "left", "right", "pageup", "pagedown", "comma", "full_stop")

    async def takes_key(self, event: events.Key) -> bool:
        """A look at each key before the bindings get it. True keeps it from them."""
        return False

    async def paste(self, text: str) -> None:
        """Most screens have no use for one."""

    def compose(self) -> ComposeResult:
        if self.heading:
            yield Panel(lambda *_: [(), line(self.heading, "accent")], "heading")
        yield from self.content()
        yield Panel(self._draw_hints, "hints")
        yield Panel(self._draw_cramped, "cramped")

    def redraw(self) -> None:
        for canvas in self.walk_children(Canvas):
            canvas.redraw()

    def nudge(self) -> None:
        """For another player's App to call: our own does `catch_up`, once for a run of nudges."""
        if not self._is_behind:
            self._is_behind = True
            self.call_later(self._answer_nudge)

    def _answer_nudge(self) -> None:
        self._is_behind = False
        self.catch_up()

    def catch_up(self) -> None:
        self.redraw()

    @property
    def is_cramped(self) -> bool:
        return self.app.size.width < MIN_COLUMNS or self.app.size.height < MIN_ROWS

    def on_resize(self) -> None:
        self.set_class(self.is_cramped, "cramped")
        if self.is_cramped:
            self.interrupt()

    def on_screen_resume(self) -> None:
        self.redraw()

    async def action_back(self) -> None:
        app = self.app
        await (launch.menu(app) if app.page is self else app.pop_screen())
        if isinstance(app.screen, Page):
            app.screen.uncovered()

    def _draw_hints(self, columns: int, rows: int) -> list[Line]:
        hints = [hint for hint in self.hints() if hint[0]]
        while True:
            for gap in ("   ", "  ", " "):
                pairs = (((gap + keys, "strong"), (f" {what}", "dim")) for keys, what in hints)
                (first, role), *rest = [span for pair in pairs for span in pair]
                spans = ((first.lstrip(), role), *rest)
                if width_of(spans) <= columns - 2 or len(hints) <= 2:
                    return [spans]
            del hints[-3]  # the last two lead to the rest: help, and the way out

    def _draw_cramped(self, columns: int, rows: int) -> list[Line]:
        needed = f"Window too small: needs {MIN_COLUMNS}x{MIN_ROWS}, is {columns}x{rows}."
        lines = paragraph(needed, columns, "strong")
        return [()] * ((rows - len(lines)) // 2) + lines


class ListPage(Page):
    """A screen that is mainly a list of rows to choose from and adjust."""

    BINDINGS = [
        fixed("up,k", "move(-1)"),
        fixed("down,j", "move(1)"),
        fixed("left", "adjust(-1)"),
        fixed("right", "adjust(1)"),
        fixed("enter", "choose"),
        BACK,
    ]

    label_width = 22

    def __init__(self) -> None:
        super().__init__()
        self.choices = Choices(self.rows, self.label_width)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def about(self) -> Line:
        row = self.choices.current
        return line(row.about if row else "", "dim")

    def content(self) -> ComposeResult:
        yield self.choices
        yield Panel(lambda *_: [(), self.about()], "about")

    def hints(self) -> Sequence[Hint]:
        row = self.choices.current
        change = ("← →" if row and row.adjust else "", "change")
        return [("↑ ↓", "move"), change, ("Enter", "choose"), ("Esc", "back")]

    def action_move(self, step: int) -> None:
        self.choices.move(step)
        self.redraw()

    async def action_adjust(self, step: int) -> None:
        if (row := self.choices.current) and row.adjust:
            await self._done(row.adjust(step))

    async def action_choose(self) -> None:
        if (row := self.choices.current) and row.choose:
            await self._done(row.choose())
        else:
            await self.action_adjust(1)

    async def _done(self, result: object) -> None:
        if isawaitable(result):
            await result
        if self.is_attached:
            self.redraw()
