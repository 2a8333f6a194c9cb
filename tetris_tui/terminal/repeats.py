"""Telling a held key from taps, in a terminal that sends the same bytes for both.

The system repeats a held key after a delay, and then every 30 to 90 ms. A finger needs about
150 ms for each tap. The first repeat comes after the delay, so it cannot be told from a tap.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tetris_tui.terminal.strokes import Phase, Stroke

T = TypeVar("T")

_SHORTEST_TAP_INTERVAL = 0.12
"""The seconds that lie half way between the slowest repeats and the quickest taps."""


class RepeatDetector:
    """A detector of taps that come too quickly to be made by a finger."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_key = ""
        self._last_time = 0.0

    def mark_repeats(self, inputs: Sequence[Stroke | T]) -> list[Stroke | T]:
        """Return the inputs of one read, with `seems_held` set on the taps that are repeats.

        Only the last key to go down is repeated, so any other key ends a run of repeats.
        """
        marked = list(inputs)
        run: dict[int, Stroke] = {}
        last_key = ""
        is_run_over = False
        for index, stroke in enumerate(inputs):
            if isinstance(stroke, Stroke):
                last_key = stroke.key
                if stroke.key != self._last_key or stroke.phase is not Phase.TAP:
                    is_run_over = True
                if not is_run_over:
                    run[index] = stroke
        if not last_key:
            return marked

        now = self._clock()
        # A slow link delivers several keys in one read, so their average interval is what counts.
        if now - self._last_time < len(run) * _SHORTEST_TAP_INTERVAL:
            for index, stroke in run.items():
                marked[index] = stroke._replace(seems_held=True)
        self._last_key = last_key
        self._last_time = now
        return marked
