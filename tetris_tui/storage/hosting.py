"""What passes between a running server and its host's commands: who is here, and who is banned."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class AccountSummary(NamedTuple):
    name: str
    keys: tuple[str, ...]
    """A guest has none."""
    games: int
    addresses: tuple[str, ...]
    """From which they are connected now."""
    is_banned: bool


def note_visits(db: Connection, visits: Iterable[tuple[str, str, str]]) -> None:
    """Each is an owner, a name and an address."""
    db.execute("DELETE FROM visits")
    db.executemany("INSERT INTO visits VALUES (?, ?, ?)", visits)


def players(db: Connection) -> list[AccountSummary]:
    """Every account, and the guests who are here. Those who are here come first."""
    names = dict(db.execute("SELECT owner, name FROM players"))
    keys = {owner: [owner] for owner in names}
    for fingerprint, owner in db.execute("SELECT fingerprint, owner FROM joined_keys"):
        keys.setdefault(owner, []).append(fingerprint)
    addresses: dict[str, list[str]] = {}
    for owner, name, address in db.execute("SELECT owner, name, address FROM visits"):
        names.setdefault(owner, name)
        addresses.setdefault(owner, []).append(address)
    games, bans = (
        dict(db.execute("SELECT owner, sum(games) FROM totals GROUP BY owner")),
        banned(db),
    )
    names |= {it: "" for it in bans if it not in names}
    found = (
        AccountSummary(
            name,
            (*keys.get(it, [it] * (it in bans)),),
            games.get(it, 0),
            (*addresses.get(it, ()),),
            it in bans,
        )
        for it, name in names.items()
    )
    return sorted(found, key=lambda it: (not it.addresses, it.name.casefold()))


def banned(db: Connection) -> set[str]:
    return {owner for (owner,) in db.execute("SELECT owner FROM bans")}


def ban(db: Connection, owner: str) -> None:
    db.execute("INSERT OR IGNORE INTO bans VALUES (?, ?)", (owner, int(time.time())))


def unban(db: Connection, owner: str) -> None:
    db.execute("DELETE FROM bans WHERE owner = ?", (owner,))
