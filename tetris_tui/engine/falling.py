"""The piece in play: shifts, turns, gravity, drops and the lock delay."""

from dataclasses import replace

from tetris_tui.engine import held
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.locking import lock
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.turning import Turn


def shift(game: Game, direction: int, *, to_wall: bool = False) -> Game:
    """Move the piece a column, or as far as it goes. If it is blocked, return the same game."""
    piece, board = game.piece, game.board
    if piece is None or not board.fits(piece, direction, 0):
        return game
    distance = direction
    while to_wall and board.fits(piece, distance + direction, 0):
        distance += direction
    return _steer(game, piece, piece.moved(distance, 0), None, game.keys)


def turn(game: Game, quarters: int) -> Game:
    """Turn the piece clockwise by that many quarters, with the first kick that fits."""
    piece = game.piece
    if piece is None:
        return game
    turned = game.rules.turning.turned(game.board, piece, quarters)
    if turned is None:
        return game
    return _steer(game, piece, *turned, held.apply_das_cut(game))


def _steer(game: Game, old: Piece, new: Piece, turn: Turn | None, keys: HeldKeys) -> Game:
    fall = game.rules.locking.steered(game.fall, game.board, old, new, turn, game.beat)
    return replace(game, piece=new, fall=fall, keys=keys)


def gravity_due(game: Game) -> int | None:
    """Return the beat at which the piece falls a row or locks, if it is left alone."""
    rules, fall = game.rules, game.fall
    if game.piece is None or rules.gravity.floats:
        return None
    if (due := rules.locking.due(fall, game.board, game.piece)) is not None:
        return due
    wait = rules.gravity.beats_a_row(game.level, fall.since)
    if rules.dealing.head_start and game.piece.y == rules.dealing.spawn[1]:
        wait -= wait * rules.dealing.head_start // 100
    return max(fall.since + wait, fall.not_before)


def gravity(game: Game) -> Game:
    return _step_down(game, soft=game.keys.drop_at is not None, by_itself=True)


def soft_drop(game: Game) -> Game:
    if not game.rules.locking.soft_drop_locks and game.is_resting:
        return game
    return _step_down(game, soft=True, by_itself=False)


def to_floor(game: Game) -> Game:
    """Soft drop the piece until it rests."""
    for _ in range(game.board.drop_distance(game.piece) if game.piece else 0):
        game = soft_drop(game)
    return game


def hard_drop(game: Game) -> Game:
    if game.piece is None:
        return game
    rows = game.board.drop_distance(game.piece)
    dropped = replace(
        game,
        score=game.score + rows * game.rules.scoring.hard_drop_points,
        fall=replace(game.fall, turn=None) if rows else game.fall,
    )
    return lock(dropped, game.piece.moved(0, -rows), by_itself=False, dropped=rows)


def _step_down(game: Game, *, soft: bool, by_itself: bool) -> Game:
    """Move the piece down a row, or lock it if it is resting."""
    rules, fall, piece = game.rules, game.fall, game.piece
    if piece is None:
        return game
    if game.is_resting:
        unbroken = replace(fall, soft_rows=fall.soft_rows if soft else 0)
        return lock(replace(game, fall=unbroken), piece, by_itself=by_itself)

    piece = piece.moved(0, -1)
    rests = not game.board.fits(piece, 0, -1)
    is_new_low = piece.bottom < fall.lowest
    fall = replace(
        fall,
        since=game.beat,
        not_before=0,
        lowest=min(fall.lowest, piece.bottom),
        landed=rests or (fall.landed and not is_new_low),
        resets=0 if is_new_low else fall.resets,
        turn=None,
        soft_rows=fall.soft_rows + 1 if soft else 0,
    )
    points = rules.scoring.soft_drop_points if soft else 0
    game = replace(game, piece=piece, fall=fall, score=game.score + points)
    if rests and rules.locking.on_contact:
        return lock(game, piece, by_itself=by_itself)
    return game
