"""`tetris-tui import`, and what the other commands make of it."""

import asyncio
import gzip
import json
import os
from pathlib import Path

import pytest

from tests.support.outside import as_file, jstris, ttr, ttrm
from tests.support.seasons import player_with_a_season
from tests.support.sessions import new_player
from tests.support.terminal import invoke
from tetris_tui.cli import replay as replay_command
from tetris_tui.play.importing import ImportReport, find_files, import_files
from tetris_tui.play.seasons import load_imported, load_season, open_round
from tetris_tui.storage import places
from tetris_tui.storage.database import Database
from tetris_tui.storage.notes import Note, select_all

VERSUS = Path(__file__).parents[1] / "cases" / "replays" / "versus.replay"


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr("tetris_tui.bot.process.count_usable_cores", lambda: 1)


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "older").mkdir()
    (tmp_path / "first.ttrm").write_bytes(as_file(ttrm(("ann", "bo"))))
    (tmp_path / "older" / "no suffix").write_bytes(as_file(ttrm(("cy", "Ann"))))
    return tmp_path


def run_import(*arguments):
    done = invoke("import", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_folder_of_all_sorts_of_files(downloads):
    swapped = ttrm(("ann", "bo"))
    for players in swapped["replay"]["rounds"]:
        players.reverse()
    files = {
        "copy.gz": gzip.compress(json.dumps(swapped, indent=2).encode("utf-16")),
        "jstris.txt": as_file(jstris((9, 7))),
        "ours.replay": VERSUS.read_bytes(),
        "cut.ttrm": as_file(ttrm())[:-9],
        "wide.json": as_file(ttr(boardwidth=4)),
        "wrong.ttr": as_file(ttr(lines=2)),
        "data.json": b'{"data": [1, 2]}',
        "photo.jpg": bytes(range(256)),
        "empty": b"",
    }
    for name, data in files.items():
        (downloads / name).write_bytes(data)
    os.mkfifo(downloads / "pipe.ttr")

    report = run_import(downloads)
    assert (report["imported"], report["already"], report["passed_over"]) == (4, 1, 4)
    causes = {Path(refused["file"]).name: refused["cause"] for refused in report["refused"]}
    assert list(causes) == ["cut.ttrm", "wide.json", "wrong.ttr"]
    assert "cut short" in causes["cut.ttrm"]
    assert "boardwidth" in causes["wide.json"]
    assert "lines 1, not 2" in causes["wrong.ttr"]
    assert json.loads(invoke("scores", "--json").stdout) == []


def test_i_am_the_name_in_most_files_unless_i_say_otherwise(downloads):
    done = invoke("import", downloads / "first.ttrm")
    assert "which of ann, bo are you?" in done.stderr
    report = run_import(downloads)
    assert (report["imported"], report["already"]) == (1, 1)
    assert [name.lower() for name in report["me"]] == ["ann"]
    assert run_import("--me", "bo", "--me", "cy")["me"] == ["bo", "cy"]
    assert "no imported game has a player called di" in invoke("import", "--me", "di").stderr


def test_games_outlive_their_files_and_can_be_removed(downloads):
    run_import(downloads, "--me", "bo")
    (downloads / "first.ttrm").unlink()
    storage = new_player().storage
    _, second = asyncio.run(load_season(storage)).season.all.rounds
    assert asyncio.run(open_round(storage, second)).tracks[0].name == "bo"

    assert run_import("--remove", second.game.id) == {"removed": 1}
    assert [game["file"] for game in run_import("--list")] == ["no suffix"]
    assert invoke("import", "--remove", second.game.id).returncode == 2
    assert (run_import("--remove", "all"), run_import("--list")) == ({"removed": 1}, [])


def test_an_import_tells_the_menu_what_to_work_on():
    storage = player_with_a_season().storage
    run_import("--me", "ann")
    assert asyncio.run(storage.overview.load()).to_work_on == "T-spins"


def test_removing_games_takes_their_advice_off_the_menu(downloads):
    run_import(downloads)
    storage = new_player().storage
    storage.notes.write(Note.TO_WORK_ON, "T-spins")
    asyncio.run(storage.flush())
    run_import("--remove", "all")
    assert asyncio.run(storage.client.read(select_all))[Note.TO_WORK_ON] == ""


def test_giving_only_a_name_says_nothing_of_files():
    assert invoke("import", "--me", "bo").stdout.startswith("You are bo.")


async def test_an_interrupted_import_keeps_what_it_had_and_goes_on(downloads):
    player = new_player()
    arguments = list(find_files([downloads])), player.storage.imports, player.bot_pool
    task = asyncio.create_task(import_files(*arguments, ImportReport(), lambda: task.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await task
    assert (len(await load_imported(player.storage)), player.bot_pool.hired) == (1, set())
    report = ImportReport()
    await import_files(*arguments, report)
    assert (report.already, report.imported) == (1, 1)


async def test_a_game_whose_date_cannot_be_true_is_dated_by_its_file(tmp_path):
    path = tmp_path / "match.ttrm"
    path.write_bytes(as_file({**ttrm(), "ts": "2999-01-01T00:00:00.000Z"}))
    os.utime(path, (1_750_000_000, 1_750_000_000))
    player = new_player()
    await import_files([path], player.storage.imports, player.bot_pool, ImportReport())
    assert [row.played_at for row in await player.storage.imports.summaries()] == [1_750_000_000]


def test_a_summary_that_cannot_be_read_is_made_again_from_the_file(downloads):
    run_import(downloads)
    database = Database(places.database_file(), pytest.fail)
    database.write(
        lambda db: db.execute("UPDATE imports SET summary = '{\"version\": 0}'").rowcount
    )
    assert [game["rounds"] for game in run_import("--list")] == [2, 2]


@pytest.mark.parametrize("arguments", [(), ("nowhere",), ("--me", " "), (".", "--list")])
def test_bad_arguments_get_one_line(arguments):
    done = invoke("import", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_database_that_cannot_be_written_stops_the_import(downloads):
    places.database_file().mkdir(parents=True)
    done = invoke("import", downloads, "--json")
    assert (done.returncode, json.loads(done.stdout)["imported"]) == (1, 0)
    assert "cannot be kept" in done.stderr


def test_the_viewer_opens_on_my_side_and_verify_keeps_its_default(downloads, monkeypatch):
    run_import("--me", "bo")
    opened = []
    monkeypatch.setattr(replay_command, "run_app", lambda opening: opened.append(opening()))
    match = downloads / "first.ttrm"
    for flags in ((), ("--player", "1"), ("--player", "ANN")):
        invoke("replay", match, "--round", "1", *flags)
    assert [go.destination.replay.tracks[0].name for go in opened] == ["bo", "ann", "ann"]
    assert len(json.loads(invoke("replay", match, "--verify", "--json").stdout)) == 4


def test_a_player_is_followed_by_name_from_place_to_place(downloads):
    match = downloads / "first.ttrm"
    rows = json.loads(invoke("replay", match, "--verify", "--json", "--player", "bo").stdout)
    assert [(row["name"], row["player"]) for row in rows] == [("bo", 2), ("bo", 1)]
    done = invoke("replay", match, "--verify", "--player", "di")
    assert (done.returncode, "it has ann and bo" in done.stderr) == (2, True)
