"""Binding keys by pressing them."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable

from tetris_tui.play.player import Player
from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.values import Settings
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.key_capture import KeyCapture
from tetris_tui.ui.keymap import how_to_quit, keys_label
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable


class KeyBindingsScreen(BaseScreen):
    """Lists each command with its keys. Every change can be undone until the screen closes."""

    BINDINGS = [
        Binding("enter", "add", "add a key", priority=True),
        Binding("backspace,delete", "clear", "clear"),
        Binding("u", "undo", "undo"),
        Binding("d", "restore_defaults", "defaults"),
        HELP,
        BACK,
    ]

    heading = "KEYS"
    topic = "keys"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._table = TextTable(Column("Command", 20), Column("Keys", 50))
        self._undo_stack: list[Settings] = []

    def content(self) -> ComposeResult:
        self._show()
        yield self._table

    def _show(self) -> None:
        rows = (
            TableRow(name, (label, self._describe_keys(name))) for name, label in COMMANDS.items()
        )
        self._table.entries = tuple(rows)

    def _describe_keys(self, command: str) -> str:
        keys = self.player.settings.keys[command]
        lost = [key for key in keys if self.key_support.why_lost(key)]
        if not lost:
            return keys_label(keys)
        working = self.key_support.working_keys(keys)
        return f"{keys_label(working)} ({keys_label(lost)} cannot arrive here)"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "restore_defaults":
            return bool(self.player.settings.own_keys)
        if action == "undo":
            return bool(self._undo_stack)
        return True

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.action_add()

    def action_add(self) -> None:
        if command := self._table.key:
            self.app.push_screen(
                KeyCapture(command, self.player.settings), partial(self._add, command)
            )

    async def _add(self, command: str, key: str | None) -> None:
        keys = self.player.settings.keys[command]
        if key and key not in keys:
            await self._change_with_undo(self.player.settings.with_keys(command, (*keys, key)))
            if "control" in key:
                for advice in how_to_quit(self.player.settings, self.key_support):
                    self.player.tell(advice)

    def action_clear(self) -> None:
        command = self._table.key
        if not command:
            return
        settings = self.player.settings
        keys = settings.keys[command]
        kept = keys[-1:] if command == "menu" else ()  # there is always a way out of a game
        if lost := [key for key in keys if key not in kept]:
            cost = f"{COMMANDS[command]} loses {keys_label(lost)}."
            question = Confirm("Clear this command?", cost, "clear it")
            self._confirm_change(question, settings.with_keys(command, kept))
        elif kept:
            self.player.tell("Menu keeps one key. To change it, add another and clear again.")

    def action_restore_defaults(self) -> None:
        settings = self.player.settings
        cost = f"Every command gets its keys from the {settings.preset} preset, in place of yours."
        question = Confirm("Restore the default keys?", cost, "restore them")
        self._confirm_change(question, replace(settings, own_keys=()))

    def _confirm_change(self, question: Confirm, settings: Settings) -> None:
        async def on_answer(yes: bool | None) -> None:
            if yes:
                await self._change_with_undo(settings)

        self.app.push_screen(question, on_answer)

    async def action_undo(self) -> None:
        await self._change(self._undo_stack.pop())

    async def _change_with_undo(self, settings: Settings) -> None:
        self._undo_stack.append(self.player.settings)
        await self._change(settings)

    async def _change(self, settings: Settings) -> None:
        await self.player.change_settings(settings)
        self.app.post_message(SettingsChanged())
        self._show()
        self.refresh_bindings()
