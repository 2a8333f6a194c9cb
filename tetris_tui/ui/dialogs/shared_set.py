"""A set of custom options as one line: copied to the clipboard, and shown."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from tetris_tui.ui.dialogs.base import CLOSE, Dialog

_ABOUT = (
    "This line is on the clipboard, if your terminal allows that. "
    "A friend can run it, or choose Paste in this form."
)


class SharedSetDialog(Dialog[None]):
    """Shows the line that stands for a set, and copies it."""

    BINDINGS = [CLOSE]

    def __init__(self, line: str) -> None:
        super().__init__("Share the set")
        self._line = line

    def content(self) -> ComposeResult:
        yield Static(_ABOUT, classes="lead")
        yield Static(self._line, classes="title", markup=False)
        with HorizontalGroup(classes="buttons"):
            yield Button("Close", action="screen.back", compact=True)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._line)
