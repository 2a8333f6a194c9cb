"""The lines of a `Canvas`, as plain values: cheap to compare, and never read as markup."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

Span = tuple[str, str]
"""Text, and its role: the name of a class in the stylesheet."""

Line = tuple[Span, ...]


class Figure(NamedTuple):
    label: str
    value: object
    role: str = "strong"


class Paragraph(NamedTuple):
    """Text that is wrapped to fit. With none, an empty line."""

    text: str = ""
    role: str = "text"


def line(text: str, role: str = "text") -> Line:
    return ((text, role),)


_cell_len = lru_cache(maxsize=1024)(cell_len)


def width_of(spans: Line) -> int:
    # Rich would keep every score that it was asked about.
    return sum([len(text) if text.isascii() else _cell_len(text) for text, _ in spans])


def merged(spans: Iterable[Span]) -> Line:
    """With neighbours of one role joined."""
    return tuple(
        ("".join([it[0] for it in run]), role) for role, run in groupby(spans, itemgetter(1))
    )


def padded_to(spans: Line, width: int, role: str = "text") -> Line:
    """Cut or filled to that width."""
    spare = width - width_of(spans)
    if spare >= 0:
        return (*spans, (" " * spare, role))
    *rest, (text, last) = spans
    kept = cell_len(text) + spare
    return (*rest, (fitted(text, kept), last)) if kept >= 0 else padded_to(tuple(rest), width)


def framed(
    title: Line, lines: Sequence[Line], width: int, height: int, foot: Line = (), margin: int = 1
) -> list[Line]:
    """The lines in a box with round corners, cut or filled to fit it."""

    def edge(left: str, words: Line, right: str) -> Line:
        words = ((" ", "text"), *words, (" ", "text")) if 0 < width_of(words) <= width - 4 else ()
        return (left, "wall"), *words, ("─" * (width - 2 - width_of(words)) + right, "wall")

    left, right = ("│" + " " * margin, "wall"), (" " * margin + "│", "wall")
    inside = [*lines[: height - 2], *[()] * (height - 2 - len(lines))]
    body = [(left, *padded_to(it, width - 2 - 2 * margin), right) for it in inside]
    return [edge("╭", title, "╮"), *body, edge("╰", foot, "╯")]


def fitted(text: str, width: int) -> str:
    """Cut or padded to a width in columns."""
    return set_cell_size(text, width)


def centred(spans: Line, width: int) -> Line:
    spare = max(0, width - width_of(spans))
    return ((" " * (spare // 2), "text"), *spans, (" " * (spare - spare // 2), "text"))


def figure(label: str, value: object, width: int, role: str = "strong") -> Line:
    """A label at the left, and its value at the right."""
    return ((label, "dim"), (f" {value}".rjust(width - cell_len(label)), role))


def figure_lines(label: str, value: object, width: int, role: str = "strong") -> list[Line]:
    """On one line if it fits, and else with the value below."""
    one = figure(label, value, width, role)
    return (
        [one]
        if width_of(one) <= width
        else [line(label, "dim"), line(f"{value}".rjust(width), role)]
    )


def paragraph(text: str, width: int, role: str = "text") -> list[Line]:
    return [line(part, role) for part in textwrap.wrap(text, max(1, width))]


def side_by_side(columns: Iterable[tuple[list[Line], int]]) -> list[Line]:
    """Join columns, each given with its width."""
    blocks = list(columns)
    rows: list[Line] = [()] * max((len(lines) for lines, _ in blocks), default=0)
    for lines, width in blocks:
        for y, row in enumerate(rows):
            spans = lines[y] if y < len(lines) else ()
            rows[y] = (*row, *spans, (" " * (width - width_of(spans)), "text"))
    return rows
