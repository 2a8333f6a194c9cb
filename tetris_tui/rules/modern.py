"""The modern rules, after the 2009 design guideline."""

from dataclasses import dataclass

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.lock_rules import AfterDelay
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import Attacking, Dealing, Gravity, RuleSet, Scoring
from tetris_tui.engine.spins import Spins
from tetris_tui.rules.srs import SRS

_VISIBLE_HEIGHT = 20

# (0.8 - 0.007 (L - 1)) ^ (L - 1) seconds a row, for L up to 20, worked out in integers.
_ROW_TIMES = tuple(((800 - 7 * n) ** n * SECOND + 1000**n // 2) // 1000**n for n in range(20))

_COMBO_POINTS = 50

# By rows cleared. The last entry stands for any more.
_ATTACK = {Spin.NONE: (0, 0, 1, 2, 4), Spin.MINI: (0, 0, 1), Spin.FULL: (0, 2, 4, 6)}
_COMBO_ATTACK = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_PERFECT_ATTACK = 10


def _look_up(table: tuple[int, ...], index: int) -> int:
    """Return a table's entry, or its last one if the index is past the end."""
    return table[min(index, len(table) - 1)]


def _deal_bag(rng: Rng, kinds: str, last: str) -> tuple[str, Rng]:
    left = list(kinds)
    bag = ""
    while left:
        index, rng = rng.below(len(left))
        bag += left.pop(index)
    return bag, rng


@dataclass(frozen=True, slots=True)
class Points:
    """The score for a clear. Each table is by rows cleared, and its last entry stands for more."""

    plain: tuple[int, ...] = (0, 100, 300, 500, 800)
    mini: tuple[int, ...] = (100, 200, 400)
    full: tuple[int, ...] = (400, 800, 1200, 1600)
    perfect: tuple[int, ...] = (0, 800, 1200, 1800, 2000)
    chained_perfect_tetris: int = 3200

    def __call__(self, score: int, clear: Clear, level_before: int, level_after: int) -> int:
        table = {Spin.NONE: self.plain, Spin.MINI: self.mini, Spin.FULL: self.full}[clear.spin]
        points = _look_up(table, clear.rows)
        if clear.back_to_back:
            points += points // 2
        if clear.perfect and clear.back_to_back and clear.size == 4:
            points += self.chained_perfect_tetris
        elif clear.perfect:
            points += _look_up(self.perfect, clear.rows)
        return score + (points + _COMBO_POINTS * clear.combo) * level_before


def _attack(clear: Clear, multiplier: float) -> tuple[int]:
    rows = _look_up(_ATTACK[clear.spin], clear.rows) + _look_up(_COMBO_ATTACK, clear.combo)
    if clear.back_to_back:
        rows += 1
    if clear.perfect:
        rows += _PERFECT_ATTACK
    return (int(rows * multiplier),)


def _level(start: int, lines: int) -> int:
    return start + lines // 10


@dataclass(frozen=True, slots=True)
class LockOut:
    """The rule that a piece loses the game if it locks wholly above a well of this height."""

    height: int

    def __call__(self, before: Board, piece: Piece, after: Board) -> bool:
        return piece.bottom >= self.height


MODERN = RuleSet(
    name="modern",
    width=10,
    height=40,
    visible_height=_VISIBLE_HEIGHT,
    has_ghost=True,
    dealing=Dealing(
        deal=_deal_bag, previews=5, spawn=(4, 20), drops_on_spawn=True, blocks_out=True
    ),
    turning=SRS,
    spins=Spins(by_corners="T"),
    gravity=Gravity((_ROW_TIMES[0], *_ROW_TIMES), _level),  # levels start at 1
    locking=AfterDelay(delay=SECOND // 2, resets=15),
    scoring=Scoring(Points(), soft_drop_points=1, hard_drop_points=2, has_chains=True),
    attack=Attacking(_attack, garbage_delay=SECOND // 2, garbage_a_piece=8),
    tops_out=LockOut(_VISIBLE_HEIGHT),
)
