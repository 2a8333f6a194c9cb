"""The field that a form shows for each kind of a mode's option."""

from textual.widgets import Input, Select, Switch

from tetris_tui.rules.options import (
    AmountOption,
    ChoiceOption,
    NumberOption,
    Option,
    RateOption,
    SwitchOption,
    Value,
    number_in,
)
from tetris_tui.ui.widgets.fields import ChoiceField, NumberField, Toggle


class OptionField:
    """An option with the widget in which it is set."""

    def __init__(
        self, option: Option, value: Value, typed: str = "", *, as_list: bool = False
    ) -> None:
        """Make the widget. `typed` is the start of a new value, for an option that is a number.

        With `as_list`, a whole number is chosen and not typed, which leaves its keys to the screen.
        """
        self.option = option
        self._widget: ChoiceField[Value] | Toggle | NumberField
        is_listed_number = as_list and isinstance(option, NumberOption)
        if is_listed_number or isinstance(option, ChoiceOption | AmountOption):
            self._widget = ChoiceField(_list_choices(option, value), value, id=option.name)
        elif isinstance(option, SwitchOption):
            self._widget = Toggle(bool(value), id=option.name)
        else:
            self._widget = NumberField(typed or str(value), id=option.name, is_begun=bool(typed))
            if isinstance(option, RateOption):
                self._widget.restrict = "[0-9.]{0,5}"

    @property
    def row(self) -> tuple[str, ChoiceField[Value] | Toggle | NumberField, str]:
        """The option's row in a `Form`."""
        option = self.option
        about = option.about
        if isinstance(option, NumberOption | RateOption) and isinstance(self._widget, NumberField):
            about += f" ({option.low} to {option.high})"
        return option.label, self._widget, about

    @property
    def control(self) -> Input | Select[Value] | Switch:
        """The widget that takes the focus."""
        return self._widget.switch if isinstance(self._widget, Toggle) else self._widget

    def read(self) -> Value:
        """Return the value. Raises `ValueError`, with the range, if a typed one is outside it."""
        option, control = self.option, self.control
        if not isinstance(control, Input):
            return option.validate(control.value)
        assert isinstance(option, NumberOption | RateOption)
        try:
            return option.validate(number_in(control.value))
        except ValueError:
            problem = f"{option.label} must be from {option.low} to {option.high}."
            raise ValueError(problem) from None

    def show(self, value: Value) -> None:
        if isinstance(self._widget, ChoiceField):
            self._widget.set_choices(_list_choices(self.option, value), value)
        elif isinstance(self._widget, Toggle):
            self._widget.switch.value = bool(value)
        else:
            self._widget.value = str(value)


def _list_choices(option: Option, value: Value) -> list[tuple[str, Value]]:
    """List the labels and values to choose from, with an amount that is not one of the steps."""
    if isinstance(option, ChoiceOption):
        return [(choice, choice) for choice in option.choices]
    if isinstance(option, NumberOption):
        return [(str(number), number) for number in range(option.low, option.high + 1)]
    assert isinstance(option, AmountOption)
    return [(option.text(amount), amount) for amount in option.choices_with(value)]
