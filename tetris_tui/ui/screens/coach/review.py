"""A game's review: a summary, the mistakes, and every piece beside a better one."""

import math
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList, Static

from tetris_tui.bot.process import BotError
from tetris_tui.coach.puzzles import LINE, Puzzle
from tetris_tui.coach.review.questions import answers
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade, Verdict
from tetris_tui.formats.imported import AnyReplay, ImportedRound
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.practice import practice_from
from tetris_tui.play.reviewer import reviewed
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.drawing.lines import Paragraph
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent
from tetris_tui.ui.widgets import comparison
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.timeline import Timeline
from tetris_tui.ui.widgets.turn_card import TurnCard

_SUMMARY = "summary"
_TALL_ROWS = 33
_LONGEST_BAR = 24
_GRADE_COLOURS = ("$success", "$dim", "$accent", "$error", "$error")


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
        Binding("pageup", "scroll_report(-1)", priority=True),
        Binding("pagedown", "scroll_report(1)", priority=True),
        Binding("space", "play_on", "play on"),
        Binding("enter", "practise", "practise", priority=True),
        HELP,
        BACK,
    ]

    topic = "review"

    at: var[int | None] = var(None, init=False)
    """The index of the piece that is shown, or None for the summary."""

    def __init__(self, player: Player, replay: AnyReplay) -> None:
        super().__init__(player)
        self._replay = replay
        self.review: Review | None = None
        self._listed: list[int | None] = [None]
        """The value of `at` for each row of the list."""
        self._title = Static("REVIEW", classes="title", markup=False)
        self._timeline = Timeline()
        self._card = TurnCard()
        self._wells = comparison.Comparison()
        self._findings = FindingsList("Summary")
        self._summary = Static("Going through the game…", markup=False)

    def content(self) -> ComposeResult:
        with Horizontal(id="review", classes=_SUMMARY):
            with Vertical(id="findings"):
                yield from (self._title, self._timeline, self._card, self._findings)
            yield self._wells
            yield VerticalScroll(self._summary, id="report", can_focus=False)

    def on_mount(self) -> None:
        self._findings.highlighted = 0
        self.run_worker(self._run_review())  # closing the screen cancels it

    def on_unmount(self) -> None:
        """Let go of the review, which is large, since only the collector frees a closed screen."""
        self.review = None
        self._timeline.set_reactive(Timeline.review, None)

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= _TALL_ROWS, "tall")

    async def _run_review(self) -> None:
        player = self.player
        tracks = self._replay.tracks
        is_own = (
            isinstance(self._replay, ImportedRound)
            or len(tracks) == 1
            or tracks[0].name == player.name
        )
        try:
            review = await reviewed(
                self._replay,
                player.storage,
                player.bot_pool,
                self._show,
                is_own=is_own,
                background=player.background,
            )
        except BotError as error:
            self._summary.update(str(error))
        else:
            self._show(review)

    def _show(self, review: Review) -> None:
        judged_before = len(self.review.verdicts) if self.review else 0
        self.review = self._timeline.review = review
        share = f"{len(review.verdicts) / max(1, len(review.turns)):.0%} done"
        state = f"accuracy {percent(review.accuracy)}" if review.is_done else share
        self._title.update(f"REVIEW  {state}", layout=False)
        self._list_findings(review)
        if review.is_done:
            self._summary.update(_format_summary(review))
        if self.at is not None and (judged_before <= self.at or review.is_done):
            self.watch_at(self.at)

    def _list_findings(self, review: Review) -> None:
        """List the mistakes, and then the pieces that the summary names."""
        labels = {at: review_words.describe_verdict(review, at).text for at in review.mistakes}
        for answer in answers(review):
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
        self.query_one("#review").set_class(at is None, _SUMMARY)
        self._timeline.at = at
        self._move_cursor()
        self.refresh_bindings()
        if at is not None and self.review is not None:
            self._show_turn(self.review, at)

    def _show_turn(self, review: Review, at: int) -> None:
        game = review.turns[at].game
        case = review.case(at)
        moment = Paragraph(review_words.describe_moment(review, at), "strong")
        verdict = review_words.describe_verdict(review, at)
        remarks = map(Paragraph, review_words.list_remarks(review, at))
        self._card.show(game, (moment, verdict, *remarks))

        played = [move.piece for move in (case.played, *case.then)[:LINE]]
        lines = [comparison.ComparedLine("PLAYED", verdict.role, played)]
        if better := [move.piece for move in self._verdict.better[:LINE]]:
            lines.append(comparison.ComparedLine("BETTER", "good", better))
        self._wells.step = 0
        self._wells.turn = (game, tuple(lines))

    @property
    def _verdict(self) -> Verdict:
        assert self.review and self.at is not None
        verdicts = self.review.verdicts
        return verdicts[self.at] if self.at < len(verdicts) else Verdict(Grade.GOOD, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.at is not None or action not in ("play_on", "practise")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.at = self._listed[event.option_index]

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
        self.query_one("#report").scroll_relative(y=step * self.size.height // 2, animate=False)

    def action_play_on(self) -> None:
        if self._wells.turn:
            _, lines = self._wells.turn
            longest = max(len(line.pieces) for line in lines)
            self._wells.step = (self._wells.step + 1) % longest

    def action_practise(self) -> None:
        if self.review and self.at is not None:
            try:
                self.navigate(
                    Play(_practice_config(self.review, self.at, self._verdict), comes_back=True)
                )
            except ValueError as error:  # another game's well can be unlike ours
                self.player.tell(f"Not here: {error}.")

    on_option_list_option_selected = action_practise


def _format_summary(review: Review) -> Content:
    (accuracy, _), *others = review_words.summarise(review)
    most = max(1, *review.grades.values())
    lines = [Content.styled(accuracy, "bold $strong")]
    for (grade, count), colour in zip(review.grades.items(), _GRADE_COLOURS, strict=True):
        bar = "━" * math.ceil(count * _LONGEST_BAR / most)
        lines.append(Content.assemble(f"{str(grade).capitalize():<11}{count:>5} ", (bar, colour)))
    for title, text in others:
        lines.append(Content.assemble((f"\n{title}", "bold $strong"), f"\n{text}"))
    return Content("\n").join(lines)


def _practice_config(review: Review, at: int, verdict: Verdict) -> GameConfig:
    """Return a game that starts at a piece of the review. Raises `ValueError`."""
    game = review.turns[at].game
    if game.rules.pad:  # practice does not have these rules
        return replace(
            GameConfig.of(Setup.of("puzzles")), topic=Puzzle.of(review.case(at), verdict).text
        )
    in_play = game.piece.kind if game.piece else ""
    setup = practice_from(game, in_play + game.queue)
    if setup.start().is_over:
        raise ValueError("that position does not fit into our well")
    better = verdict.better[0].cells if verdict.better else frozenset()
    return replace(GameConfig.of(setup), better=better)
