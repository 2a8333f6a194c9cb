"""Finding out which of a player's keys reach the game in their terminal."""

from typing import NamedTuple

from tetris_tui.settings.keymap import MODIFIERS, PRESETS
from tetris_tui.settings.values import Settings


class KeySupport(NamedTuple):
    """What a terminal does with keys."""

    reports_releases: bool
    loses_shift: bool = False
    withheld: tuple[str, ...] = ()
    """The keys that the terminal keeps for itself."""

    def why_lost(self, key: str) -> str:
        """Return the reason that a key cannot reach the game, or "" if it can."""
        if key in self.withheld:
            return "this terminal does not pass it on"
        if key in MODIFIERS and not self.reports_releases:
            return "it needs a terminal that reports held keys"
        if not key.startswith("shift+") or key == "shift+tab":
            return ""
        if self.reports_releases:
            return "with held keys, Shift does not change it"
        return "this terminal sends it without Shift" if self.loses_shift else ""

    def working_keys(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        """Return those of the keys that reach the game."""
        return tuple(key for key in keys if not self.why_lost(key))

    def takes_control(self, settings: Settings) -> bool:
        """Tell whether a Control key is a game key, so that Ctrl+C does not quit during play."""
        return self.reports_releases and any("control" in key for key in settings.bound_modifiers)

    def lost_bindings(self, settings: Settings) -> list[tuple[str, str]]:
        """List each command and key that the player has bound, but that cannot reach the game.

        A key from the preset is left out if its command has another key that works.
        """
        preset = PRESETS[settings.preset]
        lost = []
        for command, keys in settings.own_keys:
            for key in keys:
                is_spare = key in preset[command] and self.working_keys(keys)
                if self.why_lost(key) and not is_spare:
                    lost.append((command, key))
        return lost
