"""The page that says what to work on, with the positions that show it."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from tetris_tui.coach.insights.skills import Assessment, SkillGap
from tetris_tui.play.season_reviews import POSITIONS_SHOWN, SeasonReviews
from tetris_tui.play.seasons import LoadedSeason
from tetris_tui.ui.drawing.bars import SignedBar, draw_signed_bars
from tetris_tui.ui.drawing.lines import Line, Span
from tetris_tui.ui.text import insight_words
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.insights.example_card import ExampleCard
from tetris_tui.ui.widgets.insights.page import Drawing, InsightsPage, RoundsChosen, TrendChart
from tetris_tui.ui.widgets.labels import styled

_ROWS_FOR_LONG_FINDINGS = 30
_COLUMNS_FOR_CHARTS = 120
_LEAST_SCALE = 0.25
"""The least score that fills the chart, so that small gaps look small."""
_LABEL_WIDTH = 10
_TITLE_WIDTH = 14


class _FindingList(ChoiceList):
    """A list in which a click only moves the cursor, since that shows the finding's positions."""

    BINDINGS = [Binding("enter", "page_rounds", "rounds")]

    def action_page_rounds(self) -> None:
        self.query_ancestor(AdvicePage).show_rounds()


class AdvicePage(InsightsPage):
    """The findings, and for the one under the cursor its trend and its clearest positions."""

    def __init__(
        self, loaded: LoadedSeason, assessment: Assessment, reviews: SeasonReviews
    ) -> None:
        super().__init__(loaded)
        self._assessment = assessment
        self._reviews = reviews
        self._findings = insight_words.list_findings(assessment)
        self._list = _FindingList()
        self._list.border_title = Content(insight_words.describe_verdict(loaded, assessment))
        self._words = Static(id="finding")
        self._gaps = Drawing(id="gaps")
        self._gaps.border_title = "Against your opponents"
        self._trend = TrendChart()
        self.cards = [ExampleCard(number) for number in range(1, POSITIONS_SHOWN + 1)]
        self._examples = Horizontal(*self.cards, id="examples")

    def compose(self) -> ComposeResult:
        with Horizontal(id="work"):
            yield self._list
            yield Vertical(self._gaps, self._trend, id="advice-charts")
        yield self._words
        yield self._examples

    @property
    def gap(self) -> SkillGap:
        """The finding under the cursor."""
        _, gap = self._findings[self._list.highlighted or 0]
        return gap

    def on_resize(self) -> None:
        is_long = self.size.height >= _ROWS_FOR_LONG_FINDINGS
        self.set_class(is_long, "long")
        self.set_class(is_long and self.size.width >= _COLUMNS_FOR_CHARTS, "charted")
        cursor = self._list.highlighted or 0
        options: list[Content | None] = []
        for label, gap in self._findings:
            if options and is_long:
                options.append(None)  # a separator
            options.append(self._write_finding(label, gap))
        self._list.set_options(options)
        self._list.highlighted = cursor

    def _write_finding(self, label: Span, gap: SkillGap) -> Content:
        text, role = label
        statistic = gap.skill.statistic
        finding = styled(
            (text.ljust(_LABEL_WIDTH), role), (gap.skill.title.ljust(_TITLE_WIDTH), "strong")
        )
        if self.has_class("long"):
            doubt = "" if gap.is_clear else insight_words.TOO_CLOSE
            return finding + styled((doubt, "dim")) + f"\n{gap.sentence}\n{self._write_remark(gap)}"
        mine, theirs = statistic.format(gap.mine), statistic.format(gap.theirs)
        return finding + f"{statistic.label}: {mine}, against {theirs}"

    def _write_remark(self, gap: SkillGap) -> str:
        """Say whether a skill has moved or, if that is not known yet, how to get better at it."""
        change = insight_words.describe_change(self.loaded, self._assessment, gap)
        return change or (gap.skill.advice if gap in self._assessment.to_work_on else "")

    def on_option_list_option_highlighted(self) -> None:
        gap = self.gap
        for index, (label, listed) in enumerate(self._findings):
            prompt = self._write_finding(label, listed)
            # Its own colours could not be read on the cursor's.
            self._list.replace_option_prompt_at_index(
                index, prompt.plain if listed is gap else prompt
            )
        sentence = insight_words.describe_gap(gap)
        self._words.update(styled((f"{sentence} ", "text"), (self._write_remark(gap), "dim")))
        self._list.border_subtitle = f"D: play {gap.skill.drill}"
        self._gaps.painter = partial(self._draw_gaps, gap)
        self._trend.show(self.loaded.season, gap.skill.statistic)
        self.show_examples()

    def show_examples(self) -> None:
        """Show the clearest positions of the finding under the cursor, as far as they are known."""
        skill = self.gap.skill
        clearest = self._reviews.clearest(skill.name)
        for index, card in enumerate(self.cards):
            card.placed = clearest[index] if index < len(clearest) else None
        if not clearest:
            which = "no position shows a fault"
        elif self.gap is self._assessment.strength:
            which = "where you could still do better"
        else:
            which = "your clearest positions"
        self._examples.border_title = f"{skill.title}: {which}"
        has_moved = skill.name in self._assessment.changes  # which takes the advice's place above
        self._examples.border_subtitle = skill.advice if has_moved else ""

    def show_rounds(self) -> None:
        skill = self.gap.skill
        self.post_message(RoundsChosen(skill.title, self.loaded.season.all, skill.statistic))

    def _draw_gaps(self, chosen: SkillGap, columns: int, rows: int) -> list[Line]:
        gaps = self._assessment.gaps
        longest = max(_LEAST_SCALE, *(abs(gap.score) for gap in gaps))
        bars = []
        for gap in gaps:
            role = "bad" if gap.score < 0 else "good"
            label = (gap.skill.title, "accent" if gap is chosen else "text")
            bars.append(SignedBar(label, gap.score / longest, role if gap.is_clear else "dim"))
        return draw_signed_bars(bars, ("behind", "ahead"), columns)
