"""One event of one key, and the names that it may go by."""

from collections.abc import Set
from enum import Enum, IntFlag, auto
from typing import NamedTuple

from tetris_tui.terminal import keynames


class Phase(Enum):
    TAP = auto()
    """A press that no release will follow."""
    PRESS = auto()
    REPEAT = auto()
    RELEASE = auto()


class Modifier(IntFlag):
    """With the values of the kitty keyboard protocol. Caps Lock and Num Lock are left out."""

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
    key: str
    """Its name, or what it types with no modifier, in lower case."""
    text: str | None = None
    phase: Phase = Phase.TAP
    modifiers: Modifier = Modifier.NONE
    shifted: str = ""
    place: str = ""
    """The key at its place on a US keyboard, if the terminal says."""
    code: str = ""
    """Tells apart two keys of one name."""
    modifier_keys: frozenset[str] = frozenset()
    """Those that are known to be down."""
    held_for: float = 0
    """In seconds."""
    seems_held: bool = False
    """Whether it is a tap that came as quickly as the system repeats a held key."""

    def names(self, plain: Set[str] = frozenset()) -> tuple[str, ...]:
        """By what it types, and then by its place. The `plain` modifier keys modify nothing."""
        if self.key in keynames.MODIFIER_KEYS:
            return (self.key,)
        modifiers = self._modifiers_but(plain)
        place = self.place or keynames.PLACES.get(self.key, self.key)
        is_alt_a_key = Modifier.ALT in self.modifiers and Modifier.ALT not in modifiers
        if not is_alt_a_key and (composed := self._composed):
            return (composed,)
        if modifiers not in (Modifier.NONE, Modifier.SHIFT):
            return (_chord(modifiers, self.key if self.key.isascii() else place),)
        first = self._with_shift if modifiers else self.key
        return tuple(dict.fromkeys((first, self.key, place)))

    @property
    def character(self) -> str | None:
        """What it types into a field."""
        if self.modifiers & ~Modifier.SHIFT:
            return self.text if self._composed else None
        unsaid = {"space": " "}.get(self.key, self.names()[0])
        return self.text or (unsaid if len(unsaid) == 1 else None)

    def _modifiers_but(self, plain: Set[str]) -> Modifier:
        modifiers = self.modifiers
        for key in self.modifier_keys & plain:
            kind = key.partition("_")[2]
            if self.modifier_keys & {f"left_{kind}", f"right_{kind}"} <= plain:
                modifiers &= ~Modifier[kind.upper()]
        return modifiers

    @property
    def _composed(self) -> str:
        """The character, if AltGr, Option or a dead key made another of the key."""
        typed = (self.text or "").lower()[:1]
        if len(self.key) > 1 or typed in (self.key, self.shifted.lower()):
            return ""
        is_only_shift = self.modifiers == Modifier.SHIFT and not self.shifted
        return "" if is_only_shift or self.modifiers & ~(_ALT_GR | Modifier.SHIFT) else typed

    @property
    def _with_shift(self) -> str:
        if len(self.key) == 1:
            typed = self.shifted or self.text or ("?" if self.key == "/" else self.key)
            return typed.lower()[0]
        # A held arrow goes to the wall by itself, so there Shift is free to be another key.
        is_apart = self.phase is Phase.TAP and self.key not in _SAME_WITH_SHIFT
        return f"shift+{self.key}" if is_apart or self.key == "tab" else self.key


def _chord(modifiers: Modifier, key: str) -> str:
    if len(key) == 1:
        modifiers &= ~Modifier.SHIFT  # most terminals cannot tell
    words = sorted(str(it.name).lower().replace("control", "ctrl") for it in modifiers)
    return "+".join([*words, key])
