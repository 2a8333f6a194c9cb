"""Binding keys by pressing them."""

from collections.abc import Sequence
from functools import partial

from textual import events

from tetris_tui.settings.keymap import COMMANDS, key_named
from tetris_tui.terminal.events import textual_name
from tetris_tui.ui.keymap import Hint, fixed, key_label, keys_label
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.widgets.choices import Row


class KeysScreen(ListPage):
    BINDINGS = [fixed("backspace,delete", "clear")]

    heading = "KEYS"

    def __init__(self) -> None:
        super().__init__()
        self._binding: str | None = None
        self._clash: str | None = None
        self._message: Line = ()

    def rows(self) -> Sequence[Row]:
        keys = self.app.player.settings.keys
        return [
            Row(
                words, keys_label(keys[command]), choose=partial(self._listen, command), key=command
            )
            for command, words in COMMANDS.items()
        ]

    def about(self) -> Line:
        return self._message

    def hints(self) -> Sequence[Hint]:
        if self._binding:
            return [("Esc", "cancel")]
        return [("↑ ↓", "move"), ("Enter", "add a key"), ("Backspace", "clear"), ("Esc", "back")]

    def repeats(self, key: str) -> bool:
        return self._binding is None and super().repeats(key)

    def _listen(self, command: str) -> None:
        self._binding, self._clash = command, None
        self._message = line(f"Press a key for: {COMMANDS[command]}", "accent")

    async def takes_key(self, event: events.Key) -> bool:
        command, self._message = self._binding, ()
        if command is None:
            return False
        typed = event.character or ""
        key = key_named(typed if textual_name(typed) == event.key else event.key)
        if key == "escape" and command != "pause":
            self._binding = None
        elif key is None:
            self._message = line("That key cannot be bound. Press another.", "bad")
        else:
            await self._bind(command, key)
        self.redraw()
        return True

    async def _bind(self, command: str, key: str) -> None:
        settings = self.app.player.settings
        other = settings.command_for(key)
        if other not in (None, command) and self._clash != key:
            self._clash = key
            words = f"{key_label(key)} is already: {COMMANDS[other or '']}."
            self._message = line(f"{words} Press it again to move it here.", "bad")
            return
        self._binding = None
        if other != command:
            await self.app.change_settings(
                settings.with_keys(command, (*settings.keys[command], key))
            )

    async def action_clear(self) -> None:
        if row := self.choices.current:
            await self.app.change_settings(self.app.player.settings.with_keys(str(row.key), ()))
            self.redraw()
