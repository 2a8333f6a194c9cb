"""Opening, making and setting aside database files, without ever leaving half of one."""

import os
import sqlite3
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

_COMPANION_SUFFIXES = ("-wal", "-shm", "-journal")
_LOCK_TIMEOUT_SECONDS = 10.0
_ABANDONED_AFTER_SECONDS = 3600


def backup_path(path: Path) -> Path:
    return Path(f"{path}.backup")


def companions(path: Path) -> list[Path]:
    """List the files that SQLite has put beside a database."""
    candidates = [Path(f"{path}{suffix}") for suffix in _COMPANION_SUFFIXES]
    return [file for file in candidates if file.exists()]


def connect(path: Path, options: str = "mode=rw", timeout: float = 0) -> sqlite3.Connection:
    """Open a file that exists. The caller begins transactions, and keeps threads apart."""
    uri = f"file:{quote(os.fsencode(path))}?{options}"
    db = sqlite3.connect(
        uri, timeout=timeout, uri=True, isolation_level=None, check_same_thread=False
    )
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Make an empty file to fill and rename, and remove whatever is left of it afterwards.

    The draft of an existing database is private until it is given that one's permissions.
    """
    prefix = f".{path.name}.draft-"
    for file in path.parent.iterdir():  # a game that quits does not wait for a backup to finish
        with suppress(OSError):
            if (
                file.name.startswith(prefix)
                and _seconds_since_change(file) > _ABANDONED_AFTER_SECONDS
            ):
                file.unlink()
    draft = path.with_name(prefix + os.urandom(6).hex())
    draft.touch(0o600 if path.exists() else 0o644, exist_ok=False)
    try:
        yield draft
    finally:
        for file in (*companions(draft), draft):
            file.unlink(missing_ok=True)


def copy_permissions(model: Path, file: Path) -> None:
    """Give a file another's mode and owner, as far as the file system and our rights allow."""
    status = model.stat()
    with suppress(OSError):
        file.chmod(stat.S_IMODE(status.st_mode))
        if sys.platform != "win32":
            os.chown(file, status.st_uid, status.st_gid)


def set_aside(path: Path, label: str = "") -> Path:
    """Rename a database and its companions with a label and the date, and return the new name."""
    aside = Path(f"{path}{label}-{time.strftime('%Y%m%d-%H%M%S')}")
    while aside.exists():
        aside = Path(f"{aside}-again")
    path.rename(aside)
    for file in companions(path):
        file.rename(f"{aside}{file.name.removeprefix(path.name)}")
    return aside


@contextmanager
def lock_for_replacing(path: Path) -> Iterator[None]:
    """Keep other processes from replacing a database or its backup at the same time.

    Raises `TimeoutError` if another holds the lock for long.
    """
    from filelock import FileLock  # slow to import, and seldom needed

    lock_file = path.with_name(f".{path.name}.lock")
    with FileLock(lock_file, timeout=_LOCK_TIMEOUT_SECONDS):
        if path.exists():  # a host's command may run as root, and the server needs the lock too
            copy_permissions(path, lock_file)
        yield


def _seconds_since_change(file: Path) -> float:
    return time.time() - file.stat().st_mtime
