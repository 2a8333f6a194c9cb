"""Textual's DataTable, a row at a time, for text that is never read as markup."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.reactive import var
from textual.widgets import DataTable


class Column(NamedTuple):
    """A column of a table. Figures are aligned to the right."""

    title: str
    width: int
    is_figure: bool = False


class TableRow(NamedTuple):
    """A row of a table. A marked one is bold."""

    key: str
    cells: tuple[str, ...]
    is_marked: bool = False


class TextTable(DataTable[Text]):
    """A table whose cursor stays with its row while other rows come and go."""

    BINDINGS = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]

    entries: var[tuple[TableRow, ...]] = var((), init=False)

    def __init__(self, *layout: Column, id: str | None = None) -> None:
        super().__init__(cursor_type="row", id=id)
        self._column_plan = layout

    def on_mount(self) -> None:
        self.show_columns(self._column_plan)

    def show_columns(self, layout: tuple[Column, ...]) -> None:
        """Replace the columns. A row may have more cells than there are columns."""
        self._column_plan = layout
        self.clear(columns=True)
        for column in layout:
            self.add_column(_make_cell(column, column.title), width=column.width)
        self._fill(self.entries, None)

    @property
    def key(self) -> str | None:
        """The key of the row under the cursor."""
        return self.entries[self.cursor_row].key if self.cursor_row < len(self.entries) else None

    def point_at(self, key: str | None) -> None:
        """Move the cursor to the row with that key, if there is one."""
        keys = [row.key for row in self.entries]
        if key in keys:
            self.move_cursor(row=keys.index(key), animate=False)

    def watch_entries(self, old: Sequence[TableRow], new: Sequence[TableRow]) -> None:
        if self.columns:
            self._fill(new, old[self.cursor_row].key if self.cursor_row < len(old) else None)

    def on_click(self, event: events.Click) -> None:
        """Choose a row with one click, as in a list. Textual's first would only move the cursor."""
        row = event.style.meta.get("row", -1)
        if 0 <= row < self.row_count and self.show_cursor:
            event.prevent_default()
            if event.chain == 1:  # the first click may have put other rows under the pointer
                self.move_cursor(row=row, animate=False)
                self.action_select_cursor()

    def _fill(self, rows: Sequence[TableRow], key: str | None) -> None:
        """Replace the rows. The cursor goes to that key, or else stays where it is."""
        cursor_row, scroll_y = self.cursor_row, self.scroll_y
        self.clear()
        for row in rows:
            cells = [
                _make_cell(column, text, is_marked=row.is_marked)
                for column, text in zip(self._column_plan, row.cells, strict=False)
            ]
            self.add_row(*cells, key=row.key)
        self.scroll_y = scroll_y
        self.move_cursor(row=cursor_row, animate=False)
        self.point_at(key)


def _make_cell(column: Column, text: str, *, is_marked: bool = False) -> Text:
    cell = Text(text, "bold" if is_marked else "", no_wrap=True, overflow="ellipsis")
    cell.justify = "right" if column.is_figure else "left"
    return cell
