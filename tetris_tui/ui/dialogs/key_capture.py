"""Asking for a key by having it pressed."""

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from tetris_tui.settings.keymap import COMMANDS, parse_key
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.events import textual_name
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.keymap import key_label


class KeyCapture(Dialog[str]):
    """Waits for a key to add to a command. Another command's key must be pressed twice."""

    AUTO_FOCUS = ""
    BINDINGS = [CANCEL]

    def __init__(self, command: str, settings: Settings) -> None:
        super().__init__(COMMANDS[command])
        self._command = command
        self._settings = settings
        self._key_to_confirm: str | None = None
        self._takes_escape = command == "pause" and "escape" not in settings.keys[command]
        self._problem = Static(classes="problem", markup=False)

    def content(self) -> ComposeResult:
        yield Static("Press the key to add.")
        yield self._problem
        with HorizontalGroup(classes="buttons"):
            cancel = Button("Cancel", action="screen.dismiss", compact=True)
            cancel.can_focus = False
            yield cancel

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or not self._takes_escape

    def on_key(self, event: events.Key) -> None:
        event.stop()
        typed = event.character or ""
        key = parse_key(typed if textual_name(typed) == event.key else event.key)
        other = self._settings.command_for(key) if key else None
        if key == "escape" and not self._takes_escape:
            self.action_back()
        elif key is None:
            self._problem.update("That key cannot be bound. Press another.")
        elif other in (None, self._command) or key == self._key_to_confirm:
            self.dismiss(key)
        else:
            self._key_to_confirm = key
            words = f"{key_label(key)} is already: {COMMANDS[other or '']}."
            self._problem.update(f"{words} Press it again to move it here.")
