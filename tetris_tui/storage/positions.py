"""The positions that a player has saved by name, each as a fumen."""

import time
from sqlite3 import Connection

MAX_POSITIONS = 200


def listing(db: Connection, owner: str) -> dict[str, str]:
    """By name, newest first."""
    query = "SELECT name, fumen FROM positions WHERE owner = ? ORDER BY saved_at DESC, rowid DESC"
    return {str(name): str(fumen) for name, fumen in db.execute(query, (owner,))}


def save(db: Connection, owner: str, name: str, fumen: str) -> bool:
    """False if there is no room for another."""
    query = "SELECT count(*) FROM positions WHERE owner = ? AND name != ?"
    if db.execute(query, (owner, name)).fetchone()[0] >= MAX_POSITIONS:
        return False
    row = (owner, name, fumen, int(time.time()))
    db.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?)", row)
    return True


def delete(db: Connection, owner: str, name: str) -> None:
    db.execute("DELETE FROM positions WHERE owner = ? AND name = ?", (owner, name))
