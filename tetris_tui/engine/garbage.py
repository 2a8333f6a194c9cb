"""Rows that come up from below: an opponent's attack, or the rows of a dig."""

from dataclasses import replace

from tetris_tui.engine.game import Game, Incoming


def receive(game: Game, rows: int) -> Game:
    hole, rng = game.hole_chance.below(game.board.width)
    batch = Incoming(rows, hole, game.beat + game.rules.attack.garbage_delay)
    return replace(game, incoming=(*game.incoming, batch), hole_chance=rng)


def attack(game: Game, rows: int) -> Game:
    """Cancel waiting garbage, oldest first, and send what is left of the attack."""
    tally, waiting = game.tally, game.incoming_rows
    is_doubled = tally.pieces <= game.rules.attack.opener_pieces and waiting >= tally.sent
    cancelled = min(2 * rows if is_doubled else rows, waiting)
    tally = replace(
        tally,
        attack=tally.attack + rows,
        cancelled=tally.cancelled + cancelled,
        sent=tally.sent + max(0, rows - waiting),
    )
    return replace(game, incoming=_without(game.incoming, cancelled), tally=tally)


def rise(game: Game) -> Game:
    """Let in the garbage that has waited long enough, as much as one piece allows."""
    board, risen = game.board, 0
    for batch in game.incoming:
        rows = min(batch.rows, game.rules.attack.garbage_a_piece - risen)
        if batch.ready_at > game.beat or not rows:
            break
        board, risen = board.raised(batch.hole, rows), risen + rows
    if not risen:
        return game
    tally = replace(game.tally, risen=game.tally.risen + risen)
    return replace(game, board=board, incoming=_without(game.incoming, risen), tally=tally)


def top_up(game: Game) -> Game:
    """Bring a dig's garbage back to its depth, each hole in another column than the last."""
    if game.goal.garbage is None:
        return game
    while game.tally.risen < min(game.goal.garbage, game.tally.dug + game.goal.garbage_shown):
        columns = [x for x in range(game.board.width) if x != game.last_hole]
        index, rng = game.hole_chance.below(len(columns))
        game = replace(
            game,
            board=game.board.raised(columns[index]),
            last_hole=columns[index],
            hole_chance=rng,
            tally=replace(game.tally, risen=game.tally.risen + 1),
        )
    return game


def _without(incoming: tuple[Incoming, ...], rows: int) -> tuple[Incoming, ...]:
    left = []
    for batch in incoming:
        if batch.rows > rows:
            left.append(replace(batch, rows=batch.rows - rows))
        rows = max(0, rows - batch.rows)
    return tuple(left)
