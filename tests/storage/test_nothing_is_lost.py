"""Records survive kills, locks, full disks and upgrades."""

import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.games import entry
from tests.support.sessions import eventually
from tests.support.terminal import COMMAND
from tetris_tui.coach.puzzles import Puzzle
from tetris_tui.formats import fumen
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.seasons import load_season, open_round
from tetris_tui.settings.reading import parse
from tetris_tui.settings.values import Settings
from tetris_tui.storage import (
    accounts,
    drills,
    games,
    hosting,
    leaderboards,
    replays,
    saves,
)
from tetris_tui.storage.database import Database, StorageError
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.storage.server_storage import ServerStorage
from tetris_tui.training.meter import measure

ROOT = Path(__file__).parents[2]
WRITER = """
import pathlib, sys
from tests.support.games import entry
from tetris_tui.storage import games
from tetris_tui.storage.database import Database
database = Database(pathlib.Path(sys.argv[1]), sys.exit)
for _ in range(int(sys.argv[2])):
    print(database.write(lambda db: games.insert(db, "", entry())).id, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.sqlite3"


def start_writer(path, count):
    command = [sys.executable, "-c", WRITER, path, str(count)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def open_storage(path):
    return ServerStorage(path, pytest.fail, measure)


def keep(path, tell=pytest.fail):
    return Database(path, tell).write(lambda db: games.insert(db, "", entry()))


def kept_games(path):
    return Database(path, pytest.fail).read(lambda db: games.finished(db, "", None))


def test_games_ending_at_once_are_all_recorded(path):
    for process in [start_writer(path, 15) for _ in range(3)]:
        process.communicate()
    assert len(kept_games(path)) == 45


def test_a_kill_at_any_moment_leaves_the_earlier_records_whole(path):
    rng = random.Random(1)
    for _ in range(8):
        process = start_writer(path, 10**6)
        first_id = process.stdout.readline()
        time.sleep(rng.random() / 50)
        process.kill()
        last = int((first_id + process.communicate()[0]).split()[-1])
        kept = kept_games(path)
        assert [game.id for game in kept][:last] == list(range(1, last + 1))
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert games.totals(db, "")[0].games == len(kept)
            assert replays.find_text(db, "", kept[-1].id)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:100] + b"\xff" * 9000,
    ],
)
def test_a_damaged_database_is_set_aside(path, damage):
    keep(path)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    told = []
    assert keep(path, told.append).id == 1
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert str(aside) in told[0]


def test_one_damaged_page_costs_only_what_was_on_it(path):
    def fill(db):
        accounts.set_name(db, "key", "ann")
        saves.insert(db, "key", entry(outcome="unfinished"))
        for score in range(300):
            games.insert(db, "key", entry(score=score))
        db.execute("UPDATE replays SET text = text || ' needle' WHERE id = 150")

    Database(path, pytest.fail).write(fill)
    data = bytearray(path.read_bytes())
    start = data.rindex(b"needle") // 4096 * 4096
    data[start : start + 8] = b"\xff" * 8
    path.write_bytes(data)
    told = []
    read = Database(path, told.append).read
    assert read(lambda db: replays.find_text(db, "key", 150)) is None
    replay_count = read(lambda db: db.execute("SELECT count(*) FROM replays").fetchone()[0])
    assert 250 < replay_count < 300
    assert "has been saved" in told[0]
    assert len(read(lambda db: games.finished(db, "key", None))) == 300
    assert (
        read(lambda db: leaderboards.select_leaders(db, "marathon", entry().category))[
            0
        ].result.score
        == 299
    )
    assert (read(lambda db: accounts.find(db, "key")).name, len(told)) == ("ann", 1)
    assert len(read(lambda db: saves.select_all(db, "key"))) == 1


def test_one_players_game_never_uses_up_anothers_save(path):
    database = Database(path, pytest.fail)
    database.write(lambda db: saves.insert(db, "ann", entry(outcome="unfinished")))
    database.write(lambda db: games.insert(db, "bo", replace(entry(), save_id=1)))
    assert len(database.read(lambda db: saves.select_all(db, "ann"))) == 1


def test_a_database_of_no_bytes_gets_a_warning(path):
    path.touch()
    told = []
    keep(path, told.append)
    (warning,) = told
    assert "is empty" in warning


@pytest.mark.parametrize(
    ("damage", "left"),
    [
        ("splits = 'x 1.5 ²'", 2),
        (f"splits = '{'9' * 5000}'", 2),
        ("splits = CAST(x'fffe' AS TEXT)", 2),
        ("time = 'soon'", 1),
        ("played_at = 1e18", 1),
    ],
    ids=range(5),
)
def test_a_damaged_value_costs_one_game_at_most(path, damage, left):
    for _ in range(2):
        keep(path)
    Database(path, pytest.fail).write(
        lambda db: db.execute(f"UPDATE games SET {damage} WHERE id = 1")
    )
    assert len(kept_games(path)) == left


async def test_a_game_that_ends_under_a_lock_is_kept_after_it(path, monkeypatch):
    monkeypatch.setattr("tetris_tui.storage.database._BUSY_WAIT", 0.01)
    keep(path)
    told = []
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        standing = PlayerStorage(path, told.append, measure).games.keep(entry())
        await eventually(lambda: told)
    assert standing.result(30).id == 2


def test_a_database_from_a_newer_release_is_left_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        keep(path)
    assert path.read_bytes() == before


def test_reading_makes_no_file(path):
    assert kept_games(path) == []
    assert not path.exists()


def from_sample(path, schema):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / f"tests/cases/schema-{schema}.sql").read_text())


def test_an_older_database_is_read_where_it_cannot_be_migrated(path, monkeypatch):
    from_sample(path, 1)
    before = path.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write to any file
    assert [game.mode for game in kept_games(path)] == ["sprint"]
    assert path.read_bytes() == before


@pytest.mark.parametrize("schema", [1, 2, 3, 4, 5, 6, 7, 8])
async def test_a_database_of_each_schema_opens_whole(path, schema):
    from_sample(path, schema)
    database = Database(path, pytest.fail)
    assert [(game.mode, game.result.lines) for game in kept_games(path)] == [("sprint", 40)]
    saved = database.read(lambda db: saves.find(db, "", 1)).parse()
    assert Result.of(saved.replay.final()) == saved.replay.result
    assert saved.is_fair
    assert [
        game.id
        for game in database.read(lambda db: leaderboards.select_leaders(db, "sprint", "lines=40"))
    ] == [1]
    options = await open_storage(path).options.load()
    assert options["sprint"]["lines"] == (40 if schema == 1 else 20)
    account = database.read(lambda db: accounts.find(db, "SHA256:key"))
    assert (account.name, parse(account.settings).settings) == ("ann", Settings(das_ms=100))


async def test_a_stored_position_drill_and_puzzle_open(path):
    from_sample(path, 5)
    storage = open_storage(path)
    (position,) = (await storage.positions.all()).values()
    assert fumen.decode(position)
    (stats,) = (await storage.drills.stats()).values()
    assert stats.tried
    puzzle = Puzzle.read((await storage.puzzles.deck()).top)
    assert (puzzle.reason, puzzle.game.hold, puzzle.game.piece.kind) == ("made a hole", "T", "O")


async def test_an_imported_match_opens_with_its_player_and_its_review(path):
    from_sample(path, 7)
    storage = open_storage(path)
    loaded = await load_season(storage)
    first, _ = loaded.season.all.rounds
    assert (loaded.me, first.theirs.name, first.mine.counts.pieces) == (["ann"], "bo", 4)
    assert (await open_round(storage, first)).runs[0].final.lines == 1
    assert await storage.reviews.verdicts("the key of a review") == "[]"


async def test_a_stored_rating_joined_key_and_ban_open(path):
    from_sample(path, 6)
    ladder = await open_storage(path).ratings.ladder()
    assert [(row.name, row.wins) for row in ladder] == [("ann", 1), ("bo", 0)]
    read = Database(path, pytest.fail).read
    assert read(lambda db: accounts.find(db, "SHA256:second")).name == "ann"
    assert read(hosting.banned_ids) == {"SHA256:other"}


@pytest.mark.parametrize("schema", [1, 2])
async def test_an_older_game_gets_its_figures_from_its_replay_but_not_by_opening(path, schema):
    from_sample(path, schema)
    (before,) = kept_games(path)
    storage = open_storage(path)
    assert before.figures is None
    assert [left async for left in storage.measures.measure_older_games()] == [0]
    (after,) = kept_games(path)
    text = Database(path, pytest.fail).read(lambda db: replays.find_text(db, "", 1))
    moves = [
        word for line in text.splitlines() if line.startswith("moves") for word in line.split()[1:]
    ]
    keys = [word for word in moves if not re.search("[-ht]", word)]
    assert (after.figures.counts.keys, after.figures.counts.holds) == (
        len(keys),
        len([key for key in keys if "c" in key]),
    )
    assert after.figures.counts.splits == before.pace[9::10]
    assert replace(after, figures=None) == before
    assert [left async for left in storage.measures.measure_older_games()] == []


async def test_a_game_whose_replay_is_damaged_stays_as_it_is(path):
    from_sample(path, 1)
    Database(path, pytest.fail).write(lambda db: db.execute("UPDATE replays SET text = 'x'"))
    before = kept_games(path)
    storage = open_storage(path)
    assert [left async for left in storage.measures.measure_older_games()] == [0]
    assert [left async for left in storage.measures.measure_older_games()] == []
    assert kept_games(path) == before


def test_a_full_disk_gives_one_warning_and_play_goes_on(terminal):
    game = terminal("-c", f"ulimit -f 0; exec {COMMAND} play marathon", program="sh")
    game.until("NEXT")
    game.send(" " * 25)
    game.until("Warning")
    game.send("\r")
    game.until("NEXT")
    game.send(" " * 25)
    game.until("GAME OVER")
    game.watch(0.6)
    assert "Warning" not in game.text
    game.send("\x03")
    assert game.status() == 0


async def test_what_the_training_room_stored_opens(path):
    from_sample(path, 4)
    storage = open_storage(path)
    assert list(await storage.positions.all()) == ["My well"]
    stats = drills.DrillStats(3, 2, -16_000_000, -7_000_000, "011")
    assert await storage.drills.stats() == {("opener", "modern", "DT Cannon"): stats}
    newest, *_ = await storage.saves.all()
    assert (await storage.saves.load(newest.id)).fumen.endswith("TpB")
