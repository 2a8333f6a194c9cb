"""What a server's players can see of one another."""

from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.storage import accounts, games, ratings
from tetris_tui.storage.client import Store
from tetris_tui.storage.ratings import LadderRow
from tetris_tui.storage.records import TOP, Record


@dataclass(frozen=True, slots=True)
class Profile:
    """An account's rating, totals and best games."""

    name: str
    ladder_row: LadderRow | None
    head_to_head: tuple[int, int] | None
    """The matches that the viewer has won and lost against them, or None in the viewer's own."""
    games: int
    time: int
    bests: tuple[Record, ...]
    """The games that stand for them on the leaderboards, the latest first."""


class ProfileStore(Store):
    """The profiles, as a player sees them."""

    async def find(self, name: str) -> Profile | None:
        """Return the profile of the account with a name, if there is one."""

        def select(db: Connection, viewer_id: str) -> Profile | None:
            account = accounts.find_by_name(db, name)
            if account is None:
                return None
            head_to_head = None
            if account.id != viewer_id:
                head_to_head = ratings.head_to_head(db, viewer_id, account.id)
            totals = games.totals(db, account.id)
            return Profile(
                name=account.name,
                ladder_row=ratings.find_ladder_row(db, account.id),
                head_to_head=head_to_head,
                games=sum(total.games for total in totals),
                time=sum(total.time for total in totals),
                bests=tuple(_select_bests(db, account.id)),
            )

        return await self._client.read(select)


def _select_bests(db: Connection, account_id: str) -> list[Record]:
    clauses = (
        "WHERE owner = ?1 AND id IN (SELECT game FROM bests WHERE holder = ?1)"
        " ORDER BY id DESC LIMIT ?2"
    )
    return games.select(db, clauses, account_id, TOP)
