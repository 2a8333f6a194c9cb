"""Writing `config.toml`: a new one with its comments, or changes to the player's own."""

import json
from typing import Any

from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.values import FIELDS, Field, Settings

_KEYS_NOTE = (
    "# To change a command's keys, take the # off its line. A key is a character, or a name",
    '# such as "space", "enter", "left", "shift+left", "ctrl+a", "f1" or "left_shift".',
)


def listing(settings: Settings) -> str:
    """Every setting in force, as TOML."""
    return _document(settings, commented=False)


def template() -> str:
    return "# The settings of tetris-tui.\n\n" + _document(Settings(), commented=True)


def _document(settings: Settings, *, commented: bool) -> str:
    lines: list[str] = []
    for field in FIELDS:
        if f"[{field.section}]" not in lines:
            lines += ["", f"[{field.section}]"]
        lines += [_comment(field)] * commented
        lines.append(_assignment(field.name, getattr(settings, field.name)))
    lines += _KEYS_NOTE * commented
    lines += ["# " * commented + _assignment(*binding) for binding in settings.keys.items()]
    return "\n".join(lines[1:]) + "\n"


def _comment(field: Field) -> str:
    values = f"0 to {field.high}" if field.high else ", ".join(field.choices)
    values += '; frames as "7f"' * field.is_time
    return f"# {field.about} ({values})." if values else f"# {field.about}."


def _assignment(name: str, value: object) -> str:
    return f"{name} = {json.dumps(value, ensure_ascii=False)}"


def updated(text: str, old: Settings, new: Settings) -> str:
    """The text with whatever differs between `old` and `new` changed, and the rest left alone."""
    import tomlkit

    from tetris_tui.settings.parsing import SHORT_NAMES
    from tetris_tui.settings.reading import plain_name
    from tetris_tui.settings.statements import as_toml

    document = tomlkit.parse(as_toml(text))

    def spelling(table: Any, name: str) -> str:
        return next((key for key in table if plain_name(key) == name), name)

    def put(section: str, name: str, value: object | None) -> None:
        table = document.setdefault(spelling(document, section), tomlkit.table())
        for short, long in SHORT_NAMES.items():
            if long == name and spelling(table, short) in table:
                name, value = short, f"{value}{'x' if short == 'sdf' else 'ms'}"
        if value is None:
            table.pop(spelling(table, name), None)
        else:
            table[spelling(table, name)] = value

    for field in FIELDS:
        if getattr(new, field.name) != getattr(old, field.name):
            put(field.section, field.name, getattr(new, field.name))
    if new.own_keys != old.own_keys:
        # Every command is written, so that no key stays behind under another and clashes.
        own = dict(new.own_keys)
        for command in COMMANDS:
            put("keys", command, list(own[command]) if command in own else None)
    return tomlkit.dumps(document)
