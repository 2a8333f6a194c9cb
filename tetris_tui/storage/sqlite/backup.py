"""The one recent copy of a database, which is used to repair damage."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Lock

from tetris_tui.storage.sqlite import checks, files

# A guest's unranked games are the only ones that are ever deleted.
_COUNT_PERMANENT_GAMES = (
    "SELECT count(*) FROM games WHERE merit IS NOT NULL OR owner NOT LIKE 'guest:%'"
)
_BUSY_TIMEOUT_SECONDS = 10.0


def make(path: Path, read_lock: Lock) -> None:
    """Copy a database, and make the copy its backup if it proves sound.

    `read_lock` is held while the database is open. Damage raises `sqlite3.DatabaseError`. An
    earlier backup that has more games is set aside, not overwritten.
    """
    backup = files.backup_path(path)
    with files.draft_beside(path) as draft:
        with closing(files.connect(draft)) as copy:
            with read_lock, closing(files.connect(path, timeout=_BUSY_TIMEOUT_SECONDS)) as source:
                status = path.stat()
                source.execute("BEGIN")
                checks.check_schema(source)  # it also takes the lock, or gives up waiting for it
                source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            checks.check_pages(copy, with_indexes=True)
            (games,) = copy.execute(_COUNT_PERMANENT_GAMES).fetchone()
        files.copy_permissions(path, draft)
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        if games < _count_games(backup):
            files.set_aside(backup)
        draft.replace(backup)


def _count_games(backup: Path) -> int:
    try:
        with closing(files.connect(backup, "mode=ro&immutable=1")) as db:
            return int(db.execute(_COUNT_PERMANENT_GAMES).fetchone()[0])
    except (sqlite3.DatabaseError, UnicodeDecodeError):  # there is none, or it is damaged
        return 0
