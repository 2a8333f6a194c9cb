"""The sets of custom options that a player has saved by name.

A set is one row of the table `options`. Its mode is `SETS`, and its value is the set's shared line.
"""

from contextlib import suppress
from sqlite3 import Connection

from tetris_tui.formats.text import printable
from tetris_tui.rules.custom import OptionSet
from tetris_tui.rules.custom_sets import read_line, write_line
from tetris_tui.storage.client import Store, result_of

SETS = "saved sets"
"""No mode has this name, because it has a space."""
MAX_SETS = 50


def load_sets(db: Connection, account_id: str) -> dict[str, OptionSet]:
    """Return each set by its name. One that this release cannot read is left out, but kept."""
    rows = db.execute(
        "SELECT name, value FROM options WHERE owner = ? AND mode = ? ORDER BY name",
        (account_id, SETS),
    )
    sets = {}
    for name, line in rows:
        with suppress(ValueError):
            sets[printable(str(name))] = read_line(str(line))
    return sets


class OptionSetStore(Store):
    """A player's saved sets."""

    async def all(self) -> dict[str, OptionSet]:
        return await self._client.read(load_sets) or {}

    async def save(self, name: str, values: OptionSet) -> bool:
        """Save a set under a new name, and return whether that was done."""

        def insert(db: Connection, account_id: str) -> bool:
            row = (account_id, SETS, name, write_line(values))
            return db.execute("INSERT OR IGNORE INTO options VALUES (?, ?, ?, ?)", row).rowcount > 0

        return bool(await result_of(self._client.write(insert)))

    def delete(self, name: str) -> None:
        self._client.execute(
            "DELETE FROM options WHERE owner = :owner AND mode = :mode AND name = :name",
            mode=SETS,
            name=name,
        )
