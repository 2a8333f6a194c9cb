"""Rows that come up from below: an opponent's attack, or the rows of a dig or a flood."""

import math
from dataclasses import replace

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.engine.game import Game, IncomingGarbage, Outcome

_WALL_HEIGHT = 12
_FIRST_WAIT = 3 * SECOND
_DOUBLING_TIME = 240 * SECOND
"""The time after which a flood's rows come twice as fast."""
_MINUTE = 60 * SECOND
_CLEAN_ROWS = 4
"""The size of an attack that comes by the clock, unless it is cheese."""


def receive(game: Game, rows: int) -> Game:
    """Queue an opponent's attack, and draw its hole. Under messy rules it may have several."""
    board, messiness = game.board, game.rules.attack.messiness
    hole, rng = game.hole_chance.below(board.width)
    batches = [IncomingGarbage(rows, hole, game.beat + game.rules.attack.garbage_delay)]
    # Rows that wait behind a whole well of others stay clean, so that no attack is slow to queue.
    messy_rows = min(rows, board.height - game.incoming_rows) if messiness else 0
    start = 0
    for row in range(1, messy_rows):
        roll, rng = rng.below(100)
        if roll < messiness:
            shift, rng = rng.below(board.width - 1)
            last = batches.pop()
            hole = (hole + 1 + shift) % board.width
            batches += [replace(last, rows=row - start), replace(last, rows=rows - row, hole=hole)]
            start = row
    return replace(game, incoming=(*game.incoming, *batches), hole_chance=rng)


def attack(game: Game, rows: int) -> Game:
    """Cancel waiting garbage, oldest first, and send what is left of the attack."""
    tally = game.tally
    waiting = game.incoming_rows
    is_doubled = tally.pieces <= game.rules.attack.opener_pieces and waiting >= tally.sent
    cancelled = min(2 * rows if is_doubled else rows, waiting)
    tally = replace(
        tally,
        attack=tally.attack + rows,
        cancelled=tally.cancelled + cancelled,
        sent=tally.sent + max(0, rows - waiting),
    )
    return replace(game, incoming=without_oldest_rows(game.incoming, cancelled), tally=tally)


def receive_in_practice(game: Game, rows: int) -> Game:
    """Queue an attack that no opponent made. As cheese, each row is an attack of its own."""
    for size in [1] * rows if game.goal.is_cheese else [rows]:
        game = receive(game, size)
    return game


def timed_attack_due(game: Game) -> int | None:
    """Return the beat at which the clock next attacks, or None if it does not.

    It holds its fire while a whole well of garbage waits, as it may if the player has walked away.
    """
    goal = game.goal
    if not goal.rows_a_minute or game.incoming_rows >= game.rules.visible_height:
        return None
    interval = game.rules.tempo.beat_at(_timed_rows(game) * _MINUTE // goal.rows_a_minute)
    return (game.beat // interval + 1) * interval


def timed_attack(game: Game) -> Game:
    return receive_in_practice(game, _timed_rows(game))


def _timed_rows(game: Game) -> int:
    return 1 if game.goal.is_cheese else _CLEAN_ROWS


def rise(game: Game) -> Game:
    """Let in the garbage that has waited long enough, as much as one piece allows."""
    board = game.board
    risen = 0
    for batch in game.incoming:
        rows = min(batch.rows, game.rules.attack.garbage_a_piece - risen)
        if batch.ready_at > game.beat or not rows:
            break
        board = board.raised(batch.hole, rows)
        risen += rows
    if not risen:
        return game
    tally = replace(game.tally, risen=game.tally.risen + risen)
    return replace(
        game, board=board, incoming=without_oldest_rows(game.incoming, risen), tally=tally
    )


def top_up(game: Game) -> Game:
    """Bring a dig's garbage back to its depth, or a combo's walls to their height."""
    goal = game.goal
    if goal.combo_well:
        wall = GREY * ((game.board.width - goal.combo_well) // 2)
        rows = [*game.board.rows, *[EMPTY * game.board.width] * _WALL_HEIGHT]
        rows[:_WALL_HEIGHT] = [
            wall + row[len(wall) : -len(wall)] + wall for row in rows[:_WALL_HEIGHT]
        ]
        return replace(game, board=game.board.with_rows(rows))
    while game.tally.risen < min(game.tally.dug + goal.garbage_shown, goal.garbage or math.inf):
        game = _raise_one_row(game)
    return game


def flood_due(game: Game) -> int | None:
    """Return the beat at which a flood's next row comes, or None if the game has no flood.

    The rows' rate grows steadily, so their times go as the square root of their count.
    """
    if not game.goal.floods:
        return None
    grown = _DOUBLING_TIME * (_DOUBLING_TIME + 2 * _FIRST_WAIT * game.tally.flooded)
    return game.rules.tempo.beat_at(_FIRST_WAIT + math.isqrt(grown) - _DOUBLING_TIME)


def flood(game: Game) -> Game:
    """Raise a row under the piece in play, and lift the piece if it is in the way."""
    raised = _raise_one_row(game)
    piece, fall = game.piece, game.fall
    board = raised.board
    if piece and not board.fits(piece):
        piece = piece.moved(0, 1)
        fall = replace(fall, lowest=fall.lowest + 1)
    elif piece and not game.is_resting and not board.fits(piece, 0, -1):
        fall = replace(fall, since=game.beat, landed=True)
    tally = replace(raised.tally, flooded=game.tally.flooded + 1)
    game = replace(raised, piece=piece, fall=fall, tally=tally)
    is_buried = len(board.rows) > board.height or (piece and not board.fits(piece))
    return game.ended(Outcome.TOPPED_OUT) if is_buried else game


def _raise_one_row(game: Game) -> Game:
    """Raise a row of a dig or a flood. The goal's messiness is the chance that its hole moves."""
    hole = game.last_hole
    rng = game.hole_chance
    roll = 0
    if game.goal.messiness < 100:
        roll, rng = rng.below(100)
    if hole is None or roll < game.goal.messiness:
        columns = [x for x in range(game.board.width) if x != hole]
        index, rng = rng.below(len(columns))
        hole = columns[index]
    tally = replace(game.tally, risen=game.tally.risen + 1)
    return replace(
        game, board=game.board.raised(hole), last_hole=hole, hole_chance=rng, tally=tally
    )


def without_oldest_rows(
    incoming: tuple[IncomingGarbage, ...], rows: int
) -> tuple[IncomingGarbage, ...]:
    """Return the waiting garbage without its oldest rows."""
    left = []
    for batch in incoming:
        if batch.rows > rows:
            left.append(replace(batch, rows=batch.rows - rows))
        rows = max(0, rows - batch.rows)
    return tuple(left)
