"""Picking a replay file on this machine. A remote player never gets here."""

import asyncio
import os
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import DataTable, Static

from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.text import printable
from tetris_tui.play.player import Player
from tetris_tui.play.replay_files import FolderEntry, first_folder, listing, path_in, read_file
from tetris_tui.ui.destinations import ToReplay, ToRounds
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.wording import date_text
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_ABOUT = "Our own replays, TETR.IO's .ttr and .ttrm, and Jstris's solo games."
_TITLE_COLUMNS = 70


class FilesScreen(BaseScreen):
    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        Binding("enter", "choose", "open", priority=True),
        Binding("backspace,left", "up", "folder above", priority=True),
        Binding("t,slash", "type", "type a path"),
        HELP,
        BACK,
    ]

    heading = "OPEN A REPLAY"
    topic = "files"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        assert not player.is_online
        self._folder, self._listed = Path(), list[FolderEntry]()
        self._table = TextTable(Column("Name", 50), Column("Size", 9, True), Column("Saved", 10))
        self._state = Static(_ABOUT, id="state", markup=False)

    def content(self) -> ComposeResult:
        yield self._table
        yield self._state

    async def on_mount(self) -> None:
        await self._try(await asyncio.to_thread(first_folder))

    async def action_choose(self) -> None:
        if self._listed:
            await self._try(self._listed[self._table.cursor_row].path)

    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        await self.action_choose()

    async def action_up(self) -> None:
        await self._try(self._folder.parent)

    def action_type(self) -> None:
        typed: list[str] = []
        prompt = Prompt("Open", "A file or a folder.", typed.append, limit=4096)
        self.app.push_screen(prompt, lambda _: self._try_typed("".join(typed)))

    async def on_paste(self, event: events.Paste) -> None:
        """Dropping a file on a terminal pastes its path."""
        await self._try_typed(event.text)

    async def _try_typed(self, text: str) -> None:
        if text.strip():
            await self._try(path_in(text, self._folder))

    async def _try(self, path: Path) -> None:
        problem = ""
        try:
            await (self._enter(path) if os.path.isdir(path) else self._open(path))  # noqa: PTH112
        except ValueError as error:
            problem = printable(f"{str(error)[:1].upper()}{str(error)[1:]}.")
        self._state.update(problem or _ABOUT)
        self._state.set_class(bool(problem), "problem")

    async def _enter(self, folder: Path) -> None:
        self._listed = await asyncio.to_thread(listing, folder)
        left, self._folder = self._folder, folder
        title = printable(str(folder))
        self._table.border_title = Content(
            "…" * (len(title) > _TITLE_COLUMNS) + title[-_TITLE_COLUMNS:]
        )
        self._table.entries = tuple(_row(it) for it in self._listed)
        self._table.move_cursor(row=min(1, len(self._listed) - 1), animate=False)
        if left.parent == folder:
            self._table.point_at(str(left))

    async def _open(self, path: Path) -> None:
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            raise ValueError("that is not an ordinary file")  # a pipe would never end
        found = await asyncio.to_thread(read_file, path)
        if isinstance(found, Replay) or len(found) == 1:
            self.open(ToReplay(found if isinstance(found, Replay) else found[0]))
        else:
            self.open(ToRounds(found))


def _row(it: FolderEntry) -> TableRow:
    if it.size is None:
        return TableRow(str(it.path), (printable(it.name) + os.sep, "", ""))
    size = f"{it.size / 2**20:.1f} MB" if it.size >= 2**20 else f"{-(-it.size // 1024)} KB"
    return TableRow(str(it.path), (printable(it.name), size, date_text(it.saved_at)), it.is_likely)
