"""The menu's rows, in groups under headings."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.style import Style
from textual.widgets.option_list import Option

from tetris_tui.ui.widgets.choice_list import ChoiceList

_OPTION_WIDTH = 13


class MenuRow(NamedTuple):
    """What one row of the menu says."""

    id: str
    name: str
    badge: str = ""
    """A few words about something that is waiting there."""
    option: str = ""
    """A mode's first option, for a window that has no room for the card."""


class MenuList(ChoiceList):
    """A list in which the left and right keys step through the highlighted row's option."""

    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]

    auto_links = reactive(False)
    highlighted: reactive[int | None] = reactive(None, repaint=False)

    @dataclass
    class Stepped(Message):
        """The highlighted row's option is to go down (-1) or up (1). 0 asks for all its options."""

        direction: int

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[MenuRow] = []
        self._shape: object = None
        self._lines_by_row: dict[str, int] = {}
        self._last_row_id = ""

    @property
    def row_id(self) -> str:
        """The id of the highlighted row, or an empty string."""
        option = self.highlighted_option
        return option.id if option and option.id else ""

    def point_at(self, row_id: str) -> None:
        """Highlight that row, or the first if there is no such row."""
        ids = [row.id for row in self._rows]
        self.highlighted = self.get_option_index(row_id if row_id in ids else ids[0])

    def show(self, groups: dict[str, list[MenuRow]], width: int, *, has_gaps: bool) -> None:
        """Show rows under their headings, with or without an empty line between the groups."""
        old_rows = self._rows
        self._rows = rows = [row for group in groups.values() for row in group]
        shape = ([row.id for row in rows], width, has_gaps)
        if shape == self._shape:  # this way needs no layout
            for row in set(rows) - set(old_rows):
                self.replace_option_prompt(row.id, _format_row(row, width))
            return
        self._shape = shape
        current = self.row_id
        options: list[Option] = []
        self._lines_by_row.clear()
        for number, (heading, group) in enumerate(groups.items()):
            gaps_so_far = number if has_gaps else 0
            gap = Content("\n" if gaps_so_far else "")
            options.append(Option(gap + _format_heading(heading, width), disabled=True))
            for row in group:
                self._lines_by_row[row.id] = len(options) + gaps_so_far
                options.append(Option(_format_row(row, width), row.id))
        self.set_options(options)
        self.point_at(current)

    def watch_highlighted(self, highlighted: int | None) -> None:
        """Repaint only the rows that the cursor has left and reached, and not the whole list."""
        super().watch_highlighted(highlighted)
        row_id = self.row_id
        for changed in (self._last_row_id, row_id):
            if changed in self._lines_by_row:
                self.refresh_line(self._lines_by_row[changed])
        self._last_row_id = row_id

    def scroll_to_highlight(self, top: bool = False) -> None:
        if self.highlighted == 1:  # the first row, whose heading is to be in view too
            self.scroll_home(animate=False, immediate=True)
        else:
            super().scroll_to_highlight(top)

    def on_click(self, event: events.Click) -> None:
        if (direction := event.style.meta.get("step")) is not None:
            event.prevent_default()
            self.highlighted = event.style.meta["option"]
            self.action_step(direction)

    def action_step(self, direction: int) -> None:
        self.post_message(self.Stepped(direction))


def _format_heading(heading: str, width: int) -> Content:
    words = f"{heading} " if heading else ""
    return Content.assemble(words, ("─" * (width - len(words)), "$wall"))


def _format_row(row: MenuRow, width: int) -> Content:
    end = Content()
    if row.badge:
        end = Content.styled(f" {row.badge} ", "not bold $accent on $field")
    elif row.option:
        value = row.option.center(_OPTION_WIDTH)
        end = _clickable(" ◂ ", -1) + _clickable(value, 0) + _clickable(" ▸ ", 1)
    name = Content(f"  {row.name} ".ljust(width - end.cell_length))
    return name + end if end else name


def _clickable(text: str, direction: int) -> Content:
    return Content(text).stylize(Style.from_meta({"step": direction}))
