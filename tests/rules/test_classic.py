"""The rules of NES Tetris."""

from collections import Counter
from dataclasses import replace
from math import ceil

import pytest

from tests.engine.positions import cells_of, clearing, left_edge, play, position, until
from tetris_tui import Action, Handling, Outcome, new_game, next_due, reduce

PICTURES = {
    "T": "XOX/.X. .X/XO/.X .X./XOX X./OX/X.",
    "J": "XOX/..X .X/.O/XX X../XOX XX/O./X.",
    "L": "XOX/X.. XX/.O/.X ..X/XOX X./O./XX",
    "S": ".OX/XX. X./OX/.X",
    "Z": "XO./.XX .X/OX/X.",
    "I": "XXOX X/X/O/X",
    "O": "XO/XX",
}
FRAMES_A_ROW = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, *[5] * 3, *[4] * 3, *[3] * 3, *[2] * 10, 1, 1]


def classic(**given):
    return new_game("classic", seed=1, **given)


def frame(number):
    """Return the game time at which a frame begins, at 60.0988 frames a second."""
    return ceil(number * 10**10 / 600_988)


def frames_of(game, measure, last):
    """List the frames, up to the last, in which `measure` changes."""
    changes = []
    for number in range(game.beat + 1, last + 1):
        before, game = game, until(game, frame(number))
        if before.piece and game.piece and measure(before) != measure(game):
            changes.append(number)
    return changes


def height(game):
    return game.piece.y


def test_there_is_one_preview_and_no_modern_moves():
    game = classic(queue="TI")
    assert game.previews == "I"
    assert play(game, Action.HOLD, Action.HARD_DROP, Action.ROTATE_180) == game


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize(("turn", "way"), [(Action.ROTATE, 1), (Action.ROTATE_CCW, -1)])
def test_shapes_turn_on_a_pivot_that_spawns_at_5_19(kind, turn, way):
    game, pictures = classic(queue=kind), PICTURES[kind].split()
    for turns in range(5):
        rows = pictures[turns * way % len(pictures)].split("/")
        [(left, up)] = cells_of(rows, "O")
        assert game.piece.cells == {(5 + x - left, 19 + y - up) for x, y in cells_of(rows, "XO")}
        game = reduce(game, turn)


def test_a_turn_does_not_kick():
    game = position("#......... ##........ #.........", "T", "W", "classic")
    assert play(game, Action.ROTATE) == play(game, Action.ROTATE_CCW) == game


@pytest.mark.parametrize(("level", "frames"), enumerate(FRAMES_A_ROW))
def test_the_first_piece_hangs_96_frames_and_then_falls_by_the_table(level, frames):
    game = replace(classic(), level=level)
    assert frames_of(game, height, 96 + 2 * frames) == [96, 96 + frames, 96 + 2 * frames]


def test_a_piece_locks_when_a_step_down_fails():
    game = position("##........ ##........ ..........", "O", mode="classic")
    game = reduce(game, Action.RIGHT, frame(96 + 47))
    assert (game.is_resting, game.tally.pieces) == (True, 0)
    assert until(game, frame(96 + 48)).board.cells == {(1, 0), (2, 0), (1, 1), (2, 1)}


@pytest.mark.parametrize(
    ("y", "frames"), enumerate([*[10] * 2, *[12] * 4, *[14] * 4, *[16] * 4, *[18] * 6])
)
def test_the_entry_delay_goes_by_the_height_of_the_pivot(y, frames):
    game = position("####...... " + "X......... " * y, "I", mode="classic")
    game = reduce(game, Action.SOFT_DROP)
    assert (game.piece, next_due(game)) == (None, frame(frames))


@pytest.mark.parametrize(("lock", "more"), [(4, 20), (5, 19), (6, 18), (7, 17)])
def test_a_clear_adds_five_wipes_on_frames_that_divide_by_four(lock, more):
    game = reduce(position("####XXXXXX", "I", mode="classic"), Action.SOFT_DROP, frame(lock))
    assert next_due(game) == frame(lock + more + 10)


@pytest.mark.parametrize("last", "TJZOSLI")
def test_the_dealer_has_the_consoles_odds(last):
    game = classic()
    dealt = Counter()
    chance = game.piece_chance
    for _ in range(12_800):
        kind, chance = game.rules.dealing.deal(chance, game.rules.kinds, last)
        dealt[kind] += 1
    for kind in "TJZOSLI":
        weight = 12 if last + kind in ("TZ", "JT", "ZJ", "LT", "IS") else 10
        if kind == last:
            weight = 4 if kind in "OS" else 2
        assert dealt[kind] / 200 == pytest.approx(weight, abs=0.8)


