"""Bots playing with no screen and no clock, alone or against one another."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from tetris_tui.bot.timing import TimedKeys
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce


def duel(start: Game, bots: Sequence[Callable[[Game], TimedKeys]]) -> Iterator[tuple[Game, ...]]:
    """The games of one or two bots after each key, until one of them is over."""
    games, plans = [start] * len(bots), [deque[tuple[int, Action]]() for _ in bots]
    while not any(game.is_over for game in games):
        for bot, game, steps in zip(bots, games, plans, strict=True):
            if not steps:
                steps.extend(bot(game))
        side = min(range(len(bots)), key=lambda it: plans[it][0][0])
        at, action = plans[side].popleft()
        before, games[side] = games[side], reduce(games[side], action, max(at, games[side].now))
        for rows in games[side].volleys_since(before) if len(bots) > 1 else ():
            games[1 - side] = reduce(games[1 - side], Attack(rows), max(at, games[1 - side].now))
        yield tuple(games)
