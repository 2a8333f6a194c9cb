"""The verdicts of a player's latest reviews, so that they open at once. They can be made anew."""

from sqlite3 import Connection

_KEPT = 100


def find(db: Connection, owner: str, key: str) -> str:
    query = "SELECT verdicts FROM reviews WHERE owner = ? AND key = ?"
    return next((str(text) for (text,) in db.execute(query, (owner, key))), "")


def keep(db: Connection, owner: str, key: str, verdicts: str) -> None:
    db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", (owner, key, verdicts))
    db.execute(
        "DELETE FROM reviews WHERE rowid IN"
        " (SELECT rowid FROM reviews WHERE owner = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (owner, _KEPT),
    )
