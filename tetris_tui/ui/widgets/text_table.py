"""Textual's DataTable, a row at a time, for text that is never read as markup."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.reactive import var
from textual.widgets import DataTable


class Column(NamedTuple):
    title: str
    width: int
    is_figure: bool = False


class TableRow(NamedTuple):
    key: str
    cells: tuple[str, ...]
    is_marked: bool = False


class TextTable(DataTable[Text]):
    BINDINGS = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]

    entries: var[tuple[TableRow, ...]] = var((), init=False)
    """The cursor stays with its row's key as rows come and go."""

    def __init__(self, *layout: Column, id: str | None = None) -> None:
        super().__init__(cursor_type="row", id=id)
        self._column_plan = layout

    def on_mount(self) -> None:
        self.show_columns(self._column_plan)

    def show_columns(self, layout: tuple[Column, ...]) -> None:
        """A row may have more cells than are shown."""
        self._column_plan = layout
        self.clear(columns=True)
        for column in layout:
            self.add_column(_cell(column, column.title), width=column.width)
        self._fill(self.entries, None)

    @property
    def key(self) -> str | None:
        """Of the row under the cursor."""
        return self.entries[self.cursor_row].key if self.cursor_row < len(self.entries) else None

    def point_at(self, key: str | None) -> None:
        keys = [row.key for row in self.entries]
        if key in keys:
            self.move_cursor(row=keys.index(key), animate=False)

    def watch_entries(self, old: Sequence[TableRow], new: Sequence[TableRow]) -> None:
        if self.columns:
            self._fill(new, old[self.cursor_row].key if self.cursor_row < len(old) else None)

    def on_click(self, event: events.Click) -> None:
        """One click chooses, as in a list. Textual's first would only move the cursor."""
        if 0 <= (row := event.style.meta.get("row", -1)) < self.row_count and self.show_cursor:
            event.prevent_default()
            if event.chain == 1:  # the first click may have put other rows under the pointer
                self.move_cursor(row=row, animate=False)
                self.action_select_cursor()

    def _fill(self, rows: Sequence[TableRow], key: str | None) -> None:
        place, top = self.cursor_row, self.scroll_y
        self.clear()
        for row in rows:
            cells = zip(self._column_plan, row.cells, strict=False)
            self.add_row(*(_cell(*it, is_marked=row.is_marked) for it in cells), key=row.key)
        self.scroll_y = top
        self.move_cursor(row=place, animate=False)
        self.point_at(key)


def _cell(column: Column, text: str, *, is_marked: bool = False) -> Text:
    cell = Text(text, "bold" * is_marked, no_wrap=True, overflow="ellipsis")
    cell.justify = "right" if column.is_figure else "left"
    return cell
