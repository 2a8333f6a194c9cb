"""All of a mode's options, with numbers typed in."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Select, Static, Switch

from tetris_tui.rules.modes import Mode
from tetris_tui.rules.options import (
    ChoiceOption,
    NumberOption,
    Option,
    RateOption,
    Value,
    Values,
    number_in,
)
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.widgets.fields import ChoiceField, Form, NumberField, Toggle


class OptionsDialog(Dialog[tuple[dict[str, Value], bool]]):
    """A form of a mode's options. Its result is their values, and whether to play now."""

    BINDINGS = [CANCEL]

    def __init__(self, mode: Mode, values: Values, typed: str = "") -> None:
        """Make the form. `typed` is the start of a new value for the first option."""
        super().__init__(mode.name.capitalize())
        self._mode = mode
        self._values = values
        self._typed = typed

    def content(self) -> ComposeResult:
        yield Form(map(self._make_row, self._mode.options))
        yield Static(classes="problem", markup=False)
        with HorizontalGroup(classes="buttons"):
            yield Button("Play", id="play", compact=True)
            yield Button("Keep for later", compact=True)

    def _make_row(self, option: Option) -> tuple[str, Widget, str]:
        value = self._values[option.name]
        if isinstance(option, ChoiceOption):
            choices = ((choice, choice) for choice in option.choices)
            return option.label, ChoiceField(choices, value, id=option.name), option.about
        if not isinstance(option, NumberOption | RateOption):
            return option.label, Toggle(bool(value), id=option.name), option.about
        typed = self._typed if option is self._mode.options[0] else ""
        field = NumberField(typed or str(value), id=option.name, is_begun=bool(typed))
        if isinstance(option, RateOption):
            field.restrict = "[0-9.]{0,5}"
        return option.label, field, f"{option.about} ({option.low} to {option.high})"

    def on_input_submitted(self) -> None:
        self._answer(plays=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._answer(plays=event.button.id == "play")

    def _answer(self, *, plays: bool) -> None:
        """Close with the values, or else go to the first one that is out of range."""
        values: dict[str, Value] = {}
        for option in self._mode.options:
            field = self.query_one(f"#{option.name}")
            assert isinstance(field, Input | Switch | Select)
            try:
                values[option.name] = option.validate(
                    number_in(field.value) if isinstance(field, Input) else field.value
                )
            except ValueError:
                assert isinstance(option, NumberOption | RateOption)
                problem = f"{option.label} must be from {option.low} to {option.high}."
                self.query_one(".problem", Static).update(problem)
                field.focus()
                return
        self.dismiss((values, plays))
