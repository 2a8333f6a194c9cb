"""The positions that a player has saved by name, each as a fumen."""

import time
from functools import partial
from itertools import count
from sqlite3 import Connection

from tetris_tui.storage.client import Store, result_of

MAX_POSITIONS = 200


class PositionStore(Store):
    """A player's saved positions."""

    async def all(self) -> dict[str, str]:
        """Return each position's fumen by its name, newest first."""
        rows = await self._client.fetch_all(
            "SELECT name, fumen FROM positions WHERE owner = :owner"
            " ORDER BY saved_at DESC, rowid DESC"
        )
        return {str(name): str(fumen) for name, fumen in rows}

    async def save(self, name: str, fumen: str) -> bool | None:
        """Save a position. Return False if there is no room for another, and None on an error."""
        return await result_of(self._client.write(partial(_insert, name=name, fumen=fumen)))

    def keep_unnamed(self, fumen: str) -> None:
        """Save a position as "Unsaved 1", or the next free number, unless it is saved already."""

        def keep(db: Connection, account_id: str) -> None:
            query = "SELECT name, fumen FROM positions WHERE owner = ?"
            saved = dict(db.execute(query, (account_id,)))
            if fumen not in saved.values():
                names = (f"Unsaved {number}" for number in count(1))
                _insert(db, account_id, next(name for name in names if name not in saved), fumen)

        self._client.write(keep)

    def delete(self, name: str) -> None:
        self._client.execute(
            "DELETE FROM positions WHERE owner = :owner AND name = :name", name=name
        )


def _insert(db: Connection, account_id: str, name: str, fumen: str) -> bool:
    """Add or replace a position, and return whether there was room for it."""
    (others,) = db.execute(
        "SELECT count(*) FROM positions WHERE owner = ? AND name != ?", (account_id, name)
    ).fetchone()
    if others >= MAX_POSITIONS:
        return False
    row = (account_id, name, fumen, int(time.time()))
    db.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?)", row)
    return True
