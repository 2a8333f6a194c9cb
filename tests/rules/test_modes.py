"""The modes' goals and options, and what `new_game` refuses."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.engine.positions import SECOND, clearing, covering, play, swept_until, until
from tetris_tui import Action, Outcome, new_game, next_due, reduce
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.setup import Setup


def holes(game):
    return [row.index(".") for row in game.board.rows if "G" in row]


def dig_one_row(game):
    """Plug the top row of garbage with an I, and sweep away what is left of the I."""
    y = len(game.board.rows) - 1
    x = game.board.rows[y].index(".")
    game = play(covering(game, "I", "E", {(x, y + up) for up in range(4)}), Action.HARD_DROP)
    return replace(game, board=game.board.with_rows(row for row in game.board.rows if "G" in row))


@pytest.mark.parametrize("mode", MODES)
def test_a_new_game_has_a_piece_in_play_and_no_time_gone(mode):
    game = new_game(mode)
    assert game.board.fits(game.piece)
    assert (game.now, game.score, game.lines, game.is_over) == (0, 0, 0, False)


@pytest.mark.parametrize(
    ("mode", "options", "lines"),
    [
        ("marathon", {}, 150),
        ("marathon", {"level": 12}, 150),
        ("sprint", {}, 40),
        ("sprint", {"lines": 7}, 7),
    ],
)
def test_a_goal_of_lines(mode, options, lines):
    game = clearing(replace(new_game(mode, **options), lines=lines - 2), 1)
    assert not game.is_over
    assert clearing(game, 1).outcome is clearing(game, 4).outcome is Outcome.GOAL


def test_marathon_can_be_endless_or_stay_at_its_level():
    assert not clearing(replace(new_game(endless=True), lines=149), 4).is_over
    assert clearing(replace(new_game(level=3, fixed_level=True), lines=50), 4).level == 3


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig"])
def test_races_keep_the_gravity_of_level_one(mode):
    game = clearing(replace(new_game(mode, seed=1), lines=30), 1)
    assert (game.level, next_due(game)) == (1, SECOND)


def test_ultra_ends_at_two_minutes_exactly():
    game = swept_until(new_game("ultra", seed=1), 120 * SECOND - 1)
    assert not game.is_over
    late = reduce(game, Action.HARD_DROP, 125 * SECOND)
    assert (late.outcome, late.now, late.score) == (Outcome.GOAL, 120 * SECOND, game.score)


@pytest.mark.parametrize(("given", "lines"), [(None, 18), (3, 3), (60, 60)])
def test_dig_shows_nine_rows_at_most_with_holes_that_move(given, lines):
    game = new_game("dig", seed=5, lines=given)
    for left in range(lines, 0, -1):
        assert not game.is_over
        assert len(holes(game)) == min(9, left)
        assert all(row.count(".") == 1 for row in game.board.rows)
        assert all(lower != upper for lower, upper in pairwise(holes(game)))
        game = dig_one_row(game)
    assert game.outcome is Outcome.GOAL


def test_only_garbage_counts_in_a_dig():
    game = play(new_game("dig", seed=1, lines=1, queue="I", board=["XXX....XXX"]), Action.HARD_DROP)
    assert (game.lines, game.is_over) == (1, False)


@pytest.mark.parametrize("mode", ["practice", "finesse"])
def test_in_training_a_piece_waits_for_the_player(mode):
    game = reduce(new_game(mode), Action.TO_FLOOR)
    assert next_due(game) is None
    assert until(game, 600 * SECOND).piece == game.piece


def test_seed_zero_is_a_seed_and_no_seed_is_a_fresh_one():
    assert new_game(seed=0) == new_game(seed=0) != new_game(seed=1)
    assert Setup.of("sprint").seed != Setup.of("sprint").seed


def test_a_queue_is_read_as_people_type_it():
    game = new_game(queue="t, i o")
    assert game.piece.kind + game.previews[:2] == "TIO"


@pytest.mark.parametrize(
    ("mode", "given", "words"),
    [
        ("blitz", {}, "unknown mode 'blitz'; choose from marathon, sprint, ultra, dig, survival"),
        ("marathon", {"queue": "TQ"}, "unknown piece 'Q'; choose from I, O, T, S, Z, J, L"),
        ("original", {"queue": "S"}, "unknown piece 'S'; choose from O, I, T, L, Z"),
        ("marathon", {"queue": "T\x1b"}, "unknown piece"),
        ("marathon", {"queue": "T" * 100_001}, "at most 100000 pieces"),
        ("marathon", {"hold": "TI"}, "hold takes one piece"),
        ("marathon", {"level": 0}, "level must be a whole number from 1 to 20, not 0"),
        ("marathon", {"level": 1.5}, "level must be a whole number"),
        ("marathon", {"endless": 2}, "endless must be True or False (or 1 or 0), not 2"),
        ("classic", {"level": 30}, "from 0 to 29, not 30"),
        ("sprint", {"lines": 0}, "lines must be a whole number from 1 to"),
        ("original", {"tick": 0}, "tick must be a whole number from 1 to"),
        ("sprint", {"level": 2}, "sprint has no option 'level'; its options are lines"),
        ("ultra", {"lines": 2}, "its options are rules"),
        ("marathon", {"seed": -1}, "seed must be a whole number from 0 to"),
        ("marathon", {"seed": 2**64}, "seed must be a whole number from 0 to"),
        ("marathon", {"board": ["XXX"]}, "row 1 must be 10 cells wide, not 3"),
        ("marathon", {"board": ["XXXX?XXXX."]}, "unknown cell '?' in board row 1"),
        ("marathon", {"board": ["X........."] * 41}, "at most 40 rows, not 41"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause_and_the_choices(mode, given, words):
    with pytest.raises(ValueError) as error:
        new_game(mode, **given)
    assert words in str(error.value)
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("mode", "options", "words"),
    [
        ("sprint", {"lines": 1}, "Clear 1 line as fast"),
        ("dig", {"lines": 7}, "7 rows of garbage"),
        ("marathon", {"endless": 1, "fixed_level": 1}, "Play on at one speed"),
        ("versus", {"rounds": 5}, "first to 5 wins"),
    ],
)
def test_a_modes_line_says_what_is_set(mode, options, words):
    assert words in MODES[mode].describe(MODES[mode].defaults | options)


@pytest.mark.parametrize(
    ("value", "direction", "stepped"),
    [
        (40, 1, 50),
        (40, -1, 30),
        (25, -1, 20),
        (25, 1, 30),
        (10, -1, 1),
        (1, 1, 10),
        (1000, 1, 1000),
    ],
)
def test_an_option_steps_to_the_next_round_value_within_its_range(value, direction, stepped):
    lines = MODES["sprint"].options[0]
    assert lines.next_value(value, direction) == stepped


def test_a_switch_is_true_or_false_but_is_stored_as_a_number():
    setup = Setup.of("marathon", 1, {"endless": 1})
    assert setup == Setup.of("marathon", 1, {"endless": True, "fixed_level": False})
    assert (setup.option("endless"), setup.option("fixed_level")) == (True, False)
    assert all(isinstance(setup.option(name), bool) for name in ("endless", "fixed_level"))
    assert setup.category == "level=1 endless=1 fixed_level=0"


def test_a_new_option_at_its_default_ranks_with_the_old_games():
    assert Setup.of("dig").category == "lines=18"
    assert Setup.of("dig", options={"messiness": 0}).category == "lines=18 messiness=0"
    assert Setup.of("dig", options={"endless": True}).category == "endless=1"
