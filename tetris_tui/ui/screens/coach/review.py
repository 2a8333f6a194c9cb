"""A game's review: a summary, the mistakes, and every piece beside a better one."""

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
_ROWS_FOR_MORE = 33
_LONGEST_BAR = 24
_COLOURS = ("$success", "$dim", "$accent", "$error", "$error")


class FindingsList(ChoiceList):
    BINDINGS = [Binding("enter", "select", show=False)]

    def on_click(self, event: events.Click) -> None:
        """The first click shows a placement, and a second practises it."""
        if (row := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = row


class ReviewScreen(BaseScreen):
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
    """The piece that is shown. None for the summary."""

    def __init__(self, player: Player, replay: AnyReplay) -> None:
        super().__init__(player)
        self._replay = replay
        self.review: Review | None = None
        self._listed: list[int | None] = [None]
        self._title = Static("REVIEW", classes="title", markup=False)
        self._timeline, self._card, self._wells = Timeline(), TurnCard(), comparison.Comparison()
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
        self.run_worker(self._go_through())  # closing the screen cancels it

    def on_unmount(self) -> None:
        """A closed screen is freed only by the collector, and a long game is large."""
        self.review = None
        self._timeline.set_reactive(Timeline.review, None)

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= _ROWS_FOR_MORE, "tall")

    async def _go_through(self) -> None:
        player, tracks = self.player, self._replay.tracks
        is_own = (
            isinstance(self._replay, ImportedRound)
            or len(tracks) == 1
            or tracks[0].name == player.name
        )
        try:
            self._show(
                await reviewed(
                    self._replay,
                    player.storage,
                    player.bot_pool,
                    self._show,
                    is_own=is_own,
                    background=player.background,
                )
            )
        except BotError as error:
            self._summary.update(str(error))

    def _show(self, review: Review) -> None:
        judged = len(self.review.verdicts) if self.review else 0
        self.review = self._timeline.review = review
        share = f"{len(review.verdicts) / max(1, len(review.turns)):.0%} done"
        state = f"accuracy {percent(review.accuracy)}" if review.is_done else share
        self._title.update(f"REVIEW  {state}", layout=False)
        self._list(review)
        if review.is_done:
            self._summary.update(_report(review))
        if self.at is not None and (judged <= self.at or review.is_done):
            self.watch_at(self.at)

    def _list(self, review: Review) -> None:
        """The mistakes, and then the pieces that the summary names."""
        labels = {at: review_words.describe_verdict(review, at).text for at in review.mistakes}
        for answer in answers(review):
            labels |= {at: answer.label for at in answer.pieces if at not in labels}
        if self._listed == (listed := [None, *labels]):
            return
        self._listed = listed
        options = ["Summary", *(f"{review.turns[at].number:>3} {it}" for at, it in labels.items())]
        with self.prevent(OptionList.OptionHighlighted):
            self._findings.set_options(options)
        self._point()

    def _point(self) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self._findings.highlighted = (
                self._listed.index(self.at) if self.at in self._listed else None
            )

    def watch_at(self, at: int | None) -> None:
        self.query_one("#review").set_class(at is None, _SUMMARY)
        self._timeline.at = at
        self._point()
        self.refresh_bindings()
        if at is None or (review := self.review) is None:
            return
        turn, case, said = (
            review.turns[at],
            review.case(at),
            review_words.describe_verdict(review, at),
        )
        remarks = map(Paragraph, review_words.list_remarks(review, at))
        when = Paragraph(review_words.describe_moment(review, at), "strong")
        self._card.show(turn.game, (when, said, *remarks))
        lines = (
            ("PLAYED", said.role, (case.played, *case.then)),
            ("BETTER", "good", self._verdict.better),
        )
        plays = (
            comparison.ComparedLine(name, role, [move.piece for move in moves[:LINE]])
            for name, role, moves in lines
            if moves
        )
        self._wells.step, self._wells.turn = 0, (turn.game, tuple(plays))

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
        if self.at in self._listed:
            self.at = self._listed[(self._listed.index(self.at) + step) % len(self._listed)]
        elif self.review and self.at is not None:
            onward = (it for it in self.review.mistakes[::step] if (it - self.at) * step > 0)
            self.at = next(onward, None)

    def action_step(self, step: int) -> None:
        if count := len(self.review.turns) if self.review else 0:
            at = (count if step < 0 else -1) + step if self.at is None else self.at + step
            self.at = at if 0 <= at < count else None

    def action_scroll_report(self, step: int) -> None:
        self.query_one("#report").scroll_relative(y=step * self.size.height // 2, animate=False)

    def action_play_on(self) -> None:
        if self._wells.turn:
            self._wells.step = (self._wells.step + 1) % max(
                len(it.pieces) for it in self._wells.turn[1]
            )

    def action_practise(self) -> None:
        if self.review and self.at is not None:
            try:
                self.navigate(Play(_practice(self.review, self.at, self._verdict), comes_back=True))
            except ValueError as error:  # another game's well can be unlike ours
                self.player.tell(f"Not here: {error}.")

    on_option_list_option_selected = action_practise


def _report(review: Review) -> Content:
    (accuracy, _), *others = review_words.summarise(review)
    most, lines = max(1, *review.grades.values()), [Content.styled(accuracy, "bold $strong")]
    for (grade, count), colour in zip(review.grades.items(), _COLOURS, strict=True):
        bar = "━" * -(-count * _LONGEST_BAR // most)
        lines.append(Content.assemble(f"{str(grade).capitalize():<11}{count:>5} ", (bar, colour)))
    lines += [Content.assemble((f"\n{title}", "bold $strong"), f"\n{it}") for title, it in others]
    return Content("\n").join(lines)


def _practice(review: Review, at: int, verdict: Verdict) -> GameConfig:
    """Raises `ValueError`."""
    game = review.turns[at].game
    if game.rules.pad:  # practice does not have these rules
        return replace(
            GameConfig.of(Setup.of("puzzles")), topic=Puzzle.of(review.case(at), verdict).text
        )
    if (
        (setup := practice_from(game, (game.piece.kind if game.piece else "") + game.queue))
        .start()
        .is_over
    ):
        raise ValueError("that position does not fit into our well")
    better = verdict.better[0].cells if verdict.better else frozenset()
    return replace(GameConfig.of(setup), better=better)
