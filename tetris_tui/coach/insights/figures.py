"""The figures over many rounds. Each is worked out from the rounds' summed counts."""

from collections.abc import Callable
from typing import NamedTuple

from tetris_tui.coach.insights.summary import RoundCounts
from tetris_tui.engine.actions import SECOND

_MINUTE = 60 * SECOND


class Statistic(NamedTuple):
    """One figure: its names, and how it is worked out."""

    key: str
    """Its name in JSON."""
    label: str
    meaning: str
    fraction: Callable[[RoundCounts], tuple[float, float]]
    """Returns what is divided, and what it is divided by."""
    digits: int = 2
    is_share: bool = False

    def value(self, counts: RoundCounts) -> float | None:
        """Return the figure, or None if there is nothing to divide by."""
        above, below = self.fraction(counts)
        return above / below if below else None

    def format(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:.0%}" if self.is_share else f"{value:.{self.digits}f}"


def _cheese_index(counts: RoundCounts) -> tuple[float, float]:
    if not (counts.pieces and counts.attack):
        return 0, 0
    downstack = counts.dug / counts.pieces
    vs_over_apm = (counts.attack + counts.dug) * 100 / (counts.attack * 60)
    app = counts.attack / counts.pieces
    return 150 * downstack + 50 * (vs_over_apm - 2) + 125 * (0.6 - app), 1


APM = Statistic(
    "apm",
    "APM",
    "Rows of attack a minute, counted before any of them cancel garbage.",
    lambda counts: (counts.attack * _MINUTE, counts.time),
    digits=1,
)
PPS = Statistic(
    "pps", "PPS", "Pieces a second.", lambda counts: (counts.pieces * SECOND, counts.time)
)
VS = Statistic(
    "vs",
    "VS",
    "Rows of attack and rows of garbage cleared, in 100 seconds.",
    lambda counts: ((counts.attack + counts.dug) * 100 * SECOND, counts.time),
    digits=1,
)
APP = Statistic(
    "app",
    "Attack a piece",
    "Rows of attack a piece.",
    lambda counts: (counts.attack, counts.pieces),
)
DIGGING = Statistic(
    "digging",
    "Digging",
    "Rows of garbage cleared, for each piece placed while there is garbage in the well.",
    lambda counts: (counts.dug, counts.pieces_over_garbage),
)
EARLY_ATTACK = Statistic(
    "early_attack",
    "Attack in two bags",
    "Rows of attack in a round's first 14 pieces.",
    lambda counts: (14 * counts.early_attack, counts.early_pieces),
    digits=1,
)
T_EFFICIENCY = Statistic(
    "t_efficiency",
    "T efficiency",
    "The share of T pieces that made a T-spin single, double or triple. Minis do not count.",
    lambda counts: (counts.t_spins, counts.t_pieces),
    is_share=True,
)
DIFFICULT_CLEARS = Statistic(
    "difficult_clears",
    "Back-to-back clears",
    "The share of clears that were spins or Tetrises, which keep back-to-back.",
    lambda counts: (counts.difficult_clears, counts.clears),
    is_share=True,
)
MISDROPS = Statistic(
    "misdrops",
    "Misdrops in 100",
    "Of 100 pieces, those that made a hole which one column over they would not have made.",
    lambda counts: (100 * counts.misdrops, counts.pieces),
    digits=1,
)
CANCELLED = Statistic(
    "cancelled",
    "Garbage cancelled",
    "The share of all the rows received that were cancelled.",
    lambda counts: (
        counts.clean_cancelled + counts.cheese_cancelled,
        counts.clean_rows + counts.cheese_rows,
    ),
    is_share=True,
)

STATISTICS = (
    APM,
    PPS,
    VS,
    APP,
    Statistic(
        "downstack",
        "Downstack a piece",
        "Rows of garbage cleared a piece.",
        lambda counts: (counts.dug, counts.pieces),
    ),
    DIGGING,
    Statistic(
        "garbage_efficiency",
        "Garbage efficiency",
        "Twice the attack a piece, times the downstack a piece.",
        lambda counts: (2 * counts.attack * counts.dug, counts.pieces**2),
    ),
    Statistic(
        "cheese_index",
        "Cheese index",
        "Higher for a player who digs and sends small attacks, lower for one who sends large ones.",
        _cheese_index,
        digits=1,
    ),
    Statistic(
        "opener_apm",
        "Opener APM",
        "APM from the start of a round through its first clear of garbage.",
        lambda counts: (counts.opener_attack * _MINUTE, counts.opener_time),
        digits=1,
    ),
    Statistic(
        "opener_pps",
        "Opener PPS",
        "PPS from the start of a round through its first clear of garbage.",
        lambda counts: (counts.opener_pieces * SECOND, counts.opener_time),
    ),
    Statistic(
        "midgame_apm",
        "Mid-game APM",
        "APM after the opener.",
        lambda counts: (
            (counts.attack - counts.opener_attack) * _MINUTE,
            counts.time - counts.opener_time,
        ),
        digits=1,
    ),
    Statistic(
        "midgame_pps",
        "Mid-game PPS",
        "PPS after the opener.",
        lambda counts: (
            (counts.pieces - counts.opener_pieces) * SECOND,
            counts.time - counts.opener_time,
        ),
    ),
    EARLY_ATTACK,
    Statistic(
        "attack_a_garbage_line",
        "Attack a line, digging",
        "The attack of the clears that took garbage, for each row of garbage.",
        lambda counts: (counts.digging_attack, counts.dug),
    ),
    Statistic(
        "attack_a_stack_line",
        "Attack a line, other",
        "The attack of the clears that took no garbage, for each of their rows.",
        lambda counts: (counts.attack - counts.digging_attack, counts.stacking_lines),
    ),
    T_EFFICIENCY,
    Statistic(
        "i_efficiency",
        "I efficiency",
        "The share of I pieces that made a Tetris.",
        lambda counts: (counts.tetrises, counts.i_pieces),
        is_share=True,
    ),
    DIFFICULT_CLEARS,
    Statistic(
        "surges",
        "Surges a round",
        "Back-to-back chains that reached 4, in a round.",
        lambda counts: (counts.surges, counts.rounds),
    ),
    Statistic(
        "surge_length",
        "Surge length",
        "The mean length of the back-to-back chains that reached 4.",
        lambda counts: (counts.surge_lengths, counts.surges),
        digits=1,
    ),
    MISDROPS,
    CANCELLED,
    Statistic(
        "clean_cancelled",
        "Clean, cancelled",
        "Of the rows received in attacks of 4 or more, the share that were cancelled.",
        lambda counts: (counts.clean_cancelled, counts.clean_rows),
        is_share=True,
    ),
    Statistic(
        "clean_risen",
        "Clean, risen",
        "Of the rows received in attacks of 4 or more, the share that rose.",
        lambda counts: (counts.clean_risen, counts.clean_rows),
        is_share=True,
    ),
    Statistic(
        "cheese_cancelled",
        "Cheese, cancelled",
        "Of the rows received in attacks of 3 or fewer, the share that were cancelled.",
        lambda counts: (counts.cheese_cancelled, counts.cheese_rows),
        is_share=True,
    ),
    Statistic(
        "cheese_risen",
        "Cheese, risen",
        "Of the rows received in attacks of 3 or fewer, the share that rose.",
        lambda counts: (counts.cheese_risen, counts.cheese_rows),
        is_share=True,
    ),
)
