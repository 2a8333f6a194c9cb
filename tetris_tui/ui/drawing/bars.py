"""Bar charts as lines of text: upright pairs, bars to either side of a line, and scales."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from tetris_tui.ui.drawing.lines import Line, Span, centre, line, merge_spans

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NARROWEST_PAIR = 7
_WIDEST_BAR = 8
_LONGEST_WORD = 11
"""A pair is made wide enough for a word of this many letters under it."""


class BarPair(NamedTuple):
    """Two values that stand side by side over one label."""

    label: str
    values: tuple[float, float]
    texts: tuple[str, str]


def draw_bar_pairs(
    pairs: Sequence[BarPair], roles: tuple[str, str], marked: int | None, width: int, height: int
) -> list[Line]:
    """Draw upright pairs of bars. If not all of them fit, draw those around the marked one."""
    longest_word = max((cell_len(word) for pair in pairs for word in pair.label.split()), default=0)
    room = max(1, width // max(_NARROWEST_PAIR, min(longest_word, _LONGEST_WORD) + 1))
    middle = 0 if marked is None else marked
    first = max(0, min(middle - room // 2, len(pairs) - room))
    shown = pairs[first : first + room]
    if not shown:
        return []
    pair_width = width // len(shown)
    labels = _draw_labels(shown, None if marked is None else marked - first, pair_width)
    rows = height - len(labels) - 1  # the highest bar's value takes one
    if rows < 1:
        return []
    bar_width = max(1, min(_WIDEST_BAR, (pair_width - 1) * 2 // 5 + 1, (pair_width - 1) // 2))
    highest = max(value for pair in pairs for value in pair.values) or 1

    def draw_slice(value: float, text: str, role: str, y: int) -> Span:
        eighths = max(1, round(8 * rows * value / highest)) if value else 0
        if eighths > 8 * y:
            return _EIGHTHS[min(8, eighths - 8 * y)] * bar_width, role
        is_just_above = eighths > 8 * (y - 1)
        if len(text) > bar_width:
            text = text.removesuffix("%")
        fits = len(text) <= bar_width
        return (text if is_just_above and fits else "").center(bar_width), "text"

    lines: list[Line] = []
    for y in reversed(range(rows + 1)):
        spans: list[Span] = []
        for pair in shown:
            bars = zip(pair.values, pair.texts, roles, strict=True)
            slices = (draw_slice(*bar, y) for bar in bars)
            spans += centre(tuple(slices), pair_width)
        lines.append(merge_spans(spans))
    return [*lines, *labels]


def _draw_labels(pairs: Sequence[BarPair], marked: int | None, pair_width: int) -> list[Line]:
    """Write each pair's label under it. There is a second line if any label needs one."""
    labels = [_break_label(pair.label, max(1, pair_width - 1)) for pair in pairs]
    lines = []
    for parts in zip(*labels, strict=True):
        if any(parts):
            spans: list[Span] = []
            for index, part in enumerate(parts):
                spans += centre(line(part, "accent" if index == marked else "dim"), pair_width)
            lines.append(tuple(spans))
    return lines


def _break_label(label: str, width: int) -> list[str]:
    """Break a label between words into two lines, of which the second may be empty."""
    first, *rest = textwrap.wrap(label, width, break_long_words=False) or [""]
    return [Content(part).truncate(width, ellipsis=True).plain for part in (first, " ".join(rest))]


class SignedBar(NamedTuple):
    """A bar that goes to the left if its share is negative, and to the right if it is positive."""

    label: Span
    share: float
    """The length and side of the bar, from -1 to 1."""
    role: str


def draw_signed_bars(bars: Sequence[SignedBar], sides: tuple[str, str], width: int) -> list[Line]:
    """Draw labelled bars on either side of an upright line, over the names of the two sides."""
    margin = max((len(bar.label[0]) for bar in bars), default=0) + 1
    half = max(1, (width - margin - 1) // 2)
    lines: list[Line] = []
    for (text, text_role), share, role in bars:
        blocks = "━" * max(1, round(half * min(1, abs(share))))
        left, right = (blocks, "") if share < 0 else ("", blocks)
        lines.append(
            (
                (text.ljust(margin), text_role),
                (left.rjust(half), role),
                ("│", "wall"),
                (right, role),
            )
        )
    return [*lines, line(f"{sides[0]:>{margin + half - 1}}   {sides[1]}", "dim")]


class ScaleRow(NamedTuple):
    """One measure on a scale of named steps: the player's step, and another to compare with."""

    label: str
    step: int
    other_step: int | None
    text: str


def draw_scales(
    steps: Sequence[str], rows: Sequence[ScaleRow], width: int, height: int
) -> list[Line]:
    """Draw a bar for each row, which reaches to its step. A ring marks the other step."""
    margin = max((len(row.label) for row in rows), default=0) + 2
    text_width = max((len(row.text) for row in rows), default=0) + 2
    step_width = max(3, (width - margin - text_width) // len(steps))
    names = "".join(name.center(step_width) for name in steps)
    gap: list[Line] = [()] * max(0, (height - 1 - len(rows)) // (len(rows) + 1))
    lines = [*gap[:1], line(" " * margin + names, "strong")]
    for row in rows:
        end = row.step * step_width + step_width // 2
        cells: list[Span] = [("━", "piece-I")] * end + [("●", "accent")]
        cells += [("╌", "wall")] * (len(names) - len(cells))
        if row.other_step is not None:
            place = row.other_step * step_width + step_width // 2
            cells[place + 1 if place == end else place] = ("○", "strong")
        bar = merge_spans(cells)
        lines += [*gap, ((row.label.ljust(margin), "dim"), *bar, (f"  {row.text}", "strong"))]
    return lines


def write_sparkline(values: Sequence[float], width: int) -> str:
    """Write values as a row of small bars. If there are too many, neighbours are averaged."""
    count = min(width, len(values))
    parts = [
        values[len(values) * n // count : len(values) * (n + 1) // count] for n in range(count)
    ]
    means = [sum(part) / len(part) for part in parts]
    if not means:
        return ""
    low, high = min(means), max(means)
    return "".join(_EIGHTHS[1 + round(4 * (mean - low) / (high - low or 1))] for mean in means)
