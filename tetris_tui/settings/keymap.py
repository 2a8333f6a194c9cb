"""The commands that a player can bind, the presets, and how keys are spelt."""

import re
import string
from collections.abc import Mapping

Keymap = Mapping[str, tuple[str, ...]]

COMMANDS = {
    "left": "Move left",
    "right": "Move right",
    "soft_drop": "Soft drop",
    "hard_drop": "Hard drop",
    "rotate": "Turn clockwise",
    "rotate_ccw": "Turn back",
    "rotate_180": "Turn 180",
    "hold": "Hold",
    "left_wall": "To the left wall",
    "right_wall": "To the right wall",
    "floor": "To the floor",
    "restart": "Restart",
    "pause": "Pause",
    "help": "Help",
    "menu": "Menu",
    "copy_fumen": "Copy as a fumen",
    "undo": "Undo",
    "redo": "Redo",
    "hint": "Hint",
    "queue": "Choose the queue",
    "edit": "Edit the board",
    "previous_page": "Previous fumen page",
    "next_page": "Next fumen page",
}


def _preset(**keys: str) -> dict[str, tuple[str, ...]]:
    return {command: tuple(names.split()) for command, names in keys.items()}


_GUIDELINE = _preset(
    left="left",
    right="right",
    soft_drop="down",
    hard_drop="space",
    rotate="up x",
    rotate_ccw="z",
    rotate_180="a",
    hold="c",
    left_wall="home shift+left",
    right_wall="end shift+right",
    floor="g pagedown shift+down",  # only G arrives in Terminal.app
    restart="r",
    pause="p escape",
    help="? f1",
    menu="q",
    copy_fumen="f",
    undo="u",
    redo="y",
    hint="h",
    queue="n",
    edit="e tab",
    previous_page="[",
    next_page="]",
)

PRESETS: dict[str, Keymap] = {
    "guideline": _GUIDELINE,
    "wasd": _GUIDELINE
    | _preset(left="a", right="d", soft_drop="s", hard_drop="w space", hold="c e")
    | _preset(rotate="right k", rotate_ccw="left j", rotate_180="up l")
    | _preset(left_wall="1", floor="2", right_wall="3", edit="tab"),
    "vim": _GUIDELINE
    | _preset(left="h", right="l", soft_drop="j", rotate="k x", hint="i")
    | _preset(left_wall="0", right_wall="$", floor="g"),
}

RESERVED = {"ctrl+c": "quits", "ctrl+z": "suspends the game"}

_MOVEMENT = ("left", "right", "up", "down", "home", "end", "pageup", "pagedown")
MODIFIERS = [f"{side}_{name}" for side in ("left", "right") for name in ("shift", "control", "alt")]
NAMED = (
    *_MOVEMENT,
    *("space", "enter", "escape", "tab", "backspace", "insert", "delete", "centre", "shift+tab"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"shift+{name}" for name in _MOVEMENT),
    *MODIFIERS,
    # Terminals send Ctrl with H, I, J and M as Backspace, Tab and Enter.
    *(f"ctrl+{letter}" for letter in string.ascii_lowercase if letter not in "hijm"),
)


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_+-]|arrow|key", "", name).replace("control", "ctrl")


_SPELLINGS = {
    **{_squeezed(name): name for name in NAMED},
    **{"esc": "escape", "return": "enter", "spacebar": "space", "del": "delete", "ins": "insert"},
    **{"pgup": "pageup", "pgdn": "pagedown", "center": "centre"},
    **{"shift": "left_shift", "ctrl": "left_control", "alt": "left_alt"},
    **{"comma": ",", "period": ".", "slash": "/", "semicolon": ";", "questionmark": "?"},
    **{"←": "left", "→": "right", "↑": "up", "↓": "down"},
}


def key_named(spelling: str) -> str | None:
    """The key that a player means by `Left`, `Left Arrow`, `ESC` or `Z`."""
    name = "space" if spelling == " " else spelling.strip().lower()
    is_character = len(name) == 1 and name.isprintable()
    return _SPELLINGS.get(_squeezed(name), name if is_character else None)
