"""Time the search of whichever version of the game is in the current folder.

It reads a position and a number of nodes as a line of JSON, and answers with the seconds taken.
"""

import json
import sys
import time
from dataclasses import replace

from tetris_tui import new_game

try:
    from tetris_tui.search.analysis import Budget, analyse
    from tetris_tui.search.placements import legal_placements
    from tetris_tui.search.weights import versus_weights

    def search(game, moves, budget):
        return analyse(game, versus_weights(game.rules), budget, moves=moves)

except ImportError:  # the release f904e0c
    from tetris_tui.bot.search import Budget, ranked
    from tetris_tui.bot.search import choices as legal_placements
    from tetris_tui.bot.weights import ATTACK

    def search(game, moves, budget):
        return ranked(game, moves, ATTACK, budget)


def main():
    for line in sys.stdin:
        rules, rows, hold, queue, nodes = json.loads(line)
        game = new_game("practice", seed=0, rules=rules, hold=hold, queue=queue)
        game = replace(game, board=game.board.with_rows(rows))
        moves = legal_placements(game)
        began = time.process_time()
        search(game, moves, Budget(6, nodes))
        print(time.process_time() - began, flush=True)


if __name__ == "__main__":
    main()
