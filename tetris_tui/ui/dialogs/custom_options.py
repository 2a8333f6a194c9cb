"""The form of a mode with custom options, in which sets of them are chosen, saved and shared."""

from collections.abc import Sequence

from textual import on
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Button, Input, Select, Switch

from tetris_tui.rules import custom_sets
from tetris_tui.rules.custom import PRESETS, RULE_OPTIONS, OptionSet
from tetris_tui.rules.custom_sets import STANDARD
from tetris_tui.rules.modes import CUSTOM, Mode
from tetris_tui.rules.options import Option, Values
from tetris_tui.storage.option_sets import MAX_SETS, OptionSetStore
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.ui import sizes
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.options import OptionsDialog
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.dialogs.shared_set import SharedSetDialog
from tetris_tui.ui.widgets.fields import ChoiceField

_UNSAVED = ""
"""Stands for the name of a set while the fields hold values that no set has."""


def options_dialog(
    mode: Mode, values: Values, storage: PlayerStorage, typed: str = ""
) -> OptionsDialog:
    """Make the form of any mode's options, with the player's sets if the mode can use them."""
    if RULE_OPTIONS[0] in mode.options:
        return CustomOptionsDialog(mode, values, storage.option_sets, typed)
    return OptionsDialog(mode, values, typed)


class CustomOptionsDialog(OptionsDialog):
    """A form of options with one more row, for the set that fills in the fields below it."""

    BINDINGS = [
        Binding("ctrl+s", "save", "save the set"),
        Binding("delete,backspace", "delete", "delete the set"),
    ]

    def __init__(
        self,
        mode: Mode,
        values: Values,
        store: OptionSetStore,
        typed: str = "",
        *,
        only: Sequence[Option] = (),
    ) -> None:
        super().__init__(mode, values, typed, only=only)
        self._store = store
        self._saved: dict[str, OptionSet] = {}
        self._unsaved = custom_sets.changed_values(values)
        """What the fields last held that was no set, so that a look at the sets loses nothing."""
        self._set_fields = [field for field in self._fields if field.option in CUSTOM.options]
        self._picker = ChoiceField([("your own", _UNSAVED)], _UNSAVED, id="set")
        self._shown_name = _UNSAVED

    def _list_rows(self) -> list[tuple[str, Widget, str]]:
        rows = super()._list_rows()
        first_rule = [field.option for field in self._fields].index(RULE_OPTIONS[0])
        rows.insert(first_rule, ("Set", self._picker, "← →: a preset, or a set that you saved"))
        return rows

    def _list_buttons(self) -> list[Button]:
        return [
            *super()._list_buttons(),
            Button("Save", action="screen.save", compact=True),
            Button("Share", action="screen.share", compact=True),
            Button("Paste", action="screen.paste", compact=True),
        ]

    def _count_button_rows(self) -> int:
        """The buttons have no margin here, but they take two rows in a narrow window."""
        return 2 if self.app.size.width < sizes.WHOLE.width else 1

    def on_mount(self) -> None:
        self._name_the_set()
        self.run_worker(self._load_sets())

    async def _load_sets(self) -> None:
        self._saved = await self._store.all()
        self._name_the_set()

    # The picker and the fields follow one another.

    @property
    def _sets(self) -> dict[str, OptionSet]:
        """Every set by its name, without the options that this form does not have."""
        names = {field.option.name for field in self._set_fields}
        sets = {STANDARD: {}, **PRESETS, **self._saved}
        return {
            name: {key: value for key, value in values.items() if key in names}
            for name, values in sets.items()
        }

    @on(Input.Changed)
    @on(Switch.Changed)
    def _name_the_set(self) -> None:
        """Show the name of the set that the fields hold."""
        try:
            values = {field.option.name: field.read() for field in self._set_fields}
        except ValueError:  # a number is still being typed
            return
        current = custom_sets.changed_values(values)
        sets = self._sets
        if sets.get(self._shown_name) != current:
            names = (name for name, known in sets.items() if known == current)
            self._shown_name = next(names, _UNSAVED)
        if self._shown_name == _UNSAVED:
            self._unsaved = current
        choices = [(name, name) for name in sets]
        if self._unsaved not in sets.values():
            choices.append(("your own", _UNSAVED))
        with self.prevent(Select.Changed):
            self._picker.set_choices(choices, self._shown_name)
        self.refresh_bindings()

    def on_select_changed(self, event: Select.Changed) -> None:
        name = self._picker.selection
        if event.select is not self._picker:
            self._name_the_set()
        elif name is not None and name != self._shown_name:
            self._shown_name = name
            self._fill_fields(self._sets.get(name, self._unsaved))

    def _fill_fields(self, values: OptionSet) -> None:
        for field in self._set_fields:
            field.show(values.get(field.option.name, field.option.default))
        self._show_problem("")
        self._name_the_set()

    # Saving, deleting and sharing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete":
            return self.focused is self._picker and self._shown_name in self._saved
        return True

    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    def action_save(self) -> None:
        if self._read_values():
            about = "Name this set. It is then in the row Set, in every mode that has one."
            self.app.push_screen(
                Prompt("Save the set", about, self._save_as, custom_sets.MAX_NAME_LENGTH)
            )

    async def _save_as(self, typed: str) -> None:
        name = " ".join(typed.split())
        if not name:
            raise ValueError("Type a name.")
        if custom_sets.find_set(name, self._saved) is not None:
            raise ValueError("A set has that name already.")
        if len(self._saved) >= MAX_SETS:
            raise ValueError(f"You have {MAX_SETS} sets, which is the limit. Delete one first.")
        values = custom_sets.changed_values(self._read_values() or {})
        if not await self._store.save(name, values):
            raise ValueError("The set could not be saved.")
        self._saved[name] = values
        self._shown_name = name
        self._name_the_set()

    def action_delete(self) -> None:
        cost = f"{self._shown_name}. Its records stay."
        self.app.push_screen(Confirm("Delete this set?", cost, "delete it"), self._delete)

    def _delete(self, is_sure: bool | None) -> None:
        if is_sure:
            self._store.delete(self._shown_name)
            del self._saved[self._shown_name]
            self._name_the_set()

    def action_share(self) -> None:
        if values := self._read_values():
            self.app.push_screen(SharedSetDialog(custom_sets.write_line(values)))

    def action_paste(self) -> None:
        def accept(line: str) -> None:
            self._fill_fields(custom_sets.read_line(line))

        about = "Paste the line that a friend shared. It fills in the form."
        self.app.push_screen(Prompt("Paste a set", about, accept, custom_sets.MAX_LINE_LENGTH + 1))
