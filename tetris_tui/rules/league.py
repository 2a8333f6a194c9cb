"""The rules of TETR.IO's league, as changes to the modern ones."""

import math
from dataclasses import dataclass, replace

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.lock_rules import AfterDelay
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.engine.ruleset import FRAMES, Attacking, Ramp
from tetris_tui.engine.spins import Spins
from tetris_tui.rules.modern import MODERN, Points
from tetris_tui.rules.srs import SRS_PLUS

T_SPINS = Spins(by_corners="T", fifth_kick_facings=(Facing.E, Facing.W))
ALL_SPINS = replace(T_SPINS, by_being_stuck=True)

RISING_GRAVITY = Ramp(0.02, frames=7200, a_second=0.0035)
RISING_ATTACK = Ramp(1, frames=10_800, a_second=0.008)

_PLAIN_ATTACK = (0, 0, 1, 2, 4)
_FULL_SPIN_ATTACK = (0, 2, 4, 6, 10)


@dataclass(frozen=True, slots=True, kw_only=True)
class MultiplierAttack:
    """An attack that combos multiply. The defaults are the league's; a replay can name others."""

    is_chaining: bool = False
    """Whether back-to-back has the older bonus, which grows with the chain, in place of one row."""
    charges_past: int | None = 4
    """A chain that is longer than this is let loose as a surge when it breaks."""
    surge_base: int = 3
    perfect_rows: int = 5
    digging_bonus: bool = True
    """Whether a difficult clear that takes garbage sends a row more."""

    def __call__(self, clear: Clear, multiplier: float) -> tuple[int, ...]:
        """Return a clear's attacks: any surge, the clear's own, and that of a perfect clear."""
        table = _FULL_SPIN_ATTACK if clear.spin is Spin.FULL else _PLAIN_ATTACK
        rows = (table[clear.size] + self._chain_bonus(clear.back_to_back)) * (1 + clear.combo / 4)
        if clear.combo >= 2:
            rows = max(rows, math.log1p(1.25 * clear.combo))
        own = int(rows * multiplier)
        if self.digging_bonus and clear.is_difficult and clear.dug:
            own += 1
        perfect = int(self.perfect_rows * multiplier) if clear.perfect else 0
        return *self._surge(clear.broken_chain, multiplier), own, perfect

    def _chain_bonus(self, count: int) -> float:
        if not (count and self.is_chaining):
            return min(count, 1)
        grown = math.log1p(0.8 * count)
        fraction = (1 + grown % 1) / 3 if count > 1 else 0
        return int(1 + grown) + fraction

    def _surge(self, chain: int, multiplier: float) -> tuple[int, ...]:
        """Return the three attacks that a broken chain lets loose, if it was long enough."""
        if self.charges_past is None or chain <= self.charges_past:
            return ()
        rows = int((chain - self.charges_past + self.surge_base) * multiplier)
        third = round(rows / 3)
        return third, third, rows - 2 * third


def never_locks_out(before: Board, piece: Piece, after: Board) -> bool:
    return False


LEAGUE = replace(
    MODERN,
    name="league",
    dealing=replace(
        MODERN.dealing, spawn=(4, 21), drops_on_spawn=False, clutch=True, head_start=96
    ),
    turning=SRS_PLUS,
    spins=ALL_SPINS,
    locking=AfterDelay(delay=SECOND // 2, resets=15, counts_every_step=True),
    # Only other pieces than the T make minis of three and four rows, which must not cost points.
    scoring=replace(MODERN.scoring, score=Points(mini=(100, 200, 400, 500, 800)), perfect_links=1),
    attack=Attacking(
        MultiplierAttack(), garbage_delay=FRAMES.time_of(20), garbage_a_piece=8, opener_pieces=14
    ),
    tops_out=never_locks_out,
)
