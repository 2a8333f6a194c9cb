"""Reading `config.toml`. A mistake costs that one setting, and is told by its line and cause."""

import difflib
import re
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.settings import keymap
from tetris_tui.settings.parsing import SHORT_NAMES, keys_for, nearest, value_for
from tetris_tui.settings.statements import Statement, as_toml, statements, table_of
from tetris_tui.settings.values import FIELD_NAMED, FIELDS, Settings

_SECTIONS = {field.name: field.section for field in FIELDS} | dict.fromkeys(keymap.COMMANDS, "keys")
_OTHER_SPELLINGS = {"colors": "colours"}
_MOST_MISTAKES = 20
_MOST_STATEMENTS = 200
_NEAR_MISS = 0.85
_UNKNOWN = "?"
"""The section under a header that is not understood. What stands there is passed over."""


class ParsedSettings(NamedTuple):
    settings: Settings
    mistakes: tuple[str, ...] = ()


def plain_name(name: str) -> str:
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return _OTHER_SPELLINGS.get(name, name)


def parse(text: str) -> ParsedSettings:
    """Each mistake begins with its line's number."""
    text, reader = as_toml(text), _SettingsParser()
    for count, statement in enumerate(statements(text)):
        if len(reader.mistakes) >= _MOST_MISTAKES or count == _MOST_STATEMENTS:
            reader.note(statement, "too much is wrong or unknown, so the rest was not read")
            break
        reader.take(statement)
    # What no statement shows by itself, such as a header that comes twice.
    if not reader.mistakes and (problem := table_of(text)[1]):
        place = re.search(r"at line (\d+)", problem)
        reader.mistakes.append(f"line {place[1] if place else 1}: {_cause(problem)}")
    own_keys = tuple((it, reader.keys[it]) for it in keymap.COMMANDS if it in reader.keys)
    return ParsedSettings(replace(reader.settings, own_keys=own_keys), tuple(reader.mistakes))


class _SettingsParser:
    def __init__(self) -> None:
        self.settings = Settings()
        self.keys: dict[str, tuple[str, ...]] = {}
        self.mistakes: list[str] = []
        self._section = ""
        self._seen: set[str] = set()

    def note(self, statement: Statement, cause: str) -> None:
        if len(self.mistakes) <= _MOST_MISTAKES:
            self.mistakes.append(f"line {statement.number}: {cause}")

    def take(self, statement: Statement) -> None:
        if statement.problem:
            self.note(statement, f"{_cause(statement.problem)}, in {statement.line!r:.60}")
        if statement.is_header:
            self._enter(statement)
        elif self._section != _UNKNOWN:
            for section, name, value in _entries(self._section, statement.table):
                try:
                    self._set(section, name, value)
                except ValueError as error:
                    self.note(statement, str(error))

    def _enter(self, header: Statement) -> None:
        """A header with a slip in it still leads to its section."""
        name = plain_name(re.split(r"[\]#]", header.line)[0].strip("[\"' \t")[:40])
        sections = set(_SECTIONS.values())
        (self._section,) = difflib.get_close_matches(name, sections, 1, _NEAR_MISS) or [_UNKNOWN]
        if not header.problem and (name not in sections or header.line.startswith("[[")):
            self.note(header, f"unknown section {name!r}; {nearest(name, sections)}")

    def _set(self, section: str, spelling: str, value: object) -> None:
        name = SHORT_NAMES.get(spelling, spelling)
        if name in _SECTIONS.values():
            raise ValueError(f"{name} is a section, to be written as [{name}]")
        if name not in _SECTIONS:
            raise ValueError(f"unknown setting {name!r:.40}; {nearest(name, _SECTIONS)}")
        if section != _SECTIONS[name]:
            raise ValueError(f"{name} belongs under [{_SECTIONS[name]}]")
        if name in self._seen:
            raise ValueError(f"{name} is set twice")
        self._seen.add(name)
        if field := FIELD_NAMED.get(name):
            self.settings = self.settings.with_value(name, value_for(field, value, spelling))
        else:
            self.keys[name] = keys_for(name, value, self.keys)


def _entries(section: str, table: dict[str, object]) -> list[tuple[str, str, object]]:
    entries: list[tuple[str, str, object]] = []
    for name, value in table.items():
        if not section and isinstance(value, dict) and plain_name(name) in _SECTIONS.values():
            entries += [(plain_name(name), plain_name(key), it) for key, it in value.items()]
        else:
            entries.append((section, plain_name(name), value))
    return entries[: len(_SECTIONS)]


def _cause(problem: str) -> str:
    cause = re.sub(r" \(at .*", "", problem).lower()
    return "this is set twice" if "overwrite" in cause or "twice" in cause else cause
