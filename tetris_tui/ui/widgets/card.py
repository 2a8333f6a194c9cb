"""The card beside a menu, which shows what the row under the cursor leads to.

It is drawn by hand, frame and all, because it changes at every key of the menu.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import set_cell_size
from textual import events
from textual.message import Message
from textual.reactive import var

from tetris_tui.ui.drawing import big_type
from tetris_tui.ui.drawing.lines import Figure, Line, centre, line
from tetris_tui.ui.drawing.panels import draw_figure, wrap_figure, wrap_text
from tetris_tui.ui.drawing.still_wells import (
    StillWell,
    choose_cell,
    columns_for,
    draw_still_wells,
    rows_within,
)
from tetris_tui.ui.text.cards import CardContent
from tetris_tui.ui.widgets.canvas import Panel

_ARROWS = {"◂": -1, "▸": 1}
_ROOMY_COLUMNS = 74
"""From this width on, all the words stand beside the picture, under a title in big type."""
_WORDS_WIDTH = 38
_GAP = 2
_NARROWEST_CARD = 30
_NARROWEST_PICTURE = 22
_WIDEST_PICTURE = 65
_FEWEST_ROWS = 11
_LARGEST_CELL = 4
_TITLE_LINES = 3
_ABOUT_LINES = 2
_USUAL_LINES_OF_WORDS = 18
_MOST_OPTIONS = 8


class Card(Panel):
    """A picture with a few words, the player's best, and a mode's options."""

    is_framed = var(True)
    content = var(CardContent(), init=False)

    watch_content = Panel.show_changes

    _option_lines = range(0)
    _words_left = 0

    @dataclass
    class OptionClicked(Message):
        """A click on the first option's left (-1) or right (1) arrow, or else (0) on an option."""

        direction: int

    def draw(self) -> list[Line]:
        # While a window shrinks, the card may be laid out once more before it is hidden.
        return super().draw() if self.columns >= _NARROWEST_CARD else []

    def heading(self) -> Line:
        return () if self._draw_large_title() else line(self.content.title, "strong")

    def foot(self) -> Line:
        return line(self.content.keys, "dim") if self.content.keys else ()

    def fill(self, columns: int, rows: int) -> list[Line]:
        self._option_lines = range(0)
        if not self.content.wells:
            return []
        if columns >= _ROOMY_COLUMNS:
            return self._fill_roomy(columns, rows)
        return self._fill_small(columns, rows)

    def _fill_roomy(self, columns: int, rows: int) -> list[Line]:
        """Put the picture on the left, and all the words on the right."""
        words: list[Line] = [()] * max(0, (rows - _USUAL_LINES_OF_WORDS) // 2)
        words += [*self._draw_large_title(), (), *wrap_text(self.content.about, _WORDS_WIDTH), ()]
        words += self._draw_facts(_WORDS_WIDTH, is_large=self.look.has_blocks)
        options = self._draw_options(_WORDS_WIDTH, rows - len(words))
        self._option_lines = range(len(words), len(words) + len(options))
        picture_width = min(_WIDEST_PICTURE, columns - _GAP - _WORDS_WIDTH)
        return self._put_beside_picture(words + options, picture_width, rows)

    def _fill_small(self, columns: int, rows: int) -> list[Line]:
        """Put the line about the row at the top, and the picture and any figures below it."""
        card = self.content
        about = wrap_text(card.about, columns)[:_ABOUT_LINES]
        about += [()] * (_ABOUT_LINES - len(about))
        rows -= _ABOUT_LINES
        if not (card.best or card.facts or card.options):
            is_upright = 2 * rows > columns  # one large well then looks better than two small ones
            wells = card.wells[:1] if is_upright else card.wells
            return about + self._draw_picture(wells, columns, rows)
        picture_width = max(_NARROWEST_PICTURE, columns // 2 - 1, columns_for(card.wells, 1))
        width = columns - picture_width - _GAP
        words = self._draw_facts(width, is_large=False)
        options = self._draw_options(width, rows - len(words))
        first_option = _ABOUT_LINES + len(words)
        self._option_lines = range(first_option, first_option + len(options))
        return about + self._put_beside_picture(words + options, picture_width, rows)

    def _put_beside_picture(self, words: list[Line], picture_width: int, rows: int) -> list[Line]:
        self._words_left = picture_width + _GAP
        picture = self._draw_picture(self.content.wells, picture_width, rows)
        return [
            (*(left or line(" " * picture_width)), (" " * _GAP, "text"), *right)
            for left, right in zip_longest(picture, words, fillvalue=())
        ]

    def _draw_large_title(self) -> list[Line]:
        """Draw the title in big type, or return no lines if this card has no place for that."""
        if self.columns - 2 - 2 * self.margin < _ROOMY_COLUMNS or not self.look.has_blocks:
            return []
        title = big_type.draw_solid(self.content.title.upper(), _WORDS_WIDTH, _TITLE_LINES)
        return [line(text, "accent") for text in title]

    def _draw_picture(self, wells: Sequence[StillWell], columns: int, lines: int) -> list[Line]:
        cell = choose_cell(
            self.look.block_style(), wells, columns, lines, rows=_FEWEST_ROWS, largest=_LARGEST_CELL
        )
        picture = draw_still_wells(
            self.look.block_style(),
            wells,
            cell,
            rows_within(lines, cell),
            has_blocks=self.look.has_blocks,
        )
        above: list[Line] = [()] * ((lines - len(picture)) // 2)
        return above + [centre(spans, columns) for spans in picture]

    def _draw_facts(self, width: int, *, is_large: bool) -> list[Line]:
        lines: list[Line] = []
        if best := self.content.best:
            digits = big_type.draw_thin(str(best.value))
            if is_large and len(best.label) + len(digits[0]) < width:
                for label, text in zip(("", best.label, ""), digits, strict=True):
                    lines.append(draw_figure(Figure(label, text, best.role), width))
            else:
                lines += wrap_figure(best, width)
        for fact in self.content.facts:
            if isinstance(fact, Figure):
                lines += wrap_figure(fact, width)
            else:
                lines += wrap_text(fact.text, width, fact.role) or [()]
        return [*lines, ()] if lines else []

    def _draw_options(self, width: int, rows: int) -> list[Line]:
        if not self.content.options:
            return []
        first, *others = self.content.options
        value = f"◂ {first.value} ▸"
        label = set_cell_size(first.label, max(0, width - len(value)))
        lines: list[Line] = [((label, "text"), (value, "accent"))]
        lines += [draw_figure(option, width - 2) for option in others]
        room = max(2, min(rows, _MOST_OPTIONS))
        if len(lines) > room:
            lines[room - 1 :] = [line(f"and {len(lines) - room + 1} more", "dim")]
        return lines

    def on_click(self, event: events.Click) -> None:
        if event.y - 1 in self._option_lines and event.x >= self._words_left:
            text = self.render_line(event.y).text
            near = text[event.x - 1 : event.x + 2]
            direction = next((step for arrow, step in _ARROWS.items() if arrow in near), 0)
            self.post_message(self.OptionClicked(direction))
