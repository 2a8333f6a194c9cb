"""A stroke, which is one event of one key, and the names by which it can be bound."""

from collections.abc import Set
from enum import Enum, IntFlag, auto
from typing import NamedTuple

from tetris_tui.terminal import keynames


class Phase(Enum):
    """What happened to a key."""

    TAP = auto()
    """A press that no release will follow."""
    PRESS = auto()
    REPEAT = auto()
    RELEASE = auto()


class Modifier(IntFlag):
    """The modifier bits of the kitty keyboard protocol, without Caps Lock and Num Lock."""

    NONE = 0
    SHIFT = 1
    ALT = 2
    CONTROL = 4
    SUPER = 8
    HYPER = 16
    META = 32


_ALT_GR = Modifier.CONTROL | Modifier.ALT  # as Windows and browsers report it
_SAME_WITH_SHIFT = ("space", "enter", "escape", "backspace")


class Stroke(NamedTuple):
    """A tap, press, repeat or release of one key."""

    key: str
    """The key's name, or what it types with no modifier, in lower case."""
    text: str | None = None
    """What it typed, if the terminal says."""
    phase: Phase = Phase.TAP
    modifiers: Modifier = Modifier.NONE
    shifted: str = ""
    """What the key types with Shift, if the terminal says."""
    us_key: str = ""
    """The key at the same position on a US keyboard, if the terminal says."""
    code: str = ""
    """The terminal's code for the key, which tells apart two keys of one name."""
    modifier_keys: frozenset[str] = frozenset()
    """The modifier keys that are known to be down."""
    held_for: float = 0
    """The seconds since the key was pressed."""
    seems_held: bool = False
    """Whether it is a tap that came as quickly as the system repeats a held key."""

    def names(self, bound_modifiers: Set[str] = frozenset()) -> tuple[str, ...]:
        """Return the names to look up in the bindings: by what it types, then by its position.

        The `bound_modifiers` are modifier keys that act as ordinary keys, and so modify nothing.
        """
        if self.key in keynames.MODIFIER_KEYS:
            return (self.key,)
        modifiers = self._modifiers_without(bound_modifiers)
        us_key = self.us_key or keynames.US_KEY_BY_LETTER.get(self.key, self.key)
        is_alt_bound = Modifier.ALT in self.modifiers and Modifier.ALT not in modifiers
        if not is_alt_bound and (composed := self._composed_character):
            return (composed,)
        if modifiers not in (Modifier.NONE, Modifier.SHIFT):
            return (_name_chord(modifiers, self.key if self.key.isascii() else us_key),)
        typed_name = self._shifted_name if modifiers else self.key
        return tuple(dict.fromkeys((typed_name, self.key, us_key)))

    @property
    def character(self) -> str | None:
        """The character that the stroke types into a text field, if any."""
        if self.modifiers & ~Modifier.SHIFT:
            return self.text if self._composed_character else None
        if self.text:
            return self.text
        if self.key == "space":
            return " "
        name = self.names()[0]
        return name if len(name) == 1 else None

    def _modifiers_without(self, bound_modifiers: Set[str]) -> Modifier:
        """Return the modifiers, less those that only the given keys are holding down."""
        modifiers = self.modifiers
        for key in self.modifier_keys & bound_modifiers:
            _side, _, kind = key.partition("_")
            keys_of_kind = self.modifier_keys & {f"left_{kind}", f"right_{kind}"}
            if keys_of_kind <= bound_modifiers:
                modifiers &= ~Modifier[kind.upper()]
        return modifiers

    @property
    def _composed_character(self) -> str:
        """The character that AltGr, Option or a dead key made of this key, or an empty string."""
        typed = (self.text or "").lower()[:1]
        if len(self.key) > 1 or typed in (self.key, self.shifted.lower()):
            return ""
        if self.modifiers == Modifier.SHIFT and not self.shifted:
            return ""  # Shift alone explains it
        if self.modifiers & ~(_ALT_GR | Modifier.SHIFT):
            return ""
        return typed

    @property
    def _shifted_name(self) -> str:
        """The key's name while Shift is down."""
        if len(self.key) == 1:
            typed = self.shifted or self.text
            if typed:
                return typed.lower()[0]
            return "?" if self.key == "/" else self.key
        # A held arrow goes to the wall by itself, so there Shift is free to be another key.
        shift_matters = self.phase is Phase.TAP and self.key not in _SAME_WITH_SHIFT
        return f"shift+{self.key}" if shift_matters or self.key == "tab" else self.key


def _name_chord(modifiers: Modifier, key: str) -> str:
    """Spell a key with its modifiers as Textual does, such as `alt+ctrl+left`."""
    if len(key) == 1:
        modifiers &= ~Modifier.SHIFT  # most terminals cannot tell
    words = [str(modifier.name).lower().replace("control", "ctrl") for modifier in modifiers]
    return "+".join([*sorted(words), key])
