"""The settings. Each change applies at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tetris_tui.formats.text import MAX_NAME
from tetris_tui.settings.reading import value_for
from tetris_tui.settings.values import FIELDS, Field, Value
from tetris_tui.ui.screens.keys import KeysScreen
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.screens.prompt import Prompt
from tetris_tui.ui.widgets.choices import Row

_STEPS = {"das_ms": 5}


class SettingsScreen(ListPage):
    heading = "SETTINGS"

    def rows(self) -> Sequence[Row]:
        about = "Press the keys that you want"
        rows = [Row("Keys", "…", about, lambda: self.app.push_screen(KeysScreen()))]
        for section in ("keys", "handling", "display", "player"):
            fields = [field for field in FIELDS if field.section == section]
            rows += [*map(self._row, fields), Row()]
        return rows[:-1]

    def _row(self, field: Field) -> Row:
        value: Value = getattr(self.app.player.settings, field.name)
        adjust, ask = partial(self._adjust, field), partial(self._ask, field)
        if field.name == "name":
            return Row(field.label, self.app.player.name, "The name on your records", ask)
        if isinstance(value, bool):
            return Row(field.label, "on" if value else "off", field.about, adjust=adjust)
        if field.name == "preset" and self.app.player.settings.own_keys:
            about = "Changing the preset drops the keys that you chose"
            return Row(field.label, f"{value}, with your own keys", about, adjust=adjust)
        words = f"{value} ms" if field.name.endswith("_ms") else str(value)
        return Row(field.label, words, field.about, ask if field.high else None, adjust)

    async def _adjust(self, field: Field, direction: int) -> None:
        value = getattr(self.app.player.settings, field.name)
        if isinstance(value, bool):
            value = not value
        elif field.choices:
            value = field.choices[(field.choices.index(value) + direction) % len(field.choices)]
        else:
            value = max(0, min(field.high, value + direction * _STEPS.get(field.name, 1)))
        await self._set(field, value)

    async def _ask(self, field: Field) -> None:
        about = f"{field.about}." if field.high else "The name on your records."
        prompt = Prompt(field.label.upper(), about, partial(self._set, field), limit=MAX_NAME)
        await self.app.push_screen(prompt)

    async def _set(self, field: Field, value: Value) -> None:
        settings = self.app.player.settings.with_value(field.name, value_for(field, value))
        if field.name == "preset":
            settings = replace(settings, own_keys=())
        await self.app.change_settings(settings)
