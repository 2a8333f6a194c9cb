"""A whole match from another game, summed up in the habits that cost most."""

from collections.abc import Sequence
from contextlib import aclosing

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tetris_tui.bot.process import BotError
from tetris_tui.coach.review.habits import find_habits
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.story import RoundFigures, tell_story
from tetris_tui.coach.review.verdicts import accuracy
from tetris_tui.engine.game import Outcome
from tetris_tui.formats.imported import ImportedRound
from tetris_tui.play.player import Player
from tetris_tui.play.reviewer import add_to_deck, review_games
from tetris_tui.ui.destinations import ToReview
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent
from tetris_tui.ui.widgets.labels import styled
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable
from tetris_tui.ui.widgets.timeline import Timeline

_TALL_ROWS = 33


class HabitsScreen(BaseScreen):
    """Reviews the rounds one after another, and shows the habits found so far."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        Binding("enter", "review", "review", priority=True),
        Binding("d", "add_to_deck", "add puzzles"),
        HELP,
        BACK,
    ]

    topic = "habits"

    def __init__(self, player: Player, rounds: Sequence[ImportedRound]) -> None:
        """The player to sum up comes first in each round."""
        super().__init__(player)
        self._rounds = rounds
        self._reviews: list[Review] = []
        self._habits = Static(id="habits", markup=False)
        self._table = TextTable(
            Column("Round", 5, is_figure=True),
            Column("", 4),
            Column("Accuracy", 8, is_figure=True),
            Column("Mistakes", 8, is_figure=True),
            Column("Misdrops", 8, is_figure=True),
            Column("Attack", 6, is_figure=True),
            Column("Opener", 22),
        )
        self._story = Static(id="story", markup=False)
        self._timeline = Timeline()

    def content(self) -> ComposeResult:
        title = f"The match, as {self._rounds[0].tracks[0].name} played it"
        with Vertical(id="match"):
            yield Static(title, classes="title", markup=False)
            yield from (self._habits, self._table, self._story, self._timeline)

    def on_mount(self) -> None:
        self.run_worker(self._review_rounds())  # closing the screen cancels it

    def on_unmount(self) -> None:
        """Let go of the reviews, which are large: only the collector frees a closed screen."""
        self._reviews = []
        self._timeline.set_reactive(Timeline.review, None)

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= _TALL_ROWS, "tall")

    async def _review_rounds(self) -> None:
        player = self.player
        reviews = review_games(
            self._rounds,
            player.storage,
            player.bot_pool,
            self._show_progress,
            background=player.background,
        )
        try:
            async with aclosing(reviews):
                async for review in reviews:
                    self._reviews.append(review)
                    self._table.entries += (_make_row(len(self._reviews), review),)
                    self._show_habits()
        except BotError as error:
            self._habits.update(str(error))
        else:
            overall = accuracy(verdict for review in self._reviews for verdict in review.verdicts)
            self._table.border_title = f"Accuracy {percent(overall)}"
            self.refresh_bindings()

    def _show_progress(self, review: Review) -> None:
        number = len(self._reviews) + 1
        share = len(review.verdicts) / len(review.turns)
        self._table.border_title = f"Reviewing round {number} of {len(self._rounds)}: {share:.0%}"

    def _show_habits(self) -> None:
        lines = [
            styled((f"{place}. {habit.words}", "strong"), (f"\n   {habit.advice}", "text"))
            for place, habit in enumerate(find_habits(self._reviews), 1)
        ]
        self._habits.update(Content("\n").join(lines) if lines else "Nothing to fault.")

    def on_data_table_row_highlighted(self) -> None:
        if self._reviews:
            review = self._reviews[self._table.cursor_row]
            self._story.update(tell_story(review))
            self._timeline.review = review

    def on_timeline_chosen(self, event: Timeline.Chosen) -> None:
        self.action_review()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "add_to_deck" or len(self._reviews) == len(self._rounds)

    def action_review(self) -> None:
        self.open(ToReview(self._rounds[self._table.cursor_row]))

    on_data_table_row_selected = action_review

    async def action_add_to_deck(self) -> None:
        count = await add_to_deck(self.player.storage, self._reviews)
        self.player.tell(review_words.tell_of_new_puzzles(count))


def _make_row(number: int, review: Review) -> TableRow:
    cells = (
        number,
        "won" if review.outcome is Outcome.GOAL else "lost",
        percent(review.accuracy),
        review.mistake_count,
        len(review.misdrops),
        RoundFigures.of(review.turns).attack,
        review.opener,
    )
    return TableRow(str(number), tuple(map(str, cells)))
