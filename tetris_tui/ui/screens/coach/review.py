"""A game's review: a summary, the faults that matter, and every piece beside a better one."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widgets import OptionList, Static

from tetris_tui.bot.process import BotError
from tetris_tui.coach.review.questions import list_answers
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.story import tell_story
from tetris_tui.formats.imported import AnyReplay, ImportedRound
from tetris_tui.play.player import Player
from tetris_tui.play.review_practice import practise_from_review
from tetris_tui.play.reviewer import add_to_deck, review_game
from tetris_tui.play.status import Opponent
from tetris_tui.rules.modes import Aim
from tetris_tui.ui.drawing.lines import Paragraph
from tetris_tui.ui.drawing.tall_wells import in_view
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.comparison import ComparedLine, Comparison
from tetris_tui.ui.widgets.labels import styled_lines
from tetris_tui.ui.widgets.opponents import OpponentsWidget
from tetris_tui.ui.widgets.review_summary import ReviewSummary
from tetris_tui.ui.widgets.timeline import Timeline
from tetris_tui.ui.widgets.turn_card import TurnCard

_TALL_ROWS = 33
_BROAD_COLUMNS = 140


class FindingsList(ChoiceList):
    """The list of the pieces that are worth a look, under a row for the summary."""

    BINDINGS = [Binding("enter", "select", show=False)]

    def on_click(self, event: events.Click) -> None:
        """Show a placement at the first click, and leave the second to practise it."""
        row = event.style.meta.get("option")
        if row not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = row


class ReviewScreen(BaseScreen):
    """Shows a review while it is worked out, and lets the player practise any position."""

    AUTO_FOCUS = "FindingsList"
    BINDINGS = [
        *pair("up down", "leap", "finding", priority=True),
        *pair("left right", "step", "piece", priority=True),
        Binding("space", "play_on", "play on"),
        Binding("b", "show_best", "best"),
        Binding("enter", "practise(False)", "practise", priority=True),
        Binding("a", "practise(True)", "with attacks"),
        Binding("d", "add_to_deck", "add puzzles"),
        *pair("pageup pagedown", "scroll_report", "scroll", priority=True),
        HELP,
        BACK,
    ]

    topic = "review"

    at: var[int | None] = var(None, init=False)
    """The index of the piece that is shown, or None for the summary."""
    shows_best = var(False, init=False)
    """Whether the best line is shown beside every piece, and not only beside a fault."""

    def __init__(self, player: Player, replay: AnyReplay, at: int | None = None) -> None:
        """`at` is the index of the piece to open on, if not on the summary."""
        super().__init__(player)
        self._replay = replay
        self._opening_at = at
        tracks = replay.tracks
        is_own_side = len(tracks) == 1 or tracks[0].name == player.name
        self._is_own = is_own_side and not isinstance(replay, ImportedRound)
        self.review: Review | None = None
        self._listed: list[int | None] = [None]
        """The value of `at` for each row of the list."""
        self._title = Static("REVIEW", classes="title", markup=False)
        self._timeline = Timeline()
        self._words = Static(id="words")
        self._card = TurnCard()
        self._findings = FindingsList("Summary")
        self._opponent = OpponentsWidget(in_view(replay.start()).rules)
        self._opponent.display = False
        self._summary = ReviewSummary()
        self._wells = Comparison()
        self._caption = Static(id="caption")

    def content(self) -> ComposeResult:
        with Horizontal(id="review", classes="summary"):
            with Vertical(id="findings"):
                yield from (self._title, self._timeline, self._words)
                with Horizontal():
                    yield Vertical(self._card, self._findings)
                    yield self._opponent
            yield self._summary
            yield Vertical(self._wells, self._caption, id="wells")

    def on_mount(self) -> None:
        self._findings.highlighted = 0
        self.run_worker(self._run_review())  # closing the screen cancels it

    def on_unmount(self) -> None:
        """Let go of the review, which is large, since only the collector frees a closed screen."""
        self.review = None
        self._timeline.set_reactive(Timeline.review, None)

    def on_resize(self) -> None:
        width, height = self.app.size
        self.set_class(height >= _TALL_ROWS, "tall")
        self.set_class(height >= _TALL_ROWS and width >= _BROAD_COLUMNS, "broad")

    async def _run_review(self) -> None:
        player = self.player
        try:
            review = await review_game(
                self._replay,
                player.storage,
                player.bot_pool,
                self._show_review,
                adds_puzzles=self._is_own,
                background=player.background,
            )
        except BotError as error:
            self._summary.show_problem(str(error))
        else:
            self._show_review(review)

    # What is shown

    def _show_review(self, review: Review) -> None:
        if self.review and self.review.is_done:
            return  # showing it again would send a line that is being played back to its start
        judged_before = len(self.review.verdicts) if self.review else 0
        is_first_sight = self.review is None
        self.review = self._timeline.review = review
        share = f"{len(review.verdicts) / max(1, len(review.turns)):.0%} done"
        state = f"accuracy {percent(review.accuracy)}" if review.is_done else share
        self._title.update(f"REVIEW  {state}", layout=False)
        self._list_findings(review)
        if review.is_done or is_first_sight:
            self._summary.show(review)
        if is_first_sight and self._opening_at in range(len(review.turns)):
            self.at = self._opening_at
        is_newly_judged = self.at is not None and judged_before <= self.at
        if is_first_sight or is_newly_judged or review.is_done:
            self.watch_at(self.at)

    def _list_findings(self, review: Review) -> None:
        """List the costliest faults, then the other mistakes, then what the summary names."""
        faults = [*review.costliest, *review.mistakes] if review.is_done else review.mistakes
        labels = {at: review_words.label_fault(review, at) for at in faults}
        for answer in list_answers(review):
            labels |= {at: answer.label for at in answer.pieces if at not in labels}
        listed: list[int | None] = [None, *labels]
        if listed == self._listed:
            return
        self._listed = listed
        rows = [f"{review.turns[at].number:>3} {label}" for at, label in labels.items()]
        with self.prevent(OptionList.OptionHighlighted):
            self._findings.set_options(["Summary", *rows])
        self._move_cursor()

    def _move_cursor(self) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self._findings.highlighted = (
                self._listed.index(self.at) if self.at in self._listed else None
            )

    def watch_at(self, at: int | None) -> None:
        self.query_one("#review").set_class(at is None, "summary")
        self._timeline.at = at
        self._move_cursor()
        self.refresh_bindings()
        if self.review is None:
            return
        if at is None:
            self._show_summary(self.review)
        else:
            self._show_turn(self.review, at)

    def watch_shows_best(self) -> None:
        self.watch_at(self.at)

    def _show_summary(self, review: Review) -> None:
        """Show the story and, for a window with room for it, the fault that mattered most."""
        words = [Paragraph(review.title, "strong")]
        if review.is_done and (story := tell_story(review)):
            words.append(Paragraph(story))
        self._words.update(styled_lines(words))
        self._opponent.display = False
        costliest = review.costliest if review.is_done else []
        self.query_one("#review").set_class(not costliest, "faultless")
        if costliest:
            moment = Paragraph(review_words.describe_moment(review, costliest[0]), "strong")
            self._caption.update(styled_lines([moment, *_describe_turn(review, costliest[0])]))
            self._show_lines(review, costliest[0])

    def _show_turn(self, review: Review, at: int) -> None:
        turn = review.turns[at]
        words = _describe_turn(review, at)
        if not self.shows_best and _has_hidden_line(review, at):
            words.append(Paragraph("B shows the best line.", "dim"))
        self._words.update(styled_lines(words))
        self._card.show(turn.game, review_words.describe_moment(review, at))
        self._show_lines(review, at)
        opponent = review.opponent
        if opponent and (their_game := opponent.game_at(turn.lock.at)):
            self._opponent.opponents = (Opponent(opponent.name, 0, in_view(their_game)),)
            self._opponent.display = True

    def _show_lines(self, review: Review, at: int) -> None:
        role = review_words.describe_verdict(review, at).role
        shows_attack = review.mode.aim is Aim.ATTACK
        lines = [ComparedLine("PLAYED", role, review.judging_input(at).played, shows_attack)]
        is_fault = at < len(review.verdicts) and review.verdicts[at].is_fault
        if is_fault or (self.shows_best and _has_hidden_line(review, at)):
            name = "BETTER" if is_fault else "BEST"
            lines.append(ComparedLine(name, "good", review.two_lines(at).better, shows_attack))
        self._wells.step = 0
        self._wells.turn = (review.turns[at].game, tuple(lines))

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        review, at = self.review, self.at
        if action == "scroll_report":
            return at is None
        if action == "add_to_deck":
            return review is not None and review.is_done and at is None and not self._is_own
        if action not in ("play_on", "show_best", "practise"):
            return True
        if review is None or at is None:
            return False
        if action == "show_best":
            return _has_hidden_line(review, at)
        if parameters == (True,):
            return any(turn.arrived for turn in review.turns[at:])
        return True

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.at = self._listed[event.option_index]

    def on_option_list_option_selected(self) -> None:
        self.action_practise(False)

    def on_timeline_chosen(self, event: Timeline.Chosen) -> None:
        self.at = event.at

    def action_leap(self, step: int) -> None:
        """Go to the next or the previous finding."""
        if self.at in self._listed:
            self.at = self._listed[(self._listed.index(self.at) + step) % len(self._listed)]
        elif self.review and self.at is not None:
            if step > 0:
                onward = [at for at in self.review.mistakes if at > self.at]
            else:
                onward = [at for at in reversed(self.review.mistakes) if at < self.at]
            self.at = onward[0] if onward else None

    def action_step(self, step: int) -> None:
        """Go to the next or the previous piece. The summary lies between the last and the first."""
        if not self.review or not self.review.turns:
            return
        count = len(self.review.turns)
        if self.at is None:
            self.at = 0 if step > 0 else count - 1
        elif 0 <= self.at + step < count:
            self.at += step
        else:
            self.at = None

    def action_scroll_report(self, step: int) -> None:
        self._summary.scroll_relative(y=step * self.size.height // 2, animate=False)

    def action_play_on(self) -> None:
        self._wells.play_on()

    def action_show_best(self) -> None:
        self.shows_best = not self.shows_best

    def action_practise(self, with_attacks: bool) -> None:
        if self.review is None or self.at is None:
            return
        try:
            config = practise_from_review(self.review, self.at, with_attacks=with_attacks)
        except ValueError as error:  # another game's well can be unlike ours
            self.player.tell(f"Not here: {error}.")
        else:
            self.navigate(Play(config, comes_back=True))

    async def action_add_to_deck(self) -> None:
        if self.review:
            count = await add_to_deck(self.player.storage, [self.review])
            self.player.tell(review_words.tell_of_new_puzzles(count))


def _describe_turn(review: Review, at: int) -> list[Paragraph]:
    remarks = " ".join(review_words.list_remarks(review, at))
    verdict = review_words.describe_verdict(review, at)
    return [verdict, Paragraph(remarks)] if remarks else [verdict]


def _has_hidden_line(review: Review, at: int) -> bool:
    """Tell whether a piece has a best line that is shown only on request."""
    if at >= len(review.verdicts):
        return False
    return not (review.verdicts[at].is_fault or review.verdicts[at].was_lost)
