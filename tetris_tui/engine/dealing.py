"""Bringing a piece into play, from the queue or from hold."""

from dataclasses import replace

from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.held import keys_for_a_new_piece
from tetris_tui.engine.lock_rules import FallState


def first_piece(game: Game) -> Game:
    """Deal the first piece of a game."""
    game = next_piece(_refill(game, 1))
    fall = replace(game.fall, not_before=game.rules.dealing.first_piece_hangs)
    pad = game.rules.pad
    # A console's shift counter outlives each press, so it needs a start: uncharged.
    return replace(game, fall=fall, keys=replace(game.keys, wait=pad.das if pad else 0))


def next_piece(game: Game) -> Game:
    """Bring the first piece of the queue into play, or end a puzzle that has had its last."""
    if game.goal.pieces is not None and game.tally.pieces >= game.goal.pieces:
        return game.ended(Outcome.GOAL)
    game = _refill(game, game.rules.dealing.previews + 2)
    return _spawn(replace(game, queue=game.queue[1:]), game.queue[0])


def hold(game: Game) -> Game:
    """Put the piece in play into hold, and bring in the held one, or else the next."""
    if game.piece is None or game.hold_used:
        return game
    swapped = replace(game, hold=game.piece.kind, hold_used=True, keys=keys_for_a_new_piece(game))
    return _spawn(swapped, game.hold) if game.hold else next_piece(swapped)


def _refill(game: Game, length: int) -> Game:
    """Deal pieces until the queue has at least this length."""
    queue, rng = game.queue, game.piece_chance
    while len(queue) < length:
        more, rng = game.rules.dealing.deal(rng, game.rules.kinds, queue[-1:])
        queue += more
    return replace(game, queue=queue, piece_chance=rng)


def _spawn(game: Game, kind: str) -> Game:
    rules, board = game.rules, game.board
    piece = rules.new_piece(kind)
    if rules.dealing.clutch and game.streak:
        lifted = (piece.moved(0, rows) for rows in range(board.height - piece.y))
        piece = next(filter(board.fits, lifted), piece)
    if rules.dealing.blocks_out and not board.fits(piece):
        return game.ended(Outcome.TOPPED_OUT)
    if rules.dealing.drops_on_spawn and board.fits(piece, 0, -1):
        piece = piece.moved(0, -1)
    fall = FallState(since=game.beat, lowest=piece.bottom, landed=not board.fits(piece, 0, -1))
    # The shift counter stood still while there was no piece.
    keys = game.keys if game.piece else replace(game.keys, since=game.beat)
    return replace(game, piece=piece, fall=fall, keys=keys)
