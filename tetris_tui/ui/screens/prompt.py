"""A question that is answered with a line of text."""

from collections.abc import Callable, Sequence
from inspect import isawaitable

from textual import events
from textual.app import ComposeResult

from tetris_tui.formats.text import printable
from tetris_tui.ui.keymap import Hint
from tetris_tui.ui.lines import Line, line, paragraph
from tetris_tui.ui.screens.page import Page
from tetris_tui.ui.widgets.canvas import Panel


class Prompt(Page):
    """`accept` may raise `ValueError`; the player then sees why, and can try again.

    The keys are read here and not by an `Input`, which would lose those typed before it has focus.
    """

    def __init__(
        self,
        heading: str,
        about: str,
        accept: Callable[[str], object],
        text: str = "",
        limit: int = 60,
    ) -> None:
        super().__init__()
        self.heading = heading
        self._about = about
        self._accept = accept
        self._text = text
        self._limit = limit
        self._problem = ""

    def content(self) -> ComposeResult:
        yield Panel(self._draw, "question")

    def _draw(self, columns: int, rows: int) -> list[Line]:
        field = (("▸ ", "accent"), (self._text[-60:], "strong"), (" ", "chosen"))
        return [line(self._about, "dim"), (), field, (), *paragraph(self._problem, columns, "bad")]

    def hints(self) -> Sequence[Hint]:
        return [("Enter", "done"), ("Ctrl+U", "clear"), ("Esc", "cancel")]

    def repeats(self, key: str) -> bool:
        return key not in ("enter", "escape")

    async def paste(self, text: str) -> None:
        self._edit(self._text + printable(text[: self._limit]))

    async def takes_key(self, event: events.Key) -> bool:
        if event.key == "escape":
            await self.action_back()
        elif event.key == "enter":
            await self._submit()
        elif event.key in ("backspace", "ctrl+u"):
            self._edit(self._text[:-1] if event.key == "backspace" else "")
        elif event.is_printable and event.character:
            self._edit(self._text + event.character)
        return True

    def _edit(self, text: str) -> None:
        self._text, self._problem = text[: self._limit], ""
        self.redraw()

    async def _submit(self) -> None:
        app = self.app
        try:
            if isawaitable(result := self._accept(self._text)):
                await result
        except ValueError as error:
            self._problem = str(error)
            self.redraw()
        else:
            if app.screen is self:
                await app.pop_screen()
