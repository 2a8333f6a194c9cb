"""Bots playing without a screen or a clock."""

from collections import deque

from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import Attack
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.setup import new_game


def applied(game, steps):
    for at, action in steps:
        game = reduce(game, action, at)
    return game


def played(game, level, pieces, pps=0):
    """The game after the bot has placed that many more pieces, or has ended it."""
    last = game.tally.pieces + pieces
    while not game.is_over and game.tally.pieces < last:
        game = applied(game, plan(game, level, pps=pps))
    return game


def match(levels, seed):
    """Two levels play a round to its end. Returns both games; the loser's is over."""
    games = [new_game("versus", seed=seed) for _ in levels]
    plans = [deque(), deque()]
    while not any(game.is_over for game in games):
        for side, steps in enumerate(plans):
            if not steps:
                steps.extend(plan(games[side], levels[side]))
        side = int(plans[1][0][0] < plans[0][0][0])
        at, action = plans[side].popleft()
        sent = games[side].tally.sent
        games[side] = reduce(games[side], action, at)
        if rows := games[side].tally.sent - sent:
            games[1 - side] = reduce(games[1 - side], Attack(rows), at)
    return games
