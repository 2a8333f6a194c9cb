"""The rounds of a match from another game, to pick one to watch."""

import asyncio
from contextlib import suppress
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.reactive import var
from textual.widgets import DataTable, Static

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.imported import ImportedRound, ImportedTrack, Rounds, place_of
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.play.player import Player
from tetris_tui.ui.destinations import ToHabits, ToReplay, ToReview
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.round_story import RoundStory, SideStory, tell_story
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_SECONDS_BEFORE_SIMULATING = 0.1
"""The delay that keeps a held arrow key from playing through every round that it passes."""


class RoundsScreen(BaseScreen):
    """Lists a match's rounds with both players' figures, and follows one of the two."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        Binding("enter", "watch", "watch", priority=True),
        Binding("v", "review", "review"),
        Binding("m", "sum_up", "sum up the match"),
        Binding("s", "other_side", "other side"),
        Binding("left,right,tab", "other_side", priority=True),
        HELP,
        BACK,
    ]

    topic = "rounds"

    side = var(0)
    """The player who is followed, by their place in the first round."""

    def __init__(self, player: Player, rounds: Rounds, side: int = 0) -> None:
        super().__init__(player)
        self._names = [track.name for track in rounds[0].tracks]
        self._rounds = [replay.seen_by(place_of(self._names[0], replay)) for replay in rounds]
        self.set_reactive(RoundsScreen.side, side)
        self.heading = f"{self._names[0]}  {self._wins(0)} - {self._wins(1)}  {self._names[1]}"
        columns = [Column("Round", 5, True), Column("Time", 6, True)]
        for name in self._names:
            columns += [Column(name, 13, True), Column("APM", 6, True), Column("PPS", 5, True)]
        self._table = TextTable(*columns)
        self._table.border_title = f"A {rounds[0].source} match"
        self._following = Static(id="state", markup=False)
        self._story = RoundStory()
        self._stories: dict[int, tuple[SideStory, ...]] = {}

    def _wins(self, side: int) -> int:
        return sum(1 for replay in self._rounds if _has_won(replay.tracks[side]))

    def content(self) -> ComposeResult:
        yield Center(self._table)
        yield self._following
        yield self._story

    def on_mount(self) -> None:
        self._table.entries = tuple(
            _row(number, replay) for number, replay in enumerate(self._rounds, 1)
        )
        self.watch_side(self.side)

    def watch_side(self, side: int) -> None:
        self._following.update(f"Following {self._names[side]}.")
        self._show_story()

    def on_data_table_row_highlighted(self) -> None:
        self._show_story()

    @work(exclusive=True)
    async def _show_story(self) -> None:
        """Show the wells of the round under the cursor, unless it cannot be played through."""
        number = self._table.cursor_row
        if number not in self._stories:
            await asyncio.sleep(_SECONDS_BEFORE_SIMULATING)
            with suppress(ValueError):  # watching the round says what is wrong with it
                simulate = partial(tell_story, self._rounds[number])
                self._stories[number] = await self.player.background.run(simulate)
        sides = self._stories.get(number, ())
        self._story.sides = sides[::-1] if self.side else sides

    def action_other_side(self) -> None:
        self.side = 1 - self.side

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.action_watch()

    def action_sum_up(self) -> None:
        self.open(ToHabits([replay.seen_by(self.side) for replay in self._rounds]))

    def action_watch(self) -> None:
        self.open(ToReplay(self._chosen_round))

    def action_review(self) -> None:
        self.open(ToReview(self._chosen_round))

    @property
    def _chosen_round(self) -> ImportedRound:
        return self._rounds[self._table.cursor_row].seen_by(self.side)


def _has_won(track: ImportedTrack) -> bool:
    return track.claimed is not None and track.claimed.outcome == Outcome.GOAL.value


def _row(number: int, replay: ImportedRound) -> TableRow:
    cells: list[str] = []
    length = 0
    for track in replay.tracks:
        result = track.claimed
        assert result
        length = max(length, result.time)
        apm = per_second(60 * result.attack, result.time)
        pps = per_second(result.pieces, result.time)
        cells += ["★ won" if _has_won(track) else "", f"{apm:.1f}", f"{pps:.2f}"]
    return TableRow(str(number), (str(number), clock_text(length), *cells))
