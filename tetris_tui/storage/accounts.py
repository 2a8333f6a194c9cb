"""A server's players. An owner is a key's fingerprint, or a guest's ticket for one visit."""

import unicodedata
from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.storage import leaderboards, ratings

GUEST = "guest:"

_PRIVATE = ("saves", "options", "totals", "attempts", "positions", "drills", "reviews", "puzzles")
"""The tables whose rows matter to nobody but their owner."""
_SUMS = {
    "totals": (("mode", "category"), ("games", "goals", "time", "lines", "pieces")),
    "attempts": (("day", "mode", "category"), ("tried", "reached")),
    "drills": (("mode", "rules", "item"), ("tried", "passed", "total")),
}
"""For the tables that hold counts: what a row is of, and its counts."""


@dataclass(frozen=True, slots=True)
class Account:
    owner: str
    name: str
    settings: str
    """The text of a `config.toml`."""


def folded(name: str) -> str:
    """Names that fold alike are one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def find(db: Connection, fingerprint: str) -> Account | None:
    """A key's own, or the one that it has joined."""
    row = db.execute(
        "SELECT owner, name, settings FROM players"
        " WHERE owner = coalesce((SELECT owner FROM joined_keys WHERE fingerprint = ?1), ?1)",
        (fingerprint,),
    ).fetchone()
    return Account(*map(str, row)) if row else None


def owner_of(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT owner FROM players WHERE folded_name = ?", (folded(name),)).fetchone()
    return str(row[0]) if row else None


def other_names(db: Connection, owner: str) -> list[str]:
    return [str(it) for (it,) in db.execute("SELECT name FROM players WHERE owner != ?", (owner,))]


def set_name(db: Connection, owner: str, name: str) -> None:
    db.execute(
        "INSERT INTO players VALUES (?1, ?2, ?3, '')"
        " ON CONFLICT (owner) DO UPDATE SET name = ?2, folded_name = ?3",
        (owner, name, folded(name)),
    )
    db.execute("UPDATE games SET name = ? WHERE owner = ?", (name, owner))


def set_settings(db: Connection, owner: str, text: str) -> None:
    db.execute("UPDATE players SET settings = ? WHERE owner = ?", (text, owner))


def join(db: Connection, owner: str, account: Account) -> None:
    """That owner's keys and games become the account's, whose name and settings stay."""
    both = {"old": owner, "new": account.owner}
    for table, (keys, counts) in _SUMS.items():
        same = " AND ".join(f"old.{it} = {table}.{it}" for it in keys)
        old = f"FROM {table} AS old WHERE old.owner = :old AND {same}"
        sums = ", ".join(f"{it} = {it} + coalesce((SELECT old.{it} {old}), 0)" for it in counts)
        db.execute(f"UPDATE {table} SET {sums} WHERE owner = :new", both)
    db.execute(
        "UPDATE positions SET name = name || ' (2)' WHERE owner = :old"
        " AND name IN (SELECT name FROM positions WHERE owner = :new)",
        both,
    )
    # Of two ratings, the surer one stays.
    surer = "SELECT owner FROM ratings WHERE owner IN (:old, :new) ORDER BY sigma LIMIT 1"
    db.execute(f"DELETE FROM ratings WHERE owner IN (:old, :new) AND owner != ({surer})", both)
    for table in (*_PRIVATE, "games", "ratings", "joined_keys"):
        db.execute(f"UPDATE OR IGNORE {table} SET owner = :new WHERE owner = :old", both)
        db.execute(f"DELETE FROM {table} WHERE owner = :old", both)
    duels = db.execute("SELECT * FROM duels WHERE :old IN (winner, loser)", both).fetchall()
    db.execute("DELETE FROM duels WHERE :old IN (winner, loser)", both)
    for *sides, matches in duels:
        winner, loser = (account.owner if it == owner else it for it in sides)
        if winner != loser:
            ratings.add_wins(db, winner, loser, matches)
    db.execute("DELETE FROM players WHERE owner = :old", both)
    db.execute("INSERT OR REPLACE INTO joined_keys VALUES (:old, :new)", both)
    set_name(db, account.owner, account.name)
    for each in both.values():
        leaderboards.rebuild(db, each)


def forget_guest(db: Connection, owner: str) -> None:
    """Drop what nobody can come back for. Ranked results stay on the leaderboards."""
    db.execute("DELETE FROM replays WHERE id IN (SELECT id FROM games WHERE owner = ?)", (owner,))
    db.execute("DELETE FROM games WHERE owner = ? AND merit IS NULL", (owner,))
    for table in _PRIVATE:
        db.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
