"""What passes between a running server and its host's commands: who is here, and who is banned."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class AccountSummary(NamedTuple):
    """What the host sees of an account or a guest."""

    name: str
    keys: tuple[str, ...]
    """The fingerprints of its keys. A guest has none."""
    games: int
    addresses: tuple[str, ...]
    """The addresses that it is connected from now."""
    is_banned: bool


def set_visits(db: Connection, visits: Iterable[tuple[str, str, str]]) -> None:
    """Replace the list of who is connected. Each is an account id, a name and an address."""
    db.execute("DELETE FROM visits")
    db.executemany("INSERT INTO visits VALUES (?, ?, ?)", visits)


def list_players(db: Connection) -> list[AccountSummary]:
    """List every account and banned key, and the guests who are here. Those here come first."""
    names = dict(db.execute("SELECT owner, name FROM players"))
    keys = {account_id: [account_id] for account_id in names}
    for fingerprint, account_id in db.execute("SELECT fingerprint, owner FROM joined_keys"):
        keys.setdefault(account_id, []).append(fingerprint)
    addresses: dict[str, list[str]] = {}
    for account_id, name, address in db.execute("SELECT owner, name, address FROM visits"):
        names.setdefault(account_id, name)
        addresses.setdefault(account_id, []).append(address)
    banned = banned_ids(db)
    for account_id in banned:  # a key can be banned before it has an account
        names.setdefault(account_id, "")
        keys.setdefault(account_id, [account_id])
    games = dict(db.execute("SELECT owner, sum(games) FROM totals GROUP BY owner"))
    players = [
        AccountSummary(
            name=name,
            keys=tuple(keys.get(account_id, ())),
            games=games.get(account_id, 0),
            addresses=tuple(addresses.get(account_id, ())),
            is_banned=account_id in banned,
        )
        for account_id, name in names.items()
    ]
    return sorted(players, key=lambda player: (not player.addresses, player.name.casefold()))


def banned_ids(db: Connection) -> set[str]:
    return {account_id for (account_id,) in db.execute("SELECT owner FROM bans")}


def ban(db: Connection, account_id: str) -> None:
    db.execute("INSERT OR IGNORE INTO bans VALUES (?, ?)", (account_id, int(time.time())))


def unban(db: Connection, account_id: str) -> None:
    db.execute("DELETE FROM bans WHERE owner = ?", (account_id,))
