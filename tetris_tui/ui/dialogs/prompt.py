"""A question that is answered with a line of text."""

from collections.abc import Callable
from inspect import isawaitable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static

from tetris_tui.formats.text import printable
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.widgets.fields import TextField


class Prompt(Dialog[bool]):
    """Asks for a line of text, and passes it to `accept`.

    If that raises `ValueError`, the player sees why, and can try again.
    """

    BINDINGS = [CANCEL]

    def __init__(
        self,
        heading: str,
        about: str,
        accept: Callable[[str], object],
        limit: int = 60,
        *,
        value: str = "",
        is_secret: bool = False,
    ) -> None:
        """Open with `value` selected, so that Enter keeps it and typing replaces it."""
        super().__init__(heading)
        self._about = about
        self._accept = accept
        self._field = TextField(value, limit=max(limit, len(value)))
        self._field.select_on_focus = bool(value)
        self._field.password = is_secret
        self._problem = Static(classes="problem", markup=False)

    def content(self) -> ComposeResult:
        yield Static(self._about, classes="lead", markup=False)
        yield self._field
        yield self._problem
        with HorizontalGroup(classes="buttons"):
            yield Button("OK", id="ok", compact=True)
            yield Button("Cancel", action="screen.back", compact=True)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != (plain := printable(event.value)):  # a paste can hold anything
            self._field.value = plain
        self._problem.update("", layout=bool(self._problem.content))

    async def on_input_submitted(self) -> None:
        try:
            result = self._accept(self._field.value)
            if isawaitable(result):
                await result
        except ValueError as error:
            self._problem.update(str(error))
        else:
            if self.is_active:
                self.dismiss(True)

    on_button_pressed = on_input_submitted
