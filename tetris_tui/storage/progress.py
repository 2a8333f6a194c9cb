"""How a player is getting on: every result of a table, and today's attempts."""

import time
from collections import defaultdict
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.replay.values import UNFINISHED
from tetris_tui.storage import records
from tetris_tui.storage.records import Record, TableKey

LONGEST_AVERAGE = 100
_LATEST = 50


class Attempts(NamedTuple):
    tried: int = 0
    ended: int = 0
    reached: int = 0
    """The goal; or in a drill, the right keys."""

    def plus(self, other: "Attempts") -> "Attempts":
        return Attempts(*map(sum, zip(self, other, strict=True)))


class RecordsPage(NamedTuple):
    """One page of a player's records: a table's top ten, or their latest games."""

    totals: tuple[records.Totals, ...] = ()
    """Of every table."""
    games: tuple[Record, ...] = ()
    merits: tuple[int, ...] = ()
    """Of all the table's ranked games, oldest first."""
    last: tuple[Record, ...] = ()
    """The last hundred of those."""
    today: tuple[tuple[TableKey, Attempts], ...] = ()
    newest: Record | None = None


def count_unkept(db: Connection, owner: str, table: TableKey, tried: int, reached: int) -> None:
    """Attempts that leave no game behind: restarts, and the tries of a drill."""
    db.execute(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (owner, day, mode, category)"
        " DO UPDATE SET tried = tried + excluded.tried, reached = reached + excluded.reached",
        (owner, _today(), *table, tried, reached),
    )


def today(db: Connection, owner: str) -> dict[TableKey, Attempts]:
    found: defaultdict[TableKey, Attempts] = defaultdict(Attempts)
    unkept = "SELECT mode, category, tried, reached FROM attempts WHERE owner = ? AND day = ?"
    for mode, category, tried, reached in db.execute(unkept, (owner, _today())):
        found[mode, category] = Attempts(tried, reached, reached)
    midnight = time.mktime(time.strptime(_today(), "%Y-%m-%d"))
    kept = db.execute(
        "SELECT mode, category, count(*), sum(outcome != ?), sum(outcome = ?) FROM games"
        " WHERE owner = ? AND played_at >= ? GROUP BY mode, category",
        (UNFINISHED, Outcome.GOAL.value, owner, midnight),
    )
    for mode, category, *counts in kept:
        found[mode, category] = found[mode, category].plus(Attempts(*counts))
    return {table: it for table, it in found.items() if it.tried > 0}


def sheet(db: Connection, owner: str, table: TableKey | None) -> RecordsPage:
    """With no table, the latest games."""
    latest = tuple(records.recent(db, owner, 1 if table else _LATEST))
    sums, attempts = tuple(records.totals(db, owner)), tuple(today(db, owner).items())
    page = RecordsPage(sums, latest, today=attempts, newest=next(iter(latest), None))
    if table is None:
        return page
    return page._replace(
        games=tuple(records.top(db, owner, *table)),
        merits=tuple(records.merits(db, owner, *table)),
        last=tuple(records.progress(db, owner, *table, LONGEST_AVERAGE)),
    )


def _today() -> str:
    return time.strftime("%Y-%m-%d", time.localtime(time.time()))
