"""Print a round of level 10 against level 8, in whichever version is in the current folder.

It takes the rules and a seed, and uses only what the release f904e0c has too.
"""

import json
import sys
from functools import partial

from tetris_tui import new_game
from tetris_tui.bot.duel import duel
from tetris_tui.bot.planner import plan

LEVELS = (10, 8)


def trace_round(rules, seed, bots):
    """List each side's time, piece and board after every key, as JSON would give them back."""
    return [
        [
            [game.now, repr(game.piece and sorted(game.piece.cells)), *game.board.rows]
            for game in games
        ]
        for games in duel(new_game("versus", seed=seed, rules=rules), bots)
    ]


if __name__ == "__main__":
    rules, seed = sys.argv[1:]
    bots = [partial(plan, level=level) for level in LEVELS]
    print(json.dumps(trace_round(rules, int(seed), bots)))
