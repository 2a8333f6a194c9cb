"""Bots playing without a screen or a clock."""

from collections import deque
from functools import partial

from tetris_tui.bot.duel import duel
from tetris_tui.bot.planner import plan
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.setup import new_game


def applied(game, steps):
    """Return the game after these timed keys."""
    for at, action in steps:
        game = reduce(game, action, at)
    return game


def played(game, level, pieces, pps=0):
    """Return the game after the bot has placed that many more pieces, or has ended it."""
    last = game.tally.pieces + pieces
    while not game.is_over and game.tally.pieces < last:
        game = applied(game, plan(game, level, pps=pps))
    return game


def match(levels, seed):
    """Play a round between two levels, and return both games; the loser's is over."""
    bots = [partial(plan, level=level) for level in levels]
    return deque(duel(new_game("versus", seed=seed), bots), maxlen=1).pop()
