"""The options that a player last set for each mode in the menu."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from tetris_tui.rules.modes import MODES
from tetris_tui.rules.options import Values
from tetris_tui.storage.client import Store

Options = dict[str, dict[str, Any]]
"""The value of each option, by the mode's name and then by the option's."""


def defaults() -> Options:
    return {name: mode.defaults for name, mode in MODES.items()}


class OptionStore(Store):
    """A player's options for each mode."""

    async def load(self) -> Options:
        """Return every mode's options. A value that this release does not allow is the default."""
        rows = await self._client.fetch_all(
            "SELECT mode, name, value FROM options WHERE owner = :owner"
        )
        stored = {(mode, name): value for mode, name, value in rows}
        options = defaults()
        for mode in MODES.values():
            for option in mode.options:
                with suppress(KeyError, ValueError):
                    options[mode.name][option.name] = option.validate(
                        stored[mode.name, option.name]
                    )
        return options

    def save(self, mode: str, values: Values) -> None:
        def insert(db: Connection, account_id: str) -> None:
            rows = [(account_id, mode, name, value) for name, value in values.items()]
            db.executemany("INSERT OR REPLACE INTO options VALUES (?, ?, ?, ?)", rows)

        self._client.write(insert)
