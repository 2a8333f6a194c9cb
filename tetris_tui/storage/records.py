"""The values that describe a game in the database, on its way in and on its way out."""

from dataclasses import dataclass

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.figures import Figures
from tetris_tui.formats.replay.values import UNFINISHED, Replay, Result
from tetris_tui.rules.modes import Ranking

IN_A_ROOM = "in a room"
"""The category of the rounds that are played in a server's rooms."""
OWN_MARK = "#"
"""It goes before a game's number where the ids of imported games are used too."""
TOP = 10
"""How many games a table of records or a leaderboard shows."""


@dataclass(frozen=True, slots=True)
class GameEntry:
    """A game on its way into the database."""

    replay: Replay
    category: str
    is_fair: bool
    """Whether it was played from the start, on a set-up that the player did not choose."""
    save_id: int | None = None
    """The saved game that this one continues."""
    fumen: str = ""
    """The fumen that a practice game came from. It is kept only while the game is saved."""
    page: int = 0
    """The page of that fumen."""
    why_off_boards: str = ""
    """The reason, if any, that it is ranked for the player but not on a server's leaderboards."""

    @property
    def merit(self) -> int | None:
        """The number that the game is ranked by, higher being better; None if it is unranked."""
        result = self.replay.result
        ranking = self.replay.setup.played_as.ranking
        if not self.is_fair or result.outcome == UNFINISHED or ranking is Ranking.NONE:
            return None
        if ranking is Ranking.SCORE:
            return result.score
        if ranking is Ranking.ENDURANCE:
            return result.time
        return -result.time if result.outcome == Outcome.GOAL.value else None


@dataclass(frozen=True, slots=True)
class Record:
    """A kept game, without its replay."""

    id: int
    name: str
    mode: str
    category: str
    played_at: int
    merit: int | None
    pace: tuple[int, ...]
    """The game's progress as a `Meter` records it. Its column is `splits`."""
    result: Result
    figures: Figures | None = None
    """None until the game has been measured, and for one whose replay was gone by then."""


@dataclass(frozen=True, slots=True)
class Standing:
    """The place of a game that was just kept among the player's others."""

    id: int
    place: int | None
    best_before: Record | None


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums over a player's finished games of one mode and category."""

    mode: str
    category: str
    games: int
    goals: int
    time: int
    lines: int
    pieces: int


TableKey = tuple[str, str]
"""The mode and the category of a table of records."""
