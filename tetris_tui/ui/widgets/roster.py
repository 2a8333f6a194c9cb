"""The lobby's lists of rooms and of players.

They are drawn by hand, because a server repaints them for everyone in the lobby whenever anyone
comes, goes or starts a game. docs/architecture.md has what an OptionList would cost.
"""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.widgets.canvas import Panel


class RosterRow(NamedTuple):
    """A room or a player, and what they are doing."""

    key: str
    name: str
    state: str
    is_marked: bool = False


class Roster(Panel, can_focus=True):
    """A list whose cursor stays with its row while other rows come and go."""

    BINDINGS = [
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
    ]

    is_framed = var(True)
    title = var("", init=False)
    entries: var[tuple[RosterRow, ...]] = var((), init=False)
    cursor = var(0, init=False)

    watch_title = watch_cursor = Panel.show_changes

    @dataclass
    class Chosen(Message):
        """The player has chosen the row with this key."""

        roster: "Roster"
        key: str

    def __init__(self, name_width: int) -> None:
        super().__init__()
        self._name_width = name_width
        self._first_shown = 0

    @property
    def chosen(self) -> RosterRow | None:
        """The row under the cursor."""
        return self.entries[self.cursor] if self.cursor < len(self.entries) else None

    def validate_cursor(self, cursor: int) -> int:
        return max(0, min(cursor, len(self.entries) - 1))

    def watch_entries(self, old: tuple[RosterRow, ...], new: tuple[RosterRow, ...]) -> None:
        key = old[self.cursor].key if old and self.has_focus else None
        self.cursor = next((index for index, row in enumerate(new) if row.key == key), self.cursor)
        self.show_changes()

    def watch_has_focus(self, has_focus: bool) -> None:
        self.show_changes()

    def heading(self) -> Line:
        return line(self.title, "accent" if self.has_focus else "strong")

    def foot(self) -> Line:
        below = len(self.entries) - self._first_shown - (self.rows - 2)
        return line(f"{below} more", "dim") if below > 0 else ()

    def fill(self, columns: int, rows: int) -> list[Line]:
        # Scroll no further than is needed to show the cursor, and leave no gap at the end.
        first = min(self._first_shown, self.cursor, len(self.entries) - rows)
        self._first_shown = first = max(0, first, self.cursor - rows + 1)
        return [
            self._draw_row(row, has_cursor=index == self.cursor and self.has_focus)
            for index, row in enumerate(self.entries[first : first + rows], first)
        ]

    def _draw_row(self, row: RosterRow, *, has_cursor: bool) -> Line:
        name = set_cell_size(row.name, self._name_width)
        if has_cursor:
            return line(f"▸{name} {row.state}", "accent")
        if row.is_marked:
            return line(f" {name} {row.state}", "strong")
        return (f" {name}", "text"), (f" {row.state}", "dim")

    def action_move(self, step: int) -> None:
        self.cursor += step

    def action_choose(self) -> None:
        if row := self.chosen:
            self.post_message(self.Chosen(self, row.key))

    def on_click(self, event: events.Click) -> None:
        is_inside_frame = 0 < event.y < self.rows - 1
        index = self._first_shown + event.y - 1
        if is_inside_frame and index < len(self.entries):
            self.cursor = index
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.cursor += 1

    def on_mouse_scroll_up(self) -> None:
        self.cursor -= 1
