"""The summary of one game's review: its grades, both players' figures, and the mode's answers."""

import math

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tetris_tui.coach.review.report import Review
from tetris_tui.ui.text import review_words
from tetris_tui.ui.widgets.labels import styled, styled_lines

_LONGEST_BAR = 17
_GRADE_COLOURS = ("$success", "$dim", "$accent", "$error", "$error")


class ReviewSummary(VerticalScroll, can_focus=False):
    """A column of all that there is to say of a game as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self._grades = Static("Going through the game…", markup=False)
        self._columns = [Static(classes="labels"), Static(), Static()]
        self._sections = Static()

    def compose(self) -> ComposeResult:
        yield self._grades
        yield HorizontalGroup(*self._columns, classes="figures")
        yield self._sections

    def show(self, review: Review) -> None:
        """Show the figures, and the rest too once every piece has been judged."""
        self._show_figures(review)
        if not review.is_done:
            return
        self._grades.update(_draw_grades(review))
        sections = [
            styled((title, "strong"), (f"\n{words}", "text"))
            for title, words in review_words.list_sections(review)
        ]
        self._sections.update(Content("\n\n").join(sections))

    def show_problem(self, problem: str) -> None:
        self._grades.update(problem)

    def _show_figures(self, review: Review) -> None:
        headings = ["", review.player]
        if review.opponent:
            headings.append(review.opponent.name)
        table = review_words.compare_players(review)
        for index, heading in enumerate(headings):
            role = "text" if index else "dim"
            cells = [(row[index], role) for row in table]
            self._columns[index].update(styled_lines([(heading, "strong"), *cells]))


def _draw_grades(review: Review) -> Content:
    most = max(1, *review.grades.values())
    lines = []
    for (grade, count), colour in zip(review.grades.items(), _GRADE_COLOURS, strict=True):
        bar = "━" * math.ceil(count * _LONGEST_BAR / most)
        lines.append(Content.assemble(f"{str(grade).capitalize():<11}{count:>5} ", (bar, colour)))
    lines.append(styled((review_words.count_misdrops(review), "dim")))
    return Content("\n").join(lines)
