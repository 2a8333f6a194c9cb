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
    """Reviews the rounds one after another, and shows the habits found so far."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [Binding("enter", "review", "review", priority=True), HELP, BACK]

    topic = "habits"

    def __init__(self, player: Player, rounds: Sequence[ImportedRound]) -> None:
        """The player to sum up comes first in each round."""
        super().__init__(player)
        self.heading = f"The match, as {rounds[0].tracks[0].name} played it"
        self._rounds = rounds
        self._habits = Static(id="habits", markup=False)
        self._table = TextTable(
            Column("Round", 5, is_figure=True),
            Column("Pieces", 6, is_figure=True),
            Column("Accuracy", 8, is_figure=True),
            Column("Mistakes", 8, is_figure=True),
            Column("Opener", 28),
        )

    def content(self) -> ComposeResult:
        yield self._habits
        yield self._table

    def on_mount(self) -> None:
        self.run_worker(self._review_rounds())  # closing the screen cancels it

    async def _review_rounds(self) -> None:
        player = self.player
        reviews: list[Review] = []
        try:
            for number, replay in enumerate(self._rounds, 1):
                on_progress = partial(self._show_progress, number)
                review = await reviewed(
                    replay,
                    player.storage,
                    player.bot_pool,
                    on_progress,
                    background=player.background,
                )
                reviews.append(review)
                self._table.entries += (_row(number, review),)
                self._show_habits(reviews)
        except BotError as error:
            self._habits.update(str(error))
        else:
            overall = accuracy([verdict for review in reviews for verdict in review.verdicts])
            self._table.border_title = f"Accuracy {percent(overall)}"

    def _show_progress(self, number: int, review: Review) -> None:
        share = len(review.verdicts) / len(review.turns)
        self._table.border_title = f"Reviewing round {number} of {len(self._rounds)}: {share:.0%}"

    def _show_habits(self, reviews: list[Review]) -> None:
        lines = [
            Content.assemble((f"{place}. {habit.words}", "bold $strong"), f"\n   {habit.advice}")
            for place, habit in enumerate(habits(reviews), 1)
        ]
        self._habits.update(Content("\n\n").join(lines) if lines else "Nothing to fault.")

    def action_review(self) -> None:
        self.open(ToReview(self._rounds[self._table.cursor_row]))

    on_data_table_row_selected = action_review


def _row(number: int, review: Review) -> TableRow:
    figures = number, len(review.turns), percent(review.accuracy), len(review.mistakes)
    return TableRow(str(number), (*map(str, figures), review.opener))
