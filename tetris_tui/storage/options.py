"""The options that a player last set for each mode in the menu."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from tetris_tui.rules.modes import MODES
from tetris_tui.rules.options import Values

Options = dict[str, dict[str, Any]]
"""By mode, and then by the option's name."""


def defaults() -> Options:
    return {name: mode.defaults for name, mode in MODES.items()}


def load(db: Connection, owner: str) -> Options:
    """A value that this release does not allow gives way to the default."""
    rows = db.execute("SELECT mode, name, value FROM options WHERE owner = ?", (owner,))
    stored = {(mode, name): value for mode, name, value in rows}
    options = defaults()
    for mode in MODES.values():
        for option in mode.options:
            with suppress(KeyError, ValueError):
                options[mode.name][option.name] = option.checked(stored[mode.name, option.name])
    return options


def remember(db: Connection, owner: str, mode: str, values: Values) -> None:
    rows = [(owner, mode, name, value) for name, value in values.items()]
    db.executemany("INSERT OR REPLACE INTO options VALUES (?, ?, ?, ?)", rows)
