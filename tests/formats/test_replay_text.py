"""Writing and reading our own replay files."""

import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import replay_of, topped_out
from tetris_tui import Action, Attack, Handling
from tetris_tui.engine.actions import Charge
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.replay_text import read, write
from tetris_tui.formats.replay.values import Result
from tetris_tui.rules.modes import MODES, Kind
from tetris_tui.rules.setup import Setup

RECORDED = Path(__file__).parents[1] / "cases" / "replays"
TEXT = write(topped_out())


def with_checksum(text):
    """Give the text a right checksum, as someone who knows the format would forge it."""
    body = text.rpartition("check ")[0]
    return f"{body}\ncheck {zlib.crc32(' '.join(body.split()).encode()):08x}\n".encode()


@pytest.mark.parametrize(
    "mode", [mode.name for mode in MODES.values() if mode.kind is not Kind.DRILL]
)
def test_a_recorded_replay_of_each_mode_still_gives_its_result(mode):
    replay = read((RECORDED / f"{mode}.replay").read_bytes())
    assert replay.setup.mode == mode
    assert replay.result.lines > 0
    for side, track in enumerate(replay.tracks):
        assert Result.of(replay.final(side)) == track.result


@pytest.mark.parametrize(
    ("move", "code", "version"),
    [
        (Handling(100, 0, 0), "h100/0/0", 1),
        (Handling(100, 0, 0, 17), "h100/0/0/17/0", 2),
        (Handling(das_cancel=True), "h167/33/20/0/1", 2),
        (Charge(1, 80), "+r80", 2),
    ],
)
def test_a_replay_has_the_oldest_format_that_holds_it(move, code, version):
    text = write(replay_of(Setup.of("sprint", 1), [(0, move)]))
    assert f"\nformat {version}\n" in text
    assert f"\nmoves 0{code}\n" in text


def test_the_sample_of_format_2_still_gives_its_result():
    replay = read((RECORDED / "format-2.replay").read_bytes())
    assert Result.of(replay.final()) == replay.result
    assert replay.final().board.rows == ("..OO..OOOO",) * 2


def test_the_sample_of_format_4_still_gives_its_result():
    replay = read((RECORDED / "format-4.replay").read_bytes())
    game = replay.final()
    assert Result.of(game) == replay.result
    # The clock sends a row every three seconds, and all that the player sent comes back.
    rows_received = game.tally.cancelled + game.tally.risen + game.incoming_rows
    assert rows_received == game.now // 3_000_000 + game.tally.sent


def test_every_kind_of_move_and_set_up_survives():
    setup = Setup.of("marathon", 0, {"level": 3}, "ITO", ["XXX....XXX"], "S")
    moves = [*Action, Attack(4), Handling(100, 0, 0), Handling(1, 2, 3, 4, True), Charge(-1, 80)]
    replay = replay_of(setup, [(n * 1500, move) for n, move in enumerate(moves)], "Zoë O'Hara")
    assert read(write(replay).encode()) == replay


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\n" + TEXT.replace("\n", "  \n\n")).encode(),
        TEXT.rstrip().encode(),
    ],
)
def test_a_replay_that_passed_through_an_editor_or_mail(data):
    assert read(data) == topped_out()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a replay"),
        (b"\x89PNG\r\n", "not a replay"),
        (TEXT[:-20].encode(), "cut short"),
        (TEXT[:-3].encode(), "cut short"),
        (TEXT.replace("seed 1", "seed 2").encode(), "altered"),
        (TEXT.replace("format 1", "format 6").encode(), "newer release"),
        (TEXT.replace("rules 1", "rules 2").encode(), "newer release"),
        (with_checksum(TEXT.replace("1000s", "31536000000s", 1)), "30 days"),
        (with_checksum(TEXT.replace("1000s", "1000?", 1)), "not a move"),
        (with_checksum(TEXT.replace("1000s", "0g1 " * 20_001, 1)), "20,000 attacks"),
        (with_checksum(TEXT.replace("mode marathon", "mode chess")), "unknown mode"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_replay_gets_one_line_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        read(data)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("version", [1, 2])
def test_a_replay_keeps_its_rules_version_in_a_later_release(monkeypatch, version):
    monkeypatch.setattr(replay_text, "RULES_VERSION", 3)
    replay = read(with_checksum(TEXT.replace("rules 1", f"rules {version}")))
    assert f"\nrules {version}\n" in write(replay)


@pytest.mark.parametrize("filler", ["ab " * 2_400_000, "ab\n" * 600_000], ids=["words", "lines"])
def test_too_much_text_is_refused_before_it_is_split(filler):
    with pytest.raises(ValueError, match="too long"):
        read((TEXT + filler).encode())


def test_the_limits_on_size_and_moves():
    with pytest.raises(ValueError, match="16 MB"):
        read(TEXT.encode() + b" " * replay_text.MAX_BYTES)
    with pytest.raises(ValueError, match="2,000,000 moves"):
        read(with_checksum(TEXT.replace("1000s", "0l " * replay_text.MAX_MOVES, 1)))


@pytest.mark.parametrize("mode", MODES)
def test_weeks_between_two_keys_take_no_longer_than_the_game(mode):
    weeks = 29 * 86_400 * 10**6
    replay = replay_of(Setup.of(mode, 1), [(0, Action.PRESS_LEFT), (weeks, Action.RIGHT)])
    assert replay.final().is_over or replay.final().now == weeks


def test_a_name_in_a_file_stays_text():
    track = replace(topped_out().tracks[0], name="x")
    text = write(replace(topped_out(), tracks=(track,))).replace(
        "player x", "player \x1b[2J\u202ex"
    )
    assert read(with_checksum(text)).tracks[0].name == "[2Jx"


WORDS = [
    "player",
    "moves",
    "result",
    "board",
    "hold",
    "\n",
    "=",
    "-1",
    "9" * 30,
    "0g0",
    "٣s",
    "0h1/1",
]


@settings(max_examples=300)
@given(
    st.integers(0, len(TEXT) - 16), st.integers(0, 12), st.sampled_from(WORDS) | st.text(max_size=6)
)
def test_a_mangled_replay_is_refused_or_plays(at, length, insert):
    with suppress(ValueError):
        body = TEXT.rpartition("check ")[0]
        replay = read(with_checksum(body[:at] + insert + body[at + length :] + "check "))
        assert replay.final().now <= replay.tracks[0].timeline[-1][0]


@given(st.binary(max_size=200))
def test_noise_is_not_a_replay(data):
    with pytest.raises(ValueError, match="not a replay"):
        read(data)


def test_only_a_game_with_a_later_option_needs_format_3():
    usual = write(replay_of(Setup.of("sprint", 1, {"rules": "modern"}), []))
    league = write(replay_of(Setup.of("sprint", 1, {"rules": "league"}), []))
    assert "format 1\n" in usual and "options lines=40\n" in usual
    assert "format 3\n" in league and "options lines=40 rules=league\n" in league
    assert replay_text.read(league.encode()).setup.start().rules.name == "league"
