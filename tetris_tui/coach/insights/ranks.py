"""The TETR.IO rank that a figure is typical of. It is an estimate: no replay records a rank."""

import math
from typing import NamedTuple

SOURCES = (
    "An estimate from published averages: APM, PPS and VS from tetrio-coach (2026-06-24), "
    "and sprint times from Tetra Stats (2026-05-06)."
)


class RankAverages(NamedTuple):
    """The mean figures of a rank's players. From U down, they are of its best players."""

    name: str
    apm: float | None
    pps: float | None
    vs: float | None
    sprint: float
    """The seconds for 40 lines."""


# From DameDeveloper/tetrio-coach, which took 80 to 100 players a rank, and dan63047/TetraStats.
RANKS = (
    RankAverages("X+", 169.8, 3.27, 339.8, 19.0),
    RankAverages("X", 130.8, 2.82, 266.3, 23.6),
    RankAverages("U", 107.8, 2.49, 223.0, 30.3),
    RankAverages("SS", 79.2, 2.04, 163.3, 38.7),
    RankAverages("S+", 57.5, 1.79, 122.1, 46.0),
    RankAverages("S", 46.4, 1.63, 98.8, 51.4),
    RankAverages("A+", 33.8, 1.37, 72.3, 64.0),
    RankAverages("A", 27.2, 1.24, 59.2, 71.3),
    RankAverages("B+", 20.9, 1.11, 45.3, 89.1),
    RankAverages("B", 18.9, 1.04, 40.5, 93.3),
    RankAverages("C", 13.0, 0.87, 27.0, 119.4),
    RankAverages("D", None, None, None, 160.8),
)
_BELOW_THE_LOWEST = 0.8
"""A figure under this share of rank C's counts as rank D, for which no mean is published."""


class BotAverages(NamedTuple):
    """The figures of one of the bot's levels against itself, under league rules."""

    level: int
    apm: float
    pps: float


# `make bench ARGS=insights` measures these again, and says if they are out of date.
BOT_LEVELS = (
    BotAverages(1, 3.1, 0.5),
    BotAverages(2, 4.6, 0.7),
    BotAverages(3, 15.4, 0.89),
    BotAverages(4, 37.8, 1.08),
    BotAverages(5, 54.4, 1.28),
    BotAverages(6, 73.0, 1.51),
    BotAverages(7, 104.0, 1.77),
    BotAverages(8, 136.3, 2.06),
    BotAverages(9, 153.0, 2.45),
    BotAverages(10, 198.4, 2.93),
)


def find_rank(figure: str, value: float) -> str:
    """Return the rank whose mean is nearest. `figure` is "apm", "pps", "vs" or "sprint"."""
    means: dict[str, float] = {
        rank.name: getattr(rank, figure) for rank in RANKS if getattr(rank, figure)
    }
    if figure != "sprint" and value < _BELOW_THE_LOWEST * min(means.values()):
        return RANKS[-1].name
    return min(means, key=lambda name: abs(means[name] - value))


def find_bot_level(apm: float, pps: float) -> int:
    """Return the bot's level that is nearest to these figures, by their ratios to its own."""

    def distance(bot: BotAverages) -> float:
        return math.hypot(math.log((apm + 1) / (bot.apm + 1)), math.log(max(pps, 0.01) / bot.pps))

    return min(BOT_LEVELS, key=distance).level
