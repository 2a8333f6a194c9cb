"""Running a player's transactions on the database's thread, so that no key waits for a disk."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from tetris_tui.background import Background
from tetris_tui.storage.database import BusyError, Database, StorageError, Tell, Work

T = TypeVar("T")
Transaction = Callable[[Connection, str], T]
"""A function of the connection and the player's account id."""

LOCAL = ""
"""The account id of games that are played without a server."""

_READ_TIMEOUT_SECONDS = 3.0
_LOCK_TIMEOUT_SECONDS = 300.0


def new_worker() -> ThreadPoolExecutor:
    """Make the database's thread. There is only one, so a read sees every write made before it."""
    return ThreadPoolExecutor(1, "database")


async def result_of(future: Future[T]) -> T:
    """Wait for work on another thread. Cancelling the wait does not cancel the work."""
    return await asyncio.shield(asyncio.wrap_future(future))


class DatabaseClient:
    """One player's access to the database.

    It raises no errors. It tells the player of them, and the transaction's result is then None.
    """

    def __init__(
        self,
        path: Path,
        tell: Tell,
        warn: Tell,
        on_repair: Tell,
        account_id: str,
        worker: ThreadPoolExecutor,
        background: Background,
    ) -> None:
        self.account_id = account_id
        self.tell = tell
        self.worker = worker
        self.background = background
        self.has_failed = False
        self._warn = warn
        self._database = Database(path, on_repair)

    async def read(
        self, query: Transaction[T], timeout: float | None = _READ_TIMEOUT_SECONDS
    ) -> T | None:
        future = self.worker.submit(self.read_blocking, query)
        try:
            return await asyncio.wait_for(result_of(future), timeout)
        except TimeoutError:
            self.tell("The records are busy. Try again in a moment.")
            return None

    def write(self, change: Transaction[T]) -> Future[T | None]:
        """Queue a change. It is made whether or not anyone waits for it."""
        return self.worker.submit(self.write_blocking, change)

    async def fetch_all(self, sql: str, **values: object) -> list[tuple[Any, ...]]:
        """Return the rows of one statement, in which `:owner` is the player's account id."""
        rows = await self.read(
            lambda db, account_id: db.execute(sql, {"owner": account_id, **values}).fetchall()
        )
        return rows or []

    def execute(self, sql: str, **values: object) -> None:
        """Queue a change of one statement, in which `:owner` is the player's account id."""
        self.write(lambda db, account_id: db.execute(sql, {"owner": account_id, **values}).rowcount)

    async def wait_for_queue(self) -> None:
        """Wait until every transaction that has been queued so far is done."""
        await result_of(self.worker.submit(lambda: None))

    def read_blocking(self, query: Transaction[T]) -> T | None:
        """Read on the calling thread, which must not be the event loop's."""
        return self._run(self._database.read, query)

    def write_blocking(self, change: Transaction[T]) -> T | None:
        """Write on the calling thread, which must not be the event loop's."""
        return self._run(self._database.write, change)

    async def parse_game(self, parse: Callable[[], T]) -> T | None:
        """Parse a stored game's text away from the database's thread, since it can be long."""
        try:
            return await self.background.run(parse)
        except ValueError as error:
            self.tell_unreadable(error)
            return None

    def tell_unreadable(self, cause: ValueError | str) -> None:
        self.tell(f"That game cannot be opened: {cause}")

    def _run(self, read_or_write: Callable[[Work[T]], T], transaction: Transaction[T]) -> T | None:
        def attempt() -> T:
            return read_or_write(lambda db: transaction(db, self.account_id))

        try:
            with self.background.charging():
                return self._retry_while_locked(attempt)
        except StorageError as error:
            if not self.has_failed:  # one warning is enough
                self.has_failed = True
                self._warn(f"Warning: {error}")
        except ValueError as error:
            self.tell_unreadable(error)
        return None

    def _retry_while_locked(self, attempt: Callable[[], T]) -> T:
        """Try until another program's lock is gone. Later work waits, and so stays in order."""
        deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
        has_told = False
        while True:
            try:
                return attempt()  # each attempt waits some seconds for the lock
            except BusyError:
                if time.monotonic() > deadline:
                    raise
                if not has_told:
                    has_told = True
                    self.tell("Another program has locked the records. Waiting for it.")


class Store:
    """The base of the classes that each read and write one kind of thing for one player."""

    def __init__(self, client: DatabaseClient) -> None:
        self._client = client
