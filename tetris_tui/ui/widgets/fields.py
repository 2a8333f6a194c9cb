"""Textual's inputs, one row high, for forms that the arrow keys walk through."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, OptionList, Select, Switch

T = TypeVar("T")


class TextField(Input):
    """An input for a line of text."""

    BINDINGS = [Binding("enter", "submit", "done")]

    def __init__(self, value: str = "", *, limit: int, id: str | None = None) -> None:
        super().__init__(value, max_length=limit, select_on_focus=False, compact=True, id=id)
        self.cursor_blink = False  # an idle screen has no timer


class NumberField(Input):
    """An input for a number, which typing replaces."""

    BINDINGS = [Binding("enter", "submit", "done")]

    def __init__(
        self, value: str, *, id: str | None = None, is_begun: bool = False, is_time: bool = False
    ) -> None:
        """Make the field. `is_begun` says that `value` is a first digit, and more may follow."""
        pattern = "[0-9.,]{0,6}[fF]?" if is_time else "[0-9]{0,6}"
        super().__init__(value, restrict=pattern, select_on_focus=not is_begun, compact=True, id=id)
        self.cursor_blink = False

    def on_click(self) -> None:
        self.select_all()


class ChoiceField(Select[T]):
    """A Select whose value the left and right keys step through."""

    BINDINGS = [
        Binding("enter,space", "show_overlay", "choose"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
    ]

    @dataclass
    class Browsed(Message):
        """The cursor is on this value of the open list. The value is None once it has closed."""

        id: str | None
        value: object

    def __init__(
        self, options: Iterable[tuple[str, T]], value: T, *, id: str | None = None
    ) -> None:
        labelled = [(Content(label), choice) for label, choice in options]
        super().__init__(labelled, value=value, allow_blank=False, compact=True, id=id)
        self._values = [choice for _, choice in labelled]

    def set_choices(self, options: Iterable[tuple[str, T]], value: T) -> None:
        """Choose a value, from a list that may have changed."""
        labelled = [(Content(label), choice) for label, choice in options]
        values = [choice for _, choice in labelled]
        if values != self._values:
            self._values = values
            self.set_options(labelled)
        self.value = value

    def on_mount(self) -> None:
        self.watch(self.query_one(OptionList), "highlighted", self._post_browsed, init=False)

    def _post_browsed(self) -> None:
        index = self.query_one(OptionList).highlighted
        value = self._values[index] if self.expanded and index is not None else None
        self.post_message(self.Browsed(self.id, value))

    def watch_expanded(self) -> None:
        if self.is_mounted:
            self.call_later(self._post_browsed)

    def action_step(self, step: int) -> None:
        if not self.expanded and self.selection is not None:
            index = self._values.index(self.selection)
            self.value = self._values[(index + step) % len(self._values)]


class _ArrowSwitch(Switch):
    """A Switch that the left and right keys also toggle."""

    BINDINGS = [Binding("enter,space,left,right", "toggle_switch", "switch")]


class Toggle(HorizontalGroup):
    """A Switch that also says "on" or "off", which a terminal with no colour needs."""

    def __init__(self, value: bool, *, id: str) -> None:
        super().__init__()
        self.switch = _ArrowSwitch(value, animate=False, id=id)
        self._label = Label(_on_or_off(value))

    def compose(self) -> ComposeResult:
        yield self.switch
        yield self._label

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self._label.update(_on_or_off(event.value))

    def on_descendant_focus(self) -> None:
        self._label.add_class("-focused")

    def on_descendant_blur(self) -> None:
        self._label.remove_class("-focused")

    def on_click(self) -> None:
        self.switch.focus().toggle()


class Form(Grid):
    """Rows of a label, a field, and a line about it."""

    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]

    def __init__(self, rows: Iterable[tuple[str, Widget, str]], *, id: str | None = None) -> None:
        cells: list[Widget] = []
        for label, field, about in rows:
            cells += [
                Label(label, markup=False),
                field,
                Label(about, classes="about", markup=False),
            ]
        super().__init__(*cells, id=id)


def _on_or_off(value: bool) -> str:
    return "on" if value else "off"
