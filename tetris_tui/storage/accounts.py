"""A server's accounts. An account's id is a key's fingerprint, or a guest's ticket for a visit."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.storage import bests, hosting, ratings
from tetris_tui.storage.client import Store, result_of
from tetris_tui.storage.option_sets import SETS

GUEST = "guest:"
"""The start of a guest's account id."""

ChooseName = Callable[[list[str]], str]
"""Picks a name, given everybody else's."""

_PRIVATE_TABLES = (
    *("saves", "options", "totals", "attempts"),
    *("positions", "drills", "reviews", "puzzles"),
    *("summaries", "game_reviews", "mutes"),
)
"""The tables whose rows matter only to their own player."""
_COUNTING_TABLES = {
    "totals": (("mode", "category"), ("games", "goals", "time", "lines", "pieces")),
    "attempts": (("day", "mode", "category"), ("tried", "reached")),
    "drills": (("mode", "rules", "item"), ("tried", "passed", "total")),
}
"""The tables that hold counts, each with its key columns and the columns that add up."""


@dataclass(frozen=True, slots=True)
class Account:
    """The name and settings that a server keeps for a key."""

    id: str
    name: str
    settings: str
    """The text of a `config.toml`."""


class SignIn(NamedTuple):
    """The account that a key has signed in to."""

    account: Account
    is_new: bool


class JoinPreview(NamedTuple):
    """The name of the account that a join would leave, and whether its rating would start anew."""

    name: str
    restarts_rating: bool


class AccountStore(Store):
    """A player's account."""

    async def sign_in(self, choose_name: ChooseName) -> SignIn | None:
        """Find or make the key's account, and use it from now on. Return None on an error."""

        def sign_up(db: Connection, account_id: str) -> SignIn:
            if account := find(db, account_id):  # another connection was quicker
                return SignIn(account, is_new=False)
            name = choose_name(_other_names(db, account_id))
            set_name(db, account_id, name)
            return SignIn(Account(account_id, name, ""), is_new=True)

        signed_in: SignIn | None
        if account := await self._client.read(find, timeout=None):
            signed_in = SignIn(account, is_new=False)
        else:
            signed_in = await result_of(self._client.write(sign_up))
        if signed_in:
            self._client.account_id = signed_in.account.id
        return signed_in

    async def find(self) -> Account | None:
        """Return the key's account, without signing in or making one."""
        return await self._client.read(find)

    async def is_banned(self, also_known_as: str = "") -> bool:
        """Tell whether the host has banned the player's key, its account, or this other id."""

        def check(db: Connection, account_id: str) -> bool:
            ids = {account_id, also_known_as}
            if account := find(db, account_id):
                ids.add(account.id)
            return not ids.isdisjoint(hosting.banned_ids(db))

        return bool(await self._client.read(check, timeout=None))

    async def rename(self, choose_name: ChooseName) -> str | None:
        """Store and return the name that is chosen. If that is empty, the old name stays."""

        def choose_and_store(db: Connection, account_id: str) -> str:
            name = choose_name(_other_names(db, account_id))
            if name:
                set_name(db, account_id, name)
            return name

        return await result_of(self._client.write(choose_and_store))

    def change_settings(self, change: Callable[[str], str]) -> None:
        """Replace the stored settings' text. `change` is called on the database's thread."""

        def update(db: Connection, account_id: str) -> None:
            if account := find(db, account_id):
                text = change(account.settings)
                db.execute("UPDATE players SET settings = ? WHERE owner = ?", (text, account_id))

        self._client.write(update)

    async def preview_join(self, other_id: str) -> JoinPreview | None:
        """Tell what `join` would do. Return None if there is no such account."""

        def preview(db: Connection, account_id: str) -> JoinPreview | None:
            other = find(db, other_id)
            return JoinPreview(other.name, _have_met(db, account_id, other.id)) if other else None

        return await self._client.read(preview)

    async def join(self, other_id: str) -> Account | None:
        """Merge this account into another, and return that one."""

        def find_and_merge(db: Connection, account_id: str) -> Account | None:
            other = find(db, other_id)
            if other and other.id != account_id:
                _merge(db, account_id, other)
            return other

        return await result_of(self._client.write(find_and_merge))

    def forget_guest(self) -> None:
        """Delete what a guest cannot come back for. Ranked results stay on the leaderboards."""

        def delete(db: Connection, account_id: str) -> None:
            db.execute(
                "DELETE FROM replays WHERE id IN (SELECT id FROM games WHERE owner = ?)",
                (account_id,),
            )
            db.execute("DELETE FROM games WHERE owner = ? AND merit IS NULL", (account_id,))
            for table in _PRIVATE_TABLES:
                db.execute(f"DELETE FROM {table} WHERE owner = ?", (account_id,))

        self._client.write(delete)


