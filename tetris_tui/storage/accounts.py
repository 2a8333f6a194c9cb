"""A server's players. An owner is a key's fingerprint, or a guest's ticket for one visit."""

import unicodedata
from dataclasses import dataclass
from sqlite3 import Connection

GUEST = "guest:"


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    settings: str
    """The text of a `config.toml`."""


def folded(name: str) -> str:
    """Names that fold alike are one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def find(db: Connection, owner: str) -> Account | None:
    row = db.execute("SELECT name, settings FROM players WHERE owner = ?", (owner,)).fetchone()
    return Account(*row) if row else None


def owner_of(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT owner FROM players WHERE folded_name = ?", (folded(name),)).fetchone()
    return str(row[0]) if row else None


def set_name(db: Connection, owner: str, name: str) -> None:
    db.execute(
        "INSERT INTO players VALUES (?1, ?2, ?3, '')"
        " ON CONFLICT (owner) DO UPDATE SET name = ?2, folded_name = ?3",
        (owner, name, folded(name)),
    )
    db.execute("UPDATE games SET name = ? WHERE owner = ?", (name, owner))


def set_settings(db: Connection, owner: str, text: str) -> None:
    db.execute("UPDATE players SET settings = ? WHERE owner = ?", (text, owner))


def forget_guest(db: Connection, owner: str) -> None:
    """Drop what nobody can come back for. Ranked results stay on the leaderboards."""
    db.execute("DELETE FROM replays WHERE id IN (SELECT id FROM games WHERE owner = ?)", (owner,))
    db.execute("DELETE FROM games WHERE owner = ? AND merit IS NULL", (owner,))
    db.execute("DELETE FROM saves WHERE owner = ?", (owner,))
    db.execute("DELETE FROM options WHERE owner = ?", (owner,))
    db.execute("DELETE FROM totals WHERE owner = ?", (owner,))
    db.execute("DELETE FROM attempts WHERE owner = ?", (owner,))
    db.execute("DELETE FROM positions WHERE owner = ?", (owner,))
    db.execute("DELETE FROM drills WHERE owner = ?", (owner,))
    db.execute("DELETE FROM reviews WHERE owner = ?", (owner,))
    db.execute("DELETE FROM puzzles WHERE owner = ?", (owner,))
