"""A player's settings, as a value, and the one table that describes them."""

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

_WAYS_OUT = ("q", "escape", "f10", "f11", "f12", "ctrl+q")


@dataclass(frozen=True)
class Settings:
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
    preset: str = "guideline"
    own_keys: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The commands whose keys are not the preset's."""

    @cached_property
    def handling(self) -> Handling:
        return Handling(
            self.das_ms, self.arr_ms, self.soft_drop_factor, self.dcd_ms, self.das_cancel
        )

    @cached_property
    def keys(self) -> Keymap:
        """The keys of every command. A player's own choice takes a key from the preset."""
        own = dict(self.own_keys)
        taken = {key for keys in own.values() for key in keys}
        keys = {
            command: own.get(command, tuple(key for key in keys if key not in taken))
            for command, keys in PRESETS[self.preset].items()
        }
        if not keys["menu"]:  # there is always a way out of a game
            taken = {key for its in keys.values() for key in its}
            keys["menu"] = tuple(key for key in _WAYS_OUT if key not in taken)[:1]
        return keys

    @property
    def forces_releases(self) -> bool | None:
        return {"on": True, "off": False}.get(self.held_keys)

    @property
    def bound_modifiers(self) -> list[str]:
        return [key for key in MODIFIERS if self.command_for(key)]

    def command_for(self, key: str) -> str | None:
        return next((command for command, keys in self.keys.items() if key in keys), None)

    def with_value(self, name: str, value: SettingValue) -> "Settings":
        return replace(self, **{name: value})  # type: ignore[arg-type]

    def with_keys(self, command: str, keys: tuple[str, ...]) -> "Settings":
        """Give a command these keys, taking them from any other."""
        others = {
            other: tuple(key for key in its if key not in keys) for other, its in self.keys.items()
        }
        preset = PRESETS[self.preset]
        changed = (it for it in (others | {command: keys}).items() if it[1] != preset[it[0]])
        return replace(self, own_keys=tuple(changed))

    def with_changes(self, old: "Settings", new: "Settings") -> "Settings":
        """These settings, after what one game changed while another may have changed the rest."""
        if self == old:
            return new
        names = [it.name for it in FIELDS if getattr(old, it.name) != getattr(new, it.name)]
        merged = replace(self, **{name: getattr(new, name) for name in names})
        if old.preset != new.preset:
            return replace(merged, own_keys=new.own_keys)
        for command, keys in new.keys.items():
            if (before := old.keys[command]) != keys:
                kept = [key for key in merged.keys[command] if key in keys or key not in before]
                added = [key for key in keys if key not in before and key not in kept]
                merged = merged.with_keys(command, (*kept, *added))
        return merged


@dataclass(frozen=True, slots=True)
class Field:
    section: str
    name: str
    label: str
    about: str
    choices: tuple[str, ...] = ()
    high: int = 0
    """For a number, the largest; the smallest is 0."""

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
FIELD_NAMED = {field.name: field for field in FIELDS}
