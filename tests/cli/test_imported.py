"""`tetris-tui replay` on other games' files."""

import json

import pytest

from tests.support.outside import AFTER_ONE_LINE, as_file, jstris, ttr, ttrm
from tests.support.terminal import invoke


@pytest.fixture
def replay(tmp_path):
    def command(content, flags):
        (tmp_path / "no suffix").write_bytes(as_file(content))
        return invoke("replay", str(tmp_path / "no suffix"), *flags.split())

    return command


def test_verify_lists_every_round_and_player(replay):
    done = replay(ttrm(("\x1b[31mann", "bo")), "--verify --json")
    first, *others = json.loads(done.stdout)
    figures = {"pieces": 4, "lines": 1, "attack": 0, "board": AFTER_ONE_LINE, "matches": True}
    assert first == {"round": 1, "player": 1, "name": "[31mann", **figures}
    assert [(row["round"], row["player"]) for row in others] == [(1, 2), (2, 1), (2, 2)]
    assert (others[0]["board"][-1], done.returncode) == (".XXXXXXXXX", 0)


def test_other_figures_are_listed_all_the_same_and_exit_1(replay):
    done = replay(ttr(lines=2), "--verify --json")
    assert [(row["lines"], row["matches"]) for row in json.loads(done.stdout)] == [(1, False)]
    assert (done.returncode, done.stderr.endswith("lines 1, not 2\n")) == (1, True)


def test_jstris_has_nothing_to_match(replay):
    done = replay(jstris((9, 7)), "--verify --json")
    assert ([row["matches"] for row in json.loads(done.stdout)], done.returncode) == ([None], 0)


@pytest.mark.parametrize(("flags", "pieces"), [("", 4), ("--player 2", 1), ("--round 2", 1)])
def test_round_and_player_choose_what_is_reviewed(replay, flags, pieces):
    assert len(json.loads(replay(ttrm(), f"--review --json {flags}").stdout)["worth"]) == pieces


@pytest.mark.parametrize("flags", ["--review --round 3", "--review --player 0", "--export -"])
def test_bad_flags_get_one_line(replay, flags):
    done = replay(ttrm(), flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_whole_match_follows_one_player_from_place_to_place(replay):
    review = json.loads(replay(ttrm(), "--review --json").stdout)
    assert [len(played["pieces"]) for played in review["rounds"]] == [4, 4]
    assert "Round 2: accuracy" in replay(ttrm(), "--review").stdout
