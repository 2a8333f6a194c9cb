"""The games that a player has imported, each with its file, and the names that they play under."""

import zlib
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.storage.client import Store, result_of
from tetris_tui.storage.rows import parse_rows

_LATEST_DATE = 2**34
"""A date beyond this is damage."""


class NewImport(NamedTuple):
    """A game on its way into the database."""

    fingerprint: str
    """The game's id, which is the same for any copy of it."""
    played_at: int
    file_name: str
    summary: str
    examples: bytes
    file: bytes
    """The file, as `pack_file` gives it."""


class SummaryRow(NamedTuple):
    """A stored game with the text of its summary, which is empty if it has none yet."""

    id: str
    played_at: int
    batch: int
    summary: str


class ImportStore(Store):
    """A player's imported games. They are kept apart from the records, and are never ranked."""

    async def has(self, fingerprint: str) -> bool:
        rows = await self._client.fetch_all(
            "SELECT 1 FROM imports WHERE owner = :owner AND fingerprint = :id", id=fingerprint
        )
        return bool(rows)

    async def add(self, game: NewImport, batch: int) -> bool | None:
        """Store a game, and tell whether it is new. Return None if the database cannot be used."""

        def insert(db: Connection, account_id: str) -> bool:
            cursor = db.execute(
                "INSERT OR IGNORE INTO imports"
                " (owner, batch, fingerprint, played_at, file_name, summary, examples, file)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (account_id, batch, *game),
            )
            return cursor.rowcount > 0

        return await result_of(self._client.write(insert))

    async def remove(self, fingerprints: Sequence[str]) -> bool:
        """Delete games with their reviews, and tell whether the database could be changed."""

        def delete(db: Connection, account_id: str) -> bool:
            rows = [(account_id, fingerprint) for fingerprint in fingerprints]
            db.executemany("DELETE FROM imports WHERE owner = ? AND fingerprint = ?", rows)
            db.executemany("DELETE FROM game_reviews WHERE owner = ? AND game = ?", rows)
            return True

        return bool(await result_of(self._client.write(delete)))

    async def summaries(self) -> list[SummaryRow]:
        return await self._client.read(select_summaries, timeout=None) or []

    async def file(self, fingerprint: str) -> bytes:
        """Return the file that a game came from. Raises `ValueError` if it is gone or damaged."""
        rows = await self._client.fetch_all(
            "SELECT file FROM imports WHERE owner = :owner AND fingerprint = :id", id=fingerprint
        )
        if not rows:
            raise ValueError("it has been removed")
        try:
            return zlib.decompress(rows[0][0])
        except (zlib.error, TypeError):
            raise ValueError("its copy is damaged; remove it, and import it again") from None

    async def file_names(self) -> dict[str, str]:
        """Return the name of the file that each game came from, by its fingerprint."""
        rows = await self._client.fetch_all(
            "SELECT fingerprint, file_name FROM imports WHERE owner = :owner"
        )
        return dict(parse_rows(rows, tuple[str, str]))

    def replace_summary(self, fingerprint: str, summary: str, examples: bytes) -> None:
        self._client.execute(
            "UPDATE imports SET summary = :summary, examples = :examples"
            " WHERE owner = :owner AND fingerprint = :id",
            id=fingerprint,
            summary=summary,
            examples=examples,
        )

    async def my_names(self) -> list[str]:
        return await self._client.read(select_my_names) or []

    def set_my_names(self, names: Sequence[str]) -> None:
        def replace(db: Connection, account_id: str) -> None:
            db.execute("DELETE FROM my_names WHERE owner = ?", (account_id,))
            rows = [(account_id, name) for name in names]
            db.executemany("INSERT OR IGNORE INTO my_names VALUES (?, ?)", rows)

        self._client.write(replace)


def pack_file(data: bytes) -> bytes:
    return zlib.compress(data)


def select_summaries(db: Connection, account_id: str) -> list[SummaryRow]:
    """Return every imported game, in the order in which they were played."""
    rows = db.execute(
        "SELECT fingerprint, min(max(played_at, 0), ?), batch, CAST(summary AS TEXT) FROM imports"
        " WHERE owner = ?",
        (_LATEST_DATE, account_id),
    )
    # SQLite would sort the long summaries in a temporary file.
    return sorted(parse_rows(rows, SummaryRow), key=lambda row: (row.played_at, row.batch, row.id))


def select_my_names(db: Connection, account_id: str) -> list[str]:
    """Return the names that the player has said are theirs."""
    rows = db.execute("SELECT name FROM my_names WHERE owner = ? ORDER BY rowid", (account_id,))
    return [str(name) for (name,) in rows]
