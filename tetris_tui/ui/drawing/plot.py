"""Charts as lines of text: a plot with axes, and an area graph."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, groupby, pairwise
from typing import NamedTuple

from tetris_tui.ui.drawing.lines import Line, line, merge_spans

_QUARTERS = " ⣀⣤⣶⣿"
_BRAILLE = 0x2800
_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
"""A braille character's dots: its left column and its right, from the bottom."""
_CLOCK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_SLACK = 1e-9
"""Keeps a float that should be a whole number from being rounded to the wrong side."""
_AXIS_ROWS = 2
_ROWS_FOR_SPACED_LABELS = 7


class Series(NamedTuple):
    """The values to plot, as points and as a curve, one step apart along the x axis."""

    points: Sequence[float] = ()
    curve: Sequence[float] = ()
    marked: int | None = None
    """The index of the value that stands out."""
    is_time: bool = False
    """Whether the values are seconds."""
    has_zero: bool = False
    """Whether zero is the level to compare with, and is drawn."""
    first: int = 1
    """The x of the first value."""
    is_stepped: bool = False
    """Whether the curve keeps each value until the next."""


class _Scale(NamedTuple):
    """The labels of the y axis."""

    lowest: float
    step: float
    """The difference from one label to the next, a round number if possible."""
    rows_a_step: int
    steps: int


