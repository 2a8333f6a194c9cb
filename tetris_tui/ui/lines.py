"""The lines of a `Canvas`, as plain values: cheap to compare, and never read as markup."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

Span = tuple[str, str]
"""Text, and its role: the name of a class in the stylesheet."""

Line = tuple[Span, ...]


class Figure(NamedTuple):
    label: str
    value: object
    role: str = "strong"


class Words(NamedTuple):
    """Text that is wrapped to fit. With none, an empty line."""

    text: str = ""
    role: str = "text"


def line(text: str, role: str = "text") -> Line:
    return ((text, role),)


def width_of(spans: Line) -> int:
    # Rich would keep every score that it was asked about.
    return sum([len(text) if text.isascii() else cell_len(text) for text, _ in spans])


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
