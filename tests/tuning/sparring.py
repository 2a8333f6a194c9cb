"""Short, hard rounds between two sets of weights, with a graded result.

Level 10 seldom tops out, so a win tells little for the time that it takes. These rounds are cut
short and scored instead. They keep a match's clock, garbage and rules, but each placement is
locked through the engine with no keys, and a search serves for two pieces while no garbage comes.
"""

import random
from dataclasses import replace

from tetris_tui.bot.levels import STRONGEST
from tetris_tui.engine import dealing, garbage
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.locking import lock
from tetris_tui.rules.setup import new_game
from tetris_tui.search.analysis import analyse

PIECES = 120
"""How many pieces each side plays, unless one tops out."""
BUDGET = replace(STRONGEST.budget, nodes=2000)

_MOVES_A_SEARCH = 2
_TURN_TIME = round(SECOND / STRONGEST.pace)
_PIECES_AN_EXTRA_ATTACK = 20
_LARGEST_EXTRA_ATTACK = 6

# A result is counted in rows of attack.
_SAFE_HEIGHT = 6
_DANGER_COST = 0.005
"""What each piece costs, for the square of the rows by which the stack is over the safe height."""
_TOP_OUT_COST = 25


def place(game, placement, at):
    """Return the game after a placement has locked at that game time."""
    if placement.uses_hold:
        game = dealing.hold(game)
    return lock(replace(game, now=at), placement.piece, by_itself=False, spin=placement.spin)


def spar(rules, seed, both_weights):
    """Play a round on the same pieces, and return by how many rows the first side did better."""
    chance = random.Random(seed)
    start = new_game("versus", seed=seed, rules=rules)
    sides = [_Side(start, weights) for weights in both_weights]
    for half_turns in range(2 * PIECES):
        mover = sides[(half_turns + seed) % 2]
        opponent = sides[(half_turns + seed + 1) % 2]
        now = (half_turns + 2) * _TURN_TIME // 2
        for rows in mover.play(now):
            opponent.receive(rows, now)
        if mover.game.is_over:
            break
        if chance.randrange(2 * _PIECES_AN_EXTRA_ATTACK) == 0:
            rows = chance.randint(1, _LARGEST_EXTRA_ATTACK)
            for side in sides:
                side.receive(rows, now)
        mover.think()  # as in a match, a move is chosen as its turn begins
    return sides[0].score() - sides[1].score()


class _Side:
    """One of the two bots in a round."""

    def __init__(self, game, weights):
        self.game = game
        self._weights = weights
        self._danger = 0.0
        self._moves = []
        self._has_new_garbage = False
        self.think()

    def think(self):
        """Search, unless the last search has a move left that no garbage has made doubtful."""
        if self._has_new_garbage or not self._moves:
            best = analyse(self.game, self._weights, BUDGET)[0]
            self._moves = list(best.placements[:_MOVES_A_SEARCH])
            self._has_new_garbage = False

    def play(self, at):
        """Lock the next move, and return the attacks that it sends."""
        before = self.game
        game = self.game = place(before, self._moves.pop(0), at)
        if game.tally.risen > before.tally.risen:
            self._has_new_garbage = True
        height = min(len(game.board.rows) + game.incoming_rows, game.rules.visible_height)
        self._danger += _DANGER_COST * max(0, height - _SAFE_HEIGHT) ** 2
        return game.volleys_since(before)

    def receive(self, rows, at):
        self.game = garbage.receive(replace(self.game, now=at), rows)
        self._has_new_garbage = True

    def score(self):
        """Return the attack, with any surge that is charged, less the cost of the danger."""
        game = self.game
        if game.is_over:
            return game.tally.attack - self._danger - _TOP_OUT_COST
        surge = game.rules.attack.volleys(Clear(1, Spin.NONE, broken_chain=game.chain), 1)
        return game.tally.attack + sum(surge) - self._danger
