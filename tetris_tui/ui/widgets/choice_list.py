"""Textual's OptionList, with Vim's keys and with the wheel moving the cursor."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class ChoiceList(OptionList):
    """A list to choose from, whose text is never read as markup."""

    BINDINGS = [
        Binding("enter", "select", "choose"),
        Binding("j", "cursor_down"),
        Binding("k", "cursor_up"),
    ]

    def __init__(self, *options: Option | Content | str | None, id: str | None = None) -> None:
        super().__init__(*options, id=id, markup=False)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -1)

    def _turn_wheel(self, event: events.MouseEvent, step: int) -> None:
        event.stop().prevent_default()
        end = self.option_count if step > 0 else -1
        for row in range((self.highlighted or 0) + step, end, step):
            if not self.get_option_at_index(row).disabled:
                self.highlighted = row
                return
