"""One setting's value, from whatever was typed for it."""

import difflib
import re
from collections.abc import Iterable

from tetris_tui.engine.actions import rounded
from tetris_tui.formats.text import label
from tetris_tui.settings import keymap
from tetris_tui.settings.values import Field, SettingValue

SHORT_NAMES = {"das": "das_ms", "arr": "arr_ms", "dcd": "dcd_ms", "sdf": "soft_drop_factor"}
"""As TETR.IO names them. It states the first three in frames."""

_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_INSTANT = ("inf", "infinite", "infinity", "instant", "∞")
_INSTANT_SDF = "41"
_NUMBER = re.compile(r"\+?([0-9]{1,9}(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+) ?(ms|f|frames?|x|)")
_FRAME_MS = 1000 / 60


def value_for(field: Field, given: object, name: str = "") -> SettingValue:
    """`name` is the one that it was given under. Raises `ValueError`."""
    word = str(given).strip().lower()
    if isinstance(field.default, bool):
        if word in _SWITCH:
            return _SWITCH[word]
        wanted = "true or false"
    elif isinstance(field.default, int):
        if (number := _number(field, word, name)) is not None and number <= field.high:
            return number
        wanted = f"a number from 0 to {field.high}"
        wanted += ' (ms), or frames such as "7f"' * field.is_time
    elif field.choices:
        if "on" in field.choices and word in _SWITCH:
            return "on" if _SWITCH[word] else "off"
        if choice := {_letters(it): it for it in field.choices}.get(_letters(word)):
            return choice
        wanted = f"one of {', '.join(field.choices)}"
    elif isinstance(given, str | int):
        return label(str(given))
    else:
        wanted = "text in quotes"
    raise ValueError(f"{name or field.name} must be {wanted}, not {given!r:.40}")


def _letters(word: str) -> str:
    return re.sub(r"[\s_-]", "", word)


def _number(field: Field, word: str, name: str) -> int | None:
    is_factor = field.name == SHORT_NAMES["sdf"]
    if is_factor and (word in _INSTANT or (name, word) == ("sdf", _INSTANT_SDF)):
        return 0
    if not (found := _NUMBER.fullmatch(word)):
        return None
    number, unit = float(found[1].replace(",", ".")), found[2]
    if not field.is_time:
        is_fitting = not unit.startswith("f") and (is_factor or number.is_integer())
        return rounded(number) if is_fitting else None
    if number and not unit and name in SHORT_NAMES:
        raise ValueError(
            f'{name} needs a unit: {name} = "{word}f" for frames, or {field.name} = {word}'
        )
    return None if unit == "x" else rounded(number * _FRAME_MS if unit.startswith("f") else number)


def keys_for(command: str, given: object, bound: keymap.Keymap) -> tuple[str, ...]:
    """`bound` are the player's keys so far. Raises `ValueError`."""
    if isinstance(given, str) and len(given) != 1:
        given = [part for part in given.split(",") if part.strip()]
    spellings = given if isinstance(given, list) else [given]
    names = []
    for spelling in map(str, spellings):
        name = keymap.key_named(spelling)
        if name is None:
            advice = nearest(spelling.lower(), keymap.NAMED)
            raise ValueError(f"unknown key {spelling!r:.40} for {command}; {advice}")
        if name in keymap.RESERVED:
            raise ValueError(f"{name} cannot be bound: it {keymap.RESERVED[name]}")
        if other := next((other for other, its in bound.items() if name in its), None):
            raise ValueError(f"the key {name!r} is bound to both {other} and {command}")
        names.append(name)
    return tuple(dict.fromkeys(names))


def nearest(word: str, choices: Iterable[str]) -> str:
    return f"did you mean '{difflib.get_close_matches(word[:40], set(choices), 1, 0)[0]}'?"
