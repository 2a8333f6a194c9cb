"""The commands, their output and their exit statuses."""

import json
import os
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.games import entry, replay_of, topped_out
from tests.support.terminal import environment, invoke, run
from tetris_tui import Action, __version__, new_game
from tetris_tui.cli import scores
from tetris_tui.formats.replay import replay_text
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import games, places
from tetris_tui.storage.client import LOCAL
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.sqlite import checks

RECORDED = Path(__file__).parents[1] / "cases" / "replays"


def keep(*entries):
    database = Database(places.database_file(), pytest.fail)
    for each in entries:
        database.write(lambda db, each=each: games.insert(db, LOCAL, each))


def test_version_and_help():
    command = [sys.executable, "-m", "tetris_tui", "--version"]
    assert subprocess.check_output(command, text=True) == f"tetris-tui {__version__}\n"
    assert all(name in invoke("--help").stdout for name in ("play", "serve", "doctor", "fumen"))


@pytest.mark.parametrize(
    ("arguments", "library"),
    [
        ("chess", {"mode": "chess"}),
        ("original --queue IS", {"mode": "original", "queue": "IS"}),
        ("marathon --level 21", {"mode": "marathon", "level": 21}),
        ("sprint --lines 0", {"mode": "sprint", "lines": 0}),
        ("ultra --level 2", {"mode": "ultra", "level": 2}),
        ("dig --seed -1", {"mode": "dig", "seed": -1}),
    ],
)
def test_bad_input_gets_the_librarys_words_and_status_2(arguments, library):
    with pytest.raises(ValueError) as refusal:
        new_game(**library)
    result = invoke("play", *arguments.split())
    assert (result.returncode, result.stderr) == (2, f"tetris-tui: {refusal.value}\n")


