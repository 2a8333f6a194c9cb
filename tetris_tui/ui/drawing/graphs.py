"""The small graphs that fill spare room, beside a game and in its result."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.formats.text import clock_text
from tetris_tui.training.meter import Sample
from tetris_tui.ui.drawing.lines import Line, line, width_of
from tetris_tui.ui.drawing.plot import draw_area, draw_bar

_PIECES_A_SPEED = 8
"""Each speed is measured over this many pieces."""
_PIECES_AN_ATTACK_RATE = 14
"""Two bags, since most pieces attack with nothing."""
_SHORTEST_TIME = SECOND // 10
_LOWEST_TOP_SPEED = 2
_LOWEST_TOP_COUNT = 10
_HUNDREDTH = SECOND // 100
_BESIDE_A_COUNTS_BAR = 6


class Graph(NamedTuple):
    """A graph's lines, and the title for its frame."""

    heading: Line
    lines: list[Line]


def draw_speed(recent: Sequence[Sample], columns: int, rows: int) -> Graph:
    """Draw the pieces a second at each recent piece."""
    speeds = []
    for last in range(1, len(recent)):
        first = max(0, last - _PIECES_A_SPEED)
        time = max(_SHORTEST_TIME, recent[last].at - recent[first].at)
        speeds.append((last - first) * SECOND / time)
    top = math.ceil(max([_LOWEST_TOP_SPEED, *speeds[-columns:]]))
    latest = f" {speeds[-1]:.1f}/s" if speeds else ""
    heading = ("SPEED", "dim"), (latest, "strong")
    return Graph(heading, draw_area(speeds, top, columns, rows, "piece-I"))


def draw_attack(recent: Sequence[Sample], columns: int, rows: int) -> Graph:
    """Draw the attack a piece at each recent piece."""
    rates = []
    for last in range(1, len(recent)):
        first = max(0, last - _PIECES_AN_ATTACK_RATE)
        rates.append((recent[last].attack - recent[first].attack) / (last - first))
    top = math.ceil(max([1, *rates[-columns:]]))
    latest = f" {rates[-1]:.2f}" if rates else ""
    heading = ("ATTACK/PIECE", "dim"), (latest, "strong")
    return Graph(heading, draw_area(rates, top, columns, rows, "piece-Z"))


def draw_stack_height(recent: Sequence[Sample], top: int, columns: int, rows: int) -> Graph:
    heights = [sample.height for sample in recent]
    latest = f" {heights[-1]}" if heights else ""
    heading = ("STACK", "dim"), (latest, "strong")
    return Graph(heading, draw_area(heights, top, columns, rows, "piece-T"))


def draw_splits(times: Sequence[int], goal: int, columns: int, rows: int) -> Graph:
    """Draw the time at each tenth line, and what those ten took. The latest that fit are shown."""
    laps = [after - before for before, after in pairwise([0, *times])]
    first = max(0, len(times) - rows)
    lines: list[Line] = []
    for index in range(first, min(first + rows, goal // SPLIT_LINES)):
        number = (f"{(index + 1) * SPLIT_LINES:>{len(str(goal))}} ", "dim")
        if index >= len(times):
            lines.append((number,))
            continue
        lap = (f" {laps[index] // _HUNDREDTH / 100:5.2f}", "text")
        total = (f" {clock_text(times[index], exact=True)[:-1]:>8}", "strong")
        room = columns - width_of((number, lap, total))
        if room > 0:
            bar = draw_bar(laps[index] / max(1, *laps), room, "piece-I")
            lines.append((number, *bar, lap, total))
        else:
            lines.append((number, total))
    return Graph(line("SPLITS", "dim"), lines)


def draw_piece_counts(kinds: str, counts: Sequence[int], columns: int) -> Graph:
    """Draw a bar for how often each kind of piece has come."""
    counts = counts or [0] * len(kinds)
    most = max(_LOWEST_TOP_COUNT, *counts)
    lines: list[Line] = []
    for kind, count in zip(kinds, counts, strict=False):
        bar = draw_bar(count / most, columns - _BESIDE_A_COUNTS_BAR, f"piece-{kind}")
        lines.append(((f"{kind} ", "strong"), *bar, (f"{count:>4}", "text")))
    return Graph(line("PIECES", "dim"), lines)
