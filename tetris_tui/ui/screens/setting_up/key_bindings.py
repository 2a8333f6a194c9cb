"""Binding keys by pressing them."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable

from tetris_tui.play.player import Player
from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.values import Settings
from tetris_tui.ui.dialogs.key_capture import KeyCapture
from tetris_tui.ui.keymap import how_to_quit, keys_label
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.text_table import Column, Row, TextTable


class KeyBindingsScreen(BaseScreen):
    BINDINGS = [
        Binding("enter", "add", "add a key", priority=True),
        Binding("backspace,delete", "clear", "clear"),
        Binding("u", "undo", "undo"),
        HELP,
        BACK,
    ]

    heading = "KEYS"
    topic = "keys"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._table = TextTable(Column("Command", 20), Column("Keys", 50))
        self._earlier: list[Settings] = []

    def content(self) -> ComposeResult:
        self._show()
        yield self._table

    def _show(self) -> None:
        rows = (Row(it, (words, self._keys_of(it))) for it, words in COMMANDS.items())
        self._table.entries = tuple(rows)

    def _keys_of(self, command: str) -> str:
        keys = self.player.settings.keys[command]
        if not (lost := [key for key in keys if self.arrival.why_lost(key)]):
            return keys_label(keys)
        return f"{keys_label(self.arrival.arriving(keys))} ({keys_label(lost)} cannot arrive here)"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or bool(self._earlier)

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
            await self._bind(command, (*keys, key))
            for advice in how_to_quit(self.player.settings, self.arrival) * ("control" in key):
                self.player.tell(advice)

    async def action_clear(self) -> None:
        if command := self._table.key:
            # The way out of a game keeps its newest key.
            await self._bind(command, self.player.settings.keys[command][-1:] * (command == "menu"))
            if command == "menu":
                self.player.tell("Menu keeps one key. To change it, add another and clear again.")

    async def action_undo(self) -> None:
        await self._change(self._earlier.pop())

    async def _bind(self, command: str, keys: tuple[str, ...]) -> None:
        before = self.player.settings
        if (after := before.with_keys(command, keys)).keys != before.keys:
            self._earlier.append(before)
            await self._change(after)

    async def _change(self, settings: Settings) -> None:
        await self.player.change_settings(settings)
        self.app.post_message(SettingsChanged())
        self._show()
        self.refresh_bindings()
