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
"""The prefix of a binding's placeholder key, until the player's keymap gives it a real one."""

FOCUS = [Binding("tab", "app.focus_next"), Binding("shift+tab", "app.focus_previous")]

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_KEY_WORDS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "control": "Ctrl",
    "delete": "Del",
}
_COMMAND_FOR_TAP = {action: command for command, action in TAPS.items()}
_COMMAND_FOR_HOLD = {
    Action.TO_LEFT_WALL: "left",
    Action.TO_RIGHT_WALL: "right",
    Action.TO_FLOOR: "soft_drop",
}

# A key that moves the piece may still be coming when the game ends, so on the result screen it
# does nothing. Each command there takes the first of its keys that the game leaves free.
_RESULT_KEYS = {
    "again": ("enter", "f5", "f9"),
    "replay": ("w", "f2", "f6"),
    "review": ("v", "f3", "f7"),
    "records": ("t", "f4", "f8"),
    "room": ("m", "f10", "f12"),
}
_ALSO_ON_RESULT = ("restart", "menu", "help", "copy_fumen")


def bound(command: str, action: str = "", words: str = "", *, is_grouped: bool = False) -> Binding:
    """Return a binding whose keys come from the settings. With `words`, the footer shows it."""
    group = Binding.Group(words, compact=True) if is_grouped else None
    return Binding(UNBOUND + command, action or command, words, id=command, group=group)


def move(command: str, words: str = "") -> Binding:
    """Return a binding for a move. Those with the same words stand together in the footer."""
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
"""The App's bindings for moves. Each runs the action `press` with its command."""


def pair(keys: str, action: str, words: str, *, priority: bool = False) -> list[Binding]:
    """Return bindings for two keys, such as "left right", that call an action with -1 and 1."""
    group = Binding.Group(words, compact=True)
    return [
        Binding(key, f"{action}({step})", words, priority=priority, group=group)
        for key, step in zip(keys.split(), (-1, 1), strict=True)
    ]


def textual_keymap(settings: Settings) -> dict[str, str]:
    """Return the player's keys in the form that Textual's `App.set_keymap` takes."""
    keys = dict(settings.keys)
    taken = {key for command in (*TAPS, *_ALSO_ON_RESULT) for key in keys[command]}
    for command, candidates in _RESULT_KEYS.items():
        keys[f"result.{command}"] = tuple(key for key in candidates if key not in taken)[:1]
    keys["result.again"] += keys["restart"]
    return {command: ",".join(map(textual_name, names)) for command, names in keys.items() if names}


def key_label(key: str) -> str:
    """Return a key's name as it is shown. It takes the settings' names, and Textual's."""
    if key != "space" and (character := key_to_character(key)) and character.isprintable():
        capital = character.upper()
        return capital if len(capital) == 1 else character  # the capital of ß is SS
    if "+" in key:
        return "+".join(map(key_label, key.split("+")))
    if key in _ARROWS:
        return _ARROWS[key]
    return " ".join(_KEY_WORDS.get(word, word.capitalize()) for word in key.split("_"))


def keys_label(keys: Iterable[str]) -> str:
    return ", ".join(map(key_label, keys)) or "no key"


def first_key(settings: Settings, command: str) -> str:
    """Return the label of a command's first key, or an empty string if it has none."""
    return next(map(key_label, settings.keys[command]), "")


def key_support_in(app: TerminalApp) -> KeySupport:
    report = app.terminal_report
    return KeySupport(app.reports_releases, report.loses_shift, report.withheld_keys)


def lost_keys(settings: Settings, key_support: KeySupport) -> list[str]:
    """Return a warning for each of the player's keys that this terminal cannot send."""
    return [
        f"{key_label(key)} ({COMMANDS[command]}) cannot arrive: {key_support.why_lost(key)}."
        for command, key in key_support.lost_bindings(settings)
    ]


def how_to_quit(settings: Settings, key_support: KeySupport) -> list[str]:
    """Return advice on quitting if Ctrl+C is a pair of moves, and otherwise none."""
    if not key_support.takes_control(settings):
        return []
    return [f"Ctrl is a game key. To quit, press {first_key(settings, 'menu')} and then Ctrl+C."]


def is_command_held(app: TerminalApp, settings: Settings, command: str) -> bool:
    """Tell whether one of a command's keys is down, which only some terminals report."""
    held = app.input_queue.keys_down.values()
    return any(key.name in map(textual_name, settings.keys[command]) for key in held)


def allows(rules: RuleSet, command: str) -> bool:
    """Tell whether a rule set has the move that a command makes."""
    return TAPS.get(command) not in rules.lacks


def keystrokes(settings: Settings, actions: Iterable[Action], *, can_hold: bool) -> str:
    """Return the player's own keys for these actions: `X, hold ←, →, Space`."""
    words = []
    for action, run in groupby(actions):
        is_held = can_hold and action in _COMMAND_FOR_HOLD
        command = _COMMAND_FOR_HOLD[action] if is_held else _COMMAND_FOR_TAP[action]
        key = first_key(settings, command) or command
        count = len(list(run))
        if is_held:
            words.append(f"hold {key}")
        elif count > 1:
            words.append(f"{key}×{count}")
        else:
            words.append(key)
    return ", ".join(words)
