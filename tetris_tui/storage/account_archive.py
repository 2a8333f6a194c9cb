"""The archive of a server's player: besides their own games, what they share with the others."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.storage import accounts, hosting, leaderboards, ratings, records
from tetris_tui.storage.accounts import Account
from tetris_tui.storage.archive import Archive, answer
from tetris_tui.storage.ratings import LadderRow
from tetris_tui.storage.records import Record, TableKey

_MOST_TABLES = 30

Chooser = Callable[[list[str]], str]
"""Picks a name, given everybody else's."""


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    rung: LadderRow | None
    head_to_head: tuple[int, int] | None
    """The matches that the asker has won and lost against them. None in one's own."""
    games: int
    time: int
    bests: tuple[Record, ...]


class AccountArchive(Archive):
    @property
    def is_guest(self) -> bool:
        return self.owner.startswith(accounts.GUEST)

    # The account

    async def sign_in(self, choose: Chooser) -> tuple[Account, bool] | None:
        """The key's account, and whether it is new. None if there is no telling."""

        def sign_up(db: Connection, owner: str) -> tuple[Account, bool]:
            if known := accounts.find(db, owner):
                return known, False
            accounts.set_name(db, owner, name := choose(accounts.other_names(db, owner)))
            return Account(owner, name, ""), True

        known = await self._ask(accounts.find, patience=None)
        found = (known, False) if known else await answer(self._change(sign_up))
        if found:
            self.owner = found[0].owner
        return found

    async def is_banned(self) -> bool:
        def look(db: Connection, owner: str) -> bool:
            account = accounts.find(db, owner)
            return not hosting.banned(db).isdisjoint([owner, account.owner if account else owner])

        return bool(await self._ask(look, patience=None))

    async def rename(self, choose: Chooser) -> str | None:
        """The name, which is empty if `choose` would have none."""

        def rename(db: Connection, owner: str) -> str:
            if name := choose(accounts.other_names(db, owner)):
                accounts.set_name(db, owner, name)
            return name

        return await answer(self._change(rename))

    def change_settings(self, change: Callable[[str], str]) -> None:
        """`change` gets the stored text, on the thread."""

        def store(db: Connection, owner: str) -> None:
            if account := accounts.find(db, owner):
                accounts.set_settings(db, owner, change(account.settings))

        self._change(store)

    async def join(self, other: str) -> Account | None:
        def join(db: Connection, owner: str) -> Account | None:
            if (account := accounts.find(db, other)) and account.owner != owner:
                accounts.join(db, owner, account)
            return account

        return await answer(self._change(join))

    def forget_guest(self) -> None:
        self._change(accounts.forget_guest)

    # Everybody's games

    async def leaders(self, table: TableKey) -> tuple[list[Record], list[Record]]:
        """Of the keys, and of the guests."""
        found = await self._ask(
            lambda db, _: (records.leaders(db, *table), records.leaders(db, *table, guests=True))
        )
        return found or ([], [])

    async def tables_played(self) -> list[TableKey]:
        """The most played sets of options. Past days' sprints are left out."""
        tables = await self._ask(lambda db, _: leaderboards.tables(db)) or []
        return [it for it in tables if "=" in it[1]][:_MOST_TABLES]

    async def beat(self, loser: str) -> tuple[list[tuple[int, int]], tuple[int, int]] | None:
        """Both ratings with their changes, and the head-to-head score."""
        return await answer(
            self._change(
                lambda db, owner: (
                    ratings.rate(db, owner, loser),
                    ratings.head_to_head(db, owner, loser),
                )
            )
        )

    async def ladder(self) -> list[LadderRow]:
        return await self._ask(lambda db, _: ratings.ladder(db)) or []

    async def profile(self, name: str) -> Profile | None:
        def look(db: Connection, asker: str) -> Profile | None:
            if (owner := accounts.owner_of(db, name)) is None:
                return None
            totals, account = records.totals(db, owner), accounts.find(db, owner)
            return Profile(
                account.name if account else name,
                ratings.rung(db, owner),
                None if owner == asker else ratings.head_to_head(db, asker, owner),
                sum(it.games for it in totals),
                sum(it.time for it in totals),
                tuple(records.bests(db, owner)),
            )

        return await self._ask(look)
