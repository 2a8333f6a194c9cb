"""The pages that sort the rounds into groups: by opener, well, ending, opponent and match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.message import Message

from tetris_tui.coach.insights import figures
from tetris_tui.coach.insights.season import RoundGroup, Season, SeasonRound, SummedGame
from tetris_tui.coach.insights.summary import Death, GameSummary
from tetris_tui.formats.text import clock_text
from tetris_tui.play.seasons import GameSource, LoadedSeason
from tetris_tui.ui.drawing.bars import BarPair, draw_bar_pairs
from tetris_tui.ui.text.wording import NOTHING, date_text
from tetris_tui.ui.widgets.insights.page import (
    Drawing,
    InsightsPage,
    RoundsChosen,
    fit_columns,
    make_legend,
)
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_NO_ROUNDS = RoundGroup(())
_RECORD_COLUMNS = (Column("Rounds", 7, is_figure=True), Column("Won", 4, is_figure=True))
_MY_FIGURES = (figures.APM, figures.PPS, figures.VS, figures.APP, figures.T_EFFICIENCY)
_THEIR_FIGURES = (figures.APM, figures.PPS, figures.VS)
_FIGURE_COLUMNS = (
    *(Column(figure.label, max(5, len(figure.label)), is_figure=True) for figure in _MY_FIGURES),
    *(Column(f"Their {figure.label}", 9, is_figure=True) for figure in _THEIR_FIGURES),
)
_DEATH_MEANINGS = {
    Death.SURGE_CONFLICT: "Each player sent a surge",
    Death.SURGE_SPIKE: "A surge, and 8 rows or more at once",
    Death.CHEESE_SPIKE: "8 rows or more at once, onto cheese",
    Death.SPIKE: "8 rows or more at once",
    Death.CHEESE_PRESSURE: "Smaller attacks, onto cheese",
    Death.PRESSURE: "Smaller attacks, or none",
    Death.GAVE_UP: "The loser left with room to spare",
}


class GroupRow(NamedTuple):
    """A row of a table, with the rounds that it leads to and its bars in the chart."""

    title: str
    cells: tuple[str, ...]
    group: RoundGroup
    bars: BarPair
    game: SummedGame | None = None
    """The imported game that the row stands for, if it does."""


class Grouping(NamedTuple):
    """All that one such page shows."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[GroupRow]
    is_by_result: bool = True
    """Whether the bars are of rounds won and lost. If not, they are of the two players."""


class GroupsPage(InsightsPage):
    """A table of groups of rounds, over a chart of them."""

    @dataclass
    class GameChosen(Message):
        """The player wants to watch an imported game that has no round of theirs."""

        game: SummedGame

    def __init__(self, loaded: LoadedSeason, grouping: Grouping) -> None:
        super().__init__(loaded)
        self._grouping = grouping
        self._columns: tuple[Column, ...] = ()
        self._table = TextTable()
        self._table.border_title = grouping.title
        self._table.border_subtitle = "Enter: the rounds"
        self._chart = Drawing()
        if grouping.is_by_result:
            self._roles = ("good", "bad")
            legend = make_legend(("█", "$success", "rounds won"), ("█", "$error", "rounds lost"))
        else:
            self._roles = ("piece-I", "dim")
            legend = make_legend(("█", "$piece-i", "you"), ("█", "$dim", "opponents"))
        self._chart.border_subtitle = legend

    def compose(self) -> ComposeResult:
        yield self._table
        yield self._chart

    @property
    def row(self) -> GroupRow | None:
        """The row under the cursor."""
        rows = self._grouping.rows
        return rows[self._table.cursor_row] if rows else None

    def on_resize(self) -> None:
        columns = fit_columns(self._grouping.columns, self.size.width)
        if columns != self._columns:
            self._columns = columns
            cursor = self._table.key
            self._table.show_columns(columns)
            rows = enumerate(self._grouping.rows)
            self._table.entries = tuple(TableRow(str(index), row.cells) for index, row in rows)
            self._table.point_at(cursor)

    def on_data_table_row_highlighted(self) -> None:
        bars = [row.bars for row in self._grouping.rows]
        self._chart.painter = partial(draw_bar_pairs, bars, self._roles, self._table.cursor_row)

    def on_data_table_row_selected(self) -> None:
        row = self.row
        if row and row.game and not row.group:
            self.post_message(self.GameChosen(row.game))
        elif row:
            self.post_message(RoundsChosen(row.title, row.group))


def group_by_opener(loaded: LoadedSeason) -> Grouping:
    early = figures.EARLY_ATTACK
    rows = []
    for name, group in loaded.season.by_opener.items():
        early_attack = early.format(early.value(group.mine))
        cells = (name, *_record_cells(group), early_attack, *_figure_cells(group))
        shares = (group.wins / len(group), group.losses / len(group))
        bars = BarPair(name, shares, (f"{shares[0]:.0%}", f"{shares[1]:.0%}"))
        rows.append(GroupRow(name, cells, group, bars))
    early_column = Column(early.label, len(early.label), is_figure=True)
    columns = (Column("Opener", 24), *_RECORD_COLUMNS, early_column, *_FIGURE_COLUMNS)
    return Grouping("Your openers, and how those rounds went", columns, rows)


