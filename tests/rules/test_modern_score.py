"""T-spins and the score."""

from dataclasses import replace

import pytest

from tests.engine.positions import SECOND, clearing, play, position, spinning, until
from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.clears import Spin

SLOT = """
    XX#.......
    X.##XXXXXX
    XX#XXXXXXX
"""


def at_level(level):
    return new_game(seed=1, level=level, fixed_level=1)


def name_after(game, *actions):
    return play(game, *actions, Action.HARD_DROP).last_lock.clear.name


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(("rows", "points"), enumerate([0, 100, 300, 500, 800]))
def test_plain_clears(rows, points, level):
    assert clearing(at_level(level), rows).score == points * level


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("MINI T-SPIN", 100),
        ("MINI T-SPIN SINGLE", 200),
        ("MINI T-SPIN DOUBLE", 400),
        ("T-SPIN", 400),
        ("T-SPIN SINGLE", 800),
        ("T-SPIN DOUBLE", 1200),
        ("T-SPIN TRIPLE", 1600),
    ],
)
def test_t_spins(name, points, level):
    game = spinning(at_level(level), name)
    assert (game.last_lock.clear.callouts, game.score) == ((name,), points * level)


@pytest.mark.parametrize(
    ("picture", "kind", "facing", "points"),
    [
        ("####XXXXXX", "I", "N", 100 + 800),
        ("##XXXXXXXX ##XXXXXXXX", "O", "N", 300 + 1200),
        ("##XXXXXXXX #XXXXXXXXX #XXXXXXXXX", "J", "E", 500 + 1800),
        ("#XXXXXXXXX " * 4, "I", "E", 800 + 2000),
    ],
)
def test_perfect_clears(picture, kind, facing, points):
    game = reduce(position(picture, kind, facing, level=3), Action.HARD_DROP)
    assert game.score == 3 * points
    assert "PERFECT CLEAR" in game.last_lock.clear.callouts


def test_a_back_to_back_tetris_perfect_clear_is_4400():
    game = clearing(clearing(at_level(1), 4), 0)
    assert clearing(game, 4, perfect=True).score - game.score == 4400


def test_the_level_before_the_clear_counts():
    game = clearing(replace(new_game(), lines=9), 1)
    assert (game.score, game.level) == (100, 2)


def test_drops_earn_one_and_two_a_row_at_any_level():
    game = new_game(queue="T", level=5)
    assert play(game, *[Action.SOFT_DROP] * 3).score == 3
    assert play(game, Action.TO_FLOOR, Action.SOFT_DROP).score == 19
    assert play(game, Action.SOFT_DROP, Action.HARD_DROP).score == 1 + 2 * 18
    assert until(game, 2 * SECOND).score == 0


def test_back_to_back_is_half_as_much_again_but_not_on_the_combo():
    game = spinning(clearing(at_level(2), 4), "T-SPIN DOUBLE")
    assert game.score == 2 * (800 + 1800 + 50)
    assert game.last_lock.clear.callouts == ("T-SPIN DOUBLE", "BACK-TO-BACK", "COMBO 1")


@pytest.mark.parametrize(
    ("between", "tetris"),
    [(0, 1200), (1, 800), (2, 800), (3, 800), ("T-SPIN", 1200), ("MINI T-SPIN SINGLE", 1200)],
)
def test_only_a_plain_clear_ends_the_chain(between, tetris):
    make = spinning if isinstance(between, str) else clearing
    game = clearing(make(clearing(at_level(1), 4), between), 0)
    assert clearing(game, 4).score - game.score == tetris


def test_a_spin_without_rows_neither_starts_a_chain_nor_profits_from_one():
    assert clearing(spinning(at_level(1), "T-SPIN"), 4).score == 400 + 800
    assert spinning(clearing(at_level(1), 4), "T-SPIN").score == 800 + 400


def test_a_combo_counts_from_the_second_clear_until_a_piece_clears_nothing():
    game = at_level(2)
    gains = []
    for rows in (1, 1, 1, 1, 0, 1):
        before, game = game, clearing(game, rows)
        gains.append(game.score - before.score)
    assert gains == [200, 300, 400, 500, 0, 200]
    assert (game.tally.best_combo, dict(game.tally.clears)) == (3, {"SINGLE": 5})


