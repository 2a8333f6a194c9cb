"""Whole games to put in databases and files."""

from dataclasses import replace

from tetris_tui import Action, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry


def replay_of(setup, moves, name="ann"):
    game = setup.start()
    for at, move in moves:
        game = reduce(game, move, at)
    return Replay(setup, (Track(name, tuple(moves), Result.of(game)),))


def topped_out(mode="marathon", seed=1):
    """Every piece dropped where it appears, a second apart."""
    setup, moves = Setup.of(mode, seed), []
    game = setup.start()
    while not game.is_over:
        moves.append((game.now + 1_000_000, Action.HARD_DROP))
        game = reduce(game, moves[-1][1], moves[-1][0])
    return replay_of(setup, moves)


def bot_game(setup, pieces, level=7):
    game, moves = setup.start(), []
    while not game.is_over and game.tally.pieces < pieces:
        for at, action in plan(game, level):
            moves.append((at, action))
            game = reduce(game, action, at)
    return replay_of(setup, moves)


def entry(mode="marathon", *, fair=True, name="ann", **figures):
    """A game of which only the result matters."""
    setup = Setup.of(mode, 1)
    track = Track(name, (), replace(Result("topped_out", 1_000_000, 0, 2, 10, 0), **figures))
    return GameEntry(Replay(setup, (track,)), setup.category, fair)