def group_by_well(loaded: LoadedSeason) -> Grouping:
    season = loaded.season
    groups = season.all.split(_name_main_well)
    rows = []
    for column, shares in enumerate(zip(season.my_wells, season.their_wells, strict=True), 1):
        group = groups.get(str(column), _NO_ROUNDS)
        texts = (f"{shares[0]:.0%}", f"{shares[1]:.0%}")
        cells = (str(column), *texts, *_record_cells(group), *_figure_cells(group))
        bars = BarPair(str(column), shares, texts)
        rows.append(GroupRow(f"The well mostly in column {column}", cells, group, bars))
    columns = (
        Column("Column", 6, is_figure=True),
        Column("You", 4, is_figure=True),
        Column("Opponents", 9, is_figure=True),
        *_RECORD_COLUMNS,
        *_FIGURE_COLUMNS,
    )
    title = "Where the well is, and your rounds with it mostly there"
    return Grouping(title, columns, rows, is_by_result=False)


def _name_main_well(played: SeasonRound) -> str | None:
    wells = played.mine.wells
    return str(wells.index(max(wells)) + 1) if any(wells) else None


def group_by_ending(loaded: LoadedSeason) -> Grouping:
    groups = loaded.season.all.split(lambda played: played.mine.death or played.theirs.death)
    rows = []
    for death, meaning in _DEATH_MEANINGS.items():
        group = groups.get(death, _NO_ROUNDS)
        name = death.capitalize()
        cells = (name, str(group.wins), str(group.losses), meaning, *_figure_cells(group))
        rows.append(GroupRow(name, cells, group, _result_bars(name, group)))
    columns = (
        Column("Ending", 15),
        Column("You won", 7, is_figure=True),
        Column("You lost", 8, is_figure=True),
        Column("In the last seconds", 36),
        *_FIGURE_COLUMNS,
    )
    return Grouping("How your rounds end", columns, rows)


def group_by_opponent(loaded: LoadedSeason) -> Grouping:
    matches: dict[str, list[RoundGroup]] = {}
    for match in loaded.season.matches:
        matches.setdefault(match.rounds[0].theirs.name, []).append(match)
    rows = []
    for name, group in loaded.season.by_opponent.items():
        against = Season(matches.get(name, []))
        record = f"{against.matches_won}-{against.matches_lost}"
        cells = (name, record, *_record_cells(group), *_figure_cells(group))
        rows.append(GroupRow(f"Against {name}", cells, group, _result_bars(name, group)))
    matches_column = Column("Matches", 7, is_figure=True)
    columns = (Column("Opponent", 16), matches_column, *_RECORD_COLUMNS, *_FIGURE_COLUMNS)
    return Grouping("Your record against each opponent", columns, rows)


def group_by_match(loaded: LoadedSeason) -> Grouping:
    """List the season's matches, and any imported games that have no round of the player's."""
    is_imported = loaded.source is GameSource.IMPORTED
    listed = [(match.rounds[0].game, match) for match in loaded.season.matches]
    if is_imported:
        listed += [(game, _NO_ROUNDS) for game in loaded.other_games]
    rows = []
    listed.sort(key=lambda pair: pair[0].played_at)
    for game, match in reversed(listed):
        date = date_text(game.played_at)
        name = match.rounds[0].theirs.name if match else _name_other_game(game.summary)
        cells = (date, name, *_record_cells(match), *_figure_cells(match))
        bars = _result_bars(date[-5:], match)
        rows.append(GroupRow(f"{name}, {date}", cells, match, bars, game if is_imported else None))
    name_column = Column("Opponent, or game", 24)
    columns = (Column("Date", 10), name_column, *_RECORD_COLUMNS, *_FIGURE_COLUMNS)
    return Grouping("Your games, newest first", columns, rows)


def _name_other_game(summary: GameSummary) -> str:
    """Name a game that has no round of the player's: a solo game, or other people's match."""
    if len(summary.names) > 1:
        return " v ".join(summary.names)
    if summary.sprint_time:
        return f"{summary.title}, {clock_text(summary.sprint_time, exact=True)}"
    return summary.title


def _record_cells(group: RoundGroup) -> tuple[str, str]:
    if not group:
        return NOTHING, NOTHING
    return f"{group.wins}-{group.losses}", f"{group.wins / len(group):.0%}"


def _figure_cells(group: RoundGroup) -> list[str]:
    mine = [figure.format(figure.value(group.mine)) for figure in _MY_FIGURES]
    return mine + [figure.format(figure.value(group.theirs)) for figure in _THEIR_FIGURES]


def _result_bars(label: str, group: RoundGroup) -> BarPair:
    texts = (str(group.wins), str(group.losses)) if group else ("", "")
    return BarPair(label, (group.wins, group.losses), texts)
