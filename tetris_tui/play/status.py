"""All that there is to show of a session besides its `Game`, as one value."""

from concurrent.futures import Future
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.config import GameConfig
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.storage.records import GameEntry, Standing

if TYPE_CHECKING:
    from tetris_tui.training.meter import Sample


class Opponent(NamedTuple):
    name: str
    wins: int
    game: Game


class Round(NamedTuple):
    winner: int
    results: tuple[Result | None, ...]
    """By seat. None for a player who has left."""


class MatchScore(NamedTuple):
    names: tuple[str, ...]
    wins: tuple[int, ...]
    seat: int
    """The player's own."""
    rounds: int
    """How many a player must win."""
    winner: int | None = None
    """Of the round, once it is over."""
    history: tuple[Round, ...] = ()
    """The rounds that were played in this sitting."""
    remark: str = ""


class DrillScore(NamedTuple):
    hits: int
    misses: int
    streak: int
    fault: str
    """What was wrong with the last try, if anything."""
    shortest: tuple[Action, ...]


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


class Lesson(NamedTuple):
    """How a drill of the training room stands."""

    subject: DrillKey
    marks: DrillStats = DrillStats()
    verdict: str = ""
    tone: Tone = Tone.PLAIN
    remark: str = ""
    is_banner: bool = False
    """Whether the verdict is written over the well."""


class GameResult(NamedTuple):
    game: Game
    config: GameConfig
    entry: GameEntry
    figures: Figures
    """In a match, the totals of its rounds."""
    standing: Future[Standing | None] | None
    """Known once the game is kept. None in a room, where the lobby keeps it, and for a game that
    no replay leads to."""
    match: MatchScore | None = None
    pace: tuple[int, ...] = ()
    best_round: GameEntry | None = None
    """In a match, the round that `standing` is about. `game` and `entry` are the last round."""
    match_clears: tuple[tuple[str, int], ...] = ()

    @property
    def merit(self) -> int | None:
        """What the game, or a match's best round, is ranked by."""
        return (self.best_round or self.entry).merit

    @property
    def clears(self) -> tuple[tuple[str, int], ...]:
        return self.match_clears if self.match else self.game.tally.clears

    @property
    def is_in_room(self) -> bool:
        return self.match is not None and self.standing is None


class Status(NamedTuple):
    is_paused: bool = False
    is_hidden: bool = False
    """Nothing may help the player to plan while the clock stands still for them."""
    countdown: int = 0
    can_undo_restart: bool = False
    outline: frozenset[Cell] = frozenset()
    target: frozenset[tuple[Cell, str]] = frozenset()
    """Cells to be filled, each with the kind of piece to fill it."""
    is_frozen: bool = False
    """Time goes on, but no key moves the piece."""
    counts: Counts = Counts()
    recent: "tuple[Sample, ...]" = ()
    gap: int | None = None
    """The player's pace less that of their best game."""
    page: tuple[int, int] | None = None
    """Which of a fumen's pages this is, from 1, and of how many."""
    comment: str = ""
    hint: tuple[Action, ...] | None = None
    """The keys to the outline; empty while the bot thinks."""
    clears_in: int = 0
    """The pieces to the perfect clear that the hint begins."""
    progress: float | None = None
    """Of a search that is taking a while."""
    drill: DrillScore | None = None
    lesson: Lesson | None = None
    match: MatchScore | None = None
    rivals: tuple[Opponent, ...] = ()
    ending: GameResult | None = None
    aborted: str = ""
    """Why the game stopped with no result."""
