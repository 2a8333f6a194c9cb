"""Text with roles, as plain values: cheap to compare, and never read as markup."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tetris_tui.formats.text import is_mark

Span = tuple[str, str]
"""Text and its role. A role, such as "dim" or "accent", chooses a style from the stylesheet."""

Line = tuple[Span, ...]


class Figure(NamedTuple):
    """A label and its value, such as "LINES" and 12. The role is the value's."""

    label: str
    value: object
    role: str = "strong"


class Paragraph(NamedTuple):
    """Text that is wrapped to fit. One with no text is an empty line."""

    text: str = ""
    role: str = "text"


def line(text: str, role: str = "text") -> Line:
    """Make a line of a single span."""
    return ((text, role),)


_cell_len = lru_cache(maxsize=1024)(cell_len)


def width_of(spans: Line) -> int:
    # ASCII is measured here, or Rich's cache would keep every score that it was asked about.
    return sum([len(text) if text.isascii() else _cell_len(text) for text, _ in spans])


def merge_spans(spans: Iterable[Span]) -> Line:
    """Join neighbouring spans that have the same role."""
    return tuple(
        ("".join([text for text, _ in run]), role) for role, run in groupby(spans, itemgetter(1))
    )


def centre(spans: Line, width: int) -> Line:
    """Put spaces on both sides of a line, to make it that wide."""
    spare = max(0, width - width_of(spans))
    left = spare // 2
    return ((" " * left, "text"), *spans, (" " * (spare - left), "text"))


def shorten_name(name: str, width: int) -> str:
    """Cut a name to fit. Its last letter is kept, because names often differ only there."""
    if cell_len(name) <= width:
        return name
    last = next(letter for letter in reversed(name) if not is_mark(letter))
    return f"{set_cell_size(name, width - 2)}…{set_cell_size(last, 1)}"
