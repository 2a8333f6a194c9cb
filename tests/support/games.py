"""Whole games to put in databases and files."""

from dataclasses import replace

from tetris_tui import Action, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry


def replay_of(setup, moves, name="ann"):
    """Play the timed moves, and return them as a replay with their result."""
    game = setup.start()
    for at, move in moves:
        game = reduce(game, move, at)
    return Replay(setup, (Track(name, tuple(moves), Result.of(game)),))


def topped_out(mode="marathon", seed=1):
    """Return a replay in which every piece is dropped where it appears, a second apart."""
    setup = Setup.of(mode, seed)
    game = setup.start()
    moves = []
    while not game.is_over:
        at = game.now + SECOND
        moves.append((at, Action.HARD_DROP))
        game = reduce(game, Action.HARD_DROP, at)
    return replay_of(setup, moves)


def bot_game(setup, pieces, level=7):
    """Return a replay in which the bot places that many pieces."""
    game = setup.start()
    moves = []
    while not game.is_over and game.tally.pieces < pieces:
        for at, action in plan(game, level):
            moves.append((at, action))
            game = reduce(game, action, at)
    return replay_of(setup, moves)


def entry(mode="marathon", *, fair=True, name="ann", **figures):
    """Return a game with no moves, for the records. `figures` change its result."""
    setup = Setup.of(mode, 1)
    track = Track(name, (), replace(Result("topped_out", SECOND, 0, 2, 10, 0), **figures))
    return GameEntry(Replay(setup, (track,)), setup.category, fair)
