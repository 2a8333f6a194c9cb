"""The SQLite file: its transactions, and what happens when it is not usable."""

import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from tetris_tui.storage.sqlite import checks, files, wal
from tetris_tui.storage.sqlite.schema import SCHEMA_VERSION, migrate

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Tell = Callable[[str], None]
"""Shows a message to the player."""

# All in seconds.
_BUSY_WAIT = 10.0
_BACKUP_DELAY = 5.0  # start-up and short commands are over by then
_BACKUP_INTERVAL = 600.0


class StorageError(Exception):
    """The database cannot be used. The message is for the player."""


class BusyError(StorageError):
    """Another program has locked the database."""


class Database:
    """A database file. Each call is one transaction, and any thread may call.

    All the instances for one path share a connection, which closes when the last of them goes.
    """

    def __init__(self, path: Path, tell: Tell) -> None:
        self.path = path
        self._tell = tell
        real_path = Path(os.path.realpath(path))
        with _open_files_lock:
            self._file = _open_files.setdefault(real_path, _OpenFile(real_path))

    def read(self, query: Work[T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Work[T]) -> T:
        return self._run(change, writes=True)

    def _run(self, work: Work[T], *, writes: bool) -> T:
        try:
            return self._file.run(work, self._tell, writes=writes)
        except checks.NewerSchemaError:
            raise StorageError(
                f"{self.path} is from a newer release and is left untouched; "
                "upgrade tetris-tui to see and keep records"
            ) from None
        except TimeoutError as error:
            raise BusyError(f"games cannot be kept in {self.path}: it is locked") from error
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            is_busy = checks.error_code(error) == sqlite3.SQLITE_BUSY
            kind = BusyError if is_busy else StorageError
            raise kind(f"games cannot be kept in {self.path}: {cause}") from error


class _Stamp(NamedTuple):
    """The facts about a file that show whether it has been replaced or changed."""

    inode: int
    size: int
    modified: int


class _OpenFile:
    """This process's connection to a database, opened again whenever another changes the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._backup_read_lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._close: Callable[[], object] = lambda: None
        self._stamp: _Stamp | None = None
        self._version = 0
        self._is_ready_to_write = False
        self._checked_inode: int | None = None
        self._damaged_inode: int | None = None
        self._backup_timer: threading.Timer | None = None
        self._next_backup = 0.0

    def run(self, work: Work[T], tell: Tell, *, writes: bool) -> T:
        """Run one transaction. If it meets damage, repair the file and run it again."""
        with self._lock:
            try:
                return self._attempt(work, tell, writes)
            except sqlite3.DatabaseError as error:
                if not checks.is_damage(error):
                    raise
            self._recover(tell)
            return self._attempt(work, tell, writes)

    def _attempt(self, work: Work[T], tell: Tell, writes: bool) -> T:
        if not self._path.exists():
            self._disconnect()
            if not writes:
                return _read_in_memory(None, work)
            _create(self._path, tell)
        try:
            result = self._transact(work, writes)
        except sqlite3.OperationalError as error:
            self._disconnect()
            if writes or checks.error_code(error) == sqlite3.SQLITE_BUSY:
                raise
            return _read_without_writing(self._path, work)
        except (sqlite3.Error, checks.NewerSchemaError):
            self._disconnect()
            raise
        self._schedule_backup()
        return result

    def _transact(self, work: Work[T], writes: bool) -> T:
        db = self._connect()
        writes = writes or self._version < SCHEMA_VERSION
        if writes and not self._is_ready_to_write:
            self._prepare_to_write(db)
        with db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            if db.execute("PRAGMA user_version").fetchone()[0] != SCHEMA_VERSION:
                migrate(db, checks.check_schema(db))
            result = work(db)
        self._version = SCHEMA_VERSION
        if writes:
            wal.checkpoint(db)
            stamp = _read_stamp(self._path)
            if self._is_same_file(stamp):  # our own change is no reason to open it again
                self._stamp = stamp
        return result

    def _is_same_file(self, stamp: _Stamp | None) -> bool:
        """Tell whether a stamp is of the file that was last opened, and not of a replacement."""
        return stamp is not None and self._stamp is not None and stamp.inode == self._stamp.inode

    def _connect(self) -> sqlite3.Connection:
        stamp = _read_stamp(self._path)
        if stamp != self._stamp:
            self._disconnect()
            self._stamp = stamp
        if stamp and stamp.inode == self._damaged_inode:
            raise checks.DamageError("its pages are damaged")
        if self._db is None:
            with self._backup_read_lock:
                checks.check_header(self._path)
            if not os.access(self._path, os.W_OK):  # SQLite would leave a read-only log beside it
                raise sqlite3.OperationalError("the file is read-only")
            db = self._db = files.connect(self._path, timeout=_BUSY_WAIT)
            self._close = weakref.finalize(self, db.close)
            with db:
                db.execute("BEGIN")
                self._version = checks.check_schema(db)
        return self._db

    def _disconnect(self) -> None:
        self._close()
        self._db = None
        self._is_ready_to_write = False

    def _prepare_to_write(self, db: sqlite3.Connection) -> None:
        if self._stamp and self._stamp.inode != self._checked_inode:
            checks.check_pages(db)  # a wrong list of free pages would have rows written over
            self._checked_inode = self._stamp.inode
        wal.enable(db, self._path)
        self._is_ready_to_write = True

    def _recover(self, tell: Tell) -> None:
        from tetris_tui.storage.sqlite import salvage  # start-up does not need it

        with self._backup_read_lock, files.lock_for_replacing(self._path):
            if self._is_same_file(_read_stamp(self._path)):  # if not, another game has repaired it
                tell(salvage.recover(self._path))
        self._checked_inode = self._damaged_inode = None

    def _schedule_backup(self) -> None:
        """Start a timer for a backup, unless one is waiting or the backup is up to date."""
        if self._backup_timer and self._backup_timer.is_alive():
            return
        backup = _read_stamp(files.backup_path(self._path))
        if backup and self._stamp and backup.modified == self._stamp.modified:
            return
        weak_self = weakref.ref(self)  # the timer must not keep the connection open

        def back_up() -> None:
            if file := weak_self():
                file._back_up()

        delay = max(_BACKUP_DELAY, self._next_backup - time.monotonic())
        self._backup_timer = threading.Timer(delay, back_up)
        self._backup_timer.daemon = True
        self._backup_timer.start()

    def _back_up(self) -> None:
        """Make a backup. If the disk is full or read-only, the earlier one stays."""
        from tetris_tui.storage.sqlite import backup  # start-up does not need it

        self._next_backup = time.monotonic() + _BACKUP_INTERVAL
        stamp = _read_stamp(self._path)
        try:
            backup.make(self._path, self._backup_read_lock)
        except (sqlite3.Error, OSError, checks.NewerSchemaError) as error:
            if stamp and checks.is_damage(error):
                self._damaged_inode = stamp.inode  # the next caller recovers it, and is told


_open_files: weakref.WeakValueDictionary[Path, _OpenFile] = weakref.WeakValueDictionary()
_open_files_lock = threading.Lock()


def _read_stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def _create(path: Path, tell: Tell) -> None:
    """Make a new database. It appears whole, so that one of no bytes is always damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    backup = files.backup_path(path)
    if files.companions(path) or backup.exists():
        with files.lock_for_replacing(path):
            if path.exists():
                return
            for file in files.companions(path):  # SQLite would apply them to the new file
                file.unlink()
            if backup.exists():
                aside = files.set_aside(backup)
                tell(f"The records were gone, so new ones are begun. Their backup is {aside}")
    with files.draft_beside(path) as draft:
        with closing(files.connect(draft)) as db, db:
            db.execute("BEGIN")
            migrate(db, 0)
        try:
            os.link(draft, path)
        except OSError:  # another game was quicker, or the file system has no links
            if not path.exists():
                draft.replace(path)


def _read_without_writing(path: Path, query: Work[T]) -> T:
    """Read on a full or read-only disk, where SQLite can neither migrate nor make its log."""
    logs = [file for file in files.companions(path) if not file.name.endswith("-shm")]
    has_log = any(file.stat().st_size for file in logs)
    with closing(files.connect(path, "mode=ro" if has_log else "mode=ro&immutable=1")) as db:
        if checks.check_schema(db) == SCHEMA_VERSION:
            return query(db)
        return _read_in_memory(db, query)


def _read_in_memory(source: sqlite3.Connection | None, query: Work[T]) -> T:
    """Read an up-to-date copy of an older database, or an empty one."""
    with closing(files.connect(Path(":memory:"))) as db:
        if source:
            source.backup(db)
        migrate(db, db.execute("PRAGMA user_version").fetchone()[0])
        return query(db)
