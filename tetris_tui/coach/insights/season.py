"""A player's matches seen from their own side, and their rounds in groups."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tetris_tui.coach.insights.figures import Statistic
from tetris_tui.coach.insights.summary import GameSummary, RoundCounts, SideSummary, add_up

NO_OPENER = "Other"
_TREND_POINTS = 60


class SummedGame(NamedTuple):
    """A stored game with its summary."""

    id: str
    played_at: int
    batch: int
    """The import that brought it in, or the day on which one of our own games was played."""
    summary: GameSummary


class SeasonRound(NamedTuple):
    """One round of a stored game, from the player's side."""

    game: SummedGame
    number: int
    """Its place in the stored game, from 0."""
    side: int
    mine: SideSummary
    theirs: SideSummary

    @property
    def is_won(self) -> bool:
        return self.mine.death is None


@dataclass(frozen=True)
class RoundGroup:
    """Some rounds, oldest first, with their sums."""

    rounds: Sequence[SeasonRound]

    def __len__(self) -> int:
        return len(self.rounds)

    @cached_property
    def mine(self) -> RoundCounts:
        return add_up([played.mine.counts for played in self.rounds])

    @cached_property
    def theirs(self) -> RoundCounts:
        return add_up([played.theirs.counts for played in self.rounds])

    @cached_property
    def wins(self) -> int:
        return sum(1 for played in self.rounds if played.is_won)

    @property
    def losses(self) -> int:
        return len(self) - self.wins

    def where(self, condition: Callable[[SeasonRound], bool]) -> "RoundGroup":
        return RoundGroup([played for played in self.rounds if condition(played)])

    def split(self, name_of: Callable[[SeasonRound], str | None]) -> dict[str, "RoundGroup"]:
        """Group the rounds by a name, the largest group first. None leaves a round out."""
        groups = defaultdict(list)
        for played in self.rounds:
            if (name := name_of(played)) is not None:
                groups[name].append(played)
        largest_first = sorted(groups, key=lambda name: -len(groups[name]))
        return {name: RoundGroup(groups[name]) for name in largest_first}


@dataclass(frozen=True)
class Season:
    """The matches that Insights covers, oldest first."""

    matches: Sequence[RoundGroup]

    @cached_property
    def all(self) -> RoundGroup:
        return RoundGroup([played for match in self.matches for played in match.rounds])

    @cached_property
    def latest(self) -> "Season":
        """The newest matches, as far back as they came in one batch.

        Old games that are imported late are not among them, since they show no progress.
        """
        batch = self.matches[-1].rounds[-1].game.batch if self.matches else None
        newest = takewhile(lambda match: match.rounds[-1].game.batch == batch, self.matches[::-1])
        return Season(list(newest)[::-1])

    @cached_property
    def won(self) -> RoundGroup:
        return self.all.where(lambda played: played.is_won)

    @cached_property
    def lost(self) -> RoundGroup:
        return self.all.where(lambda played: not played.is_won)

    @property
    def matches_won(self) -> int:
        return sum(1 for match in self.matches if match.wins > match.losses)

    @property
    def matches_lost(self) -> int:
        return sum(1 for match in self.matches if match.wins < match.losses)

    @cached_property
    def by_opener(self) -> dict[str, RoundGroup]:
        return self.all.split(lambda played: played.mine.opener or NO_OPENER)

    @cached_property
    def by_opponent(self) -> dict[str, RoundGroup]:
        return self.all.split(lambda played: played.theirs.name)

    @cached_property
    def losses_by_cause(self) -> dict[str, RoundGroup]:
        return self.lost.split(lambda played: played.mine.death)

    @cached_property
    def wins_by_cause(self) -> dict[str, RoundGroup]:
        return self.won.split(lambda played: played.theirs.death)

    @cached_property
    def my_wells(self) -> list[float]:
        return _share_out_wells(played.mine for played in self.all.rounds)

    @cached_property
    def their_wells(self) -> list[float]:
        return _share_out_wells(played.theirs for played in self.all.rounds)

    @cached_property
    def periods(self) -> list[RoundGroup]:
        """The steps of a trend: each match, or runs of matches if there are too many to draw."""
        size = max(1, -(-len(self.matches) // _TREND_POINTS))
        return [
            Season(self.matches[start : start + size]).all
            for start in range(0, len(self.matches), size)
        ]

    def trend(self, statistic: Statistic) -> list[float]:
        """Return the player's figure in each period that has one."""
        values = (statistic.value(period.mine) for period in self.periods)
        return [value for value in values if value is not None]


def _share_out_wells(sides: Iterable[SideSummary]) -> list[float]:
    totals = [sum(column) for column in zip(*(side.wells for side in sides), strict=False)]
    return [total / max(1, sum(totals)) for total in totals]


def count_names(games: Iterable[SummedGame]) -> list[tuple[str, int]]:
    """Return each name with the number of games that it is in, the commonest first."""
    spellings: dict[str, str] = {}
    counts = Counter[str]()
    for game in games:
        for name in game.summary.names:
            counts[spellings.setdefault(name.casefold(), name)] += 1
    return counts.most_common()


def guess_my_names(games: Iterable[SummedGame]) -> list[str]:
    """Return the one name that is in the most games, or no name if there is a tie."""
    counts = count_names(games)
    if not counts or (len(counts) > 1 and counts[0][1] == counts[1][1]):
        return []
    return [counts[0][0]]


def find_my_side(names: Sequence[str], my_names: Collection[str]) -> int | None:
    """Return the place of the first of the names that is one of mine, in any case."""
    mine = {name.casefold() for name in my_names}
    return next((side for side, name in enumerate(names) if name.casefold() in mine), None)


def season_of_imports(games: Iterable[SummedGame], my_names: Collection[str]) -> Season:
    """Make a match of each imported game that one of my names played in."""
    matches = []
    for game in games:
        rounds = []
        for number, sides in enumerate(game.summary.rounds):
            side = find_my_side([sides[0].name, sides[1].name], my_names)
            if side is not None:
                rounds.append(SeasonRound(game, number, side, sides[side], sides[1 - side]))
        if rounds:
            matches.append(RoundGroup(rounds))
    return Season(matches)


def season_of_own_rounds(games: Iterable[SummedGame]) -> Season:
    """Join our own games, each of which is one round with the player first, into matches."""
    matches: list[list[SeasonRound]] = []
    for game in games:
        for mine, theirs in game.summary.rounds:
            is_same_opponent = bool(matches) and matches[-1][-1].theirs.name == theirs.name
            if not (game.summary.continues_match and is_same_opponent):
                matches.append([])
            matches[-1].append(SeasonRound(game, 0, 0, mine, theirs))
    return Season([RoundGroup(rounds) for rounds in matches])
