"""Words in big type: a game's name, and the name of a clear."""

import textwrap
from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.reactive import var

from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import NotableClear
from tetris_tui.ui.drawing import big_type
from tetris_tui.ui.drawing.lines import Line, Paragraph, line, shorten_name, width_of
from tetris_tui.ui.drawing.panels import wrap_text
from tetris_tui.ui.widgets.canvas import Canvas

_SMALLEST_SPIKE = 8
_WIDEST_WORD = 25
"""The pixels of the widest callout. All are set in the size at which it fits."""
_ROWS_A_WORD = {1: 3, 2: 5}
"""The height of a large word at each scale. The next word begins 3 or 6 rows further down."""
_SMALL_ROLES = {"piece-T": "accent", "piece-I": "accent"}
"""Small words do without the pieces' colours, which can be too faint for them."""
_ROWS_FOR_LARGE_TITLE = 5


def words_for(notable: NotableClear) -> list[Paragraph]:
    """List the words that call out a clear, the most important first."""
    clear = notable.clear
    words = []
    if clear.perfect:
        words += [Paragraph("ALL", "good"), Paragraph("CLEAR", "good")]
    if clear.spin is not Spin.NONE:
        spin = f"MINI {clear.kind}" if clear.spin is Spin.MINI else f"{clear.kind}-SPIN"
        size = clear.name.partition("SPIN")[2].split()
        words += [Paragraph(word, "piece-T") for word in (spin, *size)]
    elif clear.size == 4:
        words.append(Paragraph(clear.name, "piece-I"))
    if clear.back_to_back:
        words.append(Paragraph(f"B2B x{clear.back_to_back}", "accent"))
    if notable.spike >= _SMALLEST_SPIKE:
        words.append(Paragraph(f"SPIKE {notable.spike}", "bad"))
    if clear.combo:
        words.append(Paragraph(f"COMBO {clear.combo}", "good"))
    return words


class Callouts(Canvas):
    """The words for a clear. As many are large as there is room for, and the rest are small."""

    clear: var[NotableClear | None] = var(None, init=False)
    draw_meanwhile: var[Callable[[int, int], list[Line]] | None] = var(None, init=False)
    """A function that fills the given columns and rows while there is no clear to call out."""

    watch_clear = watch_draw_meanwhile = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.draw_meanwhile and not self.clear:
            return self.draw_meanwhile(self.columns, self.rows)
        words = words_for(self.clear) if self.clear else []
        lines: list[Line] = []
        if self.look.has_blocks and self.look.settings.motion:
            lines, words = self._draw_large(words)
        if not lines or width_of(self._draw_in_one_line(words)) > self.columns:
            lines = self._draw_centred(words_for(self.clear) if self.clear else [])
        elif words:
            lines.append(self._draw_in_one_line(words))
        rows_above = (self.rows - len(lines)) // 2
        return [*[()] * rows_above, *lines]

    def _draw_large(self, words: list[Paragraph]) -> tuple[list[Line], list[Paragraph]]:
        """Draw the first words in big type. Return their lines, and the words that did not fit."""
        scale = 2 if self.columns >= 2 * _WIDEST_WORD else 1
        width, height = self.columns - 1, _ROWS_A_WORD[scale]
        lines: list[Line] = []
        for index, word in enumerate(words):
            large = big_type.draw_solid(word.text, width, height)
            if not large or len(lines) + height > self.rows:
                return lines, words[index:]
            lines += [line(text.rjust(width), word.role) for text in large]
            lines += [()] * (3 * scale - len(large))
        return lines, []

    def _draw_in_one_line(self, words: Sequence[Paragraph]) -> Line:
        spans = tuple((f"  {text}", _SMALL_ROLES.get(role, role)) for text, role in words)
        return (" " * (self.columns - 1 - width_of(spans)), "text"), *spans

    def _draw_centred(self, words: Sequence[Paragraph]) -> list[Line]:
        return [
            line(part.center(self.columns), _SMALL_ROLES.get(role, role))
            for text, role in words
            for part in textwrap.wrap(text, max(1, self.columns))
        ]


class Caption(Canvas):
    """A game's name with a line about it or, in a match, a player's name with their wins."""

    title = var("", init=False)
    short_title = var("", init=False)
    """What stands for a title that does not fit before the mark: a name without its team."""
    about = var("", init=False)
    mark = var("", init=False)
    """A few characters after the title, which is cut to leave room for them."""

    def __init__(self, title: str = "", about: str = "") -> None:
        super().__init__()
        self.set_reactive(Caption.title, title)
        self.set_reactive(Caption.about, about)

    watch_title = watch_short_title = watch_about = watch_mark = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.mark:
            width = max(3, self.columns - len(self.mark) - 1)
            name = self.title
            if cell_len(name) > width:
                name = shorten_name(self.short_title or name, width)
            return [*[()] * (self.rows - 1), ((name, "strong"), (f" {self.mark}", "accent"))]
        large: tuple[str, ...] = ()
        if self.look.has_blocks and self.rows >= _ROWS_FOR_LARGE_TITLE:
            large = big_type.draw_solid(self.title, self.columns - 1, _ROWS_A_WORD[1])
        title = [line(text, "accent") for text in large or [self.title]]
        first_clause = self.about.partition(": ")[0]
        for words in (self.about, first_clause):
            about = wrap_text(words, self.columns - 1, "dim")
            if len(title) + len(about) <= self.rows:
                return title + about
        return title
