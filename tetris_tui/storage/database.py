"""The SQLite file: its transactions, and what happens when it is not usable."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from tetris_tui.storage.salvage import forgiving, salvage
from tetris_tui.storage.schema import SCHEMA_VERSION, migrate

T = TypeVar("T")

_BUSY_WAIT = 10.0


class StorageError(Exception):
    """The database cannot be used. The message is for the player."""


class BusyError(StorageError):
    """Another program has it locked."""


class _ForeignFileError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


class Database:
    """Each call is one transaction on a connection of its own, so any thread may call."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self.path = path
        self._tell = tell
        self._has_told = False

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(change, writes=True)

    def _run(self, work: Callable[[sqlite3.Connection], T], *, writes: bool) -> T:
        try:
            inode = self._inode()
            try:
                return self._transact(work, writes)
            except sqlite3.DatabaseError as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise
            if inode == self._inode():  # unless another game has just done it
                self._set_aside()
            return self._transact(work, writes)
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            is_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            kind = BusyError if is_busy else StorageError
            raise kind(f"games cannot be kept in {self.path}: {cause}") from error

    def _transact(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        if writes and not self.path.exists():
            self._create(lambda db: migrate(db, 0))
        elif self.path.is_file() and not self.path.stat().st_size and not self._has_told:
            self._has_told = True
            self._tell(f"{self.path} is empty, so any earlier records are lost")
        place = self.path if writes or self.path.exists() else ":memory:"
        with closing(
            sqlite3.connect(place, timeout=_BUSY_WAIT, isolation_level=None)
        ) as connection:
            connection.text_factory = forgiving
            is_current = self._version(connection) == SCHEMA_VERSION
            if is_current or writes:
                return self._commit(connection, work, locks=writes, migrates=not is_current)
            try:
                return self._commit(connection, work, locks=True, migrates=True)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise
            # An older file on a full or read-only disk is still read, through a copy.
            connection.rollback()
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                connection.backup(copy)
                return self._commit(copy, work, locks=True, migrates=True)

    def _commit(
        self,
        connection: sqlite3.Connection,
        work: Callable[[sqlite3.Connection], T],
        *,
        locks: bool,
        migrates: bool,
    ) -> T:
        connection.execute("BEGIN IMMEDIATE" if locks else "BEGIN")
        if migrates:
            self._migrate(connection)
        result = work(connection)
        connection.execute("COMMIT")
        return result

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StorageError(
                f"{self.path} is from a newer release and is left untouched; "
                "upgrade tetris-tui to see and keep records"
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        version = max(0, self._version(connection))  # asked again, now under the lock
        if version == 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _ForeignFileError
        migrate(connection, version)

    def _create(self, fill: Callable[[sqlite3.Connection], T]) -> T:
        """The file appears whole, so that one of no bytes is always a sign of damage."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{self.path.name}.{os.urandom(6).hex()}")
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                result = self._commit(connection, fill, locks=True, migrates=False)
            try:
                os.link(draft, self.path)
            except OSError:  # another game was quicker, or the file system has no links
                if not self.path.exists():
                    draft.replace(self.path.resolve())
            return result
        finally:
            draft.unlink(missing_ok=True)

    def _inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _set_aside(self) -> None:
        aside = Path(f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
        while aside.exists():
            aside = Path(f"{aside}-again")
        for suffix in ("-journal", ""):
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        saved = self._create(partial(salvage, aside))
        fate = "what could be read has been saved" if saved else "none could be read"
        self._tell(f"the records were damaged, and {fate}; the file is set aside as {aside}")
