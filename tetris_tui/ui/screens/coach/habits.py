"""A whole match from another game, summed up in the habits that cost most."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from tetris_tui.bot.process import BotError
from tetris_tui.coach.review.habits import habits
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import accuracy
from tetris_tui.formats.imported import ImportedRound
from tetris_tui.play.player import Player
from tetris_tui.play.reviewer import reviewed
from tetris_tui.ui.destinations import ToReview
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.wording import percent
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable


class HabitsScreen(BaseScreen):
    AUTO_FOCUS = "TextTable"
    BINDINGS = [Binding("enter", "review", "review", priority=True), HELP, BACK]

    topic = "habits"

    def __init__(self, player: Player, rounds: Sequence[ImportedRound]) -> None:
        """The player to sum up comes first in each round."""
        super().__init__(player)
        self.heading = f"The match, as {rounds[0].tracks[0].name} played it"
        self._rounds = rounds
        self._habits = Static(id="habits", markup=False)
        figures = (("Round", 5), ("Pieces", 6), ("Accuracy", 8), ("Mistakes", 8))
        self._table = TextTable(*(Column(*it, True) for it in figures), Column("Opener", 28))

    def content(self) -> ComposeResult:
        yield self._habits
        yield self._table

    def on_mount(self) -> None:
        self.run_worker(self._go_through())  # closing the screen cancels it

    async def _go_through(self) -> None:
        player, done = self.player, list[Review]()
        try:
            for each in self._rounds:
                tell = partial(self._show_progress, len(done) + 1)
                review = await reviewed(
                    each, player.archive, player.bot_pool, tell, background=player.background
                )
                done.append(review)
                self._table.entries = tuple(_row(*it) for it in enumerate(done, 1))
                self._show_habits(done)
        except BotError as error:
            self._habits.update(str(error))
        else:
            whole = accuracy([verdict for it in done for verdict in it.verdicts])
            self._table.border_title = f"Accuracy {percent(whole)}"

    def _show_progress(self, number: int, review: Review) -> None:
        share = len(review.verdicts) / len(review.turns)
        self._table.border_title = f"Reviewing round {number} of {len(self._rounds)}: {share:.0%}"

    def _show_habits(self, reviews: list[Review]) -> None:
        lines = [
            Content.assemble((f"{place}. {it.words}", "bold $strong"), f"\n   {it.advice}")
            for place, it in enumerate(habits(reviews), 1)
        ]
        self._habits.update(Content("\n\n").join(lines) if lines else "Nothing to fault.")

    def action_review(self) -> None:
        self.open(ToReview(self._rounds[self._table.cursor_row]))

    on_data_table_row_selected = action_review


def _row(number: int, review: Review) -> TableRow:
    figures = number, len(review.turns), percent(review.accuracy), len(review.mistakes)
    return TableRow(str(number), (*map(str, figures), review.opener))
