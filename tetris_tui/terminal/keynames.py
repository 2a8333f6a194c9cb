"""The names of keys, by the numbers and letters in their escape sequences.

The numbers are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/. A key that types a
character is named by that character, in lower case.
"""

import sys

NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"
"""It takes no column, but Persian keyboards have a key for it, and words need it."""

# By the last letter of a sequence such as CSI A.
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

# By the number in a sequence such as CSI 3 ~.
FUNCTION_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    **{number: f"f{index}" for index, number in enumerate(FUNCTION_KEYS, 1)},
}

KEYPAD_0 = 57399
_KEYPAD_LEFT = 57417
_LEFT_SHIFT = 57441

# The keypad has the same names whether Num Lock is on or off.
_KEYPAD_ON = "insert end down pagedown left centre right home up pageup delete / * - + enter ="
_KEYPAD_OFF = "left right up down pageup pagedown home end insert delete centre"
MODIFIER_KEYS = [
    f"{side}_{name}"
    for side in ("left", "right")
    for name in ("shift", "control", "alt", "super", "hyper", "meta")
]

# By a plain character's code, or the number in a sequence such as CSI 13 u.
_BY_CODE = {
    8: "backspace",
    9: "tab",
    10: "enter",
    13: "enter",
    27: "escape",
    32: "space",
    127: "backspace",
    **dict(enumerate(_KEYPAD_ON.split(), KEYPAD_0)),
    **dict(enumerate(_KEYPAD_OFF.split(), _KEYPAD_LEFT)),
    **dict(enumerate(MODIFIER_KEYS, _LEFT_SHIFT)),
}

_US_LAYOUT = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_OTHER_ALPHABETS = (
    "йцукенгшщзхъфывапролджэячсмитьбю",  # Russian
    "йцукенгшщзхїфівапролджєячсмитьбю",  # Ukrainian
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",  # Greek
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",  # Hebrew
)
US_KEY_BY_LETTER = {
    letter: us_key
    for layout in _OTHER_ALPHABETS
    for letter, us_key in zip(layout, _US_LAYOUT, strict=True)
    if letter != " "
}
"""The US key at each letter's usual position, for terminals that do not say where a key lies."""


def printable_character(code: int) -> str:
    """Return the character with this code, or an empty string if it cannot be shown."""
    if code > sys.maxunicode:
        return ""
    character = chr(code)
    if character == NON_JOINER:
        return character
    return character if character.isprintable() and character != "\ufffd" else ""


def name_of(code: int) -> str:
    """Return the name of the key with this code, or an empty string if it has none here."""
    return _BY_CODE.get(code) or printable_character(code).lower()[:1]
