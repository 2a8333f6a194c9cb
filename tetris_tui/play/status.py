"""What there is to show of a session besides its `Game`.

A `Status` holds what all games have, and one typed state for the kind of game being played.
"""

from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.referee import are_allies
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.config import GameConfig
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.storage.records import GameEntry, Standing

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import Diagram
    from tetris_tui.training.meter import Sample


@dataclass(frozen=True)
class SoloState:
    """The state of a game played alone for a result."""

    can_undo_restart: bool = False
    gap_to_best: int | None = None
    """The player's pace, less that of their best game."""


class ShownHint(NamedTuple):
    """A suggested placement. It has no keys while the search is still looking for one."""

    keys: tuple[Action, ...] = ()
    outline: frozenset[Cell] = frozenset()
    pieces_to_perfect_clear: int = 0
    """The length of the perfect clear that this placement begins, or 0."""


@dataclass(frozen=True)
class PracticeState:
    """The state of a practice game."""

    page: tuple[int, int] | None = None
    """The number of the fumen's page, from 1, and how many pages there are."""
    comment: str = ""
    drawing: "Diagram | None" = None
    """The last position that was drawn in the editor, to which leaving goes back."""
    hint: ShownHint | None = None
    search_progress: float | None = None


@dataclass(frozen=True)
class FinesseState:
    """The state of the finesse drill."""

    outline: frozenset[Cell] = frozenset()
    hits: int = 0
    misses: int = 0
    streak: int = 0
    fault: str = ""
    """What was wrong with the last try, if anything."""
    shortest_keys: tuple[Action, ...] = ()


class MissedBuild(NamedTuple):
    """The rows that a player built before a miss, and those that were asked for, floor first."""

    built: tuple[str, ...]
    wanted: tuple[str, ...]


class Tone(Enum):
    """Whether a drill's verdict is good news."""

    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class DrillState:
    """The state of a drill of the training room."""

    subject: DrillKey
    marks: DrillStats
    goal: str = ""
    """What the player is asked to do, in words that stay while the verdicts change."""
    verdict: str = ""
    tone: Tone = Tone.PLAIN
    remark: str = ""
    has_banner: bool = False
    """Whether the verdict is written over the well."""
    is_frozen: bool = False
    """Whether the keys are locked, as they are between two tries."""
    hint: ShownHint | None = None
    outline: frozenset[Cell] = frozenset()
    """The cells of a placement that is shown without its keys."""
    target: frozenset[tuple[Cell, str]] = frozenset()
    """The cells to be filled, each with the kind of piece to fill it."""
    comparison: MissedBuild | None = None
    search_progress: float | None = None


def name_with_team(name: str, team: str) -> str:
    """Return a name as it stands over a well. The team comes first, since the end may be cut."""
    return f"{team}: {name}" if team else name


class Opponent(NamedTuple):
    """Another player in a match, with as much of their game as can be seen."""

    name: str
    """The name as it stands over their well, with any team."""
    wins: int
    game: Game
    team: str = ""
    is_ally: bool = False
    """Whether they are in the team of the player who is being followed."""


class Round(NamedTuple):
    """A round that has ended."""

    winner: int
    results: tuple[Result | None, ...]
    """Each seat's result, or None where the player had left."""


class MatchScore(NamedTuple):
    """How a match stands. Names and wins are listed by seat."""

    names: tuple[str, ...]
    wins: tuple[int, ...]
    seat: int
    """The player's own seat."""
    rounds: int
    """How many rounds a player must win."""
    winner: int | None = None
    """The seat that won the round, once it is over."""
    history: tuple[Round, ...] = ()
    """The rounds that were played since the match was begun or continued."""
    remark: str = ""
    teams: tuple[str, ...] = ()
    """Each seat's team, or nothing if everyone plays for themself."""

    def team_of(self, seat: int) -> str:
        return self.teams[seat] if self.teams else ""

    def title_of(self, seat: int) -> str:
        return name_with_team(self.names[seat], self.team_of(seat))

    def side_name(self, seat: int) -> str:
        """Return the name of whoever wins with this seat: its team, or else its player."""
        return f"Team {self.teams[seat]}" if self.teams else self.names[seat]

    def is_own_side(self, seat: int | None) -> bool:
        """Tell whether a seat is the player's own, or a teammate's."""
        return seat is not None and are_allies(self.teams, self.seat, seat)

    @property
    def sides(self) -> list[int]:
        """One seat of each team, or else every seat."""
        if self.teams:
            return [self.teams.index(team) for team in sorted(set(self.teams))]
        return list(range(len(self.names)))


@dataclass(frozen=True)
class MatchState:
    """The state of a match, against bots or in a room."""

    score: MatchScore
    opponents: tuple[Opponent, ...] = ()
    why_aborted: str = ""
    """The reason why the match stopped with no result, if it did."""


GameState = SoloState | PracticeState | FinesseState | DrillState | MatchState


class GameResult(NamedTuple):
    """A finished game or match, as the result screen shows it."""

    game: Game
    config: GameConfig
    entry: GameEntry
    figures: Figures
    """The game's figures, or the totals of a match's rounds."""
    standing: Future[Standing | None] | None
    """The game's place in the records, which is known once it is kept. There is none in a room,
    where the lobby keeps the game, or for a game that no replay leads to."""
    match: MatchScore | None = None
    pace: tuple[int, ...] = ()
    best_round: GameEntry | None = None
    """The round of a match that `standing` is about. `game` and `entry` are its last round."""
    match_clears: tuple[tuple[str, int], ...] = ()
    first_standing: Future[Standing | None] | None = None
    """The standing of a match's first round, which has the best from before the match."""

    @property
    def merit(self) -> int | None:
        """The figure that the game, or a match's best round, is ranked by."""
        return (self.best_round or self.entry).merit

    @property
    def clears(self) -> tuple[tuple[str, int], ...]:
        return self.match_clears if self.match else self.game.tally.clears

    @property
    def is_in_room(self) -> bool:
        return self.match is not None and self.standing is None


class Status(NamedTuple):
    """A session as the interface sees it."""

    state: GameState = SoloState()
    is_paused: bool = False
    is_hidden: bool = False
    """Whether the well is hidden, so that the player cannot plan while the clock stands still."""
    is_over: bool = False
    countdown: int = 0
    counts: Counts = Counts()
    recent_pieces: "tuple[Sample, ...]" = ()
    result: GameResult | None = None