def fold_name(name: str) -> str:
    """Return a name without its case and typographic variants. Names that fold alike are one."""
    return unicodedata.normalize("NFKC", name).casefold()


def find(db: Connection, fingerprint: str) -> Account | None:
    """Return a key's own account, or the one that it has joined."""
    row = db.execute(
        "SELECT owner, name, settings FROM players"
        " WHERE owner = coalesce((SELECT owner FROM joined_keys WHERE fingerprint = ?1), ?1)",
        (fingerprint,),
    ).fetchone()
    return Account(*map(str, row)) if row else None


def find_by_name(db: Connection, name: str) -> Account | None:
    query = "SELECT owner, name, settings FROM players WHERE folded_name = ?"
    row = db.execute(query, (fold_name(name),)).fetchone()
    return Account(*map(str, row)) if row else None


def set_name(db: Connection, account_id: str, name: str) -> None:
    """Name an account and all its games. The account is made if it is new."""
    db.execute(
        "INSERT INTO players VALUES (?1, ?2, ?3, '')"
        " ON CONFLICT (owner) DO UPDATE SET name = ?2, folded_name = ?3",
        (account_id, name, fold_name(name)),
    )
    db.execute("UPDATE games SET name = ? WHERE owner = ?", (name, account_id))


def _other_names(db: Connection, account_id: str) -> list[str]:
    rows = db.execute("SELECT name FROM players WHERE owner != ?", (account_id,))
    return [str(name) for (name,) in rows]


def _merge(db: Connection, old_id: str, account: Account) -> None:
    """Give an old account's keys and games to another, whose name, settings and rating stay."""
    ids = {"old": old_id, "new": account.id}
    _add_up_counts(db, ids)
    db.execute(
        "UPDATE positions SET name = name || ' (2)' WHERE owner = :old"
        " AND name IN (SELECT name FROM positions WHERE owner = :new)",
        ids,
    )
    db.execute(
        "UPDATE options SET name = name || ' (2)' WHERE owner = :old AND mode = :sets"
        " AND name IN (SELECT name FROM options WHERE owner = :new AND mode = :sets)",
        ids | {"sets": SETS},
    )
    db.execute("DELETE FROM ratings WHERE owner = :old", ids)
    if _have_met(db, old_id, account.id):  # a rating must not rest on beating oneself
        db.execute("DELETE FROM ratings WHERE owner = :new", ids)
    for table in (*_PRIVATE_TABLES, "games", "joined_keys"):
        db.execute(f"UPDATE OR IGNORE {table} SET owner = :new WHERE owner = :old", ids)
        db.execute(f"DELETE FROM {table} WHERE owner = :old", ids)
    db.execute("UPDATE OR IGNORE mutes SET muted = :new WHERE muted = :old", ids)
    db.execute("DELETE FROM mutes WHERE muted IN (:old, owner)", ids)
    _move_duels(db, old_id, account.id)
    db.execute("DELETE FROM players WHERE owner = :old", ids)
    db.execute("INSERT OR REPLACE INTO joined_keys VALUES (:old, :new)", ids)
    set_name(db, account.id, account.name)
    bests.rebuild(db, old_id)
    bests.rebuild(db, account.id)


def _have_met(db: Connection, account_id: str, other_id: str) -> bool:
    """Tell whether two accounts have played a rated match against each other."""
    return any(ratings.head_to_head(db, account_id, other_id))


def _add_up_counts(db: Connection, ids: dict[str, str]) -> None:
    """Add the old account's counts to the new one's, wherever both have a row."""
    for table, (keys, counts) in _COUNTING_TABLES.items():
        same_key = " AND ".join(f"old.{key} = {table}.{key}" for key in keys)
        from_old_row = f"FROM {table} AS old WHERE old.owner = :old AND {same_key}"
        sums = ", ".join(
            f"{column} = {column} + coalesce((SELECT old.{column} {from_old_row}), 0)"
            for column in counts
        )
        db.execute(f"UPDATE {table} SET {sums} WHERE owner = :new", ids)


def _move_duels(db: Connection, old_id: str, new_id: str) -> None:
    """Move the old account's wins and losses. Matches between the two accounts are dropped."""
    duels = db.execute("SELECT * FROM duels WHERE ? IN (winner, loser)", (old_id,)).fetchall()
    db.execute("DELETE FROM duels WHERE ? IN (winner, loser)", (old_id,))
    for winner, loser, matches in duels:
        winner_id = new_id if winner == old_id else winner
        loser_id = new_id if loser == old_id else loser
        if winner_id != loser_id:
            ratings.add_wins(db, winner_id, loser_id, matches)
