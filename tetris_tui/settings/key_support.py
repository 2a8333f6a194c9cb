"""What a player should know of their keys in one terminal."""

from typing import NamedTuple

from tetris_tui.settings.keymap import MODIFIERS, PRESETS
from tetris_tui.settings.values import Settings


class KeySupport(NamedTuple):
    """What the terminal does with keys."""

    reports_releases: bool
    loses_shift: bool = False
    withheld: tuple[str, ...] = ()

    def why_lost(self, key: str) -> str:
        """Empty for a key that arrives."""
        if key in self.withheld:
            return "this terminal does not pass it on"
        if key in MODIFIERS and not self.reports_releases:
            return "it needs a terminal that reports held keys"
        if not key.startswith("shift+") or key == "shift+tab":
            return ""
        if self.reports_releases:
            return "with held keys, Shift does not change it"
        return "this terminal sends it without Shift" * self.loses_shift

    def arriving(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in keys if not self.why_lost(key))

    def takes_control(self, settings: Settings) -> bool:
        """Whether a Control key is a game key, with which C does not quit during play."""
        return self.reports_releases and any("control" in it for it in settings.bound_modifiers)

    def missed(self, settings: Settings) -> list[tuple[str, str]]:
        """The commands and keys that cannot arrive, but for a preset's spare keys."""
        preset = PRESETS[settings.preset]
        return [
            (command, key)
            for command, keys in settings.own_keys
            for key in keys
            if self.why_lost(key) and not (key in preset[command] and self.arriving(keys))
        ]
