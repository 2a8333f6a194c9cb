"""Bots playing with no screen and no clock, alone or against one another."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from tetris_tui.bot.timing import TimedKeys
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce


def duel(start: Game, bots: Sequence[Callable[[Game], TimedKeys]]) -> Iterator[tuple[Game, ...]]:
    """Yield the games of one or two bots after each key, until one of the games is over."""
    games = [start] * len(bots)
    plans: list[deque[tuple[int, Action]]] = [deque() for _ in bots]
    while not any(game.is_over for game in games):
        for bot, game, steps in zip(bots, games, plans, strict=True):
            if not steps:
                steps.extend(bot(game))

        next_key_times = [steps[0][0] for steps in plans]
        mover = next_key_times.index(min(next_key_times))
        at, action = plans[mover].popleft()
        before = games[mover]
        games[mover] = reduce(before, action, max(at, before.now))

        if len(bots) > 1:
            opponent = 1 - mover
            for rows in games[mover].volleys_since(before):
                attacked = games[opponent]
                games[opponent] = reduce(attacked, Attack(rows), max(at, attacked.now))
        yield tuple(games)