def test_without_a_turn_there_is_no_spin():
    assert name_after(position("XX........ X###XXXXXX XX#XXXXXXX", "T", "S")) == "DOUBLE"


def test_a_move_that_fails_keeps_the_spin():
    game = position(SLOT, "T", "E")
    assert name_after(game, Action.ROTATE, Action.LEFT, Action.SOFT_DROP) == "T-SPIN DOUBLE"


def test_a_shift_after_the_turn_cancels_the_spin():
    game = play(position("X#........ ###....... X.XX......", "T"), *[Action.ROTATE_180] * 2)
    assert name_after(game) == "MINI T-SPIN"
    assert name_after(game, Action.RIGHT, Action.LEFT) == ""


@pytest.mark.parametrize("fall", [(), (Action.SOFT_DROP,), (Action.TICK,)])
def test_a_fall_after_the_turn_cancels_the_spin(fall):
    picture = """
        .#........
        ##X.......
        .#........
        .XXXXXXXXX
    """
    # The half turn kicks the T to the wall, from where it falls into three corners.
    game = reduce(position(picture, "T", "W"), Action.ROTATE_180)
    assert game.piece.cells == {(0, 1), (0, 2), (0, 3), (1, 2)}
    assert name_after(game, *fall) == "SINGLE"


def test_two_corners_are_no_spin():
    game = position("..#....... X.##XXXXXX XX#XXXXXXX", "T", "E")
    assert name_after(game, Action.ROTATE) == "DOUBLE"


def test_the_floor_counts_as_filled():
    picture = """
        .#X.......
        X##X......
        .#........
    """
    game = reduce(position(picture, "T", "E"), Action.ROTATE_CCW)
    assert game.piece.cells == {(1, 0), (2, 0), (3, 0), (2, 1)}
    assert name_after(game) == "MINI T-SPIN"


def test_only_a_t_spins():
    picture = """
        XX.#......
        X###......
        X.XXXXXXXX
        X.XXXXXXXX
        X..XXXXXXX
    """
    assert name_after(position(picture, "L"), Action.ROTATE) == "TRIPLE"


def test_the_fifth_kick_makes_a_mini_full():
    picture = """
        XX#.......
        X###......
        X.XXXXXXXX
        X..XXXXXXX
        X..XXXXXXX
    """
    assert name_after(position(picture, "T"), Action.ROTATE) == "T-SPIN DOUBLE"


def test_the_fifth_kick_of_a_half_turn_leaves_a_mini():
    picture = """
        ..X.......
        ..X.......
        X#X.......
        X##.......
        X#X.......
    """
    game = reduce(position(picture, "T", "E"), Action.ROTATE_180)
    assert game.piece.cells == {(1, 2), (1, 3), (1, 4), (0, 3)}
    assert name_after(game) == "MINI T-SPIN"


def test_back_to_back_is_counted_while_the_bonus_stays_the_same():
    game = at_level(1)
    seen = []
    for rows in (4, 0, 4, 0, 4, 0, 1, 0, 4):
        before, game = game, clearing(game, rows)
        if rows:
            sent = game.tally.attack - before.tally.attack
            seen.append((game.back_to_back, game.back_to_back_count, sent))
    assert seen == [(True, 0, 4), (True, 1, 5), (True, 2, 5), (False, 0, 0), (True, 0, 4)]
    assert game.back_to_back is True


def test_a_program_can_start_and_end_a_chain():
    assert clearing(replace(at_level(1), back_to_back=True), 4).score == 1200
    game = clearing(clearing(clearing(at_level(1), 4), 4), 0)
    assert clearing(replace(game, back_to_back=False), 4).score - game.score == 800


def test_a_rule_set_can_give_a_spin_to_any_piece():
    game = position("....#..... ....##.... .....#....", "S", "E")
    rules = replace(game.rules, spins=lambda board, piece, turn: Spin.MINI)
    game = play(replace(game, rules=rules), Action.ROTATE_180, Action.HARD_DROP)
    assert (game.last_lock.clear.name, game.tally.clears) == ("MINI S-SPIN", (("MINI S-SPIN", 1),))
