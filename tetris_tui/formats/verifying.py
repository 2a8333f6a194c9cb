"""Playing one of our own replays through, to see what its moves really give."""

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.formats.imported import OnLock
from tetris_tui.formats.replay.values import Replay, Result
from tetris_tui.formats.work_limit import MOVE, TICK, WorkLimit

_ATTACKS_COPIED_PER_UNIT = 500


def play_through(replay: Replay, side: int, limit: WorkLimit) -> Result:
    """Return the result of one side's moves. Raise `ValueError` if that passes the limit."""
    return Result.of(play_to_the_end(replay, side, limit))


def play_to_the_end(
    replay: Replay, side: int, limit: WorkLimit, on_lock: OnLock | None = None
) -> Game:
    """Return the game after one side's moves. Raise `ValueError` if that passes the limit."""
    # The moves are paid for first, so that a file with far too many is refused at once.
    limit.spend(MOVE * len(replay.tracks[side].moves))
    game = replay.start(side)
    for move, after in replay.steps(side):
        if after.tally.pieces > game.tally.pieces:
            limit.spend_on_piece(game)
            if on_lock:
                on_lock(game, after)
        if move is Action.TICK:
            limit.spend(TICK)
        elif isinstance(move, Attack):
            limit.spend(len(game.incoming) // _ATTACKS_COPIED_PER_UNIT)
        elif move is Action.TO_FLOOR and game.piece:
            limit.spend(MOVE * game.board.drop_distance(game.piece))
        game = after
    return game
