"""The positions that a player has saved by name, each as a fumen."""

import time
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

        def insert(db: Connection, account_id: str) -> bool:
            (others,) = db.execute(
                "SELECT count(*) FROM positions WHERE owner = ? AND name != ?", (account_id, name)
            ).fetchone()
            if others >= MAX_POSITIONS:
                return False
            row = (account_id, name, fumen, int(time.time()))
            db.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?)", row)
            return True

        return await result_of(self._client.write(insert))

    def delete(self, name: str) -> None:
        self._client.execute(
            "DELETE FROM positions WHERE owner = :owner AND name = :name", name=name
        )
