"""A player's puzzles, in Leitner's boxes: one that is solved moves up a box, and waits longer."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.storage.client import Store

_MINUTE = 60
_DAY = 86_400
_WAITS = (10 * _MINUTE, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY, 60 * _DAY, 180 * _DAY)
"""How long a puzzle waits in each box."""
_MAX_PUZZLES = 1000


class Deck(NamedTuple):
    """How many puzzles a player has, and how many of them are due."""

    size: int = 0
    due: int = 0
    top: str = ""
    """The puzzle to deal now, if any is due."""


class PuzzleStore(Store):
    """A player's puzzles, each known by its text."""

    async def deck(self) -> Deck:
        """Count the puzzles and pick the next: those solved before come first, then the newest."""

        def select(db: Connection, account_id: str) -> Deck:
            now = int(time.time())
            size, due = db.execute(
                "SELECT count(*), total(due_at <= ?) FROM puzzles WHERE owner = ?",
                (now, account_id),
            ).fetchone()
            top = db.execute(
                "SELECT text FROM puzzles WHERE owner = ? AND due_at <= ?"
                " ORDER BY box DESC, rowid DESC",
                (account_id, now),
            ).fetchone()
            return Deck(size, int(due), str(top[0]) if top else "")

        return await self._client.read(select) or Deck()

    async def texts(self) -> list[str]:
        rows = await self._client.fetch_all("SELECT text FROM puzzles WHERE owner = :owner")
        return [str(text) for (text,) in rows]

    def add(self, puzzles: list[str]) -> None:
        self._client.write(lambda db, account_id: insert(db, account_id, puzzles))

    def answer(self, puzzle: str, is_solved: bool) -> None:
        """Move a solved puzzle up a box, and a missed one back to the first."""

        def update(db: Connection, account_id: str) -> None:
            row = db.execute(
                "SELECT max(0, CAST(box AS INTEGER)) FROM puzzles WHERE owner = ? AND text = ?",
                (account_id, puzzle),
            ).fetchone()
            if row is None:
                return
            box = min(row[0] + 1, len(_WAITS) - 1) if is_solved else 0
            db.execute(
                "UPDATE puzzles SET box = ?, due_at = ? WHERE owner = ? AND text = ?",
                (box, int(time.time()) + _WAITS[box], account_id, puzzle),
            )

        self._client.write(update)

    def remove(self, puzzle: str) -> None:
        self._client.execute(
            "DELETE FROM puzzles WHERE owner = :owner AND text = :text", text=puzzle
        )


def insert(db: Connection, account_id: str, puzzles: Iterable[str]) -> None:
    """Add puzzles, due at once. A full deck loses the best known, and then the oldest."""
    rows = [(account_id, puzzle, int(time.time())) for puzzle in puzzles]
    db.executemany("INSERT OR IGNORE INTO puzzles VALUES (?, ?, 0, ?)", rows)
    db.execute(
        "DELETE FROM puzzles WHERE rowid IN"
        " (SELECT rowid FROM puzzles WHERE owner = ? ORDER BY box, rowid DESC LIMIT -1 OFFSET ?)",
        (account_id, _MAX_PUZZLES),
    )
