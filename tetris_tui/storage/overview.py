"""What the menu shows of a player's records, in one small read."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.storage import notes
from tetris_tui.storage.client import Store
from tetris_tui.storage.notes import Note
from tetris_tui.storage.records import TableKey
from tetris_tui.storage.rows import parse_rows


class TableSummary(NamedTuple):
    """The number of games in a table of records, and the merit of its best, if any is ranked."""

    games: int = 0
    best: int | None = None


class Overview(NamedTuple):
    """A player's bests, and what is waiting for them."""

    tables: dict[TableKey, TableSummary] = {}
    puzzles_due: int = 0
    to_work_on: str = ""


class OverviewStore(Store):
    """Reads a player's `Overview`."""

    async def load(self) -> Overview:
        return await self._client.read(_select, timeout=None) or Overview()


def _select(db: Connection, account_id: str) -> Overview:
    # Each best is one look-up in an index, so this takes no longer with many games.
    rows = db.execute(
        "SELECT mode, category, games, (SELECT max(merit) FROM games WHERE merit IS NOT NULL"
        " AND mode = totals.mode AND category = totals.category AND owner = totals.owner)"
        " FROM totals WHERE owner = ?",
        (account_id,),
    )
    tables = {
        (mode, category): TableSummary(games, best)
        for mode, category, games, best in parse_rows(rows, tuple[str, str, int, int | None])
    }
    (puzzles_due,) = db.execute(
        "SELECT count(*) FROM puzzles WHERE owner = ? AND due_at <= ?",
        (account_id, int(time.time())),
    ).fetchone()
    return Overview(tables, puzzles_due, notes.select_all(db, account_id).get(Note.TO_WORK_ON, ""))
