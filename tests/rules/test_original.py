"""The rules of the original 20 by 15 game."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.engine.positions import MS, cases, cells_of, clearing, hanging, play, position, until
from tetris_tui import Action, Outcome, new_game, next_due, reduce

KEYS = {"t": Action.TICK, "l": Action.LEFT, "r": Action.RIGHT, "u": Action.ROTATE}
PICTURES = {
    "O": "XX/XX XX/XX XX/XX XX/XX",
    "I": "X/X/X/X ..../XXXX X/X/X/X ..../XXXX",
    "T": "XXX/.X. .X/XX/.X .X./XXX X./XX/X.",
    "L": "XXX/X.. XX/.X/.X ..X/XXX X./X./XX",
    "Z": "XX./.XX .X/XX/X. XX./.XX .X/XX/X.",
}


def original(**given):
    return new_game("original", seed=1, **given)


def test_forty_games_of_the_original_come_out_the_same():
    games = cases("original_games")
    assert len(games) == 40
    for number, case in enumerate(games):
        game = play(original(queue=case["pieces"]), *(KEYS[key] for key in case["actions"]))
        assert (game.score, game.is_over) == (case["score"], case["over"]), number
        assert game.board.cells == cells_of(case["board"]), number


@pytest.mark.parametrize("kind", PICTURES)
def test_a_piece_turns_n_e_s_w_for_ever_on_its_anchor(kind):
    game = original(queue=kind)
    for facing, picture in zip("NESW" * 3, PICTURES[kind].split() * 3, strict=True):
        assert game.piece.facing.name == facing
        assert game.piece.cells == hanging(picture, 9, 14)
        game = reduce(game, Action.ROTATE)


def test_five_shapes_come_with_equal_chance():
    game = original()
    dealt = Counter()
    chance = game.piece_chance
    for _ in range(5000):
        kind, chance = game.rules.dealing.deal(chance, game.rules.kinds, "")
        dealt[kind] += 1
    assert set(dealt) == set("OITLZ")
    assert all(900 < count < 1100 for count in dealt.values())


def test_a_full_bottom_row_is_the_only_completed_row():
    assert original(board=["X" * 19 + ".", "X" * 20]).board.full_rows == (0,)


def test_collapsing_leaves_the_cells_above_on_the_floor():
    board = original(board=["...X.......X........", "XXXXXXXXXXXXXXXXXXXX"]).board
    assert board.collapsed().cells == {(3, 0), (11, 0)}


@pytest.mark.parametrize(("rows", "award"), enumerate([0, 40, 100, 300, 1200]))
def test_awards_know_no_chains_or_levels(rows, award):
    game = original()
    for times in range(1, 5):
        game = clearing(game, rows, perfect=True)
        assert game.score == times * award


def test_a_blocked_move_changes_nothing():
    game = position(
        """
        ..................X#
        ..................X#
        ..................X#
        ..................X#
        ....................
        """,
        "I",
        mode="original",
    )
    for action in (Action.LEFT, Action.RIGHT, Action.ROTATE):
        assert reduce(game, action) == game


@pytest.mark.parametrize("action", [Action.HOLD, Action.ROTATE_CCW, Action.ROTATE_180])
def test_there_is_no_hold_and_one_way_to_turn(action):
    assert reduce(original(queue="T"), action) == original(queue="T")


@pytest.mark.parametrize(("tick", "interval"), [(None, 500 * MS), (300, 300 * MS)])
def test_a_tick_is_one_row(tick, interval):
    game = original(tick=tick)
    assert until(game, interval - 1).piece == game.piece
    assert until(game, 3 * interval).piece == game.piece.moved(0, -3)


def test_a_piece_locks_on_the_tick_that_lands_it():
    picture = """
        ##..................
        ##..................
        ....................
        .X..................
    """
    game = reduce(position(picture, "O", mode="original"), Action.TICK)
    assert game.board.cells == {(1, 0), (0, 1), (1, 1), (0, 2), (1, 2)}


def test_drops_are_ticks_and_earn_nothing():
    game = original(queue="TL")
    assert reduce(game, Action.SOFT_DROP).piece == reduce(game, Action.TICK).piece
    ticked = play(game, *[Action.TICK] * 13)
    for dropped in (play(game, Action.HARD_DROP), play(game, *[Action.SOFT_DROP] * 13)):
        assert (dropped.board, dropped.piece, dropped.score) == (ticked.board, ticked.piece, 0)


def test_a_cell_in_the_top_row_ends_the_game_for_good():
    game = original(queue="O", board=[".........X.........."] * 13)
    over = reduce(game, Action.TICK)
    assert (over.outcome, over.piece, next_due(over)) == (Outcome.TOPPED_OUT, None, None)
    for action in Action:
        assert reduce(over, action) == reduce(over, action, over.now + 10**7) == over


def test_the_top_row_is_judged_after_full_rows_vanish():
    rows = ["XXXXXXXXX..XXXXXXXXX", *[".........X.........."] * 13]
    game = reduce(original(queue="O", board=rows), Action.TICK)
    assert (game.is_over, game.score) == (False, 40)


def test_a_piece_that_appears_on_the_stack_may_be_moved_free():
    game = original(queue="I", board=[".........X.........."] * 13)
    assert game.piece.cells & game.board.cells
    freed = reduce(game, Action.LEFT)
    assert freed == replace(game, piece=game.piece.moved(-1, 0))
    assert not reduce(freed, Action.HARD_DROP).is_over
