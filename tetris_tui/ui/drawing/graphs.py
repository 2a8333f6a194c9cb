"""The small panels that fill spare room, beside a game and in its result."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.formats.text import clock_text
from tetris_tui.training.meter import Sample
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.drawing.plot import area, bar

_PIECES_A_SPEED = 8


class Drawn(NamedTuple):
    heading: Line
    lines: list[Line]


def speed(recent: Sequence[Sample], columns: int, rows: int) -> Drawn:
    """Pieces a second, each over the few pieces before it."""
    times, speeds = [it.at for it in recent], []
    for last in range(1, len(times)):
        first = max(0, last - _PIECES_A_SPEED)
        speeds.append((last - first) * SECOND / max(SECOND // 10, times[last] - times[first]))
    top = math.ceil(max([2, *speeds[-columns:]]))
    now = f" {speeds[-1]:.1f}/s" if speeds else ""
    return Drawn((("SPEED", "dim"), (now, "strong")), area(speeds, top, columns, rows, "piece-I"))


def height(recent: Sequence[Sample], top: int, columns: int, rows: int) -> Drawn:
    heights = [it.height for it in recent]
    now = f" {heights[-1]}" if heights else ""
    return Drawn((("STACK", "dim"), (now, "strong")), area(heights, top, columns, rows, "piece-T"))


def splits(times: Sequence[int], goal: int, columns: int, rows: int) -> Drawn:
    """The time at each tenth line, and what those ten took. If not all fit, the latest."""
    laps = [after - before for before, after in pairwise([0, *times])]
    lines: list[Line] = []
    for index in range(max(0, len(times) - rows), goal // SPLIT_LINES)[:rows]:
        number = (f"{(index + 1) * SPLIT_LINES:>{len(str(goal))}} ", "dim")
        if index >= len(times):
            lines.append((number,))
            continue
        words = (
            (f" {laps[index] // 10_000 / 100:5.2f}", "text"),
            (f" {clock_text(times[index], exact=True)[:-1]:>8}", "strong"),
        )
        room = columns - sum(len(text) for text, _ in (number, *words))
        share = laps[index] / max(1, *laps)
        lines.append(
            (number, *bar(share, room, "piece-I"), *words) if room > 0 else (number, words[1])
        )
    return Drawn(line("SPLITS", "dim"), lines)


def piece_counts(kinds: str, counts: Sequence[int], columns: int) -> Drawn:
    counts = counts or [0] * len(kinds)
    most = max(10, *counts)
    lines: list[Line] = [
        (
            (f"{kind} ", "strong"),
            *bar(count / most, columns - 6, f"piece-{kind}"),
            (f"{count:>4}", "text"),
        )
        for kind, count in zip(kinds, counts, strict=False)
    ]
    return Drawn(line("PIECES", "dim"), lines)
