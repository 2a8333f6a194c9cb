"""SQLite's write-ahead log, with which readers and the writer do not wait for one another."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tetris_tui.storage.sqlite import files

_MOUNTS = Path("/proc/self/mounts")
_NETWORK_TYPES = ("nfs", "cifs", "smb", "9p", "afs", "ceph", "lustre", "gpfs", "vboxsf", "fuse.")


def enable(db: sqlite3.Connection, path: Path) -> None:
    """Use the log if the file system allows it and no other program is in the way."""
    with suppress(sqlite3.OperationalError, OSError), _without_waiting(db):
        if is_on_network(path):
            db.execute("PRAGMA journal_mode = DELETE")
        elif _is_enabled(db) or _works_beside(path):
            db.execute("PRAGMA journal_mode = WAL")
    if _is_enabled(db):
        db.execute("PRAGMA synchronous = NORMAL")  # each checkpoint waits for the disk instead


def checkpoint(db: sqlite3.Connection) -> None:
    """Move the log into the database, so that the one file is whole if it is copied or moved.

    If a reader is in the way, the change stays in the log until the next checkpoint.
    """
    with suppress(sqlite3.DatabaseError), _without_waiting(db):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_on_network(path: Path) -> bool:
    """Tell whether other machines may share the file. They cannot share the log's memory."""
    if path.drive.startswith("\\\\"):
        return True
    if not _MOUNTS.exists():
        return False
    types = {}
    for line in _MOUNTS.read_text(errors="replace").splitlines():
        _, folder, kind, *_ = line.split(" ")
        types[Path(folder.replace("\\040", " "))] = kind  # the list escapes spaces
    nearest_type = next((types[folder] for folder in path.parents if folder in types), "")
    return nearest_type.startswith(_NETWORK_TYPES)


def _is_enabled(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


def _works_beside(path: Path) -> bool:
    """Try the log on a spare file, since SQLite finds out only after it has switched to it."""
    with files.draft_beside(path) as draft, closing(files.connect(draft)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA user_version = 1")
        return _is_enabled(db)


@contextmanager
def _without_waiting(db: sqlite3.Connection) -> Iterator[None]:
    """Make the statements in the block fail at once if the database is locked."""
    (timeout,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {timeout}")
