"""Telling a sound database from a damaged one, and from one that a newer release wrote."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from tetris_tui.storage.sqlite.schema import SCHEMA_VERSION, migrate

_HIGHEST_LIKELY_VERSION = 1000
"""A higher version, on tables that are exactly ours, is damage and not a newer release."""

# The header's fields, from https://sqlite.org/fileformat.html#the_database_header
_HEADER_SIZE = 100
_MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)
_SCHEMA_FORMAT = slice(44, 48)
_USER_VERSION = slice(60, 64)
_JOURNAL_MODES = (b"\1\1", b"\2\2")  # a rollback journal, and a write-ahead log
_CURRENT_SCHEMA_FORMAT = 4


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not report."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class NewerSchemaError(Exception):
    """The database was written by a newer release."""


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code for an error, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check_header(path: Path) -> None:
    """Check the fields that SQLite would obey, however wrong they are.

    This process must have no connection to the file: on POSIX, closing a file releases every
    lock that the process holds on it.
    """
    with path.open("rb") as file:
        header = file.read(_HEADER_SIZE)
    if SCHEMA_VERSION < int.from_bytes(header[_USER_VERSION]) <= _HIGHEST_LIKELY_VERSION:
        raise NewerSchemaError
    if not header.startswith(_MAGIC) or header[_JOURNAL_MODE] not in _JOURNAL_MODES:
        raise DamageError("its header is damaged")
    if int.from_bytes(header[_SCHEMA_FORMAT]) != _CURRENT_SCHEMA_FORMAT:
        raise DamageError("its header is damaged")


def check_schema(db: sqlite3.Connection) -> int:
    """Check that the tables and indexes are those of the stated version, and return that version.

    Any that the user has added are ignored.
    """
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if SCHEMA_VERSION < version <= _HIGHEST_LIKELY_VERSION:
        raise NewerSchemaError
    try:
        found = _read_definitions(db)
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged text
        raise DamageError("its schema is damaged") from error
    if version > SCHEMA_VERSION:
        known_schemas = [_expected_definitions(known) for known in range(1, SCHEMA_VERSION + 1)]
        if found not in known_schemas:
            raise NewerSchemaError
    if not 1 <= version <= SCHEMA_VERSION:
        raise DamageError("its version is damaged")
    expected = _expected_definitions(version)
    our_names = expected.keys() | _expected_definitions(SCHEMA_VERSION).keys()
    if any(found.get(name) != expected.get(name) for name in our_names):
        raise DamageError("its schema is damaged")
    return version


def check_pages(db: sqlite3.Connection, *, with_indexes: bool = False) -> None:
    """Check the whole file's structure, which takes time in proportion to its size."""
    pragma = "integrity_check" if with_indexes else "quick_check"
    if db.execute(f"PRAGMA {pragma}(1)").fetchall() != [("ok",)]:
        raise DamageError("its pages are damaged")


def _read_definitions(db: sqlite3.Connection) -> dict[str, list[str]]:
    """Split each definition into words, since spacing and quotes vary with SQLite's version."""
    rows = db.execute("SELECT name, type || ' ' || tbl_name || ' ' || sql FROM sqlite_master")
    return {name: re.findall(r'\w+|[^ \n"]', str(text)) for name, text in rows}


@cache
def _expected_definitions(version: int) -> dict[str, list[str]]:
    """Return the definitions in a new database of a version."""
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db, 0, version)
        return _read_definitions(db)
