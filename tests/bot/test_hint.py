"""The move that the bot suggests as a hint."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.bot.boards import T_SLOT, boards, kinds, practice
from tests.search.plain import KEYS
from tetris_tui.bot.hint import find_best_move
from tetris_tui.engine.actions import Action
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.setup import new_game

ANY_KEY = st.sampled_from([*KEYS, Action.HOLD, Action.TO_FLOOR, Action.TO_LEFT_WALL])


def press(game, keys):
    for key in keys:
        game = reduce(game, key)
    return game


@settings(max_examples=15)
@given(boards, kinds, st.lists(ANY_KEY, max_size=5))
@example(["X" * 10] * 6, "S", [])
@example(["X" * 10] * 20, "I", [])
@example(["XXX....XXX"] * 38, "L", [Action.ROTATE])
@example(["X.XXXXXXXX"] * 15 + ["." * 10] * 25, "T", [])
def test_the_keys_put_the_piece_where_the_hint_shows(board, kind, keys):
    game = press(practice(kind, board), keys)
    best = find_best_move(game)
    after = press(game, best.actions)
    assert best.actions[-1] is Action.HARD_DROP
    assert (after.tally.pieces, after.last_lock.piece) == (1, best.piece)


def test_a_spin_already_made_needs_only_the_drop():
    game = practice("OT", T_SLOT)
    game = press(game, [Action.HOLD, Action.ROTATE, Action.TO_FLOOR, Action.ROTATE])
    assert find_best_move(game).actions == (Action.HARD_DROP,)


def test_hold_is_used_when_it_saves_the_game():
    game = practice("OOOOOO", ["XXX....XXX"] + ["XXXXXXXXX."] * 19, hold="I")
    assert find_best_move(game).actions[0] is Action.HOLD


def test_a_mode_without_hold_or_previews_gets_a_hint_without_them():
    assert Action.HOLD not in find_best_move(new_game("finesse", seed=1)).actions


def test_a_game_that_is_over_has_no_hint():
    assert find_best_move(reduce(practice("T"), Action.RESIGN)) is None
