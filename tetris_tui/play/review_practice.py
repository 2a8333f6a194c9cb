"""Setting up practice from a piece of a review."""

from dataclasses import replace

from tetris_tui.coach.review.report import Review
from tetris_tui.formats.figures import Counts
from tetris_tui.formats.replay.position import Position
from tetris_tui.play.config import GameConfig
from tetris_tui.play.practice import practice_from


def practise_from_review(review: Review, at: int, *, with_attacks: bool = False) -> GameConfig:
    """Return a game that starts at a piece, with its garbage, its chain and the pieces that came.

    If `with_attacks` is set, the opponent's later attacks come too. Raises `ValueError`.
    """
    turn = review.turns[at]
    game = turn.game
    is_judged = at < len(review.verdicts)
    assert game.piece
    later_pieces = _list_pieces_after_queue(review, at)
    setup = practice_from(game, game.piece.kind + game.queue + later_pieces)
    if game.rules.pad:
        setup = setup.with_options({"rules": game.rules.name, "level": game.start_level})
    start = setup.start()
    if start.is_over:
        raise ValueError("that position does not fit into our well")
    game = replace(
        game, piece=start.piece, incoming=turn.waiting if with_attacks else game.incoming
    )
    position = Position.of(game, later_pieces, (), Counts())
    position.put_on(start)  # this checks it
    attacks = [later.arrived for later in review.turns[at + 1 :]] if with_attacks else []
    return replace(
        GameConfig.of(setup),
        better=review.verdicts[at].better[0].cells if is_judged else frozenset(),
        position=position,
        attacks=tuple(tuple(batch.rows for batch in arrived) for arrived in attacks),
    )


def _list_pieces_after_queue(review: Review, at: int) -> str:
    """Return the pieces that were dealt in the rest of the game, past one turn's queue."""
    first = review.turns[at].game

    def count_dealt(index: int) -> int:
        game = review.turns[index].game
        return game.tally.pieces + (1 if game.hold else 0)

    pieces = first.queue
    for index in range(at + 1, len(review.turns)):
        queue_starts_at = count_dealt(index) - count_dealt(at)
        pieces += review.turns[index].game.queue[len(pieces) - queue_starts_at :]
    return pieces[len(first.queue) :]
