"""No file costs more than its size. Work is counted here; tests/benchmarks/limits.py times it."""

import gzip
from pathlib import Path

import msgspec
import pytest

from tests.support import costly
from tests.support.outside import (
    HANDLING,
    SAMPLES,
    as_file,
    garbage,
    jstris,
    key,
    needs_samples,
    ttr,
)
from tests.support.terminal import invoke
from tetris_tui.formats import any_replay, json_input, work_limit
from tetris_tui.formats.any_replay import read
from tetris_tui.formats.tetrio import simulator
from tetris_tui.formats.tetrio.chance import Holes
from tetris_tui.formats.verifying import play_through
from tetris_tui.formats.work_limit import WorkLimit

RECORDED = Path(__file__).parents[1] / "cases" / "replays"


@pytest.fixture
def no_extra_for_small_files(monkeypatch):
    monkeypatch.setattr(work_limit, "_SMALL_FILE_BYTES", 0)


def verify(data, limit):
    found = read(data)
    if isinstance(found, tuple):
        return [track.run(False, limit) for played in found for track in played.tracks]
    return [play_through(found, side, limit) for side in range(len(found.tracks))]


def test_a_file_that_unzips_to_a_thousand_times_its_size_is_refused():
    with pytest.raises(ValueError, match="100 times its zipped size"):
        read(gzip.compress(as_file(ttr()) + b" " * 2**21))


@pytest.mark.parametrize("item", [b"[],", b"{},"])
def test_json_with_too_many_values_is_refused_before_it_is_parsed(item, monkeypatch):
    monkeypatch.delattr(msgspec.json, "decode")
    with pytest.raises(ValueError, match="more values than any real one"):
        read(b'{"data":[' + item * 1_200_000 + b"0]}")


def test_options_and_boards_with_too_many_values_are_refused():
    many = ["ab"] * 200_000
    with_a_huge_board = ttr()
    with_a_huge_board["replay"]["events"][-1]["data"] = {"game": {"board": [many]}}
    for content in (ttr(song=many), with_a_huge_board, jstris((1, 7), r=many)):
        with pytest.raises(ValueError, match="more values than any real one"):
            read(as_file(content))


@needs_samples
def test_real_matches_would_be_parsed_even_at_the_largest_size():
    for path in SAMPLES.glob("*.ttrm.gz"):
        data = gzip.decompress(path.read_bytes())
        containers = data.count(b"{") + data.count(b"[")
        assert containers * any_replay.MAX_BYTES / len(data) < json_input.MAX_CONTAINERS, path.name


@pytest.mark.parametrize("confirmed", [True, False])
def test_the_limit_on_attacks_holds_whether_or_not_they_are_confirmed(confirmed):
    assert read(as_file(ttr(costly.attacks(2_000, confirmed=confirmed))))
    with pytest.raises(ValueError, match="2,000 attacks"):
        read(as_file(ttr(costly.attacks(2_001, confirmed=confirmed))))


def test_each_waiting_attack_draws_its_hole_once(monkeypatch):
    draws = []
    monkeypatch.setattr(Holes, "rise", lambda holes, rows: draws.append(rows) or 0)
    content = ttr(costly.attacks(100), garbagecap=1000, garbagecapmax=1000)
    (played,) = verify(as_file(content), WorkLimit())
    assert len(draws) == played.final.incoming_rows == 100


@pytest.mark.parametrize("options", [{"g": 0}, {"locktime": 10**9}])
def test_three_idle_hours_of_each_player_in_each_round_verify(options):
    data = as_file(costly.match_of(costly.idle_round(**options)))
    assert [played.differences for played in verify(data, WorkLimit(len(data)))] == [()] * 8


@pytest.mark.parametrize(
    "options",
    [
        {"g": 0},
        {"g": 0, "gmargin": 2_500, "gincrease": 0.0005},
        {"g": 1, "locktime": 1_300.5},
        {"g": 0.01, "gincrease": 0.0001, "locktime": 2_000},
        {"g": 1, "locktime": 1_900, "handling": {**HANDLING, "das": 900}},
    ],
)
def test_skipping_a_wait_gives_the_same_game_as_going_through_its_frames(options, monkeypatch):
    events = [*garbage(9, 2), *key(50, "moveLeft", held=1_000), *key(3_000, "rotateCW")]
    data = as_file(ttr(events, end=7_000, **options))
    skipping = read(data)[0].runs[0].steps
    monkeypatch.setattr(simulator, "_LONG_WAIT", 10**9)
    assert skipping == read(data)[0].runs[0].steps


@pytest.mark.usefixtures("no_extra_for_small_files")
@pytest.mark.parametrize(
    "data",
    [
        as_file(costly.match_of(costly.idle_round(g=1e-6))),
        as_file(ttr(key(1, "rotateCW", held=0) * 600, g=0)),
        costly.repeated_jstris(7, 240),
        costly.own_replay("practice", "0x " * 1_000),
        costly.own_replay("combo", "0s " * 200, queue="I" * 200),
        costly.own_replay("marathon", "9000000t"),
    ],
    ids=["frames", "keys", "Jstris's pieces", "our moves", "our pieces", "our ticks"],
)
def test_every_kind_of_work_counts_towards_the_limit(data):
    with pytest.raises(ValueError, match="too long to verify"):
        verify(data, WorkLimit(file_size=30))


@pytest.mark.usefixtures("no_extra_for_small_files")
@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.replay")), ids=lambda path: path.stem)
def test_real_games_are_within_the_limit_even_when_zipped(path):
    data = gzip.compress(path.read_bytes())
    assert verify(data, WorkLimit(len(data))) == [track.result for track in read(data).tracks]


def test_the_command_refuses_too_much_work_in_one_line(tmp_path):
    path = tmp_path / "turns.gz"
    path.write_bytes(gzip.compress(costly.own_replay("practice", "0x " * 90_000)))
    done = invoke("replay", str(path), "--verify")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "too long to verify" in done.stderr
