"""A player's progress: today's attempts, and the pages of the Records screen."""

import time
from collections import defaultdict
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.replay.values import UNFINISHED
from tetris_tui.storage import games
from tetris_tui.storage.client import DatabaseClient, Store
from tetris_tui.storage.measures import MeasureStore
from tetris_tui.storage.records import Record, TableKey, Totals
from tetris_tui.storage.rows import parse_rows

_GAMES_IN_A_TREND = 100
_LATEST_GAMES = 50
_DAY_FORMAT = "%Y-%m-%d"


class Attempts(NamedTuple):
    """How many games of one kind were begun, and how far they got."""

    tried: int = 0
    ended: int = 0
    reached: int = 0
    """How many reached the goal. In a drill, how many had the right keys."""

    def plus(self, other: "Attempts") -> "Attempts":
        return Attempts(
            self.tried + other.tried, self.ended + other.ended, self.reached + other.reached
        )


class RecordsPage(NamedTuple):
    """One page of a player's records: a table's top ten, or their latest games."""

    totals: tuple[Totals, ...] = ()
    """The totals of every table."""
    games: tuple[Record, ...] = ()
    merits: tuple[int, ...] = ()
    """The merits of all the table's ranked games, oldest first."""
    last: tuple[Record, ...] = ()
    """The last hundred of those games."""
    today: tuple[tuple[TableKey, Attempts], ...] = ()
    newest: Record | None = None


class ProgressStore(Store):
    """A player's attempts, and the view of them together with their games."""

    def __init__(self, client: DatabaseClient, measures: MeasureStore) -> None:
        super().__init__(client)
        self._measures = measures

    def add_attempts(self, table: TableKey, tried: int, reached: int = 0) -> None:
        """Count attempts that leave no game behind: restarts, and the tries of a drill."""
        mode, category = table
        self._client.execute(
            "INSERT INTO attempts VALUES (:owner, :day, :mode, :category, :tried, :reached)"
            " ON CONFLICT (owner, day, mode, category)"
            " DO UPDATE SET tried = tried + :tried, reached = reached + :reached",
            day=_today(),
            mode=mode,
            category=category,
            tried=tried,
            reached=reached,
        )

    async def page(self, table: TableKey | None) -> RecordsPage:
        """Return the page of one table, or with None, the page of the latest games."""
        await self._measures.wait()
        return await self._client.read(partial(_select_page, table=table)) or RecordsPage()


def _select_page(db: Connection, account_id: str, table: TableKey | None) -> RecordsPage:
    latest = games.latest(db, account_id, 1 if table else _LATEST_GAMES)
    page = RecordsPage(
        totals=tuple(games.totals(db, account_id)),
        games=tuple(latest),
        today=tuple(_count_todays_attempts(db, account_id).items()),
        newest=latest[0] if latest else None,
    )
    if table is None:
        return page
    return page._replace(
        games=tuple(games.top(db, account_id, *table)),
        merits=tuple(games.merits(db, account_id, *table)),
        last=tuple(games.latest_ranked(db, account_id, *table, _GAMES_IN_A_TREND)),
    )


def _count_todays_attempts(db: Connection, account_id: str) -> dict[TableKey, Attempts]:
    """Add up, for each table, the attempts that left no game behind and those that did."""
    today = _today()
    attempts: defaultdict[TableKey, Attempts] = defaultdict(Attempts)
    unkept = db.execute(
        "SELECT mode, category, tried, reached FROM attempts WHERE owner = ? AND day = ?",
        (account_id, today),
    )
    for mode, category, tried, reached in parse_rows(unkept, tuple[str, str, int, int]):
        attempts[mode, category] = Attempts(tried, ended=reached, reached=reached)
    midnight = time.mktime(time.strptime(today, _DAY_FORMAT))
    kept = db.execute(
        "SELECT mode, category, count(*), sum(outcome != ?), sum(outcome = ?) FROM games"
        " WHERE owner = ? AND played_at >= ? GROUP BY mode, category",
        (UNFINISHED, Outcome.GOAL.value, account_id, midnight),
    )
    for mode, category, *counts in kept:
        attempts[mode, category] = attempts[mode, category].plus(Attempts(*counts))
    return {table: counts for table, counts in attempts.items() if counts.tried > 0}


def _today() -> str:
    return time.strftime(_DAY_FORMAT, time.localtime(time.time()))