@pytest.mark.parametrize(
    "arguments",
    [
        "dance",
        "play sprint --lines many",
        "play sprint --fumen v115@vhAAgH",
        "play practice --fumen v105@7eAA4G",
        "scores chess",
        "replay last --verify",
        "replay 99 --verify",
        "replay /nowhere --verify",
        f"replay {RECORDED}/original.replay --review",
        "bot --level 11",
        "bot --headless --pieces 0",
        "serve --port 70000",
    ],
)
def test_other_bad_input_gets_one_line_and_status_2(arguments):
    result = invoke(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_scores():
    assert json.loads(invoke("scores", "--json").stdout) == []
    keep(
        entry(score=70),
        entry(score=900, fair=False),
        entry("sprint", outcome="goal", time=61_500_000),
    )
    listed = json.loads(invoke("scores", "--json").stdout)
    assert [(game["mode"], game["score"], game["seconds"], game["ranked"]) for game in listed] == [
        ("marathon", 70, 1.0, True),
        ("marathon", 900, 1.0, False),
        ("sprint", 0, 61.5, True),
    ]
    printed = invoke("scores", "sprint").stdout
    assert "1:01.500" in printed
    assert "Marathon" not in printed


def test_scores_gives_the_figures_of_a_game_that_was_never_measured():
    replay = replay_of(
        Setup.of("marathon", 1), [(n * 400_000, Action.HARD_DROP) for n in range(1, 13)]
    )
    keep(GameEntry(replay, replay.setup.category, True))
    for _ in range(2):
        (figures,) = (game["figures"] for game in json.loads(invoke("scores", "--json").stdout))
        assert (figures["pieces_a_second"], figures["keys_a_piece"], figures["holds"]) == (
            2.5,
            1,
            0,
        )
        assert sum(figures["piece_counts"].values()) == replay.result.pieces


def test_measuring_older_games_does_not_check_the_whole_file_for_each(monkeypatch):
    keep(*[entry()] * 5)
    checked = []
    monkeypatch.setattr(checks, "check_pages", checked.append)
    assert len(json.loads(CliRunner().invoke(scores.command, ["--json"]).stdout)) == 5
    assert len(checked) == 1


def test_a_replay_is_exported_and_verified(tmp_path):
    replay = topped_out()
    path = tmp_path / "game.replay"
    keep(GameEntry(replay, replay.setup.category, True))
    assert invoke("replay", "last", "--export", path).returncode == 0
    for which in ("1", path):
        result = invoke("replay", which, "--verify")
        assert (result.returncode, f"score {replay.result.score}," in result.stdout) == (0, True)


def test_an_export_does_not_overwrite_another_kind_of_file(tmp_path):
    path = tmp_path / "notes"
    path.write_text("mine")
    assert invoke("replay", RECORDED / "dig.replay", "--export", path).returncode == 1
    assert path.read_text() == "mine"


@pytest.mark.parametrize(("answer", "left_there"), [("\r", "sprint"), ("y\r", "dig")])
def test_an_export_asks_before_it_replaces_a_replay(terminal, tmp_path, answer, left_there):
    path = tmp_path / "best"
    path.write_bytes((RECORDED / "sprint.replay").read_bytes())
    export = terminal("replay", RECORDED / "dig.replay", "--export", path)
    export.until("Replace")
    export.send(answer)
    export.status()
    assert replay_text.read(path.read_bytes()).setup.mode == left_there


def test_a_forged_result_fails_verification(tmp_path):
    replay = topped_out()
    path = tmp_path / "game.replay"
    track = replace(replay.tracks[0], result=replace(replay.result, score=999_999))
    path.write_text(replay_text.write(replace(replay, tracks=(track,))))
    result = invoke("replay", path, "--verify")
    assert result.returncode == 1
    assert "does not match" in result.stderr


def test_a_review_as_json_and_as_text(tmp_path):
    replay = topped_out()
    path = tmp_path / "game.replay"
    path.write_text(replay_text.write(replay))
    review = json.loads(invoke("replay", path, "--review", "--json").stdout)
    assert len(review["worth"]) == len(review["pieces"]) == replay.result.pieces
    first = review["costliest"][0]
    assert first.keys() >= {"piece", "seconds", "cost", "reason", "board", "played", "better"}
    assert review["fall"] == {"from": first["piece"], "to": replay.result.pieces}
    printed = invoke("replay", path, "--review", "--ascii").stdout
    assert printed.isascii()
    assert all(f"Piece {move['piece']} at" in printed for move in review["costliest"])


def test_config_prints_the_path_and_the_settings_and_checks_a_file(tmp_path):
    printed = invoke("config").stdout
    assert str(places.config_file()) in printed
    assert "das_ms = 167" in printed
    path = tmp_path / "mine.toml"
    path.write_text('[Handling]\ndas_ms = "120"\n', "utf-16")
    assert "das_ms = 120" in invoke("config", "--check", path).stdout
    path.write_text("[handling]\ndas_sm = 120\n")
    result = invoke("config", "--check", path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "line 2: unknown setting 'das_sm'; did you mean 'das_ms'?" in result.stderr


def test_a_seed_fixes_the_headless_bots_game():
    def play(seed):
        done = invoke("bot", "--headless", "--level", 5, "--pieces", 30, "--seed", seed, "--json")
        result = json.loads(done.stdout)
        assert result.pop("seed") == seed
        del result["seconds"]
        return result

    first = play(0)
    assert first == play(0) != play(1)
    assert (first["pieces"], first["topped_out"]) == (30, False)


def test_the_bot_can_be_watched_and_its_process_ends_even_if_the_game_is_killed(terminal):
    game = terminal("bot")
    game.until(lambda: game.figure("PIECES") not in (None, "0", "1"))
    (bot,) = subprocess.check_output(["pgrep", "-P", str(game.process.pid)]).split()
    game.process.kill()

    def state():
        return subprocess.run(["ps", "-o", "stat=", "-p", bot], capture_output=True).stdout

    assert game.until(lambda: state().strip()[:1] in (b"", b"Z"))


@pytest.mark.parametrize(("answer", "finding"), [("\x1b[?31u", "yes"), ("", "no")])
def test_doctor(terminal, answer, finding):
    doctor = terminal("doctor", "--keys", COLORTERM=None)
    doctor.until(lambda: b"\x1b[c" in doctor.output)
    doctor.send(answer + "\x1b[?62c")
    doctor.until(lambda: doctor.output.count(b"\x1b[>31u") == 2)
    doctor.send("\x1b[1;1:1D\x1b[1;1:3D\x03")
    assert doctor.status() == 0
    assert doctor.is_as_found
    assert (doctor.figure("Size:"), doctor.figure("Colours:")) == ("80x24", "256")
    assert doctor.figure("Key release:") == f"{finding},"
    assert "release  left" in doctor.text


def test_files_go_where_platformdirs_says_and_nowhere_else(terminal, home):
    folder = home.parent / "cwd"
    folder.mkdir()
    game = terminal("play", "marathon", cwd=folder)
    game.until("NEXT")
    game.send(" ps\t\x1b[C\x03")
    assert game.status() == 0
    made = {Path(root, name) for root, _, names in os.walk(home.parent) for name in names}
    lock = places.config_file().with_name(".config.lock")
    assert made == {places.config_file(), lock, places.database_file()}


@pytest.mark.parametrize("arguments", ["config", f"replay {RECORDED / 'dig.replay'} --review"])
def test_output_in_an_encoding_that_lacks_a_character(arguments):
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text('[player]\nname = "Łukasz"\n', encoding="utf-8")
    result = run(*arguments.split(), env=environment(PYTHONIOENCODING="ascii"))
    assert (result.returncode, result.stderr) == (0, "")
    if arguments == "config":
        assert tomllib.loads(result.stdout)["player"]["name"] == "Łukasz"
    else:
        assert "\\u" not in result.stdout


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("\x1b[>0;136;0c", ["PuTTY", "Home, End", "left_control, for hold, cannot arrive"]),
        ("\x1bP>|WezTerm 2024\x1b\\", ["enable_kitty_keyboard"]),
        ("\x1b[?31u\x1b[?2026;2$y", ["synchronized", "pause before you quit"]),
        ("\x1b[5;7R", ["too wide", "-cjk_width"]),
    ],
)
def test_doctor_names_what_it_finds_and_the_cure(terminal, answers, words):
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text('[keys]\nhold = "Ctrl"\n')
    doctor = terminal("doctor", size=(120, 30))
    doctor.until(lambda: b"\x1b[c" in doctor.output)
    doctor.send(answers + "\x1b[?62c")
    assert doctor.status() == 0
    assert [word for word in words if word not in doctor.text] == []
