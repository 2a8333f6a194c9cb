"""Custom rules: what each option does, and sets of them as presets and as a line of text."""

from collections import Counter

import pytest

from tetris_tui import Action, Attack, Outcome, new_game, next_due, reduce
from tetris_tui.engine.actions import MILLISECOND, SECOND
from tetris_tui.engine.clears import Spin
from tetris_tui.rules.custom import PRESETS
from tetris_tui.rules.custom_sets import read_line, write_line
from tetris_tui.rules.league import LEAGUE
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.modes import Ranking, mode_of_table
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.text.wording import table_name


def custom(**options):
    return new_game("custom", **{"seed": 1, **options})


def play(game, *actions):
    for action in actions:
        game = reduce(game, action)
    return game


def test_the_defaults_change_nothing():
    assert custom().rules == MODERN
    assert custom(rules="league").rules == LEAGUE
    assert Setup.of("custom").category == ""
    assert Setup.of("versus").category == "level=3"


@pytest.mark.parametrize("rules", ["modern", "league"])
@pytest.mark.parametrize(
    ("width", "columns"), [(4, [0, 1, 2, 3]), (7, [2, 3, 4, 5]), (20, [8, 9, 10, 11])]
)
def test_an_i_enters_over_the_middle(rules, width, columns):
    game = custom(width=width, queue="I", rules=rules)
    assert sorted(x for x, _ in game.piece.cells) == columns


@pytest.mark.parametrize("height", [10, 40])
def test_the_well_is_lost_at_its_own_height(height):
    game = custom(height=height, queue="O" * 30)
    game = play(game, *[Action.HARD_DROP] * (height // 2))
    assert len(game.board.rows) == height
    assert not game.is_over
    assert play(game, Action.HARD_DROP).outcome is Outcome.TOPPED_OUT


@pytest.mark.parametrize(("gravity", "frames", "rows"), [("20G", 1, 20), (1, 6, 6), (0.5, 20, 10)])
def test_gravity_is_in_rows_a_frame(gravity, frames, rows):
    game = custom(height=40, gravity=gravity)
    later = reduce(game, Action.TICK, frames * SECOND // 60 + 100)
    assert game.piece.y - later.piece.y == rows


def test_with_no_gravity_a_piece_waits():
    assert next_due(custom(gravity="none")) is None


def test_the_lock_delay():
    game = play(custom(lock_delay=2000), Action.TO_FLOOR)
    assert next_due(game) == 2 * SECOND


def test_previews_hold_and_half_turns_can_be_taken_away():
    game = custom(previews=0, hold=False, half_turns=False, queue="T")
    assert game.previews == ""
    assert play(game, Action.HOLD, Action.ROTATE_180) == game
    assert custom(hold="T").hold == "T"


def test_the_random_dealer_repeats_pieces_and_is_even():
    game = custom(dealer="random")
    pieces, rng = "", game.piece_chance
    for _ in range(7000):
        piece, rng = game.rules.dealing.deal(rng, "IOTSZJL", "")
        pieces += piece
    assert "III" in pieces  # which no two bags can give
    assert all(900 < count < 1100 for count in Counter(pieces).values())


T_SLOT = {"queue": "T", "board": ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]}
S_SLOT = {"queue": "S", "board": ["......XXXX", "XXXX..XXXX", "XXX..XXXXX"]}
T_KEYS = (Action.ROTATE, Action.TO_FLOOR, Action.ROTATE)
S_KEYS = (Action.ROTATE_CCW, Action.RIGHT, Action.TO_FLOOR, Action.ROTATE_CCW)


@pytest.mark.parametrize(
    ("spins", "rules", "by_t", "by_s"),
    [
        ("usual", "modern", Spin.FULL, Spin.NONE),
        ("all", "modern", Spin.FULL, Spin.MINI),
        ("t-spins", "league", Spin.FULL, Spin.NONE),
        ("none", "league", Spin.NONE, Spin.NONE),
    ],
)
def test_the_spin_rule(spins, rules, by_t, by_s):
    for slot, keys, spin in ((T_SLOT, T_KEYS, by_t), (S_SLOT, S_KEYS, by_s)):
        game = custom(spins=spins, rules=rules, **slot)
        clear = play(game, *keys, Action.HARD_DROP).last_lock.clear
        assert (clear.rows, clear.spin) == (2, spin)


@pytest.mark.parametrize("rules", ["modern", "league"])
@pytest.mark.parametrize(("multiplier", "rows"), [(0, 0), (0.5, 2), (2.5, 10)])
def test_the_multiplier_scales_a_tetris(rules, multiplier, rows):
    board = ["X.........", *["XXXXXXXXX."] * 4]
    game = new_game("versus", multiplier=multiplier, rules=rules, queue="I", board=board)
    game = play(game, Action.ROTATE, Action.TO_RIGHT_WALL, Action.HARD_DROP)
    assert (game.lines, game.tally.sent) == (4, rows)


@pytest.mark.parametrize(("messiness", "moves"), [(0, 0), (100, 7)])
def test_messiness_moves_the_hole_within_an_attack(messiness, moves):
    game = play(custom(messiness=messiness, garbage_delay=0), Attack(8), Action.HARD_DROP)
    holes = [row.index(".") for row in game.board.rows[:8]]
    assert game.tally.risen == 8
    assert sum(holes[y] != holes[y + 1] for y in range(7)) == moves


def test_a_huge_messy_attack_is_not_split_further_than_the_well_is_high():
    game = play(custom(messiness=100), Attack(9999), Attack(9999))
    assert game.incoming_rows == 2 * 9999
    assert len(game.incoming) <= game.board.height + 1


def test_garbage_waits_for_its_delay():
    game = play(custom(garbage_delay=3000, gravity=0), Attack(2))
    early = reduce(game, Action.HARD_DROP, 2999 * MILLISECOND)
    assert early.tally.risen == 0
    assert reduce(early, Action.HARD_DROP, 3 * SECOND).tally.risen == 2


def test_a_goal_of_lines_is_ranked_by_time_and_any_other_by_score():
    race = play(custom(width=4, lines=2, queue="II"), Action.HARD_DROP, Action.HARD_DROP)
    assert race.outcome is Outcome.GOAL
    timed = reduce(custom(time=5), Action.TICK, 9 * SECOND)
    assert (timed.outcome, timed.now) == (Outcome.GOAL, 5 * SECOND)
    assert mode_of_table("custom", "width=4 lines=2").ranking is Ranking.TIME
    assert mode_of_table("custom", "time=5").ranking is Ranking.SCORE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": 3}, "width must be a whole number from 4 to 20, not 3"),
        ({"height": 41}, "from 10 to 40"),
        ({"gravity": 21}, "gravity must be rising, none, or from 0.01 to 20"),
        ({"gravity": float("nan")}, "from 0.01 to 20"),
        ({"multiplier": "lots"}, "from 0.1 to 5"),
        ({"dealer": "bag"}, "7-bag or random"),
        ({"lines": 10, "time": 10}, "lines or of time, not both"),
        ({"mode": "opener", "width": 4}, "opener needs a well 10 wide"),
    ],
)
def test_a_bad_value_is_refused_with_its_range(options, message):
    with pytest.raises(ValueError, match=message):
        new_game(**{"mode": "custom", **options})


