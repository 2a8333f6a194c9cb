"""The verdicts of a player's latest reviews, so that they open at once. They can be made anew."""

from sqlite3 import Connection

from tetris_tui.storage import puzzles
from tetris_tui.storage.client import Store

_MAX_REVIEWS = 100


class ReviewStore(Store):
    """A player's latest reviews, each under a key that stands for the reviewed game."""

    async def verdicts(self, key: str) -> str:
        """Return the text of a review's verdicts, from here or from Insights, or else no text."""
        rows = await self._client.fetch_all(
            "SELECT verdicts FROM reviews WHERE owner = :owner AND key = :key UNION ALL"
            " SELECT verdicts FROM game_reviews WHERE owner = :owner AND key = :key",
            key=key,
        )
        return str(rows[0][0]) if rows else ""

    def keep(self, key: str, verdicts: str, new_puzzles: list[str]) -> None:
        """Store a review's verdicts, and the puzzles made from it, in one transaction."""

        def insert(db: Connection, account_id: str) -> None:
            row = (account_id, key, verdicts)
            db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", row)
            db.execute(
                "DELETE FROM reviews WHERE rowid IN (SELECT rowid FROM reviews"
                " WHERE owner = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (account_id, _MAX_REVIEWS),
            )
            puzzles.insert(db, account_id, new_puzzles)

        self._client.write(insert)
