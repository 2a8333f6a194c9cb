"""The settings. Each change applies at once."""

from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, Select, Switch

from tetris_tui.formats.text import MAX_NAME, label
from tetris_tui.settings.typed import value_for
from tetris_tui.settings.values import FIELD_NAMED, FIELDS, Field, Settings, Value
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.keymap import FOCUS
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.fields import Choice, Form, NumberField, TextField, Toggle


class SettingsScreen(BaseScreen):
    AUTO_FOCUS = "#keys"
    BINDINGS = [*FOCUS, HELP, BACK]

    heading = "SETTINGS"
    topic = "settings"

    def content(self) -> ComposeResult:
        keys = Button("Change", id="keys", compact=True)
        with VerticalScroll(id="sheet", can_focus=False):
            for section in ("keys", "handling", "display", "player"):
                fields = [field for field in FIELDS if field.section == section]
                rows = [(it.label, self._widget_for(it), _about(it)) for it in fields]
                rows[:0] = [("Keys", keys, "Press the keys that you want")] * (section == "keys")
                form = Form(rows)
                form.border_title = section.capitalize()
                yield form

    def _in_force(self, field: Field) -> Value:
        value: Value = getattr(self.player.settings, field.name)
        return self.player.name if field.name == "name" else value

    def _widget_for(self, field: Field) -> Widget:
        value = self._in_force(field)
        if isinstance(value, bool):
            return Toggle(value, id=field.name)
        if field.choices:
            return Choice(((it, it) for it in field.choices), value, id=field.name)
        if field.high:
            return NumberField(str(value), id=field.name)
        return TextField(str(value), limit=MAX_NAME, id=field.name)

    def on_button_pressed(self) -> None:
        self.open("keys")

    async def on_switch_changed(self, event: Switch.Changed) -> None:
        await self._change(self.player.settings.with_value(str(event.switch.id), event.value))

    async def on_select_changed(self, event: Select.Changed) -> None:
        name, value, settings = str(event.select.id), str(event.value), self.player.settings
        if name != "preset" or not settings.own_keys:
            await self._change(settings.with_value(name, value))
        elif value != settings.preset:

            async def answered(yes: bool | None) -> None:
                if yes:
                    await self._change(replace(settings, preset=value, own_keys=()))
                else:
                    self.query_one("#preset", Choice).value = settings.preset

            cost = f"The keys that you chose give way to those of {value}."
            self.app.push_screen(Confirm("Drop your own keys?", cost, "drop them"), answered)

    @on(Input.Submitted)
    @on(Input.Blurred)
    async def _typed(self, event: Input.Submitted | Input.Blurred) -> None:
        await self._take(event.input)

    async def _take(self, typed: Input) -> None:
        """A field that is empty or wrong goes back to the value in force."""
        field = FIELD_NAMED[str(typed.id)]
        if label(typed.value) and typed.value != str(self._in_force(field)):
            try:
                value = value_for(field, typed.value)
            except ValueError:
                self.player.tell(
                    f"{field.label} must be from 0 to {field.high}, so it is unchanged."
                )
            else:
                await self._change(self.player.settings.with_value(field.name, value))
        typed.value = str(self._in_force(field))

    async def action_back(self) -> None:
        if isinstance(self.focused, Input):
            await self._take(self.focused)
        await super().action_back()

    async def _change(self, settings: Settings) -> None:
        if settings != self.player.settings:
            await self.player.change_settings(settings)
            self.app.post_message(SettingsChanged())


def _about(field: Field) -> str:
    return "The name on your records" if field.name == "name" else field.about