def test_each_set_has_one_table_however_it_is_spelled():
    categories = {Setup.of("custom", 0, {"gravity": g}).category for g in (20, 20.0, "20g")}
    assert categories == {"gravity=20"}
    assert table_name("custom", "gravity=20") == "Custom, 20G"
    assert table_name("versus", "level=3 width=4 gravity=0.02") == "Versus, four-wide, bot level 3"
    assert table_name("custom", "gravity=0 hold=0") == "Custom, no gravity, no hold"


@pytest.mark.parametrize(
    "values", [{}, *PRESETS.values(), {"hold": False, "garbage_delay": 0, "dealer": "random"}]
)
def test_a_set_comes_back_from_its_line(values):
    assert read_line(write_line(values)) == values


@pytest.mark.parametrize(
    "line",
    [
        "tetris-tui play custom --width 4 --gravity 0.5 --no-hold",
        "\ufeff `$ tetris-tui play custom --width=4 \r\n--gravity\u00a00.5G --no-hold`\r\n",
        "“—width 4 –gravity 0.5 —no-hold”",
        "Width = 4, Gravity = 0.5; hold = off, height=20",
    ],
)
def test_a_line_is_read_as_chat_and_people_change_it(line):
    assert read_line(line) == {"width": 4, "gravity": 0.5, "hold": False}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (" ", "has no options"),
        ("--width", "cut short"),
        ("--width 4 --width 5", "width twice"),
        ("--wdith 4", "unknown option '--wdith'"),
        ("--lock-delay 1,000", "from 100 to 5000, not '1,000'"),
        ("--hold " * 200, "at most 1000 characters"),
    ],
)
def test_a_bad_line_is_refused(line, message):
    with pytest.raises(ValueError, match=message):
        read_line(line)
