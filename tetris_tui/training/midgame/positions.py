"""Positions of a game that is played by the search alone, and the chance that deals them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

from tetris_tui.engine.board import EMPTY, GREY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.setup import new_game
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.placements import Placement

T = TypeVar("T")

FAR_SIGHT = 12
"""How many coming pieces the search is shown."""


class Dice:
    """Random draws that are the same on every Python, which those of `random` need not be."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._rng = Rng.stream(seed, purpose)

    def between(self, low: int, high: int) -> int:
        """Draw a number from `low` to `high`, both included."""
        number, self._rng = self._rng.below(high - low + 1)
        return low + number

    def choose(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def deal_bags(self, count: int) -> str:
        queue = ""
        for _ in range(count):
            left = list(KINDS)
            while left:
                queue += left.pop(self.between(0, len(left) - 1))
        return queue

    def deal_from_mid_bag(self, bags: int) -> str:
        """Deal that many bags, without some pieces from the start of the first."""
        return self.deal_bags(bags)[self.between(0, len(KINDS) - 1) :]


class MidGamePosition(NamedTuple):
    """A board, a held piece, and a queue that begins with the piece in play."""

    board: Board
    hold: str
    queue: str

    @classmethod
    def of(cls, board: Board, pieces: str) -> "MidGamePosition":
        """Make a position in which the first of the pieces is held."""
        return cls(board, pieces[0], pieces[1:])

    def after(self, placement: Placement) -> "MidGamePosition":
        hold = self.hold if placement.kind == self.queue[0] else self.queue[0]
        return MidGamePosition(
            self.board.with_piece(placement.piece).collapsed(), hold, self.queue[1:]
        )

    def as_game(self, rules: str) -> Game:
        """Return the position as a game for the search, which sees far down its queue."""
        game = _far_sighted_game(rules)
        piece = game.rules.new_piece(self.queue[0])
        return replace(game, board=self.board, piece=piece, hold=self.hold, queue=self.queue[1:])


def empty_board(rules: str) -> Board:
    return _far_sighted_game(rules).board


def with_far_sight(game: Game) -> Game:
    """Return a drill's game with no goal, and with `FAR_SIGHT` previews."""
    blank = _far_sighted_game(game.rules.name)
    return replace(game, rules=blank.rules, goal=blank.goal)


def raise_garbage(board: Board, dice: Dice, attacks: Sequence[int]) -> Board:
    """Push a board up by attacks of these sizes. The new rows are grey, as in a given board."""
    rows = list(board.rows)
    hole = None
    for size in attacks:
        hole = dice.choose([x for x in range(board.width) if x != hole])
        rows[:0] = [GREY * hole + EMPTY + GREY * (board.width - hole - 1)] * size
    return board.with_rows(rows)


def count_garbage(board: Board) -> int:
    return sum(1 for row in board.rows if GREY in row)


@cache
def _far_sighted_game(rules: str) -> Game:
    game = new_game("practice", seed=0, rules=rules)
    dealing = replace(game.rules.dealing, previews=FAR_SIGHT)
    return replace(game, rules=replace(game.rules, dealing=dealing))
