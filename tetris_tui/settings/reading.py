"""Reading `config.toml` as people really write it. A mistake is told by its line and cause."""

import difflib
import math
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tetris_tui.formats.text import label
from tetris_tui.settings import keymap
from tetris_tui.settings.values import FIELD_NAMED, FIELDS, Field, Settings, Value

_SECTIONS = {field.name: field.section for field in FIELDS} | dict.fromkeys(keymap.COMMANDS, "keys")
_OTHER_SPELLINGS = {"colors": "colours"}
_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_INSTANT = ("inf", "infinite", "infinity", "instant")

# `ghost = True` and `left = Left` are not TOML, but leave no doubt about what is meant.
_BARE_WORD = re.compile(r"^([ \t]*[\w.-]+[ \t]*=[ \t]*)([^\W\d][\w+ ]*?)([ \t]*(?:#.*)?)$", re.M)
_CURLY_QUOTES = re.compile(r"(?<=[=\[, \t])[“‘„]([^\"\\\n]*?)[”’“](?=[ \t]*(?:[,\]#]|$))", re.M)


def plain_name(name: str) -> str:
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return _OTHER_SPELLINGS.get(name, name)


def as_toml(text: str) -> str:
    """The text with the slips that have only one meaning put right. Every line keeps its number."""
    text = re.sub(r"(?m)^[^\S\n]+|[^\S\n]+$|(?<==)\xa0|\xa0(?==)", _plain_spaces, text)
    return _BARE_WORD.sub(_quoted, _CURLY_QUOTES.sub(r'"\1"', text))


def _plain_spaces(found: re.Match[str]) -> str:
    return re.sub(r"[^ \t]", " ", found[0])


def _quoted(found: re.Match[str]) -> str:
    is_toml = found[2] in ("true", "false", "inf")
    return found[0] if is_toml else f'{found[1]}"{found[2]}"{found[3]}'


def parse(text: str) -> Settings:
    """Raises `ValueError`, with a message that begins with the line's number."""
    text = as_toml(text)
    settings = Settings()
    own_keys: dict[str, tuple[str, ...]] = {}
    seen: list[str] = []
    for section, name, value in _entries(_table(text)):
        seen.append(name)
        try:
            _check_name(section, name, value)
            if seen.count(name) > 1:
                raise ValueError(f"{name} is set twice")
            if name in FIELD_NAMED:
                settings = settings.with_value(name, value_for(FIELD_NAMED[name], value))
            else:
                own_keys[name] = _keys_for(name, value, own_keys)
        except ValueError as error:
            raise ValueError(f"line {_line_of(text, name, seen.count(name))}: {error}") from None
    in_order = tuple((name, own_keys[name]) for name in keymap.COMMANDS if name in own_keys)
    return replace(settings, own_keys=in_order)


def _table(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip("\n").split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(len(lines), int(place[1])) if place else len(lines)
        cause = re.sub(r" \(at .*", "", str(error)).lower()
        if "overwrite" in cause or "twice" in cause:
            cause = "this is set twice"
        raise ValueError(f"line {number}: {cause}, in {lines[number - 1].strip()!r:.60}") from None


def _entries(table: dict[str, object]) -> Iterator[tuple[str | None, str, object]]:
    for name, value in table.items():
        if isinstance(value, dict) and plain_name(name) in _SECTIONS.values():
            yield from ((plain_name(name), plain_name(key), it) for key, it in value.items())
        else:
            yield None, plain_name(name), value


def _check_name(section: str | None, name: str, value: object) -> None:
    if section is None and isinstance(value, dict):
        raise ValueError(f"unknown section {name!r:.40}; {_nearest(name, _SECTIONS.values())}")
    if name in _SECTIONS.values():
        raise ValueError(f"{name} is a section, to be written as [{name}]")
    if name not in _SECTIONS:
        raise ValueError(f"unknown setting {name!r:.40}; {_nearest(name, _SECTIONS)}")
    if section != _SECTIONS[name]:
        raise ValueError(f"{name} belongs under [{_SECTIONS[name]}]")


def _nearest(word: str, choices: Iterable[str]) -> str:
    return f"did you mean '{difflib.get_close_matches(word[:40], set(choices), 1, 0)[0]}'?"


def _line_of(text: str, name: str, occurrence: int) -> int:
    """`tomllib` keeps no places, so the name is looked for where a key or a section can stand."""
    assigned = r"""(?:^|[.{,\[])\s*["']?([^="'.{,\[\]]+)["']?\s*(?=[=.])|^\s*\[+\s*([^.\]]+)"""
    numbers = [
        number
        for number, line in enumerate(text.split("\n"), 1)
        for key, section in re.findall(assigned, line.partition("#")[0][:200])
        if plain_name(key or section) == name
    ]
    return numbers[:occurrence][-1] if numbers else 1


def value_for(field: Field, given: object) -> Value:
    word = str(given).strip().lower()
    if isinstance(field.default, bool):
        if word in _SWITCH:
            return _SWITCH[word]
        wanted = "true or false"
    elif isinstance(field.default, int):
        if field.name == "soft_drop_factor" and (word in _INSTANT or given == math.inf):
            return 0
        number = re.fullmatch(r"\+?([0-9]{1,9})(?:\.0+)?(?: ?ms)?", word)
        if number and int(number[1]) <= field.high:
            return int(number[1])
        wanted = f"a whole number from 0 to {field.high}"
    elif field.choices:
        if word in field.choices:
            return word
        wanted = f"one of {', '.join(field.choices)}"
    elif isinstance(given, str | int):
        return label(str(given))
    else:
        wanted = "text in quotes"
    raise ValueError(f"{field.name} must be {wanted}, not {given!r:.40}")


def _keys_for(command: str, given: object, bound: keymap.Keymap) -> tuple[str, ...]:
    if isinstance(given, str) and len(given) != 1:
        given = [part for part in given.split(",") if part.strip()]
    spellings = given if isinstance(given, list) else [given]
    names = []
    for spelling in map(str, spellings):
        name = keymap.key_named(spelling)
        if name is None:
            nearest = _nearest(spelling.lower(), keymap.NAMED)
            raise ValueError(f"unknown key {spelling!r:.40} for {command}; {nearest}")
        if name in keymap.RESERVED:
            raise ValueError(f"{name} cannot be bound: it {keymap.RESERVED[name]}")
        if other := next((other for other, its in bound.items() if name in its), None):
            raise ValueError(f"the key {name!r} is bound to both {other} and {command}")
        names.append(name)
    return tuple(dict.fromkeys(names))
