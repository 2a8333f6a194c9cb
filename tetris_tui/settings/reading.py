"""Reading `config.toml`. A mistake costs that one setting, and is reported by line and cause."""

import difflib
import re
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.parsing import (
    MAX_WORD_LENGTH,
    SHORT_NAMES,
    parse_keys,
    parse_value,
    suggest,
)
from tetris_tui.settings.statements import Statement, parse_toml, repair_toml, split_statements
from tetris_tui.settings.values import FIELDS, FIELDS_BY_NAME, Settings

_SECTION_OF = {field.name: field.section for field in FIELDS} | dict.fromkeys(COMMANDS, "keys")
_SECTIONS = set(_SECTION_OF.values())
_OTHER_SPELLINGS = {"colors": "colours"}
_MAX_MISTAKES = 20
_MAX_STATEMENTS = 200
_MIN_HEADER_SIMILARITY = 0.85
_UNKNOWN_SECTION = "?"
"""The section under a header that is not understood. Its settings are skipped."""


class ParsedSettings(NamedTuple):
    """The settings in a text, and a message for each mistake in it."""

    settings: Settings
    mistakes: tuple[str, ...] = ()


def normalize_name(name: str) -> str:
    """Return a setting's or a section's name as we spell it: `DAS-ms` becomes `das_ms`."""
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return _OTHER_SPELLINGS.get(name, name)


def parse(text: str) -> ParsedSettings:
    """Read the settings in a text. Each mistake's message begins with its line's number."""
    text = repair_toml(text)
    parser = _SettingsParser()
    for count, statement in enumerate(split_statements(text)):
        if len(parser.mistakes) >= _MAX_MISTAKES or count == _MAX_STATEMENTS:
            parser.add_mistake(statement, "too much is wrong or unknown, so the rest was not read")
            break
        parser.read(statement)
    mistakes = parser.mistakes or _check_whole_text(text)
    own_keys = tuple(
        (command, parser.keys[command]) for command in COMMANDS if command in parser.keys
    )
    return ParsedSettings(replace(parser.settings, own_keys=own_keys), tuple(mistakes))


def _check_whole_text(text: str) -> list[str]:
    """Look for a mistake that no statement shows by itself, such as a header that comes twice."""
    error = parse_toml(text).error
    if not error:
        return []
    place = re.search(r"at line (\d+)", error)
    line_number = place[1] if place else 1
    return [f"line {line_number}: {_reword(error)}"]


class _SettingsParser:
    """Collects settings, keys and mistakes from a file's statements, in order."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.keys: dict[str, tuple[str, ...]] = {}
        self.mistakes: list[str] = []
        self._section = ""
        self._seen: set[str] = set()

    def add_mistake(self, statement: Statement, cause: str) -> None:
        if len(self.mistakes) <= _MAX_MISTAKES:
            self.mistakes.append(f"line {statement.line_number}: {cause}")

    def read(self, statement: Statement) -> None:
        if statement.error:
            cause = f"{_reword(statement.error)}, in {statement.first_line!r:.60}"
            self.add_mistake(statement, cause)
        if statement.is_header:
            self._enter_section(statement)
        elif self._section != _UNKNOWN_SECTION:
            for section, name, value in _list_assignments(self._section, statement.table):
                try:
                    self._set(section, name, value)
                except ValueError as error:
                    self.add_mistake(statement, str(error))

    def _enter_section(self, header: Statement) -> None:
        """Go to the section that a header names, even if the header has a typo in it."""
        written = re.split(r"[\]#]", header.first_line)[0].strip("[\"' \t")
        name = normalize_name(written[:MAX_WORD_LENGTH])
        matches = difflib.get_close_matches(name, _SECTIONS, n=1, cutoff=_MIN_HEADER_SIMILARITY)
        self._section = matches[0] if matches else _UNKNOWN_SECTION
        if not header.error and (name not in _SECTIONS or header.first_line.startswith("[[")):
            self.add_mistake(header, f"unknown section {name!r}; {suggest(name, _SECTIONS)}")

    def _set(self, section: str, spelling: str, value: object) -> None:
        name = SHORT_NAMES.get(spelling, spelling)
        if name in _SECTIONS:
            raise ValueError(f"{name} is a section, to be written as [{name}]")
        if name not in _SECTION_OF:
            raise ValueError(f"unknown setting {name!r:.40}; {suggest(name, _SECTION_OF)}")
        if section != _SECTION_OF[name]:
            raise ValueError(f"{name} belongs under [{_SECTION_OF[name]}]")
        if name in self._seen:
            raise ValueError(f"{name} is set twice")
        self._seen.add(name)
        if field := FIELDS_BY_NAME.get(name):
            self.settings = self.settings.with_value(name, parse_value(field, value, spelling))
        else:
            self.keys[name] = parse_keys(name, value, self.keys)


def _list_assignments(section: str, table: dict[str, object]) -> list[tuple[str, str, object]]:
    """List the section, name and value of all that a statement sets.

    Above the first header, a statement may name its own section: `handling.das_ms = 120`.
    """
    assignments: list[tuple[str, str, object]] = []
    for spelling, value in table.items():
        name = normalize_name(spelling)
        if not section and isinstance(value, dict) and name in _SECTIONS:
            assignments += [(name, normalize_name(key), inner) for key, inner in value.items()]
        else:
            assignments.append((section, name, value))
    return assignments[: len(_SECTION_OF)]  # there are no more settings than that


def _reword(toml_error: str) -> str:
    """Turn an error from `tomllib` into a cause for the player, without its position."""
    cause = re.sub(r" \(at .*", "", toml_error).lower()
    return "this is set twice" if "overwrite" in cause or "twice" in cause else cause
