"""Repairing a damaged database from what can be read of it and from its backup."""

import random
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.games import entry
from tests.support.sessions import eventually
from tetris_tui.storage import games, hosting, leaderboards, saves
from tetris_tui.storage.database import Database, StorageError
from tetris_tui.storage.sqlite import backup, files
from tetris_tui.storage.sqlite.schema import SCHEMA_VERSION

CASES = Path(__file__).parents[1] / "cases"
PAGE_SIZE = 4096


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.sqlite3"


def from_sample(path, schema):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.executescript((CASES / f"schema-{schema}.sql").read_text())
    return path


def add_games(path, count):
    entries = [entry(score=score) for score in range(count)]
    Database(path, print).write(lambda db: [games.insert(db, "", game) for game in entries])


def every_row(db):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    tables = [name for (name,) in db.execute(query) if name not in ("bests", "visits")]
    rows = {table: sorted(db.execute(f"SELECT * FROM {table}"), key=repr) for table in tables}
    return rows, leaderboards.select_leaders(db, "sprint", "lines=40"), games.latest(db, "", 5)


def contents(path, tell=pytest.fail):
    return Database(path, tell).write(every_row)


def overwrite(path, start, new):
    data = path.read_bytes()
    damaged = data[:start] + new + data[start + len(new) :]
    path.write_bytes(damaged)
    return damaged


