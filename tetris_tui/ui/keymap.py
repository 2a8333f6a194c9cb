"""A player's keys as Textual bindings, and as words on the screen."""

from collections.abc import Iterable
from itertools import groupby

from textual.binding import Binding
from textual.keys import key_to_character

from tetris_tui.engine.actions import Action
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.controls import TAPS
from tetris_tui.settings.key_support import KeySupport
from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.events import textual_name

UNBOUND = "no key for "
"""How the key of a binding begins until the player's keymap gives it one."""

FOCUS = [Binding("tab", "app.focus_next"), Binding("shift+tab", "app.focus_previous")]

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_WORDS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "control": "Ctrl", "delete": "Del"}
_COMMANDS = {action: command for command, action in TAPS.items()}
_HELD = {Action.TO_LEFT_WALL: "left", Action.TO_RIGHT_WALL: "right", Action.TO_FLOOR: "soft_drop"}

# A key that moves the piece may still be coming when the game ends, so on the result screen it
# does nothing. Each command there takes the first of its keys that the game leaves free.
_RESULT_KEYS = {
    "again": ("enter", "f5", "f9"),
    "replay": ("w", "f2", "f6"),
    "review": ("v", "f3", "f7"),
    "records": ("t", "f4", "f8"),
}
_ALSO_ON_RESULT = ("restart", "menu", "help", "copy_fumen")


def bound(command: str, action: str = "", words: str = "", *, is_grouped: bool = False) -> Binding:
    """A binding whose keys come from the player's settings. With `words`, the footer shows it."""
    group = Binding.Group(words, compact=True) if is_grouped else None
    return Binding(UNBOUND + command, action or command, words, id=command, group=group)


def move(command: str, words: str = "") -> Binding:
    """A binding for a move of the piece. Those with the same words stand together in the footer."""
    group = Binding.Group(words, compact=True) if words else None
    action = f"press('{command}')"
    return Binding(UNBOUND + command, action, words, priority=True, id=command, group=group)


MOVE_BINDINGS = [
    move("left", "move"),
    move("right", "move"),
    move("rotate", "turn"),
    move("rotate_ccw", "turn"),
    move("rotate_180", "turn"),
    move("hard_drop", "drop"),
    move("hold", "hold"),
    move("soft_drop", "down"),
    move("left_wall"),
    move("right_wall"),
    move("floor"),
]
"""Each of these runs the action `press` with its command."""


def pair(keys: str, action: str, words: str, *, priority: bool = False) -> list[Binding]:
    """Two keys, such as "left right", that call an action with -1 and with 1."""
    group = Binding.Group(words, compact=True)
    return [
        Binding(key, f"{action}({step})", words, priority=priority, group=group)
        for key, step in zip(keys.split(), (-1, 1), strict=True)
    ]


def textual_keymap(settings: Settings) -> dict[str, str]:
    keys = dict(settings.keys)
    taken = {key for command in (*TAPS, *_ALSO_ON_RESULT) for key in keys[command]}
    for command, candidates in _RESULT_KEYS.items():
        keys[f"result.{command}"] = tuple(key for key in candidates if key not in taken)[:1]
    keys["result.again"] += keys["restart"]
    return {command: ",".join(map(textual_name, its)) for command, its in keys.items() if its}


def key_label(key: str) -> str:
    """For a key as the settings or as Textual name it."""
    if key != "space" and (character := key_to_character(key)) and character.isprintable():
        return character.upper() if len(character.upper()) == 1 else character  # ß
    if "+" in key:
        return "+".join(map(key_label, key.split("+")))
    return _ARROWS.get(key) or " ".join(_WORDS.get(it, it.capitalize()) for it in key.split("_"))


def keys_label(keys: Iterable[str]) -> str:
    return ", ".join(map(key_label, keys)) or "no key"


def first_key(settings: Settings, command: str) -> str:
    return next(map(key_label, settings.keys[command]), "")


def key_support_in(app: TerminalApp) -> KeySupport:
    report = app.terminal_report
    return KeySupport(app.reports_releases, report.loses_shift, report.withheld_keys)


def lost_keys(settings: Settings, key_support: KeySupport) -> list[str]:
    return [
        f"{key_label(key)} ({COMMANDS[command]}) cannot arrive: {key_support.why_lost(key)}."
        for command, key in key_support.lost_bindings(settings)
    ]


def how_to_quit(settings: Settings, key_support: KeySupport) -> list[str]:
    """Nothing, unless Ctrl+C is a pair of moves."""
    words = f"Ctrl is a game key. To quit, press {first_key(settings, 'menu')} and then Ctrl+C."
    return [words] * key_support.takes_control(settings)


def is_command_held(app: TerminalApp, settings: Settings, command: str) -> bool:
    """Tell whether one of a command's keys is down, which only some terminals report."""
    held = {key.name for key in app.input_queue.keys_down.values()}
    return any(textual_name(key) in held for key in settings.keys[command])


def allows(rules: RuleSet, command: str) -> bool:
    return TAPS.get(command) not in rules.lacks


def keystrokes(settings: Settings, actions: Iterable[Action], *, can_hold: bool) -> str:
    """The player's own keys for these actions: `X, hold ←, →, Space`."""
    words = []
    for action, run in groupby(actions):
        is_held = can_hold and action in _HELD
        command = _HELD[action] if is_held else _COMMANDS[action]
        key, count = first_key(settings, command) or command, len(list(run))
        words.append(f"hold {key}" if is_held else f"{key}×{count}" if count > 1 else key)
    return ", ".join(words)
