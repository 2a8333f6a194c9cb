"""A player's keys as Textual bindings, and as words on the screen."""

from collections.abc import Iterable
from itertools import groupby

from textual.binding import Binding

from tetris_tui.engine.actions import Action
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.controls import TAPS
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.events import textual_name

Hint = tuple[str, str]
"""Keys, and what they do."""

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_WORDS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "control": "Ctrl"}
_COMMANDS = {action: command for command, action in TAPS.items()}
_HELD = {Action.TO_LEFT_WALL: "left", Action.TO_RIGHT_WALL: "right", Action.TO_FLOOR: "soft_drop"}


def fixed(keys: str, action: str) -> Binding:
    """Our bindings have priority: only those run in the order typed, across screen changes."""
    return Binding(keys, action, show=False, priority=True)


def bound(command: str, action: str | None = None) -> Binding:
    """A binding whose keys come from the player's settings."""
    return Binding(f"no_{command}", action or command, show=False, priority=True, id=command)


def textual_keymap(settings: Settings) -> dict[str, str]:
    return {command: ",".join(map(textual_name, keys)) for command, keys in settings.keys.items()}


def key_label(key: str) -> str:
    if len(key) == 1 or key in _ARROWS:
        return _ARROWS.get(key, key.upper())
    if "+" in key:
        return "+".join(map(key_label, key.split("+")))
    return " ".join(_WORDS.get(word, word.capitalize()) for word in key.split("_"))


def keys_label(keys: Iterable[str]) -> str:
    return ", ".join(map(key_label, keys)) or "no key"


def first_key(settings: Settings, command: str) -> str:
    return next(map(key_label, settings.keys[command]), "")


def hint(settings: Settings, words: str, *commands: str, rules: RuleSet | None = None) -> Hint:
    """The first key of each command that the rules have."""
    keys = [settings.keys[command] for command in commands if not rules or allows(rules, command)]
    return " ".join(key_label(its[0]) for its in keys if its), words


def allows(rules: RuleSet, command: str) -> bool:
    return TAPS.get(command) not in rules.lacks


def keystrokes(settings: Settings, actions: Iterable[Action], *, can_hold: bool) -> str:
    """The player's own keys for these actions: `X, hold ←, →, Space`."""
    words = []
    for action, run in groupby(actions):
        is_held = can_hold and action in _HELD
        command = _HELD[action] if is_held else _COMMANDS[action]
        key, count = hint(settings, "", command)[0] or command, len(list(run))
        words.append(f"hold {key}" if is_held else f"{key}×{count}" if count > 1 else key)
    return ", ".join(words)