def ruin_page_with(path, text):
    # Some builds of SQLite leave an old copy of a row in the page that it was moved from.
    overwrite(path, path.read_bytes().rindex(text) // PAGE_SIZE * PAGE_SIZE, bytes(PAGE_SIZE))


def back_up(path):
    backup.make(path, threading.Lock())


DAMAGE = {
    "magic": lambda path: overwrite(path, 0, bytes(16)),
    "header": lambda path: overwrite(path, 0, bytes(100)),
    "no version": lambda path: overwrite(path, 60, bytes(4)),
    "wild version": lambda path: overwrite(path, 60, b"\x40"),
    "column": lambda path: overwrite(path, path.read_bytes().rindex(b"merit INTEGER,"), b"n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("schema", [1, 2, 3, 4, 5, 6, 7, 8])
def test_every_row_of_each_schema_survives_a_damaged_header_or_name(path, schema, damage):
    expected = contents(from_sample(path.with_name("twin"), schema))
    damaged = DAMAGE[damage](from_sample(path, schema))
    told = []
    assert contents(path, told.append) == expected
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert len(told) == 1
    assert ("saved, with 2 games." if schema >= 7 else "saved, with 1 game.") in told[0]
    assert str(aside) in told[0]


def test_an_imported_game_on_a_ruined_page_comes_back_from_the_backup(path):
    expected = contents(from_sample(path, 7))
    back_up(path)
    ruin_page_with(path, b"match.ttrm")
    assert contents(path, [].append) == expected


def test_a_repair_does_not_bring_back_an_imported_game_that_was_removed(path):
    back_up(from_sample(path, 7))
    Database(path, pytest.fail).write(lambda db: db.execute("DELETE FROM imports").rowcount)
    DAMAGE["magic"](path)
    rows, _, _ = contents(path, [].append)
    assert (rows["imports"], rows["game_reviews"]) == ([], [])


def test_no_changed_byte_of_the_header_or_the_schemas_text_loses_a_row(path, tmp_path):
    add_games(from_sample(path, 6), 60)
    Database(path, print).write(lambda db: db.execute("UPDATE saves SET text = hex(zeroblob(6e3))"))
    expected = contents(path)
    sound = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        entries = db.execute("SELECT type || name || tbl_name, sql FROM sqlite_master").fetchall()
    texts = [text.encode() for row in entries for text in row if text]
    in_schema = [sound.index(text) + offset for text in texts for offset in range(len(text))]
    in_names = [at for at in in_schema if b"CREATE" in sound[at : at + 24]]
    rng = random.Random(21)
    # The version's last two bytes are left out: changed, they may name a newer release.
    in_header = [at for at in range(15, 100) if at not in range(62, 64)]
    for at in in_header + rng.sample(in_schema, 20) + rng.sample(in_names, 20):
        file = tmp_path / f"damaged-at-{at}"
        file.write_bytes(sound)
        overwrite(file, at, bytes([sound[at] ^ rng.randrange(1, 256)]))
        assert contents(file, print) == expected, at
        with closing(sqlite3.connect(file)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], at


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5])
def test_a_version_changed_to_an_older_one_loses_nothing(path, version):
    expected = contents(from_sample(path, 6))
    overwrite(path, 63, bytes([version]))
    assert contents(path, print) == expected


def test_the_games_survive_the_loss_of_the_whole_first_page(path):
    add_games(path, 100)
    expected = contents(path)
    overwrite(path, 0, bytes(PAGE_SIZE))
    assert contents(path, print) == expected


def test_games_that_a_killed_program_left_in_the_log_are_saved_too(path, tmp_path):
    add_games(path, 3)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        games.insert(db, "", entry())
        for suffix in ("", "-wal"):
            shutil.copy(f"{path}{suffix}", tmp_path / f"killed{suffix}")
    overwrite(tmp_path / "killed", 0, bytes(16))
    assert contents(tmp_path / "killed", print) == contents(path)


@pytest.mark.parametrize(
    ("change", "zeroed"),
    [
        (f"PRAGMA user_version = {SCHEMA_VERSION + 1}", 0),
        (f"PRAGMA user_version = {SCHEMA_VERSION + 1}", 16),
        (f"ALTER TABLE games RENAME merit TO rank; PRAGMA user_version = {SCHEMA_VERSION + 1}", 0),
        ("CREATE TABLE later (x); PRAGMA user_version = 20270101", 0),
    ],
)
def test_a_newer_schema_is_not_taken_for_damage(path, change, zeroed):
    with closing(sqlite3.connect(from_sample(path, 6))) as db:
        db.executescript(change)
    before = overwrite(path, 0, bytes(zeroed))
    with pytest.raises(StorageError, match="newer release"):
        contents(path)
    assert (path.read_bytes(), list(path.parent.glob("*records*"))) == (before, [path])


def test_a_users_own_index_is_not_taken_for_damage(path):
    expected = contents(from_sample(path, 6))
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE INDEX mine ON games (score); ANALYZE; VACUUM")
    assert contents(path)[1:] == expected[1:]


def test_a_recovery_that_fails_leaves_the_damaged_file_in_place(path, monkeypatch):
    def fill_the_disk(db):
        raise OSError(28, "No space left on device")

    damaged = DAMAGE["magic"](from_sample(path, 6))
    monkeypatch.setattr("tetris_tui.storage.bests.rebuild", fill_the_disk)
    with pytest.raises(StorageError, match="No space"):
        contents(path)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("ruined", [b"", b"junk" * 5000], ids=["empty", "junk"])
def test_the_backup_takes_the_place_of_a_ruined_file(path, ruined):
    expected = contents(from_sample(path, 6))
    told = []
    path.chmod(0o640)
    back_up(path)
    path.write_bytes(ruined)
    assert contents(path, told.append) == expected
    assert "has taken its place, with 1 game." in told[0]
    modes = {stat.S_IMODE(file.stat().st_mode) for file in path.parent.glob("*records*")}
    assert modes == {0o640}


def test_the_backup_fills_the_gaps_and_undoes_nothing(path):
    def before_the_backup(db):
        games.insert(db, "", entry(name="needle"))
        saves.insert(db, "", entry(outcome="unfinished"))
        hosting.ban(db, "key")

    Database(path, print).write(before_the_backup)
    add_games(path, 100)
    back_up(path)
    add_games(path, 20)
    Database(path, print).write(lambda db: db.executescript("DELETE FROM saves; DELETE FROM bans"))
    expected = contents(path)
    told = []
    ruin_page_with(path, b"needlemarathon")
    assert contents(path, told.append) == expected
    assert "games more" in told[0]


def test_lost_totals_are_added_up_again(path):
    add_games(path, 5)
    expected = contents(path)
    with closing(sqlite3.connect(path)) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'totals'").fetchone()
    overwrite(path, (root - 1) * PAGE_SIZE, bytes(PAGE_SIZE))
    assert contents(path, print) == expected


async def test_using_the_database_makes_a_backup_but_not_at_every_change(path, monkeypatch):
    monkeypatch.setattr("tetris_tui.storage.database._BACKUP_DELAY", 0)
    database = Database(path, pytest.fail)
    copy = files.backup_path(path)
    expected = contents(from_sample(path, 6))
    await eventually(copy.exists)
    database.write(lambda db: games.insert(db, "", entry()))
    assert contents(shutil.copy(copy, path.with_name("restored"))) == expected


async def test_damage_that_a_backup_finds_is_repaired_and_not_copied(path, monkeypatch):
    Database(path, print).write(lambda db: games.insert(db, "", entry(name="needle")))
    add_games(path, 100)
    expected = contents(path)
    back_up(path)
    good = files.backup_path(path).read_bytes()
    told = []
    ruin_page_with(path, b"player needle")
    with pytest.raises(sqlite3.DatabaseError):
        back_up(path)
    assert files.backup_path(path).read_bytes() == good
    monkeypatch.setattr("tetris_tui.storage.database._BACKUP_DELAY", 0)
    database = Database(path, told.append)
    await eventually(lambda: database.read(hosting.banned_ids) or told)
    assert contents(path) == expected


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_backup_is_not_overwritten_by_an_emptier_database(path, is_deleted):
    add_games(path, 3)
    back_up(path)
    fuller = files.backup_path(path).read_bytes()
    if is_deleted:
        path.unlink()
        add_games(path, 4)
    else:
        Database(path, print).write(lambda db: db.execute("DELETE FROM games WHERE id = 1"))
    back_up(path)
    assert [file.read_bytes() for file in path.parent.glob("*.backup-*")] == [fuller]
    assert contents(files.backup_path(path)) == contents(path)
