"""A list that changes under many players at once, so that it repaints only what differs.

A DataTable would lay all its rows out again for each of them.
"""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from tetris_tui.ui.drawing.lines import Line, fitted, line
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.widgets.text_table import TableRow


class Roster(Panel, can_focus=True):
    BINDINGS = [
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
    ]

    is_framed = var(True)
    title = var("", init=False)
    entries: var[tuple[TableRow, ...]] = var((), init=False)
    """The cursor stays with its row's key as rows come and go."""
    cursor = var(0, init=False)

    watch_title = watch_cursor = Panel.show_changes

    @dataclass
    class Chosen(Message):
        roster: "Roster"
        key: str

    def __init__(self, first_column: int) -> None:
        super().__init__()
        self._first_column, self._top = first_column, 0

    @property
    def chosen(self) -> TableRow | None:
        return self.entries[self.cursor] if self.cursor < len(self.entries) else None

    def validate_cursor(self, cursor: int) -> int:
        return max(0, min(cursor, len(self.entries) - 1))

    def watch_entries(self, old: tuple[TableRow, ...], new: tuple[TableRow, ...]) -> None:
        key = old[self.cursor].key if old and self.has_focus else None
        self.cursor = next((at for at, it in enumerate(new) if it.key == key), self.cursor)
        self.show_changes()

    def heading(self) -> Line:
        return line(self.title, "accent" if self.has_focus else "strong")

    def foot(self) -> Line:
        more = len(self.entries) - self._top - (self.rows - 2)
        return line(f"{more} more", "dim") if more > 0 else ()

    def fill(self, columns: int, rows: int) -> list[Line]:
        self._top = max(
            0, min(self._top, self.cursor, len(self.entries) - rows), self.cursor - rows + 1
        )
        lines: list[Line] = []
        for at, (_, (first, second), is_marked) in enumerate(
            self.entries[self._top : self._top + rows], self._top
        ):
            is_here = at == self.cursor and self.has_focus
            role = "accent" if is_here else "strong" if is_marked else "text"
            lines.append(
                (
                    ("▸" if is_here else " ", role),
                    (fitted(first, self._first_column), role),
                    (f" {second}", role if is_here or is_marked else "dim"),
                )
            )
        return lines

    def watch_has_focus(self, has_focus: bool) -> None:
        self.show_changes()

    def action_move(self, step: int) -> None:
        self.cursor += step

    def action_choose(self) -> None:
        if row := self.chosen:
            self.post_message(self.Chosen(self, row.key))

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y < self.rows - 1 and (at := self._top + event.y - 1) < len(self.entries):
            self.cursor = at
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.cursor += 1

    def on_mouse_scroll_up(self) -> None:
        self.cursor -= 1
