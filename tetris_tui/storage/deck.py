"""A player's puzzles, in Leitner's boxes: one that is solved moves up, and waits longer."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

_MINUTE, _DAY = 60, 86_400
_WAITS = (10 * _MINUTE, *(days * _DAY for days in (1, 3, 7, 21, 60, 180)))
"""By box. A puzzle that is missed goes back to the first."""
_MOST_PUZZLES = 1000


class Deck(NamedTuple):
    size: int = 0
    due: int = 0
    top: str = ""
    """The puzzle to deal now, if any is due."""


def look(db: Connection, owner: str) -> Deck:
    """Those that have been solved before come first, and then the newest."""
    now = int(time.time())
    query = "SELECT count(*), total(due_at <= ?) FROM puzzles WHERE owner = ?"
    size, due = db.execute(query, (now, owner)).fetchone()
    query = "SELECT text FROM puzzles WHERE owner = ? AND due_at <= ? ORDER BY box DESC, rowid DESC"
    top = db.execute(query, (owner, now)).fetchone()
    return Deck(size, int(due), str(top[0]) if top else "")


def add(db: Connection, owner: str, puzzles: Iterable[str]) -> None:
    """A full deck loses those that are best known, and then the oldest."""
    rows = [(owner, it, int(time.time())) for it in puzzles]
    db.executemany("INSERT OR IGNORE INTO puzzles VALUES (?, ?, 0, ?)", rows)
    db.execute(
        "DELETE FROM puzzles WHERE rowid IN"
        " (SELECT rowid FROM puzzles WHERE owner = ? ORDER BY box, rowid DESC LIMIT -1 OFFSET ?)",
        (owner, _MOST_PUZZLES),
    )


def answer(db: Connection, owner: str, puzzle: str, is_solved: bool) -> None:
    where = "WHERE owner = ? AND text = ?"
    for (old,) in db.execute(f"SELECT box FROM puzzles {where}", (owner, puzzle)).fetchall():
        box = min(old + 1, len(_WAITS) - 1) if is_solved else 0
        change = (box, int(time.time()) + _WAITS[box], owner, puzzle)
        db.execute(f"UPDATE puzzles SET box = ?, due_at = ? {where}", change)


def remove(db: Connection, owner: str, puzzle: str) -> None:
    db.execute("DELETE FROM puzzles WHERE owner = ? AND text = ?", (owner, puzzle))
