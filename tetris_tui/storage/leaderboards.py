"""A server's leaderboards: for each mode and category, the best players' best games."""

from sqlite3 import Connection

from tetris_tui.rules.modes import MODES
from tetris_tui.storage import games
from tetris_tui.storage.client import Store
from tetris_tui.storage.records import TOP, Record, TableKey

_MAX_TABLES = 30


class LeaderboardStore(Store):
    """The leaderboards, as a player sees them."""

    async def leaders(self, table: TableKey) -> tuple[list[Record], list[Record]]:
        """Return a table's two leaderboards: that of the accounts, and that of the guests."""
        found = await self._client.read(
            lambda db, _: (select_leaders(db, *table), select_leaders(db, *table, guests=True))
        )
        return found or ([], [])

    async def most_played(self) -> list[TableKey]:
        """Return the tables with the most players. Past days' sprints are left out."""
        tables = await self._client.read(lambda db, _: select_tables(db)) or []
        # A category is options such as `lines=40`, but a daily sprint's names its day instead.
        return [(mode, category) for mode, category in tables if "=" in category][:_MAX_TABLES]


def select_leaders(
    db: Connection, mode: str, category: str, *, guests: bool = False
) -> list[Record]:
    """Return the best game of each leading account, or of each leading guest, best first."""
    clauses = (
        "WHERE id IN (SELECT game FROM bests WHERE mode = ? AND category = ? AND is_guest = ?"
        " ORDER BY merit DESC, game LIMIT ?) ORDER BY merit DESC, id"
    )
    return games.select(db, clauses, mode, category, guests, TOP)


def select_tables(db: Connection) -> list[TableKey]:
    """Return each mode and category that has a leaderboard, the longest first."""
    query = "SELECT mode, category FROM bests GROUP BY mode, category ORDER BY count(*) DESC"
    return [(mode, str(category)) for mode, category in db.execute(query) if mode in MODES]
