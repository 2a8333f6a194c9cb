"""Charts as lines of text: a plot with axes, and an area graph."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby, pairwise
from typing import NamedTuple

from tetris_tui.ui.drawing.lines import Line, line, merged

_QUARTERS = " ⣀⣤⣶⣿"
_BRAILLE = 0x2800
_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
"""A braille character's dots: its left column and its right, from the bottom."""
_CLOCK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)


class Series(NamedTuple):
    """The first of the values is at x = `first`, and each other one further."""

    points: Sequence[float] = ()
    curve: Sequence[float] = ()
    marked: int | None = None
    """The index of the one that stands out."""
    is_time: bool = False
    """The values are seconds."""
    has_zero: bool = False
    """Whether zero is the level to compare with, and is drawn."""
    first: int = 1
    is_stepped: bool = False
    """The curve keeps each value until the next."""


def plot(series: Series, width: int, height: int) -> list[Line]:
    """Each label stands on the very row or column of its value."""
    values, rows = [*series.points, *series.curve, *[0] * series.has_zero], height - 2
    length = max(len(series.points), len(series.curve))
    if not length or rows < 2:
        return []
    low, step, gap, steps = _scale(min(values), max(values), rows, is_time=series.is_time)
    words = _wording(step, max(values), series)
    labels = {it * gap: words(low + it * step) for it in range(steps + 1)}
    margin = max(map(len, labels.values()))
    columns = max(2, width - margin - 1)
    inset = min(2, columns // 8) if length > 1 else columns // 2

    def x_of(index: int) -> float:
        return inset + index * (columns - 1 - 2 * inset) / max(1, length - 1) + 0.5

    def y_of(value: float) -> float:
        return (value - low) / step * gap + 0.5

    grid = [[(" ", "text")] * columns for _ in range(rows)]
    if series.has_zero:
        grid[int(y_of(0))] = [("╌", "wall")] * columns
    corners = _corners(series.curve) if series.is_stepped else enumerate(series.curve)
    places = [(x_of(index), y_of(value)) for index, value in corners]
    for (x, y), dots in _braille(places if length > 1 else []).items():
        grid[y][x] = chr(_BRAILLE + dots), "good" if series.points else "accent"
    left, across, up = x_of(0), x_of(1) - x_of(0), gap / step  # there may be many thousands
    for index, value in enumerate(series.points):
        grid[int((value - low) * up + 0.5)][int(left + index * across + 1e-9)] = "•", "piece-I"
    if series.marked is not None:
        value = (series.points or series.curve)[series.marked]
        grid[int(y_of(value))][int(x_of(series.marked))] = "●", "accent"
    body = [
        (
            (f"{labels.get(y, ''):>{margin}}", "dim"),
            ("┤" if y in labels else "│", "wall"),
            *merged(row),
        )
        for y, row in enumerate(grid)
    ]
    ticks = {
        int(x_of(it - series.first)): str(it) for it in _x_ticks(series.first, length, columns)
    }
    return [*reversed(body), *_x_axis(ticks, margin, columns)]


def _scale(low: float, high: float, rows: int, *, is_time: bool) -> tuple[float, float, int, int]:
    """The lowest label's value, the round step between labels, its rows, and how many steps."""
    if high == low:
        room = abs(high) / 20 or 1
        low, high = low - room * (low != 0), high + room
    most = max(1, (rows - 1) // 2 if rows > 6 else rows - 1)
    for step in _steps((high - low) / most, is_time=is_time):
        first = math.floor(low / step + 1e-9)
        steps = max(1, math.ceil(high / step - 1e-9) - first)
        if steps <= most:
            return first * step, step, (rows - 1) // steps, steps
        if step > high - low:  # no round step has both ends in so few rows
            break
    return low, high - low, rows - 1, 1


def _steps(least: float, *, is_time: bool = False) -> Iterator[float]:
    if is_time and least > 1:
        yield from (step for step in _CLOCK_STEPS if step >= least)
    for power in count(math.floor(math.log10(least))):
        yield from (it * 10.0**power for it in (1, 2, 5) if it * 10.0**power >= least * 0.999)


def _wording(step: float, high: float, series: Series) -> Callable[[float], str]:
    digits = max(0, -math.floor(math.log10(step) + 1e-9))
    sign = "+" * series.has_zero
    if series.is_time and high >= 60 and not series.has_zero:
        return lambda it: f"{int(it // 60)}:{it % 60:0{2 + bool(digits) + digits}.{digits}f}"
    if step >= 1000 and not step % 1000:
        return lambda it: f"{it / 1000:{sign}.0f}k" if it else "0"
    return lambda it: f"{it:{sign}.{digits}f}" if abs(it) > step / 1000 else "0"


def _corners(curve: Sequence[float]) -> Iterator[tuple[int, float]]:
    """Of a line that keeps each value until the next."""
    index = 0
    for value, run in groupby(curve):
        yield index, value
        index += len(list(run))
        yield min(index, len(curve) - 1), value


def _braille(places: list[tuple[float, float]]) -> dict[tuple[int, int], int]:
    """The dots of a line through these places, for each character that it crosses."""
    found: dict[tuple[int, int], int] = {}
    dots = list(dict.fromkeys((int(2 * x), int(4 * y)) for x, y in places))
    for (x0, y0), (x1, y1) in pairwise([*dots[:1], *dots]):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            for row in {y, max(0, y - 1)}:  # one dot alone is faint
                found[x // 2, row // 4] = found.get((x // 2, row // 4), 0) | _DOTS[x % 2][row % 4]
    return found


def _x_ticks(first: int, length: int, columns: int) -> list[int]:
    last = first + length - 1
    step = int(next(_steps(max(1, length * (len(str(last)) + 4) / columns))))
    rounds = range(-(-first // step) * step, last + 1, step)
    return [first, *(it for it in rounds if it - first >= step * 0.75)]


def _x_axis(ticks: dict[int, str], margin: int, columns: int) -> list[Line]:
    rule, words = "".join("┬" if x in ticks else "─" for x in range(columns)), ""
    for x, label in ticks.items():
        start = min(x - len(label) // 2, columns - len(label))
        if start > len(words) or not words:
            words = words.ljust(start) + label
    return [line(f"{' ' * margin}└{rule}", "wall"), line(" " * (margin + 1) + words, "dim")]


def area(values: Sequence[float], top: int, width: int, height: int, role: str) -> list[Line]:
    """The latest values as columns from 0 to `top`, the newest at the right."""
    margin = len(str(top))
    room = max(1, width - margin - 1)
    tops = [max(1, round(4 * height * min(1, it / top))) for it in values[-room:]]
    labels = {0: "0", height - 1: str(top)}
    return [
        (
            (f"{labels.get(y, ''):>{margin}}", "dim"),
            ("│".ljust(1 + room - len(tops)), "wall"),
            ("".join([_QUARTERS[max(0, min(4, it - 4 * y))] for it in tops]), role),
        )
        for y in reversed(range(height))
    ]


def bar(share: float, width: int, role: str) -> Line:
    filled = round(width * max(0, min(1, share)))
    return ("━" * filled, role), ("╌" * (width - filled), "wall")
