"""The menu's rows: a name, a line about it, and for a mode its first option."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive, var
from textual.style import Style
from textual.widgets.option_list import Option

from tetris_tui.ui.widgets.choice_list import ChoiceList

_FULL_WIDTH = 76
_NAME_WIDTH = 10
_OPTION_WIDTH = 12


class MenuRow(NamedTuple):
    """What one row of the menu says."""

    id: str
    about: str
    option: str = ""
    starts_group: bool = False
    brief: str = ""
    """Shorter words that replace `about` in a narrow window."""


class MenuList(ChoiceList):
    """A list in which the left and right keys step through the highlighted row's option."""

    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]

    auto_links = reactive(False)
    rows: var[tuple[MenuRow, ...]] = var((), init=False)
    row_width = var(_FULL_WIDTH, init=False)

    @dataclass
    class Stepped(Message):
        """The highlighted row's option is to go down (-1) or up (1). 0 asks for all its options."""

        direction: int

    @property
    def row_id(self) -> str:
        """The id of the highlighted row, or an empty string."""
        option = self.highlighted_option
        return option.id if option and option.id else ""

    def point_at(self, row_id: str) -> None:
        """Highlight that row, or the first if there is no such row."""
        ids = [row.id for row in self.rows]
        self.highlighted = ids.index(row_id) if row_id in ids else 0

    def watch_rows(self, old: tuple[MenuRow, ...], rows: tuple[MenuRow, ...]) -> None:
        if [row.id for row in old] == [row.id for row in rows]:  # this way needs no layout
            for row in set(rows) - set(old):
                self.replace_option_prompt(row.id, _format_row(row, self.row_width))
            return
        current = self.row_id
        options: list[Option | None] = []
        for row in rows:
            if row.starts_group and options:
                options.append(None)  # a separator
            options.append(Option(_format_row(row, self.row_width), row.id))
        self.set_options(options)
        self.point_at(current)

    def on_resize(self) -> None:
        self.row_width = self.scrollable_content_region.width

    def watch_row_width(self, width: int) -> None:
        for row in self.rows:
            self.replace_option_prompt(row.id, _format_row(row, width))

    def on_click(self, event: events.Click) -> None:
        if (direction := event.style.meta.get("step")) is not None:
            event.prevent_default()
            self.highlighted = event.style.meta["option"]
            self.action_step(direction)

    def action_step(self, direction: int) -> None:
        self.post_message(self.Stepped(direction))


def _format_row(row: MenuRow, width: int) -> Content:
    is_narrow = width < _FULL_WIDTH - 1  # a scroll bar may take one column
    name = Content.styled(f" {row.id.capitalize():<{_NAME_WIDTH}}", "bold")
    option = Content()
    if row.option:
        value = row.option.center(_OPTION_WIDTH)
        option = _clickable(" ◂ ", -1) + _clickable(value, 0) + _clickable(" ▸ ", 1)
    room = max(0, width - name.cell_length - option.cell_length)
    return name + set_cell_size(row.brief if is_narrow else row.about, room) + option


def _clickable(text: str, direction: int) -> Content:
    return Content(text).stylize(Style.from_meta({"step": direction}))
