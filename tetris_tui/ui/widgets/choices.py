"""A list with a cursor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tetris_tui.ui.lines import Line, fitted, line
from tetris_tui.ui.widgets.canvas import Canvas


@dataclass(frozen=True, slots=True)
class Row:
    """With nothing to do, it is a heading or a gap, and the cursor passes over it."""

    label: str = ""
    value: str = ""
    about: str = ""
    choose: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None
    """Takes -1 or 1."""
    role: str | None = None
    key: object = None
    """What the row stands for, where its label does not tell it from the others."""

    @property
    def is_active(self) -> bool:
        return self.choose is not None or self.adjust is not None


class Choices(Canvas):
    def __init__(self, rows: Callable[[], Sequence[Row]], label_width: int) -> None:
        super().__init__()
        self._rows = rows
        self._label_width = label_width
        self._index = 0
        self._identity: object = None

    @property
    def current(self) -> Row | None:
        rows = self._rows()
        index = self._place(rows)
        return None if index is None else rows[index]

    def point_at(self, identity: object) -> None:
        """Put the cursor on the row with that key, or else that label."""
        self._identity = identity

    def move(self, step: int) -> None:
        rows = self._rows()
        if (index := self._place(rows)) is not None:
            active = [number for number, row in enumerate(rows) if row.is_active]
            self._index = active[(active.index(index) + step) % len(active)]
            self._identity = _identity(rows[self._index])

    def _place(self, rows: Sequence[Row]) -> int | None:
        """Rows come and go, and the cursor stays with its own if that is still there."""
        active = [number for number, row in enumerate(rows) if row.is_active]
        same = [number for number in active if _identity(rows[number]) == self._identity]
        return min(same or active, key=lambda number: abs(number - self._index), default=None)

    def draw(self) -> list[Line]:
        rows = self._rows()
        cursor = self._place(rows)
        top = max(0, min((cursor or 0) - self.rows // 2, len(rows) - self.rows))
        shown = range(top, min(len(rows), top + self.rows))
        lines = [self._line(rows[number], number == cursor) for number in shown]
        if shown and shown.stop < len(rows) and shown[-1] != cursor:
            lines[-1] = line(f"   ↓ {len(rows) - shown[-1]} more", "dim")
        if shown and top > 0 and top != cursor:
            lines[0] = line(f"   ↑ {top + 1} more", "dim")
        return lines

    def _line(self, row: Row, is_chosen: bool) -> Line:
        label = fitted(row.label, self._label_width - 1) + " " if row.value else row.label
        if is_chosen:
            return line(fitted(f" ▸ {label}{row.value}", self.columns), "chosen")
        role = row.role or ("strong" if row.is_active else "dim")
        return ((f"   {label}", role), (row.value, "text" if row.is_active else "dim"))


def _identity(row: Row) -> object:
    return row.label if row.key is None else row.key
