"""Practising from a piece of a review."""

from tests.support.reviews import review_of
from tests.support.scripted import Script
from tests.support.sessions import continue_saved_game, new_player, open_session, press
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.play.review_practice import practise_from_review
from tetris_tui.search.progress import finish
from tetris_tui.training.advice import advise_move

DROP = Action.HARD_DROP


def review_round():
    """A Tetris, then two pieces with 3 rows waiting for the first and 2 coming for the second."""
    script = Script("versus", 1, queue="I", board=["XXXXXXXXX."] * 5)
    script.press([Action.ROTATE, Action.TO_RIGHT_WALL, DROP, Attack(3)]).wait(2)
    script.press([Action.TO_LEFT_WALL, DROP, Attack(2)]).wait(2)
    script.press([Action.HOLD, Action.TO_RIGHT_WALL, DROP, DROP, Action.TO_LEFT_WALL, DROP])
    return review_of(script.replay), script.game


async def test_practice_keeps_the_waiting_garbage_and_the_chain_even_after_a_restart():
    review, _ = review_round()
    session = await open_session(practise_from_review(review, 1), new_player())
    for _ in range(2):
        assert (session.game.incoming_rows, session.game.back_to_back) == (3, True)
        press(session, "left_wall hard_drop")
        assert session.game.board == review.turns[1].board_after
        assert session.game.incoming_rows == 0
        session.restart()
    session.close()


async def test_recorded_attacks_come_after_the_same_pieces_and_are_undone_with_them():
    review, _ = review_round()
    session = await open_session(practise_from_review(review, 1, with_attacks=True), new_player())
    press(session, "left_wall hard_drop")
    assert session.game.incoming_rows == 2
    session.undo()
    assert session.game.incoming_rows == 3
    session.redo()
    assert session.game.incoming_rows == 2
    session.close()


def test_practice_deals_the_pieces_that_really_came():
    review, _ = review_round()
    queue = practise_from_review(review, 0).position.queue
    last = review.turns[-1].game
    assert queue.endswith(last.piece.kind + last.queue)
    assert len(queue) == len(review.turns) + 1 + len(last.queue)  # with the piece in hold


async def test_a_classic_position_is_practised_under_classic_rules_at_its_level():
    script = Script("classic", 1, {"level": 12}, "IO", ["XXXXXXXXX."] * 8)
    review = review_of(script.wait(4).replay)
    config = practise_from_review(review, 0)
    session = await open_session(config, new_player())
    game = session.game
    assert (config.setup.mode, game.rules.name, game.level) == ("practice", "classic", 12)
    assert (game.board, game.piece.kind, game.previews) == (review.turns[0].game.board, "I", "O")
    assert config.better == {(9, 0), (9, 1), (9, 2), (9, 3)}
    flat_on_top = frozenset((x, 8) for x in range(4))
    assert finish(advise_move(game, flat_on_top)).step.piece.cells == flat_on_top

    press(session, "left")
    session.close()
    continued = await continue_saved_game(session.player)
    assert (continued.game.board, continued.game.piece) == (game.board, game.piece.moved(-1, 0))
    continued.close()
