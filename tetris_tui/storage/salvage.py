"""Copying what can still be read of a damaged database."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tetris_tui.storage import leaderboards
from tetris_tui.storage.schema import migrate

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
_LONGEST_GAP = 20_000
"""After so many unreadable rows in a row, the rest of a table is taken for lost."""


def salvage(damaged: Path, db: sqlite3.Connection) -> int:
    """Into an empty database. Returns how many rows were saved."""
    migrate(db, 0)
    tables = [name for (name,) in db.execute(_TABLES) if name != "bests"]
    saved = 0
    with closing(sqlite3.connect(f"{damaged.absolute().as_uri()}?mode=ro", uri=True)) as old:
        old.text_factory = forgiving
        try:
            old.execute("PRAGMA writable_schema = ON")  # a file may then be shorter than it says
            is_ours = old.execute("PRAGMA user_version").fetchone()[0] > 0
        except sqlite3.Error:
            is_ours = False
        for table in tables * is_ours:
            for row in _rows(old, table):
                names, marks = ", ".join(filter(str.isidentifier, row)), ", ".join("?" * len(row))
                with suppress(sqlite3.Error):
                    db.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", [*row.values()])
                    saved += 1
    leaderboards.rebuild(db)
    # A game that is being played must not take another save for its own.
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'saves'")
    query = "INSERT INTO sqlite_sequence SELECT 'saves', ? + coalesce(max(id), 0) FROM saves"
    db.execute(query, (int(time.time()),))
    return saved


def forgiving(text: bytes) -> str:
    return text.decode(errors="replace")


def _rows(old: sqlite3.Connection, table: str) -> Iterator[dict[str, Any]]:
    """One at a time, so that a bad page costs only its own."""
    last, gap = 0, 0
    while gap < _LONGEST_GAP:
        try:
            query = f"SELECT rowid, * FROM {table} NOT INDEXED WHERE rowid >= ? LIMIT 1"
            cursor = old.execute(query, (last + 1,))
            if (row := cursor.fetchone()) is None:
                return
        except sqlite3.OperationalError:  # an older schema has no such table
            return
        except sqlite3.DatabaseError:
            last, gap = last + 1, gap + 1
        else:
            last, gap = max(last + 1, row[0]), 0
            yield dict(zip((it[0] for it in cursor.description[1:]), row[1:], strict=True))
