"""All of a mode's options, with numbers typed in."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static, Switch

from tetris_tui.rules.modes import Mode
from tetris_tui.rules.options import Number, Option
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.widgets.fields import Form, NumberField, Toggle


class OptionsDialog(Dialog[tuple[dict[str, int], bool]]):
    """Gives the options, and whether to play now."""

    BINDINGS = [CANCEL]

    def __init__(self, mode: Mode, values: Mapping[str, int], typed: str = "") -> None:
        """`typed` is the start of a new value for the first option."""
        super().__init__(mode.name.capitalize())
        self._mode = mode
        self._values = values
        self._typed = typed

    def content(self) -> ComposeResult:
        yield Form(map(self._row, self._mode.options))
        yield Static(classes="problem", markup=False)
        with HorizontalGroup(classes="buttons"):
            yield Button("Play", id="play", compact=True)
            yield Button("Keep for later", compact=True)

    def _row(self, option: Option) -> tuple[str, Toggle | NumberField, str]:
        value = self._values[option.name]
        if not isinstance(option, Number):
            return option.label, Toggle(bool(value), id=option.name), option.about
        typed = self._typed if option is self._mode.options[0] else ""
        field = NumberField(typed or str(value), id=option.name, is_begun=bool(typed))
        return option.label, field, f"{option.about} ({option.low} to {option.high})"

    def on_input_submitted(self) -> None:
        self._answer(plays=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._answer(plays=event.button.id == "play")

    def _answer(self, *, plays: bool) -> None:
        values = {}
        for option in self._mode.options:
            field = self.query_one(f"#{option.name}")
            assert isinstance(field, Input | Switch)
            value = int(field.value) if field.value != "" else -1
            if isinstance(option, Number) and not option.low <= value <= option.high:
                problem = f"{option.label} must be from {option.low} to {option.high}."
                self.query_one(".problem", Static).update(problem)
                field.focus()
                return
            values[option.name] = option.checked(value)
        self.dismiss((values, plays))
