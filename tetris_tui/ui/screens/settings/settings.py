"""The settings. Each change applies at once."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Switch

from tetris_tui.formats.text import MAX_NAME, decode_text, label, printable
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.trial import sample_game
from tetris_tui.settings import reading
from tetris_tui.settings.parsing import parse_value
from tetris_tui.settings.values import FIELDS, FIELDS_BY_NAME, Field, Settings, SettingValue
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import ToKeyBindings
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.keymap import FOCUS
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.fields import ChoiceField, Form, NumberField, TextField, Toggle
from tetris_tui.ui.widgets.trial_well import TrialWell

_MISTAKES_SHOWN = 3

# Shorter help, for the settings whose description in the file does not fit on the screen.
_SHORT_HELP = {
    "das_ms": "ms before it repeats",
    "arr_ms": "ms between; 0 instant",
    "soft_drop_factor": "× gravity; 0 instant",
    "dcd_ms": "ms of DAS cut delay",
    "das_cancel": "On changing direction",
    "held_keys": "For DAS and ARR",
    "look": "Shown as you browse",
    "colours": "That the terminal has",
    "characters": "That it can show",
    "ghost": "Where the piece lands",
    "previews": "Coming pieces shown",
    "motion": "Trails and flashes",
    "mouse": "Off lets you select",
    "name": "The name on your records",
}


class SettingsScreen(BaseScreen):
    """Shows a field for each setting, a well to try the handling in, and a sample board."""

    AUTO_FOCUS = "#keys"
    BINDINGS = [*FOCUS, HELP, BACK]

    heading = "SETTINGS"
    topic = "settings"
    smallest = sizes.SOLO

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._well = TrialWell(player)
        if player.is_remote:
            self.heading += "\nPaste your config.toml here to bring it along"

    def content(self) -> ComposeResult:
        change = Button("Change", id="keys", compact=True)
        play = Button("Play", id="trial", compact=True)
        keys = Form([("Keys", change, "Press the keys that you want"), *self._rows("keys")])
        handling = Form([*self._rows("handling"), ("Try it", play, "With your own keys")])
        sections = {
            "Keys": keys,
            "Handling": HorizontalGroup(handling, self._well),
            "Display": HorizontalGroup(Form(self._rows("display")), BoardWidget(sample_game())),
            "Player": Form(self._rows("player")),
            "Sound": Form(self._rows("sound"), id="sound"),
        }
        with VerticalScroll(id="sheet", can_focus=False):
            for title, section in sections.items():
                section.border_title = title
                yield section.add_class("section")

    def on_mount(self) -> None:
        self.watch(self.app, "why_silent", self._show_why_silent)

    def _show_why_silent(self, reason: str) -> None:
        about = self.query_one("#sound .about", Label)
        about.update(reason or FIELDS_BY_NAME["volume"].about)
        about.set_class(bool(reason), "problem")
        if reason and self.has_class("narrow"):  # no row has its line there
            self.player.tell(reason)

    def _rows(self, section: str) -> list[tuple[str, Widget, str]]:
        return [
            (field.label, self._widget_for(field), _SHORT_HELP.get(field.name, field.about))
            for field in FIELDS
            if field.section == section
        ]

    @property
    def active_session(self) -> Session | None:
        return self._well.session if self.focused is self._well else None

    def _current_value(self, field: Field) -> SettingValue:
        value: SettingValue = getattr(self.player.settings, field.name)
        return self.player.name if field.name == "name" else value

    def _widget_for(self, field: Field) -> Widget:
        value = self._current_value(field)
        if isinstance(value, bool):
            return Toggle(value, id=field.name)
        if field.choices:
            return ChoiceField(((choice, choice) for choice in field.choices), value, id=field.name)
        if field.high:
            return NumberField(str(value), id=field.name, is_time=field.is_time)
        return TextField(str(value), limit=MAX_NAME, id=field.name)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "keys":
            self.open(ToKeyBindings())
        else:
            self._well.start()

    def on_trial_well_finished(self) -> None:
        self.set_focus(self.query_one("#trial"))

    async def on_switch_changed(self, event: Switch.Changed) -> None:
        await self._change(self.player.settings.with_value(str(event.switch.id), event.value))

    async def on_select_changed(self, event: Select.Changed) -> None:
        name = str(event.select.id)
        value = str(event.value)
        settings = self.player.settings
        if name != "preset" or not settings.own_keys:
            await self._change(settings.with_value(name, value))
        elif value != settings.preset:
            self._confirm_preset(value)

    def _confirm_preset(self, preset: str) -> None:
        """Ask before a preset replaces the keys that the player has chosen."""
        settings = self.player.settings

        async def on_answer(yes: bool | None) -> None:
            if yes:
                await self._change(replace(settings, preset=preset, own_keys=()))
            else:
                self.query_one("#preset", ChoiceField).value = settings.preset

        cost = f"The keys that you chose give way to those of {preset}."
        self.app.push_screen(Confirm("Drop your own keys?", cost, "drop them"), on_answer)

    def on_choice_field_browsed(self, event: ChoiceField.Browsed) -> None:
        if event.id == "look":
            on_trial = self.player.settings.with_value("look", str(event.value))
            self.app.post_message(SettingsChanged(on_trial if event.value else None))

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        await self._save_typed(event.input)

    async def on_input_blurred(self, event: Input.Blurred) -> None:
        """Save the field, and name its old value, since a stray key may have changed it."""
        field = FIELDS_BY_NAME[str(event.input.id)]
        before = self._current_value(field)
        await self._save_typed(event.input)
        after = self._current_value(field)
        if after != before:
            self.player.tell(f"{field.label} changed from {before} to {after}.")

    async def _save_typed(self, typed: Input) -> None:
        """Save what was typed. A number that is empty or wrong goes back to the current value."""
        if not self._is_edited(typed):
            return
        field = FIELDS_BY_NAME[str(typed.id)]
        if label(typed.value):
            try:
                value = parse_value(field, typed.value)
            except ValueError:
                self.player.tell(
                    f"{field.label} must be from 0 to {field.high}, so it is unchanged."
                )
            else:
                await self._save_value(field, value)
        elif field.name == "name":
            await self._clear_name()
        self._show_current_value(typed)

    async def _save_value(self, field: Field, value: SettingValue) -> None:
        if field.name == "name":
            await self.player.rename(str(value))
            self.app.post_message(SettingsChanged())
        else:
            await self._change(self.player.settings.with_value(field.name, value))

    async def _clear_name(self) -> None:
        if self.player.is_online:
            self.player.tell("On a server you need a name, so it is unchanged.")
        else:
            await self._change(self.player.settings.with_value("name", ""))
            self.player.tell("With the name empty, you play under your login name.")

    def _is_edited(self, typed: Input) -> bool:
        return typed.value != str(self._current_value(FIELDS_BY_NAME[str(typed.id)]))

    def _show_current_value(self, typed: Input) -> None:
        typed.value = str(self._current_value(FIELDS_BY_NAME[str(typed.id)]))
        if isinstance(typed, NumberField):
            typed.select_all()  # the next digit starts a new number
        else:
            typed.action_end()

    async def on_paste(self, event: events.Paste) -> None:
        """Offer to use a pasted `config.toml`."""
        text = decode_text(event.text.encode(errors="replace"))
        try:
            settings, mistakes = await self.player.background.run(lambda: reading.parse(text))
        except ValueError as error:
            self.player.tell(str(error))
            return
        if "=" not in text or (mistakes and settings == Settings()):
            reason = f": {mistakes[0]}" if mistakes else ""
            self.player.tell(f"That is no config.toml{reason}")
        else:
            self._confirm_pasted(settings, mistakes)

    def _confirm_pasted(self, settings: Settings, mistakes: Sequence[str]) -> None:
        """Ask before pasted settings replace all the player's own, except for the name."""

        async def on_answer(yes: bool | None) -> None:
            if yes:
                await self._change(replace(settings, name=self.player.settings.name))
                self.app.switch_screen(SettingsScreen(self.player))

        left_out = "".join(
            f"\nLeft out: {printable(mistake)}" for mistake in mistakes[:_MISTAKES_SHOWN]
        )
        cost = f"They take the place of all your settings here, but for your name.{left_out}"
        self.app.push_screen(Confirm("Use the pasted settings?", cost, "use them"), on_answer)

    async def action_back(self) -> None:
        """Take back what is being typed, or else leave the screen."""
        if isinstance(self.focused, Input) and self._is_edited(self.focused):
            self._show_current_value(self.focused)
        else:
            await super().action_back()

    async def _change(self, settings: Settings) -> None:
        if settings != self.player.settings:
            await self.player.change_settings(settings)
            self.app.post_message(SettingsChanged())
