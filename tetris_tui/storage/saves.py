"""Saved games: one a mode, each a replay that has not ended yet."""

from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.formats import replay_text
from tetris_tui.storage import records
from tetris_tui.storage.records import Entry


@dataclass(frozen=True, slots=True)
class Saved:
    id: int
    mode: str
    time: int
    score: int
    lines: int


def listing(db: Connection, owner: str) -> list[Saved]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, mode, time, score, lines FROM saves WHERE owner = ? ORDER BY id DESC", (owner,)
    )
    return [Saved(*row) for row in rows]


def load(db: Connection, owner: str, mode: str) -> Entry | None:
    row = db.execute(
        "SELECT text, category, fair, id FROM saves WHERE owner = ? AND mode = ?", (owner, mode)
    ).fetchone()
    if row is None:
        return None
    text, category, is_fair, save_id = row
    return Entry(replay_text.read(text.encode()), category, bool(is_fair), save_id=save_id)


def save(db: Connection, owner: str, entry: Entry, *, displace: bool) -> int | None:
    """Save a game. Another saved game of its mode becomes a replay, whose id is returned.

    Without `displace`, that other game stays and this one is dropped.
    """
    mode, result = entry.replay.setup.mode, entry.replay.result
    discard(db, entry.save_id)
    other = load(db, owner, mode)
    if other and not displace:
        return None
    displaced = records.keep(db, owner, other).id if other else None
    figures = (result.time, result.score, result.lines)
    db.execute(
        "INSERT INTO saves (owner, mode, category, fair, time, score, lines, text)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (owner, mode, entry.category, entry.is_fair, *figures, replay_text.write(entry.replay)),
    )
    return displaced


def discard(db: Connection, save_id: int | None) -> None:
    db.execute("DELETE FROM saves WHERE id = ?", (save_id,))
