"""Picking a replay file on this machine. A remote player never gets here."""

import asyncio
import math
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
from tetris_tui.play.replay_files import FolderEntry, first_folder, list_folder, path_in, read_file
from tetris_tui.play.seasons import select_me, side_to_follow
from tetris_tui.ui.destinations import ToInsights, ToReplay, ToRounds
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.wording import date_text
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_ABOUT = (
    "Our own replays, TETR.IO's .ttr and .ttrm, and Jstris's solo games.\n"
    "For Insights, I imports the file or folder on this row, and A all of these."
)
_LONGEST_TITLE = 70
_LONGEST_PATH = 4096
_KILOBYTE = 1024
_MEGABYTE = 1024 * 1024


class FilesScreen(BaseScreen):
    """Lists one folder at a time, and opens the replay that is chosen, typed or pasted."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        Binding("enter", "choose", "open", priority=True),
        Binding("i", "import_row", "import"),
        Binding("a", "import_folder", "import all"),
        Binding("backspace,left", "up", "up", priority=True),
        Binding("t,slash", "type", "type path"),
        HELP,
        BACK,
    ]

    heading = "OPEN A REPLAY"
    topic = "files"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        assert not player.is_remote
        self._folder = Path()
        self._entries: list[FolderEntry] = []
        self._table = TextTable(Column("Name", 50), Column("Size", 9, True), Column("Saved", 10))
        self._state = Static(_ABOUT, id="state", markup=False)

    def content(self) -> ComposeResult:
        yield self._table
        yield self._state

    async def on_mount(self) -> None:
        await self._go_to(await asyncio.to_thread(first_folder))

    async def action_choose(self) -> None:
        if self._entries:
            await self._go_to(self._entries[self._table.cursor_row].path)

    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        await self.action_choose()

    async def action_up(self) -> None:
        await self._go_to(self._folder.parent)

    def action_import_row(self) -> None:
        if self._entries:
            entry = self._entries[self._table.cursor_row]
            self._import(self._folder if entry.name == ".." else entry.path)

    def action_import_folder(self) -> None:
        self._import(self._folder)

    def _import(self, path: Path) -> None:
        from tetris_tui.ui.dialogs.importing import ImportDialog

        self.app.push_screen(ImportDialog(self.player, path), self._on_import_closed)

    def _on_import_closed(self, wants_insights: bool | None) -> None:
        if wants_insights:
            self.go(ToInsights())

    def action_type(self) -> None:
        typed: list[str] = []
        prompt = Prompt("Open", "A file or a folder.", typed.append, limit=_LONGEST_PATH)
        self.app.push_screen(prompt, lambda _: self._go_to_typed("".join(typed)))

    async def on_paste(self, event: events.Paste) -> None:
        """Open a pasted path. Dropping a file on a terminal pastes its path."""
        await self._go_to_typed(event.text)

    async def _go_to_typed(self, text: str) -> None:
        if text.strip():
            await self._go_to(path_in(text, self._folder))

    async def _go_to(self, path: Path) -> None:
        """Show a folder or open a file, and say what went wrong if that fails."""
        problem = ""
        try:
            if os.path.isdir(path):  # noqa: PTH112
                await self._show_folder(path)
            else:
                await self._open_file(path)
        except ValueError as error:
            reason = str(error)
            problem = printable(f"{reason[:1].upper()}{reason[1:]}.")
        self._state.update(problem or _ABOUT)
        self._state.set_class(bool(problem), "problem")

    async def _show_folder(self, folder: Path) -> None:
        self._entries = await asyncio.to_thread(list_folder, folder)
        previous_folder = self._folder
        self._folder = folder
        title = printable(str(folder))
        if len(title) > _LONGEST_TITLE:
            title = "…" + title[-_LONGEST_TITLE:]
        self._table.border_title = Content(title)
        self._table.entries = tuple(_row(entry) for entry in self._entries)
        self._table.move_cursor(row=min(1, len(self._entries) - 1), animate=False)
        if previous_folder.parent == folder:
            self._table.point_at(str(previous_folder))

    async def _open_file(self, path: Path) -> None:
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            raise ValueError("that is not an ordinary file")  # a pipe would never end
        found = await asyncio.to_thread(read_file, path)
        first = found if isinstance(found, Replay) else found[0]
        side = side_to_follow(first, await self.player.storage.client.read(select_me) or [])
        if isinstance(found, Replay) or len(found) == 1:
            self.open(ToReplay(first.seen_by(side)))
        else:
            self.open(ToRounds(found, side))


def _row(entry: FolderEntry) -> TableRow:
    name = printable(entry.name)
    if entry.size is None:  # a folder
        return TableRow(str(entry.path), (name + os.sep, "", ""))
    cells = (name, _describe_size(entry.size), date_text(entry.saved_at))
    return TableRow(str(entry.path), cells, is_marked=entry.is_likely)


def _describe_size(size: int) -> str:
    if size >= _MEGABYTE:
        return f"{size / _MEGABYTE:.1f} MB"
    return f"{math.ceil(size / _KILOBYTE)} KB"
