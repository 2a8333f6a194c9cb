"""Reading and simulating TETR.IO's replays."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.outside import (
    AFTER_ONE_LINE,
    HANDLING,
    ONE_LINE,
    SAMPLES,
    as_file,
    garbage,
    key,
    needs_samples,
    old_ttr,
    ttr,
    ttrm,
)
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Outcome, Tally
from tetris_tui.engine.garbage import attack
from tetris_tui.engine.piece import Facing
from tetris_tui.engine.turning import Turn
from tetris_tui.formats.any_replay import read
from tetris_tui.formats.tetrio.events import GarbageEvent
from tetris_tui.formats.tetrio.network import Network
from tetris_tui.search.placements import legal_placements


def run(content):
    (played,) = read(as_file(content))
    return played.runs[0]


def final(events, **options):
    return run(ttr(events, **options)).final


def rows(game):
    return [row.replace("G", "X") for row in reversed(game.board.rows[: game.board.height])]


@pytest.mark.parametrize("content", [ttr(), old_ttr()], ids=["19", "15"])
def test_a_solo_game_comes_out_as_recorded(content):
    game, steps, _, differences = run(content)
    assert (steps[0].game.piece.kind, steps[0].game.previews) == ("O", "JILST")
    assert (rows(game), game.outcome, differences) == (AFTER_ONE_LINE, Outcome.GOAL, ())


def test_other_figures_than_the_files_are_named():
    assert run(ttr(pieces=5)).differences == ("pieces 4, not 5",)
    content = old_ttr()
    content["data"]["events"][-1]["data"]["export"]["game"]["board"][-1][0] = "gb"
    assert run(content).differences == ("another final board",)


def test_no_szo_sends_a_first_o_to_the_end_of_its_bag():
    assert next(run(ttr(no_szo=True)).bags()) == "JILSTZO"


@pytest.mark.parametrize(("held", "left"), [(5, 3), (6, 2), (7, 2), (8, 1)])
def test_a_held_key_repeats_after_das_at_its_arr(held, left):
    events = [*key(10, "moveLeft", held), *key(30, "hardDrop")]
    assert rows(final(events, handling={**HANDLING, "arr": 2}))[0].index("O") == left


def test_a_key_held_before_the_start_is_charged():
    assert rows(final([*key(0, "moveLeft", hoisted=True), *key(9, "hardDrop")]))[0][0] == "O"


def test_a_resting_piece_locks_after_30_frames_and_safelock_ignores_a_late_drop():
    def pieces(*more, end):
        return final([*key(10, "softDrop"), *more], end=end).tally.pieces

    assert (pieces(end=40), pieces(end=41)) == (0, 1)
    assert (pieces(*key(45, "hardDrop"), end=60), pieces(*key(49, "hardDrop"), end=60)) == (1, 2)


def test_a_turn_that_is_held_acts_at_the_next_spawn():
    events = [*key(5, "rotateCW", held=20), *key(10, "hardDrop"), *key(30, "hardDrop")]
    facings = (
        final(events, handling={**HANDLING, "irs": irs}).last_lock.piece.facing.name
        for irs in ("tap", "hold")
    )
    assert tuple(facings) == ("N", "E")


@pytest.mark.parametrize(("frame", "risen"), [(29, []), (30, [".XXXXXXXXX"] * 2)])
def test_garbage_rises_20_frames_after_it_is_confirmed(frame, risen):
    assert rows(final([*garbage(10, 2), *key(frame, "hardDrop")]))[2:] == risen


def test_a_match_has_its_rounds_with_the_wins_before_each():
    rounds = read(as_file(ttrm()))
    assert [[(track.name, track.wins) for track in played.tracks] for played in rounds] == [
        [("ann", 0), ("bo", 0)],
        [("bo", 0), ("ann", 1)],
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"version": 20}, "a newer version"),
        ({"version": 14}, "another version"),
        ({"levels": True, "levelstatic": True, "levelstaticspeed": 0}, "levelstaticspeed"),
        ({"garbageentry": "continuous"}, "garbageentry set to continuous"),
        ({"survivalmode": "timer"}, "survivalmode"),
        ({"boardwidth": 4}, "boardwidth"),
        ({"kickset": "\x1b[2JARS\n"}, r"kickset set to \[2jars$"),
        ({"spinbonuses": "all"}, "spinbonuses"),
        ({"levels": True, "masterlevels": True}, "masterlevels"),
        ({"g": 1001}, "'g' must be at most 1,000$"),
        ({"boardheight": 3}, "'boardheight' must be at least 4$"),
        ({"g": float("nan")}, "damaged at character"),
        ({"handling": {"das": 6}}, "'arr' is missing"),
        ({"messiness_inner": 0.5}, "messiness_inner set to 0.5"),
        ({"seed": "one"}, "'seed' is not as it should be"),
        ({"seed": 1.5}, "'seed' is not as it should be"),
        ({"g": "nan"}, "'g' must be at least 0"),
        ({"end": 10**9}, "the limit is 3 hours"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        read(as_file(ttr(**options)))


@pytest.mark.parametrize("respell", [float, str])
def test_numbers_that_another_tool_has_respelt_give_the_same_game(respell):
    content = json.loads(as_file(ttr()), parse_int=respell)
    assert rows(run(content).final) == AFTER_ONE_LINE


def test_an_option_that_is_null_has_its_default():
    assert run(ttr(g=None, kickset=None)).final == run(ttr()).final


def test_events_and_messages_of_other_kinds_are_passed_over():
    others = [
        {"frame": 1, "type": "strategy", "data": 2},
        {"frame": 1, "type": "ige", "data": {"type": "target", "data": [1]}},
        {"frame": 1, "type": "ige", "data": {"type": "interaction", "data": {"type": "kev"}}},
        *key(2, "chat"),
    ]
    assert rows(final([*others, *ONE_LINE])) == AFTER_ONE_LINE


def test_more_than_two_players_are_refused():
    content = ttrm()
    content["replay"]["rounds"][0] *= 2
    with pytest.raises(ValueError, match="4 players"):
        read(as_file(content))


@pytest.mark.parametrize("name", ["version-18.ttr", "static-levels.ttr"])
def test_older_and_rarer_files_open(name):
    (played,) = read((Path(__file__).parents[1] / "cases" / name).read_bytes())
    game, _, _, differences = played.runs[0]
    assert (game.tally.pieces, game.lines, differences) == (13, 1, ())


def test_a_static_level_takes_the_same_rows_each_time():
    rules = final([], levels=True, levelstatic=True, levelstaticspeed=4).rules
    assert [rules.gravity.level(3, lines) for lines in (3, 4, 11, 12)] == [3, 4, 5, 6]


def old_game_with_garbage(version, **more):
    """Return a game in the older layout, in which two rows rise after the first piece."""
    content = old_ttr()
    full, *_, end = content["data"]["events"]
    full["data"]["options"]["version"] = version
    attack = {"type": "garbage", "amt": 2, **more}
    messages = [
        {"frame": 1, "type": "ige", "data": {"data": {"type": kind, "cid": 1, "data": attack}}}
        for kind in ("interaction", "interaction_confirm")
    ]
    content["data"]["events"] = [full, *messages, *key(30, "hardDrop"), end]
    return content


@pytest.mark.parametrize("version", [16, 17, 18])
def test_a_hole_is_the_attacks_own_column_or_else_is_drawn(version):
    assert rows(run(old_game_with_garbage(version, column=7)).final)[-1] == "XXXXXXX.XX"
    assert rows(run(old_game_with_garbage(version)).final)[-1] == ".XXXXXXXXX"


@pytest.mark.parametrize(
    ("date", "hole"),
    [("2025-05-06T18:59:59.000Z", 0), ("2025-05-06T19:00:00.000Z", 1), (None, 1), ("soon", 1)],
)
def test_a_cancelled_packet_draws_a_hole_only_since_may_2025(date, hole):
    (played,) = read(as_file({**ttr(), "ts": date}))
    network = Network(played.tracks[0].start.args[0])
    for number in (1, 2):
        network.receive(GarbageEvent(0, number, 1, None, None))
    before = network.deliver(replace(played.start(), tally=Tally(pieces=20)))
    after = network.count_lock(before, attack(before, 1))
    # Seed 1 draws 0.00001 and then 0.13. A packet that draws wastes the first.
    assert [packet.hole for packet in after.incoming] == [hole]


@pytest.mark.parametrize(("date", "pieces"), [("2025-02-15T23:00:00Z", 13), ("2025-02-16", 14)])
def test_the_opener_phase_was_a_piece_shorter_before_february_2025(date, pieces):
    assert run({**ttr(openerphase=14), "ts": date}).final.rules.attack.opener_pieces == pieces


@pytest.mark.parametrize(
    ("rule", "spinning"), [("T-spins", ""), ("all-mini", "S"), ("all-mini+", "ST")]
)
def test_which_pieces_spin_by_being_stuck(rule, spinning):
    spins = final([], spinbonuses=rule).rules.spins
    two_corners = [True, True, False, False]
    for kind in "ST":
        spin = spins.classify(kind, Facing.N, Turn(1, 0), two_corners, is_stuck=True)
        assert spin is (Spin.MINI if kind in spinning else Spin.NONE)


def test_a_solo_time_is_the_files_own():
    new = ttr()
    new["replay"]["results"]["stats"]["finaltime"] = 5025.0
    old = {**old_ttr(), "endcontext": {"finalTime": 5025.0}}
    assert (run(new).final.now, run(old).final.now) == (5_025_000, 5_025_000)


def recorded_results():
    lines = (SAMPLES / "rounds.jsonl").read_text().splitlines() if SAMPLES.is_dir() else []
    return [json.loads(line) for line in lines]


def read_sample(name):
    return read(gzip.decompress((SAMPLES / f"{name}.gz").read_bytes()))


@needs_samples
@pytest.mark.parametrize("name", sorted({case["file"] for case in recorded_results()}))
def test_real_files_give_their_own_results(name):
    rounds = read_sample(name)
    for wanted in (case for case in recorded_results() if case["file"] == name):
        tracks = rounds[wanted["round"] - 1].tracks
        game, _, _, differences = tracks[wanted["player"] - 1].run(False)
        attack = game.tally.attack if len(tracks) > 1 else 0
        found = {"pieces": game.tally.pieces, "lines": game.lines, "attack": attack}
        assert wanted.items() >= found.items()
        assert (wanted.get("board", rows(game)), differences) == (rows(game), ())


@needs_samples
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("s2-40-room.ttrm", "garbageentry"),
        ("old15-05-custom.ttr", "survivalmode"),
        ("solo19-01-zenith.ttr", "zenith"),
    ],
)
def test_real_files_that_cannot_be_followed(name, cause):
    with pytest.raises(ValueError, match=cause):
        read_sample(name)


@needs_samples
@pytest.mark.parametrize(
    "name", sorted({case["file"] for case in recorded_results() if "league" in case["file"]})
)
def test_the_bot_finds_every_placement_and_spin_of_real_league_games(name):
    for side in (played.seen_by(seat) for played in read_sample(name) for seat in (0, 1)):
        for before, after in side.turns():
            lock = after.last_lock
            spins = [
                list(Spin).index(placement.spin)
                for placement in legal_placements(before)
                if placement.cells == lock.piece.cells
            ]
            assert max(spins) >= list(Spin).index(lock.clear.spin)
