"""The commands that a player can bind, the presets, and how keys are spelt."""

import re
import string
from collections.abc import Mapping

Keymap = Mapping[str, tuple[str, ...]]
"""The keys of each command."""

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


def _bind(**keys: str) -> dict[str, tuple[str, ...]]:
    """Make a keymap from each command's keys, given with spaces between them."""
    return {command: tuple(names.split()) for command, names in keys.items()}


_GUIDELINE = _bind(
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

_WASD = _GUIDELINE | _bind(
    left="a",
    right="d",
    soft_drop="s",
    hard_drop="w space",
    rotate="right k",
    rotate_ccw="left j",
    rotate_180="up l",
    hold="c e",
    left_wall="1",
    right_wall="3",
    floor="2",
    edit="tab",
)

_VIM = _GUIDELINE | _bind(
    left="h",
    right="l",
    soft_drop="j",
    rotate="k x",
    left_wall="0",
    right_wall="$",
    floor="g",
    hint="i",
)

PRESETS: dict[str, Keymap] = {"guideline": _GUIDELINE, "wasd": _WASD, "vim": _VIM}

RESERVED_KEYS = {"ctrl+c": "quits", "ctrl+z": "suspends the game"}
"""The keys that cannot be bound, with what each does."""

_MOVEMENT_KEYS = ("left", "right", "up", "down", "home", "end", "pageup", "pagedown")
MODIFIERS = [f"{side}_{name}" for side in ("left", "right") for name in ("shift", "control", "alt")]
NAMED_KEYS = (
    *_MOVEMENT_KEYS,
    *("space", "enter", "escape", "tab", "backspace", "insert", "delete", "centre", "shift+tab"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"shift+{name}" for name in _MOVEMENT_KEYS),
    *MODIFIERS,
    # Terminals send Ctrl with H, I, J and M as Backspace, Tab and Enter.
    *(f"ctrl+{letter}" for letter in string.ascii_lowercase if letter not in "hijm"),
)


def _simplify(name: str) -> str:
    """Drop the parts of a key's name that people write in many ways."""
    return re.sub(r"[\s_+-]|arrow|key", "", name).replace("control", "ctrl")


_SPELLINGS = {
    **{_simplify(name): name for name in NAMED_KEYS},
    **{"esc": "escape", "return": "enter", "spacebar": "space", "del": "delete", "ins": "insert"},
    **{"pgup": "pageup", "pgdn": "pagedown", "center": "centre"},
    **{"shift": "left_shift", "ctrl": "left_control", "alt": "left_alt"},
    **{"comma": ",", "period": ".", "slash": "/", "semicolon": ";", "questionmark": "?"},
    **{"←": "left", "→": "right", "↑": "up", "↓": "down"},
}


def parse_key(spelling: str) -> str | None:
    """Return the key that a player means by `Left Arrow`, `ESC` or `Z`, or None if unknown."""
    name = "space" if spelling == " " else spelling.strip().lower()
    is_character = len(name) == 1 and name.isprintable()
    return _SPELLINGS.get(_simplify(name), name if is_character else None)
