"""The connection to the file: sharing it, its log, and files that change under it."""

import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.games import entry, topped_out
from tests.support.terminal import PATIENCE
from tetris_tui.storage import games
from tetris_tui.storage.client import new_worker, result_of
from tetris_tui.storage.database import BusyError, Database, StorageError
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.server_storage import ServerStorage
from tetris_tui.storage.sqlite import wal
from tetris_tui.storage.sqlite.schema import SCHEMA_VERSION
from tetris_tui.training.meter import measure


@pytest.fixture
def path(tmp_path):
    return tmp_path / "an odd #name?%20" / "records.sqlite3"


def keep(database, score=0):
    database.write(lambda db: games.insert(db, "", entry(score=score)))


def scores(database):
    return [game.result.score for game in database.read(lambda db: games.finished(db, "", None))]


def journal_mode(database):
    return database.read(lambda db: db.execute("PRAGMA journal_mode").fetchone()[0])


def test_one_connection_serves_every_call_and_closes_with_its_last_user(path):
    first, second = Database(path, pytest.fail), Database(path, pytest.fail)
    connection = first.write(lambda db: db)
    keep(first)
    assert second.read(lambda db: db) is connection
    del first, second
    assert list(path.parent.iterdir()) == [path]


def test_work_that_fails_is_undone(path):
    def fail(db):
        games.insert(db, "", entry(score=1))
        raise ValueError

    database = Database(path, pytest.fail)
    with pytest.raises(ValueError, match=r"^$"):
        database.write(fail)
    keep(database, 2)
    assert scores(database) == [2]


def test_a_reader_does_not_hold_up_a_write(path, monkeypatch):
    monkeypatch.setattr("tetris_tui.storage.database._BUSY_WAIT", 0)
    database = Database(path, pytest.fail)
    keep(database, 1)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        keep(database, 2)
    assert scores(database) == [1, 2]


def test_the_one_file_is_whole_while_it_is_open(path, tmp_path):
    database = Database(path, pytest.fail)
    keep(database, 7)
    assert journal_mode(database) == "wal"
    assert scores(Database(shutil.copy(path, tmp_path / "copy"), pytest.fail)) == [7]


@pytest.mark.parametrize("put_in_place", [Path.replace, shutil.copy2])
def test_a_file_that_is_replaced_meanwhile_is_opened_anew(path, tmp_path, put_in_place):
    for score in range(40):
        keep(Database(tmp_path / "other", pytest.fail), score)
    database = Database(path, pytest.fail)
    keep(database, 99)
    put_in_place(tmp_path / "other", path)
    keep(database, 40)
    assert scores(database) == list(range(41))


def test_a_file_that_is_deleted_meanwhile_is_begun_anew_without_its_log(path):
    database = Database(path, pytest.fail)
    keep(database, 1)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        games.insert(other, "", entry(score=2))
        path.unlink()
        assert scores(database) == []
        keep(database, 3)
    del database
    assert scores(Database(path, pytest.fail)) == [3]


def test_a_repair_waits_for_another_game_that_is_replacing_the_file(path, monkeypatch):
    monkeypatch.setattr("tetris_tui.storage.sqlite.files._LOCK_TIMEOUT_SECONDS", 0)
    path.parent.mkdir()
    path.write_bytes(b"damaged")
    database = Database(path, print)
    with FileLock(path.with_name(".records.sqlite3.lock")), pytest.raises(BusyError):
        keep(database)
    assert path.read_bytes() == b"damaged"
    keep(database, 1)
    assert scores(database) == [1]


def test_a_newer_release_that_takes_over_meanwhile_is_respected(path):
    database = Database(path, pytest.fail)
    keep(database)
    with closing(sqlite3.connect(path)) as newer:
        newer.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
        with pytest.raises(StorageError, match="newer release"):
            keep(database)


def test_a_read_only_file_is_read_and_nothing_is_left_beside_it(path, monkeypatch):
    keep(Database(path, pytest.fail), 5)
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write to any file
    database = Database(path, pytest.fail)
    with pytest.raises(StorageError, match="read-only"):
        keep(database)
    assert (scores(database), list(path.parent.iterdir())) == ([5], [path])


@pytest.mark.parametrize(("kind", "mode"), [("ext4", "wal"), ("nfs4", "delete")])
def test_a_network_folder_gets_no_log(path, tmp_path, monkeypatch, kind, mode):
    keep(Database(path, pytest.fail))
    folder = str(path.parent).replace(" ", "\\040")
    (tmp_path / "mounts").write_text(f"a / cifs rw 0 0\nb {folder} {kind} rw 0 0\n")
    monkeypatch.setattr(wal, "_MOUNTS", tmp_path / "mounts")
    database = Database(path, pytest.fail)
    keep(database)
    assert journal_mode(database) == mode


async def test_a_login_does_not_wait_for_a_game_to_be_measured(path):
    has_logged_in = threading.Event()
    was_in_time = []

    def slow_measure(replay):
        was_in_time.append(has_logged_in.wait(PATIENCE))
        return measure(replay)

    worker = new_worker()
    storage = PlayerStorage(path, pytest.fail, slow_measure, account_id="ann", worker=worker)
    await result_of(storage.games.keep(GameEntry(topped_out(), "", True)))
    newcomer = ServerStorage(path, pytest.fail, measure, account_id="key", worker=worker)
    await newcomer.accounts.sign_in(lambda others: "bo")
    has_logged_in.set()
    await storage.flush()
    assert was_in_time == [True]
    assert (await storage.progress.page(None)).newest.figures