def plot(series: Series, width: int, height: int) -> list[Line]:
    """Draw a series with its axes. Each label stands on the very row or column of its value."""
    rows = height - _AXIS_ROWS
    length = max(len(series.points), len(series.curve))
    if not length or rows < 2:
        return []
    values = [*series.points, *series.curve]
    if series.has_zero:
        values.append(0)
    highest = max(values)
    scale = _choose_scale(min(values), highest, rows, is_time=series.is_time)
    labels = {
        n * scale.rows_a_step: _format_label(scale.lowest + n * scale.step, scale, highest, series)
        for n in range(scale.steps + 1)
    }
    margin = max(map(len, labels.values()))
    columns = max(2, width - margin - 1)
    inset = min(2, columns // 8) if length > 1 else columns // 2

    def x_of(index: int) -> float:
        return inset + index * (columns - 1 - 2 * inset) / max(1, length - 1) + 0.5

    def y_of(value: float) -> float:
        return (value - scale.lowest) / scale.step * scale.rows_a_step + 0.5

    grid = [[(" ", "text")] * columns for _ in range(rows)]
    if series.has_zero:
        grid[int(y_of(0))] = [("╌", "wall")] * columns
    if length > 1:
        corners = _step_corners(series.curve) if series.is_stepped else enumerate(series.curve)
        places = [(x_of(index), y_of(value)) for index, value in corners]
        for (x, y), dots in _trace_in_braille(places).items():
            grid[y][x] = chr(_BRAILLE + dots), "good" if series.points else "accent"
    # There may be many thousands of points, so x_of and y_of are not called for each.
    left, across = x_of(0), x_of(1) - x_of(0)
    lowest, up = scale.lowest, scale.rows_a_step / scale.step
    for index, value in enumerate(series.points):
        grid[int((value - lowest) * up + 0.5)][int(left + index * across + _SLACK)] = "•", "piece-I"
    if series.marked is not None:
        value = (series.points or series.curve)[series.marked]
        grid[int(y_of(value))][int(x_of(series.marked))] = "●", "accent"

    lines: list[Line] = []
    for y in reversed(range(rows)):
        label = (labels.get(y, "").rjust(margin), "dim")
        axis = ("┤" if y in labels else "│", "wall")
        lines.append((label, axis, *merge_spans(grid[y])))
    ticks = {int(x_of(x - series.first)): str(x) for x in _x_ticks(series.first, length, columns)}
    return lines + _draw_x_axis(ticks, margin, columns)


def _choose_scale(low: float, high: float, rows: int, *, is_time: bool) -> _Scale:
    if high == low:  # make some room around the one value
        room = abs(high) / 20 or 1
        high += room
        if low != 0:
            low -= room
    most_steps = max(1, (rows - 1) // 2 if rows >= _ROWS_FOR_SPACED_LABELS else rows - 1)
    for step in _round_steps((high - low) / most_steps, is_time=is_time):
        first = math.floor(low / step + _SLACK)
        steps = max(1, math.ceil(high / step - _SLACK) - first)
        if steps <= most_steps:
            return _Scale(first * step, step, (rows - 1) // steps, steps)
        if step > high - low:  # no round step has both ends in so few rows
            break
    return _Scale(low, high - low, rows - 1, 1)


def _round_steps(least: float, *, is_time: bool = False) -> Iterator[float]:
    """Yield round numbers from `least` upwards, without end."""
    if is_time and least > 1:
        yield from (step for step in _CLOCK_STEPS if step >= least)
    for power in count(math.floor(math.log10(least))):
        for digit in (1, 2, 5):
            step = digit * 10.0**power
            if step >= least * 0.999:
                yield step


def _format_label(value: float, scale: _Scale, highest: float, series: Series) -> str:
    """Write a value with as many decimals as the scale's step needs."""
    decimals = max(0, -math.floor(math.log10(scale.step) + _SLACK))
    if series.is_time and highest >= 60 and not series.has_zero:
        minutes, seconds = divmod(value, 60)
        width = len("00.") + decimals if decimals else len("00")
        return f"{int(minutes)}:{seconds:0{width}.{decimals}f}"
    if abs(value) <= scale.step / 1000:
        return "0"
    sign = "+" if series.has_zero else ""
    if scale.step % 1000 == 0:
        return f"{value / 1000:{sign}.0f}k"
    return f"{value:{sign}.{decimals}f}"


def _step_corners(curve: Sequence[float]) -> Iterator[tuple[int, float]]:
    """Yield the corners of a line that keeps each value until the next."""
    index = 0
    for value, run in groupby(curve):
        yield index, value
        index += len(list(run))
        yield min(index, len(curve) - 1), value


def _trace_in_braille(places: list[tuple[float, float]]) -> dict[tuple[int, int], int]:
    """Return the dots of a line through these places, for each character that it crosses."""
    characters: dict[tuple[int, int], int] = {}
    corners = list(dict.fromkeys((int(2 * x), int(4 * y)) for x, y in places))
    for (x0, y0), (x1, y1) in pairwise([*corners[:1], *corners]):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x = round(x0 + (x1 - x0) * step / steps)
            y = round(y0 + (y1 - y0) * step / steps)
            for row in {y, max(0, y - 1)}:  # one dot alone is faint
                place = x // 2, row // 4
                characters[place] = characters.get(place, 0) | _DOTS[x % 2][row % 4]
    return characters


def _x_ticks(first: int, length: int, columns: int) -> list[int]:
    """Choose the first x and some round ones, far enough apart for their labels."""
    last = first + length - 1
    label_width = len(str(last)) + 4
    step = int(next(_round_steps(max(1, length * label_width / columns))))
    round_xs = range(math.ceil(first / step) * step, last + 1, step)
    return [first, *(x for x in round_xs if x - first >= step * 0.75)]


def _draw_x_axis(ticks: dict[int, str], margin: int, columns: int) -> list[Line]:
    """Draw the axis, and under it each label that does not run into the one before."""
    rule = "".join("┬" if x in ticks else "─" for x in range(columns))
    labels = ""
    for x, label in ticks.items():
        start = min(x - len(label) // 2, columns - len(label))
        if start > len(labels) or not labels:
            labels = labels.ljust(start) + label
    return [line(f"{' ' * margin}└{rule}", "wall"), line(" " * (margin + 1) + labels, "dim")]


def draw_area(values: Sequence[float], top: int, width: int, height: int, role: str) -> list[Line]:
    """Draw the latest values as columns from 0 to `top`, the newest at the right."""
    margin = len(str(top))
    room = max(1, width - margin - 1)
    quarters = [max(1, round(4 * height * min(1, value / top))) for value in values[-room:]]
    labels = {0: "0", height - 1: str(top)}
    axis = ("│".ljust(1 + room - len(quarters)), "wall")
    lines: list[Line] = []
    for y in reversed(range(height)):
        columns = "".join([_QUARTERS[max(0, min(4, filled - 4 * y))] for filled in quarters])
        lines.append(((labels.get(y, "").rjust(margin), "dim"), axis, (columns, role)))
    return lines


def draw_bar(share: float, width: int, role: str) -> Line:
    """Draw a bar that is filled by a share from 0 to 1."""
    filled = round(width * max(0, min(1, share)))
    return ("━" * filled, role), ("╌" * (width - filled), "wall")
