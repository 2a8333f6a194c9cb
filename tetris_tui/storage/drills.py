"""A player's results in each drill of the training room."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.rules.modes import MODES
from tetris_tui.storage.client import Store
from tetris_tui.storage.rows import parse_rows

LOOP_ITEM = "Loop"
"""The item of the perfect-clear loop. Its merit is a run's length, unlike its mode's others."""

_RECENT_TRIES = 10


class DrillKey(NamedTuple):
    """What tells one drill's results from another's."""

    mode: str
    rules: str
    item: str
    """What is drilled, such as an opener's name."""


class DrillStats(NamedTuple):
    """The results of a player's tries at one drill.

    A try that is passed has a merit, higher being better: a run's length, or its time negated.
    """

    tried: int = 0
    passed: int = 0
    total: int = 0
    """The sum of the merits."""
    best: int | None = None
    recent: str = ""
    """`1` for each pass and `0` for each miss, the latest last."""

    def after(self, merit: int | None) -> "DrillStats":
        """Return the results after one more try. A miss has no merit."""
        outcome = "0" if merit is None else "1"
        recent = (self.recent + outcome)[-_RECENT_TRIES:]
        if merit is None:
            return self._replace(tried=self.tried + 1, recent=recent)
        best = merit if self.best is None else max(merit, self.best)
        return DrillStats(self.tried + 1, self.passed + 1, self.total + merit, best, recent)


class DrillStore(Store):
    """A player's results in the drills."""

    async def stats(self) -> dict[DrillKey, DrillStats]:
        """Return the results of every drill that has been tried, the latest played first."""
        return await self._client.read(_select_stats) or {}

    def add_try(self, key: DrillKey, merit: int | None) -> None:
        """Count one try. A miss has no merit."""

        def update(db: Connection, account_id: str) -> None:
            stats = _select_stats(db, account_id).get(key, DrillStats()).after(merit)
            row = (account_id, *key, *stats, int(time.time()))
            db.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

        self._client.write(update)


def _select_stats(db: Connection, account_id: str) -> dict[DrillKey, DrillStats]:
    rows = db.execute(
        "SELECT mode, rules, item, tried, passed, total, best, recent FROM drills"
        " WHERE owner = ? ORDER BY played_at DESC, rowid DESC",
        (account_id,),
    )
    keys_and_stats = ((row[:3], row[3:]) for row in rows)
    return {
        key: stats
        for key, stats in parse_rows(keys_and_stats, tuple[DrillKey, DrillStats])
        if key.mode in MODES
    }
