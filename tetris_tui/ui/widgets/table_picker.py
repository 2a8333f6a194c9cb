"""Choosing among the tables of records."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Select

from tetris_tui.storage.records import TableKey
from tetris_tui.ui.text.wording import table_name

LATEST: TableKey = ("", "")
"""The key that stands for the list of the latest games."""
DRILLS: TableKey = ("", "drills")
_NAMES = {LATEST: "Latest games", DRILLS: "Training room"}


class TablePicker(Select[TableKey]):
    """A drop-down list of tables, each under its name."""

    def __init__(self) -> None:
        super().__init__([(_NAMES[LATEST], LATEST)], allow_blank=False, compact=True)
        self._tables: Sequence[TableKey] = ()

    def offer(self, tables: Sequence[TableKey], chosen: TableKey) -> None:
        """List these tables with one of them chosen, without posting `Changed`."""
        with self.prevent(Select.Changed):
            if tables != self._tables:
                self._tables = tables
                names = (_NAMES.get(table) or table_name(*table) for table in tables)
                self.set_options(zip(map(Content, names), tables, strict=True))
            self.value = chosen

    def step(self, direction: int) -> None:
        """Choose the next table (1) or the one before (-1)."""
        if self.selection in self._tables:
            index = self._tables.index(self.selection)
            self.value = self._tables[(index + direction) % len(self._tables)]

    @property
    def has_others(self) -> bool:
        return len(self._tables) > 1
