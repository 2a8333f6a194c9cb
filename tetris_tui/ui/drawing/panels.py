"""The frames, figures and words of the panels that are painted along with the well.

Everywhere else, Textual draws borders and wraps text. These panels do without it because they
change at every drop, and docs/architecture.md has what a CSS border would then cost.
"""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from tetris_tui.ui.drawing.lines import Figure, Line, line, width_of

_AROUND_A_TITLE = 4
"""The columns of two corners and two spaces."""


def draw_frame(
    title: Line, lines: Sequence[Line], width: int, height: int, foot: Line = (), margin: int = 1
) -> list[Line]:
    """Put lines in a box with round corners, cutting or filling them to fit it."""
    left = ("│" + " " * margin, "wall")
    right = (" " * margin + "│", "wall")
    columns, rows = width - 2 - 2 * margin, height - 2
    inside = [*lines[:rows], *[()] * (rows - len(lines))]
    body = [(left, *_fit_line(spans, columns), right) for spans in inside]
    return [_draw_edge("╭", title, "╮", width), *body, _draw_edge("╰", foot, "╯", width)]


def _draw_edge(left: str, words: Line, right: str, width: int) -> Line:
    """Draw the top or the bottom of a frame. Words that do not fit are left out."""
    fits = 0 < width_of(words) <= width - _AROUND_A_TITLE
    words = ((" ", "text"), *words, (" ", "text")) if fits else ()
    return (left, "wall"), *words, ("─" * (width - 2 - width_of(words)) + right, "wall")


def _fit_line(spans: Line, width: int) -> Line:
    """Cut a line to that width, or fill it with spaces."""
    spare = width - width_of(spans)
    if spare >= 0:
        return (*spans, (" " * spare, "text"))
    *rest, (text, role) = spans
    kept = cell_len(text) + spare
    if kept < 0:
        return _fit_line(tuple(rest), width)
    return (*rest, (set_cell_size(text, kept), role))


def draw_figure(figure: Figure, width: int) -> Line:
    """Put a figure's label at the left of a line, and its value at the right."""
    value = f" {figure.value}".rjust(width - cell_len(figure.label))
    return (figure.label, "dim"), (value, figure.role)


def wrap_figure(figure: Figure, width: int) -> list[Line]:
    """Draw a figure on one line if it fits, and otherwise with the value below the label."""
    spans = draw_figure(figure, width)
    if width_of(spans) <= width:
        return [spans]
    return [line(figure.label, "dim"), line(str(figure.value).rjust(width), figure.role)]


def wrap_text(text: str, width: int, role: str = "text") -> list[Line]:
    return [line(part, role) for part in textwrap.wrap(text, max(1, width))]