@pytest.mark.parametrize("level", [0, 9])
@pytest.mark.parametrize(("rows", "award"), enumerate([0, 40, 100, 300, 1200]))
def test_awards(rows, award, level):
    assert clearing(classic(level=level), rows, perfect=True).score == award * (level + 1)


def test_the_level_after_the_clear_counts():
    assert clearing(replace(classic(), lines=9), 1).score == 80


def test_the_score_stops_at_999999():
    assert clearing(replace(classic(), score=999_000), 4).score == 999_999


@pytest.mark.parametrize(
    ("start", "lines"),
    enumerate([*range(10, 100, 10), *[100] * 7, *range(110, 200, 10), *[200] * 5]),
)
def test_the_first_rise_and_then_one_every_ten_lines(start, lines):
    def level_at(count):
        return clearing(replace(classic(level=start), lines=count - 1), 1).level - start

    assert [level_at(lines + more) for more in (-1, 0, 9, 10)] == [0, 1, 1, 2]


def test_the_game_is_lost_when_a_piece_locks_on_the_stack():
    game = classic(queue="O", board=["....X....."] * 20)
    assert not game.is_over
    assert reduce(game, Action.TICK).outcome is Outcome.TOPPED_OUT
    assert not play(game, Action.RIGHT, *[Action.SOFT_DROP] * 19).is_over


def test_das_is_16_and_6_whatever_the_handling():
    game = play(classic(queue="O"), Handling(0, 0, 0), Action.PRESS_LEFT)
    assert left_edge(game) == 3
    assert frames_of(game, left_edge, 60) == [16, 22, 28]


def test_a_new_press_starts_the_counter_again():
    game = reduce(reduce(classic(queue="O"), Action.PRESS_LEFT), Action.RELEASE_LEFT, frame(15))
    assert frames_of(reduce(game, Action.PRESS_LEFT), left_edge, 35) == [31]


def test_a_blocked_shift_charges_the_counter():
    picture = """
        ...X##....
        ....##....
        ..........
    """
    game = reduce(position(picture, "O", mode="classic"), Action.PRESS_LEFT, frame(94))
    assert frames_of(game, left_edge, 105) == [97, 103]


def test_the_counter_is_frozen_between_pieces_and_carries_over():
    game = reduce(position("...##..... ...##.....", "O", mode="classic"), Action.PRESS_RIGHT)
    game = reduce(game, Action.SOFT_DROP, frame(10))
    assert frames_of(game, left_edge, 33) == [26, 32]


def test_a_press_between_pieces_keeps_the_charge_of_a_released_key():
    game = position("##........ ##........", "O", mode="classic")
    game = play(game, Action.PRESS_LEFT, Action.RELEASE_LEFT, Action.SOFT_DROP)
    assert frames_of(reduce(game, Action.PRESS_RIGHT, frame(5)), left_edge, 20) == [11, 17]


def test_the_counter_starts_the_game_uncharged():
    game = reduce(position("##........ ##........", "O", mode="classic"), Action.SOFT_DROP)
    assert frames_of(reduce(game, Action.PRESS_RIGHT, frame(5)), left_edge, 30) == [26]


def test_nothing_shifts_while_down_is_held():
    game = play(classic(queue="O"), Action.PRESS_DOWN, Action.PRESS_LEFT)
    assert left_edge(until(game, frame(40))) == 4


def test_soft_drop_starts_on_the_third_frame_and_ends_the_hang():
    game = reduce(classic(), Action.PRESS_DOWN, frame(1))
    assert frames_of(game, height, 8) == [3, 5, 7]


def test_faster_gravity_still_applies_in_a_soft_drop():
    game = reduce(replace(classic(), level=29), Action.PRESS_DOWN)
    assert height(until(game, frame(6))) == 19 - 6


def test_down_does_nothing_while_a_direction_is_held():
    game = play(classic(), Action.PRESS_LEFT, Action.PRESS_DOWN)
    assert frames_of(game, height, 40) == []


def test_down_must_be_pressed_anew_for_each_piece():
    game = until(reduce(classic(queue="OO"), Action.PRESS_DOWN), frame(38 + 10))
    assert (game.tally.pieces, game.score) == (1, 18)
    assert frames_of(game, height, 100) == [48 + 48]


def test_only_the_unbroken_soft_drop_that_locks_earns_points():
    game = reduce(reduce(classic(queue="O"), Action.PRESS_DOWN), Action.RELEASE_DOWN, frame(20))
    assert until(game, frame(20 + 48 * 9)).score == 0
    assert until(reduce(game, Action.PRESS_DOWN), frame(40)).score == 8
