"""How a player has done in each drill of the training room."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.rules.modes import MODES

_RECENT = 10


class DrillKey(NamedTuple):
    mode: str
    rules: str
    item: str
    """Such as an opener's name."""


class DrillStats(NamedTuple):
    """A try that is passed has a merit, higher being better: a combo, or its time negated."""

    tried: int = 0
    passed: int = 0
    total: int = 0
    best: int | None = None
    recent: str = ""
    """`1` for each pass and `0` for each miss, the latest last."""

    def after(self, merit: int | None) -> "DrillStats":
        recent = f"{self.recent}{merit is not None:d}"[-_RECENT:]
        if merit is None:
            return self._replace(tried=self.tried + 1, recent=recent)
        best = merit if self.best is None else max(merit, self.best)
        return DrillStats(self.tried + 1, self.passed + 1, self.total + merit, best, recent)


def load(db: Connection, owner: str) -> dict[DrillKey, DrillStats]:
    """The latest played first."""
    rows = db.execute(
        "SELECT mode, rules, item, tried, passed, total, best, recent FROM drills"
        " WHERE owner = ? ORDER BY played_at DESC, rowid DESC",
        (owner,),
    )
    return {DrillKey(*row[:3]): DrillStats(*row[3:]) for row in rows if row[0] in MODES}


def note(db: Connection, owner: str, subject: DrillKey, merit: int | None) -> None:
    marks = load(db, owner).get(subject, DrillStats()).after(merit)
    row = (owner, *subject, *marks, int(time.time()))
    db.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
