"""From the numbers in a key's escape sequence to its name.

The numbers are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/. A key that types a
character is named by that character, in lower case.
"""

SHIFT, CTRL = 1, 4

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

BY_NUMBER = {
    **dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1)),
    **{code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}

_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 8: "backspace"}

# The keypad has the same names whether Num Lock is on (from 57399) or off (from 57417).
_KEYPAD_ON = "insert end down pagedown left centre right home up pageup delete / * - + enter ="
_KEYPAD_OFF = "left right up down pageup pagedown home end insert delete centre"
_MODIFIER_KEYS = [
    f"{side}_{name}"
    for side in ("left", "right")
    for name in ("shift", "control", "alt", "super", "hyper", "meta")
]

_BY_CODE = {
    **_CONTROLS,
    127: "backspace",
    **dict(enumerate(_KEYPAD_ON.split(), 57399)),
    **dict(enumerate(_KEYPAD_OFF.split(), 57417)),
    **dict(enumerate(_MODIFIER_KEYS, 57441)),
}


def of_character(character: str) -> str | None:
    code = ord(character)
    if code < 128 and code in _BY_CODE:
        return _BY_CODE[code]
    if 1 <= code <= 26:
        return f"ctrl+{chr(code + 96)}"
    return character.lower()[0] if character.isprintable() and character != "\ufffd" else None


def of_code(code: int, shifted: int, base: int, modifiers: int) -> str | None:
    """The name of a key in the kitty protocol.

    `shifted` is what Shift makes of it, and `base` the key at its place on a US keyboard.
    """
    if code in _BY_CODE:
        return "shift+tab" if code == 9 and modifiers & SHIFT else _BY_CODE[code]
    is_latin = code < 128
    if not is_latin and base:
        code = base
    if not (modifiers & CTRL) and modifiers & SHIFT and is_latin and not chr(code).isalpha():
        code = shifted or (ord("?") if code == ord("/") else code)
    name = of_character(chr(code)) if code < 0x110000 else None
    return f"ctrl+{name}" if name and len(name) == 1 and modifiers & CTRL else name
