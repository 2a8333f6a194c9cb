"""Turning what a player has typed for one setting into its value."""

import difflib
import re
from collections.abc import Iterable

from tetris_tui.engine.actions import round_handling
from tetris_tui.formats.text import label
from tetris_tui.settings import keymap
from tetris_tui.settings.values import Field, SettingValue

SHORT_NAMES = {"das": "das_ms", "arr": "arr_ms", "dcd": "dcd_ms", "sdf": "soft_drop_factor"}
"""TETR.IO's names for our settings. It states the first three in frames."""

MAX_WORD_LENGTH = 40
"""How much of a misspelt word is compared with the right ones."""

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_INSTANT_WORDS = ("inf", "infinite", "infinity", "instant", "∞")
_TETRIO_INSTANT_SDF = "41"
_NUMBER_AND_UNIT = re.compile(
    r"\+?([0-9]{1,9}(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+) ?(ms|f|frames?|x|)"
)
_FRAME_MS = 1000 / 60


def parse_value(field: Field, given: object, name: str = "") -> SettingValue:
    """Return the value that a player means for a setting, or raise `ValueError`.

    `name` is the name that they gave it under, which may be one of the short names.
    """
    word = str(given).strip().lower()
    if isinstance(field.default, bool):
        if word in _BOOLEANS:
            return _BOOLEANS[word]
        wanted = "true or false"
    elif isinstance(field.default, int):
        number = _parse_number(field, word, name)
        if number is not None and number <= field.high:
            return number
        wanted = f"a number from 0 to {field.high}"
        if field.is_time:
            wanted += ' (ms), or frames such as "7f"'
    elif field.choices:
        if "on" in field.choices and word in _BOOLEANS:
            return "on" if _BOOLEANS[word] else "off"
        for choice in field.choices:
            if _remove_separators(choice) == _remove_separators(word):
                return choice
        wanted = f"one of {', '.join(field.choices)}"
    elif isinstance(given, str | int):
        return label(str(given))
    else:
        wanted = "text in quotes"
    raise ValueError(f"{name or field.name} must be {wanted}, not {given!r:.40}")


def _remove_separators(word: str) -> str:
    return re.sub(r"[\s_-]", "", word)


def _parse_number(field: Field, word: str, name: str) -> int | None:
    """Return a number in the setting's own unit, or None if the word is not one that fits."""
    is_factor = field.name == "soft_drop_factor"
    is_instant = word in _INSTANT_WORDS or (name == "sdf" and word == _TETRIO_INSTANT_SDF)
    if is_factor and is_instant:
        return 0
    match = _NUMBER_AND_UNIT.fullmatch(word)
    if match is None:
        return None
    number = float(match[1].replace(",", "."))
    unit = match[2]
    is_in_frames = unit.startswith("f")
    if not field.is_time:
        if is_in_frames or not (is_factor or number.is_integer()):
            return None
        return round_handling(number)
    if number and not unit and name in SHORT_NAMES:
        raise ValueError(
            f'{name} needs a unit: {name} = "{word}f" for frames, or {field.name} = {word}'
        )
    if unit == "x":
        return None
    return round_handling(number * _FRAME_MS if is_in_frames else number)


def parse_keys(command: str, given: object, bound: keymap.Keymap) -> tuple[str, ...]:
    """Return the keys that a player means for a command, or raise `ValueError`.

    `bound` holds the keys that they have given to other commands so far.
    """
    if isinstance(given, str) and len(given) != 1:
        given = [part for part in given.split(",") if part.strip()]
    spellings = given if isinstance(given, list) else [given]
    keys = []
    for spelling in map(str, spellings):
        key = keymap.parse_key(spelling)
        if key is None:
            advice = suggest(spelling.lower(), keymap.NAMED_KEYS)
            raise ValueError(f"unknown key {spelling!r:.40} for {command}; {advice}")
        if key in keymap.RESERVED_KEYS:
            raise ValueError(f"{key} cannot be bound: it {keymap.RESERVED_KEYS[key]}")
        for other_command, other_keys in bound.items():
            if key in other_keys:
                raise ValueError(f"the key {key!r} is bound to both {other_command} and {command}")
        if key not in keys:
            keys.append(key)
    return tuple(keys)


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a question that offers the choice nearest to a misspelt word."""
    (nearest,) = difflib.get_close_matches(word[:MAX_WORD_LENGTH], set(choices), n=1, cutoff=0)
    return f"did you mean '{nearest}'?"
