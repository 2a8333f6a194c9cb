"""One position from the player's games, in a small well."""

import re
from dataclasses import dataclass

from rich.cells import cell_len
from textual.message import Message
from textual.reactive import var

from tetris_tui.coach.insights.examples import Example
from tetris_tui.coach.insights.season import SeasonRound
from tetris_tui.engine.board import GREY
from tetris_tui.play.season_reviews import PlacedExample
from tetris_tui.rules.league import LEAGUE
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import OUTLINE
from tetris_tui.ui.drawing.panels import wrap_text
from tetris_tui.ui.drawing.picture import pad_rows, put_marks
from tetris_tui.ui.drawing.well import Well
from tetris_tui.ui.text.insight_words import number_round
from tetris_tui.ui.widgets.canvas import Canvas

_ROWS_FOR_WORDS = 14
_ROWS_OF_WORDS = 4
_FEWEST_ROWS_IN_VIEW = 11


class ExampleCard(Canvas):
    """A grey stack with the piece that was played, and the outline of any better place."""

    placed: var[PlacedExample | None] = var(None, init=False)

    watch_placed = Canvas.show_changes

    @dataclass
    class Chosen(Message):
        """The player wants to open this position."""

        placed: PlacedExample

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number

    def on_click(self) -> None:
        if self.placed:
            self.post_message(self.Chosen(self.placed))

    def draw(self) -> list[Line]:
        if self.placed is None:
            return []
        played, example = self.placed
        title = f"piece {example.piece_number}"
        words: list[Line] = []
        if self.rows >= _ROWS_FOR_WORDS:
            title = _add_round(title, played, self.columns - 3)
            words = wrap_text(example.words, self.columns - 2)
            if len(words) > _ROWS_OF_WORDS:  # the review has the rest
                words = wrap_text(example.words.partition(". ")[0] + ".", self.columns - 2)
            words = [*words, *[()] * _ROWS_OF_WORDS][:_ROWS_OF_WORDS]
        heading = (f"{self._number} ", "accent"), (title, "dim")
        return [heading, *self._draw_well(example, self.rows - 1 - len(words)), *words]

    def _draw_well(self, example: Example, height: int) -> list[Line]:
        """Draw a well this many lines high. If the piece is higher, leave out the lowest rows."""
        style = self.look.block_style()
        half_lines = 2 * (height - 1)
        cell = min((self.columns - 2) // LEAGUE.width, half_lines // _FEWEST_ROWS_IN_VIEW)
        cell = max(1, cell - cell % style.step)
        rows_in_view = min(half_lines // cell, LEAGUE.visible_height)
        top = max(y for _, y in (*example.cells, *example.better)) + 2
        lowest = min(y for _, y in example.cells)
        scrolled = max(0, min(top - rows_in_view, lowest))
        stack = [re.sub("[A-Z]", GREY, row) for row in example.board]
        rows = pad_rows(stack[scrolled:], LEAGUE)
        put_marks(rows, [(x, y - scrolled) for x, y in example.better], OUTLINE)
        put_marks(rows, [(x, y - scrolled) for x, y in example.cells], example.kind)
        well = Well(style, LEAGUE, cell, has_blocks=self.look.has_blocks)
        return well.draw([*rows[:1] * scrolled, *rows], scrolled=scrolled)[-height:]


def _add_round(piece: str, played: SeasonRound, width: int) -> str:
    """Put the opponent and the round before a piece's number, as far as they fit whole."""
    name, number = played.theirs.name, number_round(played)
    titles = [f"{name}, round {number}, {piece}"] if number else []
    titles.append(f"{name}, {piece}")
    return next((title for title in titles if cell_len(title) <= width), piece)
