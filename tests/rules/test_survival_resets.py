"""A row that rises in survival takes none of the lock delay's resets away."""

from tetris_tui import Action, new_game, reduce

JUST_BEFORE_THE_FIRST_ROW = 2_900_000
FIRST_ROW = 3_000_000


def play(game, at, *actions):
    for action in actions:
        game = reduce(game, action, at)
    return game


def test_a_lifted_piece_that_falls_off_a_ledge_gets_its_resets_back():
    game = new_game("survival", seed=1, queue="O", board=["....XX...."])
    twelve_shifts = [Action.LEFT, Action.RIGHT] * 6
    game = play(game, JUST_BEFORE_THE_FIRST_ROW, Action.TO_FLOOR, *twelve_shifts)
    assert game.piece.bottom == 1

    # It ends at the height that it had before, but one row deeper in the stack.
    game = play(game, FIRST_ROW, Action.RIGHT, Action.RIGHT, Action.TO_FLOOR)
    assert (game.tally.risen, game.piece.bottom) == (1, 1)

    # Without new resets, the first of these would be the fifteenth, and lock the piece.
    game = play(game, FIRST_ROW, Action.RIGHT, Action.RIGHT, Action.TICK)
    assert game.tally.pieces == 0
