"""One player's records and saved games, behind a thread so that no key waits for a disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from tetris_tui.formats.text import clock_text
from tetris_tui.storage import records, saves
from tetris_tui.storage.database import Database, StorageError
from tetris_tui.storage.records import Entry, Standing

T = TypeVar("T")

LOCAL = ""
"""The owner of the games that are played without a server."""

_PATIENCE = 3.0


def new_worker() -> ThreadPoolExecutor:
    """One thread, so that a question always sees the writes made before it."""
    return ThreadPoolExecutor(1, "archive")


class Archive:
    """Trouble is told once, and never raised: an answer that cannot be had is None."""

    def __init__(
        self,
        path: Path,
        tell: Callable[[str], None],
        *,
        owner: str = LOCAL,
        worker: ThreadPoolExecutor | None = None,
        warn: Callable[[str], None] | None = None,
        replay_limit: int | None = None,
    ) -> None:
        self.owner = owner
        self._tell = tell
        self._warn = warn or tell
        self._database = Database(path, self._warn)
        self._worker = worker or new_worker()
        self._replay_limit = replay_limit
        self._has_warned = False

    async def ask(
        self, query: Callable[[Connection, str], T], patience: float | None = _PATIENCE
    ) -> T | None:
        """Run `query(connection, owner)`."""
        asked = self._worker.submit(self._guarded, self._database.read, query)
        try:
            return await asyncio.wait_for(answer(asked), patience)
        except TimeoutError:
            self._tell("The records are busy. Try again in a moment.")
            return None

    def change(self, change: Callable[[Connection, str], T]) -> Future[T | None]:
        """Start `change(connection, owner)`. It is done whether or not anyone waits for it."""
        return self._worker.submit(self._guarded, self._database.write, change)

    def keep(self, entry: Entry) -> Future[Standing | None]:
        def keep(db: Connection, owner: str) -> Standing:
            standing = records.keep(db, owner, entry)
            self._prune(db)
            return standing

        return self.change(keep)

    def save(self, entry: Entry, *, displace: bool) -> None:
        self._displacing(lambda db, owner: saves.save(db, owner, entry, displace=displace))

    def set_aside(self, save_id: int) -> None:
        self._displacing(lambda db, owner: saves.set_aside(db, owner, save_id))

    def _displacing(self, change: Callable[[Connection, str], int | None]) -> None:
        def change_and_tell(db: Connection, owner: str) -> None:
            if game_id := change(db, owner):
                (older,) = records.recent(db, owner, 1)
                self._prune(db)
                self._tell(
                    f"Your earlier saved {older.mode} game ({clock_text(older.result.time)}) "
                    f"is now replay {game_id}; take it over from Records."
                )

        self.change(change_and_tell)

    async def settled(self) -> None:
        """Wait until all that was started is done."""
        await answer(self._worker.submit(int))

    def _prune(self, db: Connection) -> None:
        if self._replay_limit is not None:
            records.prune_replays(db, self.owner, self._replay_limit)

    def _guarded(
        self, run: Callable[[Callable[[Connection], T]], T], work: Callable[[Connection, str], T]
    ) -> T | None:
        try:
            return run(lambda db: work(db, self.owner))
        except StorageError as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(f"Warning: {error}")
        except ValueError as error:
            self._tell(f"That game cannot be opened: {error}")
        return None


async def answer(future: Future[T]) -> T:
    """Wait for the thread. Giving up on the wait does not cancel the work."""
    return await asyncio.shield(asyncio.wrap_future(future))
