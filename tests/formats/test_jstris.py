"""Reading and simulating Jstris's replays."""

from itertools import islice

import pytest

from tests.support.outside import SAMPLES, as_file, jstris, needs_samples
from tetris_tui.formats.any_replay import read
from tetris_tui.formats.jstris import chance, lz_string

TO_LEFT_WALL, TURN_RIGHT, HARD_DROP, SOFT_DROP, FALL, HOLD, GARBAGE = 2, 5, 7, 8, 9, 10, 11

# Both were packed by npm's lz-string.
PACKED = (
    "N4IgxiBcoG5QzAOngGhAZwKaYCZRABaYA2xA9oiGumQGYAuAIgE5kAOAknpAExoC2UAIwBfNNxABqAOYcAggC0A7"
    "gF4VIEUA"
)
RUN_OF_AS = "IY18ZXTt-DFOS1b0c17Pd-wYUcSaWeRZVdTbXfQ408y62+x519z73-wMZA"


def run(content):
    (played,) = read(content if isinstance(content, bytes) else as_file(content))
    return played.runs[0]


def test_alea_gives_the_numbers_that_seedrandom_does():
    assert list(islice(chance.alea("hello."), 2)) == [0.4783254903741181, 0.8297006865032017]


def test_actions_move_the_piece_and_the_clock_wraps():
    """The seed's first number is 0.478, so the first piece is the fourth of I O T L J S Z."""
    game, _, _, differences = run(jstris((4000, TO_LEFT_WALL), (6, HARD_DROP)))
    assert (game.board.rows[::-1], game.now) == (("..L.......", "LLL......."), 4_100_000)
    assert differences is None


def test_a_fall_is_longer_in_a_soft_drop():
    steps = run(jstris((1, FALL), (2, SOFT_DROP), (3, FALL))).steps
    assert [step.game.piece.bottom for step in steps[:4]] == [19, 18, 18, 16]


def test_cheese_rows_come_as_actions_and_are_the_goal():
    (played,) = read(as_file(jstris((0, GARBAGE, "00010", "0111"), m=3 << 16)))
    assert played.runs[0].final.board.rows == ("GGGGGGG.GG",) * 2
    assert (played.setup.mode, played.setup.option("lines")) == ("dig", 2)


def test_a_packed_replay_is_the_same_game():
    assert run(PACKED.encode()).final.board.rows[::-1] == ("..L.......", "LLL.......")


def test_packed_text_cannot_grow_past_its_limit():
    assert lz_string.unpack(RUN_OF_AS, 2000) == "a" * 2000
    with pytest.raises(ValueError, match="too large"):
        lz_string.unpack(RUN_OF_AS, 1999)


def test_a_pause_is_counted_once():
    # The pause of 10 s begins at 100 ms. 50 ms after it, the 12-bit clock shows 10,150 - 2 * 4,094.
    content = jstris((100, 15, "0000", f"{10_000:016b}"), (1962, 7))
    (played,) = read(as_file(content))
    assert played.runs[0].final.now == 10_150_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (jstris((1, HOLD), v=3.4), "a newer version"),
        (jstris((1, HOLD), r=1), "other rules"),
        (jstris((1, HOLD), m=6 << 16), "mode 6"),
        (jstris((1, 12)), "solid rows"),
        (jstris((1, 15, "0011")), "special action"),
        (jstris((1, GARBAGE, "00001", "1111")), "outside the well"),
        (jstris((1, GARBAGE)), "cut short"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(as_file(content))


@needs_samples
def test_real_games():
    sprint = run((SAMPLES / "sprint40.json").read_bytes()).final
    cheese = run((SAMPLES / "cheese100.txt").read_bytes()).final
    assert (sprint.tally.pieces, sprint.lines) == (102, 40)
    assert (cheese.tally.pieces, cheese.lines, cheese.tally.dug) == (162, 154, 100)
    assert cheese.now == 47_695_000
