"""All of a mode's options, as a form."""

import textwrap
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Static

from tetris_tui.rules.modes import Mode
from tetris_tui.rules.options import Option, Value, Values
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.widgets.fields import Form
from tetris_tui.ui.widgets.option_fields import OptionField

_ROWS_AROUND_THE_FORM = 3
"""The border and the footer."""


class OptionsDialog(Dialog[tuple[dict[str, Value], bool]]):
    """A form of a mode's options. Its result is their values, and whether to play now."""

    BINDINGS = [
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
        CANCEL,
    ]

    def __init__(
        self, mode: Mode, values: Values, typed: str = "", *, only: Sequence[Option] = ()
    ) -> None:
        """Make the form. `typed` is the start of a new value for the first option.

        A room asks for `only` some of the options, and its form has no button to play.
        """
        super().__init__("The next match" if only else mode.name.capitalize())
        self._mode = mode
        self._can_play = not only
        first, *others = only or mode.options
        self._fields = [OptionField(first, values[first.name], typed)]
        self._fields += [OptionField(option, values[option.name]) for option in others]
        self._problem = Static(classes="problem", markup=False)
        self._is_typing = bool(typed)

    def content(self) -> ComposeResult:
        self._form = Form(self._list_rows())
        self._fit_form()
        yield self._form
        yield self._problem
        yield HorizontalGroup(*self._list_buttons(), classes="buttons")

    def _list_rows(self) -> list[tuple[str, Widget, str]]:
        return [field.row for field in self._fields]

    def _list_buttons(self) -> list[Button]:
        if not self._can_play:
            return [Button("Done", action="screen.answer(False)", compact=True)]
        return [
            Button("Play", id="play", action="screen.answer(True)", compact=True),
            Button("Keep for later", action="screen.answer(False)", compact=True),
        ]

    def on_mount(self) -> None:
        if self._is_typing:
            self.set_focus(self._fields[0].control)

    def on_resize(self) -> None:
        self._fit_form()
        self.call_after_refresh(self._fit_form)  # by then, the problem has its new width

    def _show_problem(self, words: str) -> None:
        self._problem.update(words)
        self._fit_form()

    def _fit_form(self) -> None:
        """Make the form scroll if it would push the problem or the buttons out of view."""
        problem_lines = textwrap.wrap(str(self._problem.content), self._problem.size.width or 1)
        rows_below = max(1, len(problem_lines)) + self._count_button_rows()
        spare_rows = self.app.size.height - _ROWS_AROUND_THE_FORM - rows_below
        self._form.styles.max_height = max(1, spare_rows)

    def _count_button_rows(self) -> int:
        """Return the rows that the stylesheet gives the buttons, with their margin."""
        return 2

    def on_input_submitted(self) -> None:
        self.action_answer(self._can_play)

    def action_answer(self, plays: bool) -> None:
        if values := self._read_values():
            self.dismiss((values, plays))

    def _read_values(self) -> dict[str, Value] | None:
        """Return the values, or else say what is wrong and go to the field that it is in."""
        values: dict[str, Value] = {}
        for field in self._fields:
            try:
                values[field.option.name] = field.read()
            except ValueError as error:
                self._show_problem(str(error))
                field.control.focus()
                return None
        try:
            self._mode.start(self._mode.defaults | values)
        except ValueError as error:  # two options that exclude one another
            self._show_problem(f"{str(error).capitalize()}.")
            return None
        self._show_problem("")
        return values
