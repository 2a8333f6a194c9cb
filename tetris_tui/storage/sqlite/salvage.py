"""Replacing a damaged database with what can be read of it, and the rest from its backup."""

import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tetris_tui.formats.replay.values import UNFINISHED
from tetris_tui.storage import bests
from tetris_tui.storage.records import OWN_MARK
from tetris_tui.storage.sqlite import files
from tetris_tui.storage.sqlite.pages import USUAL_PAGE_SIZE, Pages, Row, read_log, stated_page_size
from tetris_tui.storage.sqlite.schema import migrate

_TABLES_TO_COPY = (
    "SELECT name FROM sqlite_master WHERE type = 'table'"
    " AND name NOT IN ('sqlite_sequence', 'bests', 'visits')"
)
_PYTHON_TYPES = {"INTEGER": (int,), "REAL": (int, float), "TEXT": (str,), "BLOB": (bytes,)}
_SCHEMA_COLUMNS = 5


class CopyReport(NamedTuple):
    """What was copied from one file."""

    rows: int
    games: int
    incomplete: list[str]
    """The tables of which some rows may be missing."""


def recover(path: Path) -> str:
    """Put a sound database in place of a damaged one, and return a message for the player.

    The damaged file is moved only when the new one is ready, so a full disk loses nothing.
    """
    backup = files.backup_path(path)
    was_empty = path.stat().st_size == 0
    with files.draft_beside(path) as draft:
        with closing(files.connect(draft)) as db:
            db.execute("BEGIN")
            migrate(db, 0)
            salvaged = _copy_rows(path, db, [name for (name,) in db.execute(_TABLES_TO_COPY)])
            restored = CopyReport(0, 0, [])
            # The backup adds nothing to other tables that were read whole, or lifted bans and
            # finished saves would come back.
            with suppress(OSError):
                restored = _copy_rows(backup, db, list({"games", "replays", *salvaged.incomplete}))
            _rebuild_summaries(db)
            db.execute("COMMIT")
        files.copy_permissions(path, draft)
        aside = files.set_aside(path, ".damaged")
        draft.replace(path)
    outcome = _describe_outcome(salvaged, restored, backup)
    trouble = "The records' file is empty." if was_empty else "The records were damaged."
    return f"{trouble} {outcome} The old file is kept as {aside}"


def _describe_outcome(salvaged: CopyReport, restored: CopyReport, backup: Path) -> str:
    saved = f"What could be read has been saved, with {_format_games(salvaged.games)}."
    if not restored.rows:
        return saved if salvaged.rows else "Nothing could be read, so a new one has been begun."
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
    if not salvaged.rows:
        return f"The backup of {when} has taken its place, with {_format_games(restored.games)}."
    more = (
        f"{_format_games(restored.games)} more" if restored.games else "what it could of the rest"
    )
    return f"{saved} The backup of {when} gave {more}."


def _format_games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _copy_rows(source: Path, db: sqlite3.Connection, tables: list[str]) -> CopyReport:
    """Copy the readable rows of some tables, except those that the database already has."""
    data = source.read_bytes()
    log = read_log(source)
    # The stated page size may be what is damaged, so take the one that finds more tables.
    readings = [Pages(data, log, size) for size in (USUAL_PAGE_SIZE, stated_page_size(data))]
    pages = max(readings, key=lambda reading: len(_find_roots(reading, tables)))
    roots = _find_roots(pages, tables)
    added = Counter[str]()
    incomplete = []
    for table in tables:
        if table not in roots:
            incomplete.append(table)
            continue
        columns = [(name, kind) for _, name, kind, *_ in db.execute(f"PRAGMA table_info({table})")]
        is_whole = True
        for row in pages.rows(roots[table]):
            if row and _insert(db, table, columns, row):
                added[table] += 1
            else:
                is_whole = False
        if not is_whole:
            incomplete.append(table)
    return CopyReport(added.total(), added["games"] + added["imports"], incomplete)


def _find_roots(pages: Pages, tables: list[str]) -> dict[str, int]:
    """Find each table's first page.

    The schema names a table three times, so any one of the names may be damaged. If a page of
    the schema is lost, the others are found by their text.
    """
    rows = list(pages.rows(1))
    if None in rows:
        rows += [
            row for leaf in pages.find_leaves_with(b"CREATE TABLE ") for row in pages.rows(leaf)
        ]
    entries = [values for _, values in filter(None, rows) if len(values) == _SCHEMA_COLUMNS]
    roots: dict[str, int] = {}
    for kind, name, table_name, root, sql in entries:
        if not isinstance(root, int) or kind == "index" or " INDEX " in str(sql) or sql is None:
            continue
        words = str(sql).replace('"', "").split()  # CREATE TABLE name ...
        names = [name, table_name, *words[2:3]]
        table = max(tables, key=names.count, default="")
        if table in names:
            roots.setdefault(table, root)
    claims = Counter(roots.values())
    return {table: root for table, root in roots.items() if claims[root] == 1}


def _insert(db: sqlite3.Connection, table: str, columns: list[tuple[str, str]], row: Row) -> bool:
    """Add a row if it fits. One from an older schema lacks the last columns, which get defaults."""
    row_id, values = row
    if not 0 < len(values) <= len(columns):
        return False
    named = {}
    for (name, kind), value in zip(columns, values, strict=False):
        if value is not None and not isinstance(value, _PYTHON_TYPES[kind]):
            return False
        named[name] = row_id if name == "id" else value
    placeholders = ", ".join("?" * len(named))
    insert = f"INSERT OR IGNORE INTO {table} ({', '.join(named)}) VALUES ({placeholders})"
    return db.execute(insert, [*named.values()]).rowcount > 0


def _rebuild_summaries(db: sqlite3.Connection) -> None:
    """Work out again what follows from the games: the bests, the totals and the next ids."""
    bests.rebuild(db)
    # Totals that were lost, or are the backup's, count fewer games than there are.
    db.execute(
        "INSERT OR REPLACE INTO totals"
        " SELECT owner, mode, category, count(*), sum(outcome = 'goal'),"
        "  CAST(total(time) AS INTEGER), CAST(total(lines) AS INTEGER),"
        "  CAST(total(pieces) AS INTEGER)"
        " FROM games AS game WHERE outcome != ? AND owner NOT LIKE 'guest:%'"
        " GROUP BY owner, mode, category HAVING count(*) > coalesce((SELECT games FROM totals"
        "  WHERE (owner, mode, category) = (game.owner, game.mode, game.category)), 0)",
        (UNFINISHED,),
    )
    # A new game can get the id of a lost one, and must not get its summary or its review too.
    db.execute("DELETE FROM summaries WHERE game NOT IN (SELECT id FROM games)")
    db.execute(
        "DELETE FROM game_reviews WHERE game NOT IN"
        " (SELECT ? || id FROM games UNION ALL SELECT fingerprint FROM imports)",
        (OWN_MARK,),
    )
    # A new game must not get the id of a lost one whose replay was saved.
    db.execute("DELETE FROM sqlite_sequence")
    db.execute(
        "INSERT INTO sqlite_sequence SELECT 'games', coalesce(max(id), 0)"
        " FROM (SELECT id FROM games UNION ALL SELECT id FROM replays)"
    )
    # A game that is being played must not take another save for its own.
    query = "INSERT INTO sqlite_sequence SELECT 'saves', ? + coalesce(max(id), 0) FROM saves"
    db.execute(query, (int(time.time()),))
