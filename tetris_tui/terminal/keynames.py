"""From the numbers in a key's escape sequence to its name.

The numbers are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/. A key that types a
character is named by that character, in lower case.
"""

BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "E": "centre",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "S": "f4",
}

FUNCTION_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
BY_NUMBER = {
    **dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1)),
    **{code: f"f{n}" for n, code in enumerate(FUNCTION_KEYS, 1)},
}

_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 8: "backspace"}

# The keypad has the same names whether Num Lock is on (from 57399) or off (from 57417).
_KEYPAD_ON = "insert end down pagedown left centre right home up pageup delete / * - + enter ="
_KEYPAD_OFF = "left right up down pageup pagedown home end insert delete centre"
MODIFIER_KEYS = [
    f"{side}_{name}"
    for side in ("left", "right")
    for name in ("shift", "control", "alt", "super", "hyper", "meta")
]

_BY_CODE = {
    **_CONTROLS,
    127: "backspace",
    **dict(enumerate(_KEYPAD_ON.split(), 57399)),
    **dict(enumerate(_KEYPAD_OFF.split(), 57417)),
    **dict(enumerate(MODIFIER_KEYS, 57441)),
}


_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_OTHER_ALPHABETS = (
    "йцукенгшщзхъфывапролджэячсмитьбю",  # Russian
    "йцукенгшщзхїфівапролджєячсмитьбю",  # Ukrainian
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",  # Greek
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",  # Hebrew
)
PLACES = {
    letter: place
    for layout in _OTHER_ALPHABETS
    for letter, place in zip(layout, _US, strict=True)
    if letter != " "
}
"""For terminals that do not say where a key lies: the US key at the usual place of a letter."""


def character(code: int) -> str:
    """Empty unless it can be shown."""
    found = chr(code) if code < 0x110000 else ""
    return found if found.isprintable() and found != "\ufffd" else ""


def of_code(code: int) -> str:
    """Empty for a key that has no name here."""
    return _BY_CODE.get(code) or character(code).lower()[:1]
