"""The bot's ten levels."""

from dataclasses import dataclass, replace

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.options import in_range
from tetris_tui.rules.setup import Setup
from tetris_tui.search.analysis import Budget
from tetris_tui.search.weights import LINES, Weights, versus_weights


@dataclass(frozen=True, slots=True)
class Level:
    """How fast and how well the bot plays."""

    pace: float
    """Pieces a second, on average."""
    budget: Budget
    """How much it may search for each piece."""
    attacks: bool
    """Whether it builds Tetrises and spins. If not, it only clears lines."""
    misdrops: int = 0
    """The percentage of plain drops that land a column off."""
    is_beginner: bool = False
    """A beginner drops each piece straight down, with no hold, tuck or spin."""

    def weights_for(self, rules: RuleSet) -> Weights:
        """Return the weights by which this level scores a position under these rules."""
        return versus_weights(rules) if self.attacks else LINES


LEVELS = {
    1: Level(0.5, Budget(1, 0), attacks=False, misdrops=12, is_beginner=True),
    2: Level(0.7, Budget(1, 0), attacks=False, misdrops=7, is_beginner=True),
    3: Level(0.9, Budget(2, 80), attacks=False, misdrops=5),
    4: Level(1.1, Budget(2, 120), attacks=True, misdrops=3),
    5: Level(1.3, Budget(3, 200), attacks=True, misdrops=2),
    6: Level(1.55, Budget(3, 300), attacks=True, misdrops=1),
    7: Level(1.8, Budget(4, 500), attacks=True),
    8: Level(2.1, Budget(4, 800), attacks=True),
    9: Level(2.5, Budget(5, 1800), attacks=True),
    10: Level(3.0, Budget(6, 4000), attacks=True),
}

STRONGEST = LEVELS[max(LEVELS)]

MAX_NODES = 1_000_000
"""The most that anyone may ask one search to weigh."""


def check_nodes(nodes: int) -> int:
    """Return a number of nodes that one search may weigh, or raise `ValueError`."""
    if isinstance(nodes, bool):
        raise ValueError(f"nodes must be a whole number from 1 to {MAX_NODES}, not {nodes}")
    return in_range("nodes", nodes, 1, MAX_NODES)


def get_level(number: int, nodes: int | None = None) -> Level:
    """Return a level by its number, with any `nodes` in place of its own, or raise `ValueError`."""
    if number not in LEVELS:
        raise ValueError(f"the bot's level must be from 1 to {max(LEVELS)}, not {number!r:.40}")
    level = LEVELS[number]
    if nodes is None:
        return level
    if not level.budget.nodes:
        raise ValueError(f"level {number} does not look ahead, so it has no use for nodes")
    return replace(level, budget=replace(level.budget, nodes=check_nodes(nodes)))


def bot_pace(versus: Setup) -> float:
    """Return the pace of the bots in a match, in pieces a second."""
    return float(versus.option("pps") or LEVELS[versus.option("level")].pace)
