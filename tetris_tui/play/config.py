"""A set-up, and how a game played on it counts."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tetris_tui.engine.piece import Cell
from tetris_tui.formats.replay.position import Position
from tetris_tui.rules.modes import RULES_VERSION
from tetris_tui.rules.setup import Setup, fresh_seed
from tetris_tui.storage.records import GameEntry, TableKey

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import Diagram
    from tetris_tui.search.placements import Placement

DAILY = "daily"


@dataclass(frozen=True, slots=True)
class GameConfig:
    """All that is chosen before a game starts: its set-up, its table, and what a drill is of."""

    setup: Setup
    category: str
    """The options within which the game is ranked."""
    why_unranked: str = ""
    """The words that follow "Not ranked:", or nothing for a game that is ranked."""
    keeps_seed: bool = False
    opponent: tuple[str, ...] = ()
    """The command of an outside bot. Only the command line sets it, and it is never stored."""
    topic: str = ""
    """What is to be practised: a pattern of queues in practice, an opener's name or a fumen in the
    opener drill, and in the puzzle drill the only puzzle to deal."""
    better: frozenset[Cell] = frozenset()
    """The cells where a review says that the first piece of a practice should have gone."""
    position: Position | None = None
    """Where a practice from a review begins, with the chain and the garbage that a set-up lacks."""
    attacks: tuple[tuple[int, ...], ...] = ()
    """The sizes of the recorded attacks that arrive after each piece of that practice."""
    drawing: "Diagram | None" = None
    """The position as it was drawn, in a practice that the editor began."""
    solution: "tuple[Placement, ...]" = ()
    """The perfect clear that the editor showed for that position, which hints follow."""

    @classmethod
    def of(
        cls, setup: Setup, *, chosen_seed: bool = False, opponent: tuple[str, ...] = ()
    ) -> "GameConfig":
        """Return the config of a new game, which is ranked unless something in it was chosen."""
        why = "the seed was chosen" if chosen_seed else ""
        if setup.queue or setup.board or setup.hold:
            why = "the pieces or the board were chosen"
        if opponent:
            why = "the bot was an outside one"
        return cls(setup, setup.category, why, chosen_seed, opponent)

    @classmethod
    def daily(cls, day: str, seed: int) -> "GameConfig":
        return cls(Setup.of("sprint", seed), f"{DAILY} {day}", keeps_seed=True)

    @classmethod
    def taking_over(cls, setup: Setup) -> "GameConfig":
        return cls(setup, setup.category, "taken over from a replay")

    @classmethod
    def continuing(cls, entry: GameEntry) -> "GameConfig":
        why = "" if entry.is_fair else "it was unranked when it was saved"
        return cls(entry.replay.setup, entry.category, why, entry.category.startswith(DAILY))

    @property
    def table(self) -> TableKey:
        return self.setup.mode, self.category

    @property
    def is_daily(self) -> bool:
        return self.category.startswith(DAILY)

    def again(self) -> "GameConfig":
        """Return the config of the next game of this kind, which is played from its own start."""
        setup = replace(self.setup, rules_version=RULES_VERSION)
        if self.is_daily:
            return replace(self, setup=setup, why_unranked="")
        if self.keeps_seed:
            return replace(self, setup=setup)
        config = GameConfig.of(replace(setup, seed=fresh_seed()), opponent=self.opponent)
        return replace(
            config,
            topic=self.topic,
            better=self.better,
            position=self.position,
            attacks=self.attacks,
            drawing=self.drawing,
            solution=self.solution,
        )
