"""A player's settings, as a value, and the one table that describes them."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

from tetris_tui.engine.actions import Handling
from tetris_tui.settings.keymap import MODIFIERS, PRESETS, Keymap

SettingValue = bool | int | str

LOOKS = (
    *("dark", "light", "patterns", "nes", "gameboy", "terminal"),
    # Textual's own
    *("textual-dark", "textual-light", "nord", "gruvbox", "dracula", "tokyo-night", "monokai"),
    *("flexoki", "catppuccin-mocha", "catppuccin-macchiato", "catppuccin-frappe"),
    *("catppuccin-latte", "solarized-dark", "solarized-light", "rose-pine", "rose-pine-moon"),
    *("rose-pine-dawn", "atom-one-dark", "atom-one-light"),
)

_SPARE_MENU_KEYS = ("q", "escape", "f10", "f11", "f12", "ctrl+q")


@dataclass(frozen=True)
class Settings:
    """All that a player can set. `FIELDS` describes each setting."""

    name: str = ""
    spectators: bool = True
    finesse_180: bool = False
    countdown_ms: int = 1350
    restart_on_fault: bool = False
    das_ms: int = Handling().das_ms
    arr_ms: int = Handling().arr_ms
    soft_drop_factor: int = Handling().soft_drop_factor
    dcd_ms: int = Handling().dcd_ms
    das_cancel: bool = Handling().das_cancel
    held_keys: str = "auto"
    look: str = "dark"
    colours: str = "auto"
    characters: str = "auto"
    ghost: bool = True
    previews: int = 5
    motion: bool = True
    mouse: bool = True
    volume: int = 0
    preset: str = "guideline"
    own_keys: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The commands whose keys are not the preset's, each with its keys."""

    @cached_property
    def handling(self) -> Handling:
        return Handling(
            self.das_ms, self.arr_ms, self.soft_drop_factor, self.dcd_ms, self.das_cancel
        )

    @cached_property
    def keys(self) -> Keymap:
        """The keys of every command. A player's own choice takes a key from the preset."""
        own_keys = dict(self.own_keys)
        taken = _all_keys(own_keys)
        keymap = {
            command: own_keys.get(command, _without(preset_keys, taken))
            for command, preset_keys in PRESETS[self.preset].items()
        }
        if not keymap["menu"]:  # there is always a way out of a game
            keymap["menu"] = _without(_SPARE_MENU_KEYS, _all_keys(keymap))[:1]
        return keymap

    @property
    def forces_releases(self) -> bool | None:
        """Whether the player says that their terminal reports key releases; None for `auto`."""
        return {"on": True, "off": False}.get(self.held_keys)

    @property
    def bound_modifiers(self) -> list[str]:
        """The Shift, Control and Alt keys that are bound to a command by themselves."""
        return [key for key in MODIFIERS if self.command_for(key)]

    def command_for(self, key: str) -> str | None:
        return next((command for command, keys in self.keys.items() if key in keys), None)

    def with_value(self, name: str, value: SettingValue) -> "Settings":
        return replace(self, **{name: value})  # type: ignore[arg-type]

    def with_keys(self, command: str, keys: tuple[str, ...]) -> "Settings":
        """Give a command these keys, taking them from any other."""
        keymap = {other: _without(bound, keys) for other, bound in self.keys.items()}
        keymap[command] = keys
        preset = PRESETS[self.preset]
        own_keys = tuple((name, bound) for name, bound in keymap.items() if bound != preset[name])
        return replace(self, own_keys=own_keys)

    def with_changes(self, old: "Settings", new: "Settings") -> "Settings":
        """Apply to these settings what changed from `old` to `new`, and keep the rest.

        Another running game may have changed the rest meanwhile.
        """
        if self == old:
            return new
        merged = self
        for name in FIELDS_BY_NAME:
            if getattr(old, name) != getattr(new, name):
                merged = merged.with_value(name, getattr(new, name))
        if old.preset != new.preset:
            return replace(merged, own_keys=new.own_keys)
        for command, new_keys in new.keys.items():
            old_keys = old.keys[command]
            if old_keys != new_keys:
                removed = _without(old_keys, new_keys)
                kept = _without(merged.keys[command], removed)
                added = _without(new_keys, old_keys + kept)
                merged = merged.with_keys(command, kept + added)
        return merged


def _all_keys(keymap: Keymap) -> set[str]:
    return {key for keys in keymap.values() for key in keys}


def _without(keys: tuple[str, ...], unwanted: Container[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in unwanted)


@dataclass(frozen=True, slots=True)
class Field:
    """The description of one setting, for the file and for the settings screen."""

    section: str
    name: str
    label: str
    about: str
    choices: tuple[str, ...] = ()
    high: int = 0
    """The largest value of a setting that is a number. The smallest is 0."""

    @property
    def is_time(self) -> bool:
        return self.name.endswith("_ms")

    @property
    def default(self) -> SettingValue:
        value: SettingValue = getattr(Settings, self.name)
        return value


FIELDS = (
    Field("handling", "das_ms", "DAS", "Milliseconds before a held key repeats", high=1000),
    Field("handling", "arr_ms", "ARR", "Milliseconds between repeats; 0 is instant", high=500),
    Field(
        "handling",
        "soft_drop_factor",
        "Soft drop",
        "Times as fast as gravity; 0 is instant",
        high=1000,
    ),
    Field(
        "handling",
        "dcd_ms",
        "DCD",
        "Milliseconds that a key held at a wall waits after a turn or a new piece",
        high=1000,
    ),
    Field("handling", "das_cancel", "DAS cancel", "Start DAS again on a change of direction"),
    Field(
        "handling",
        "held_keys",
        "Held keys",
        "Whether the terminal says when a key is let go",
        ("auto", "on", "off"),
    ),
    Field(
        "display",
        "look",
        "Look",
        "The theme; patterns tell pieces apart without colour",
        LOOKS,
    ),
    Field(
        "display",
        "colours",
        "Colours",
        "How many colours the terminal has",
        ("auto", "true", "256", "16", "none"),
    ),
    Field(
        "display",
        "characters",
        "Characters",
        "Which characters the terminal can show",
        ("auto", "unicode", "ascii"),
    ),
    Field("display", "ghost", "Ghost", "Show where the piece will land"),
    Field("display", "previews", "Previews", "How many coming pieces to show", high=5),
    Field("display", "motion", "Motion", "Trails, flashes and the other effects"),
    Field("display", "mouse", "Mouse", "Off leaves the mouse to the terminal"),
    Field("sound", "volume", "Volume", "How loud the sounds are; 0 is off", high=100),
    Field("player", "name", "Name", "The name on your records; empty for your login name"),
    Field("player", "finesse_180", "180 in finesse", "Expect the 180 key where it saves a press"),
    Field(
        "player", "countdown_ms", "Countdown", "Milliseconds before a game; 0 for none", high=6000
    ),
    Field(
        "player",
        "restart_on_fault",
        "Fault restarts",
        "In sprint and dig, restart at a finesse fault",
    ),
    Field("player", "spectators", "Spectators", "On a server, let others watch your games"),
    Field("keys", "preset", "Key preset", "The keys to start from", tuple(PRESETS)),
)
FIELDS_BY_NAME = {field.name: field for field in FIELDS}
