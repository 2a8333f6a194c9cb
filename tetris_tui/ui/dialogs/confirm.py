"""A question before something that cannot be taken back."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from tetris_tui.ui.dialogs.base import Dialog


class Confirm(Dialog[bool]):
    """A yes-or-no question. The focus starts on No, so a stray Enter or hard drop does no harm."""

    AUTO_FOCUS = "#no"
    BINDINGS = [
        Binding("y", "answer(True)", "yes"),
        Binding("n,escape", "back", "no"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, question: str, cost: str, verb: str) -> None:
        """Ask a question. `cost` says what would be lost, and `verb` follows "Yes" on a button."""
        super().__init__(question)
        self._cost = cost
        self._verb = verb

    def content(self) -> ComposeResult:
        yield Static(self._cost, markup=False)
        with HorizontalGroup(classes="buttons"):
            yield Button(f"Yes, {self._verb}", id="yes", compact=True)
            yield Button("No", id="no", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.id == "yes")

    def action_answer(self, answer: bool) -> None:
        self.dismiss(answer)
