"""Writing `config.toml`: a new one with its comments, or changes to the player's own."""

import json
from typing import Any

from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.parsing import SHORT_NAMES
from tetris_tui.settings.reading import normalize_name
from tetris_tui.settings.statements import repair_toml
from tetris_tui.settings.values import FIELDS, Field, Settings

_KEYS_COMMENT = (
    "# To change a command's keys, take the # off its line. A key is a character, or a name",
    '# such as "space", "enter", "left", "shift+left", "ctrl+a", "f1" or "left_shift".',
)


def format_settings(settings: Settings) -> str:
    """Return every setting in force, as TOML."""
    return _format_document(settings, with_comments=False)


def make_template() -> str:
    """Return the text of a new file: the defaults, each with a comment that explains it."""
    return "# The settings of tetris-tui.\n\n" + _format_document(Settings(), with_comments=True)


def _format_document(settings: Settings, *, with_comments: bool) -> str:
    lines: list[str] = []
    for field in FIELDS:
        header = f"[{field.section}]"
        if header not in lines:
            lines += ["", header]
        if with_comments:
            lines.append(_format_comment(field))
        lines.append(_format_assignment(field.name, getattr(settings, field.name)))
    if with_comments:
        lines += _KEYS_COMMENT
    for command, keys in settings.keys.items():
        assignment = _format_assignment(command, keys)
        lines.append(f"# {assignment}" if with_comments else assignment)
    return "\n".join(lines).lstrip("\n") + "\n"


def _format_comment(field: Field) -> str:
    values = f"0 to {field.high}" if field.high else ", ".join(field.choices)
    if field.is_time:
        values += '; frames as "7f"'
    return f"# {field.about} ({values})." if values else f"# {field.about}."


def _format_assignment(name: str, value: object) -> str:
    # JSON and TOML write our numbers, booleans, strings and lists alike.
    return f"{name} = {json.dumps(value, ensure_ascii=False)}"


def update_text(text: str, old: Settings, new: Settings) -> str:
    """Change in a file's text whatever differs between `old` and `new`, and leave the rest."""
    import tomlkit  # slow to import, and only needed here

    document = tomlkit.parse(repair_toml(text))

    def find_table(section: str) -> Any:
        return document.setdefault(_find_spelling(document, section), tomlkit.table())

    for field in FIELDS:
        value = getattr(new, field.name)
        if value != getattr(old, field.name):
            _set_value(find_table(field.section), field.name, value)
    if new.own_keys != old.own_keys:
        # Every command is written, so that no key stays behind under another and clashes.
        table = find_table("keys")
        own_keys = dict(new.own_keys)
        for command in COMMANDS:
            if command in own_keys:
                _set_value(table, command, list(own_keys[command]))
            else:
                table.pop(_find_spelling(table, command), None)
    return tomlkit.dumps(document)


def _set_value(table: Any, name: str, value: object) -> None:
    """Set a value under the name that the player has used for it. A short name needs a unit."""
    for short_name, full_name in SHORT_NAMES.items():
        spelling = _find_spelling(table, short_name)
        if full_name == name and spelling in table:
            unit = "x" if short_name == "sdf" else "ms"
            table[spelling] = f"{value}{unit}"
            return
    table[_find_spelling(table, name)] = value


def _find_spelling(table: Any, name: str) -> str:
    """Return a name as the player has spelt it in a table, or as it is if it is not there."""
    return next((key for key in table if normalize_name(key) == name), name)
