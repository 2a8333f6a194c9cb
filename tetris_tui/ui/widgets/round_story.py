"""A few moments of one round of a match, from early on to its end, with both players' wells."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import set_cell_size
from textual.reactive import var

from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.game import Game
from tetris_tui.formats.imported import ImportedRound, ImportedTrack
from tetris_tui.formats.text import clock_text
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.ui.drawing.lines import Line, centre, line
from tetris_tui.ui.drawing.still_wells import (
    StillWell,
    choose_cell,
    columns_for,
    draw_still_wells,
    rows_within,
)
from tetris_tui.ui.drawing.tall_wells import in_view
from tetris_tui.ui.widgets.canvas import Canvas

_GAP = 4
_CAPTION_LINES = 2
_FEWEST_ROWS = 20
_LARGEST_CELL = 3
_MOST_MOMENTS = 4
_AS_FOR_A_FILE_OF = 20_000
"""These bytes allow a few seconds of work, which is many times what a real round takes."""


class SideStory(NamedTuple):
    """One player's well at the start of a round and after each piece, with the times of those."""

    name: str
    times: list[int]
    wells: list[StillWell]

    def at(self, time: int) -> StillWell:
        return self.wells[max(0, bisect_right(self.times, time) - 1)]


def tell_story(replay: ImportedRound) -> tuple[SideStory, ...]:
    """Play a round through. Raise `ValueError` if that takes too long."""
    limit = WorkLimit(_AS_FOR_A_FILE_OF)
    return tuple(_follow_side(track, limit) for track in replay.tracks)


def _follow_side(track: ImportedTrack, limit: WorkLimit) -> SideStory:
    story = SideStory(track.name, [], [])

    def note(game: Game) -> None:
        rows = in_view(game).board.rows or (EMPTY * game.board.width,)
        story.times.append(game.now)
        story.wells.append(StillWell(tuple(rows), game.incoming_rows))

    note(track.start())
    simulation = track.run(keeps_steps=False, limit=limit, on_lock=lambda _, after: note(after))
    note(simulation.final)
    return story


class RoundStory(Canvas):
    """Shows as many moments as fit, evenly spaced. The last is the end of the round."""

    sides: var[tuple[SideStory, ...]] = var((), init=False)

    watch_sides = Canvas.show_changes

    def draw(self) -> list[Line]:
        if not self.sides:
            return []
        first = [side.wells[0] for side in self.sides]
        lines = self.rows - _CAPTION_LINES
        cell = choose_cell(
            self.look.block_style(),
            first,
            self.columns,
            lines,
            rows=_FEWEST_ROWS,
            largest=_LARGEST_CELL,
        )
        height = rows_within(lines, cell)
        count = min(_MOST_MOMENTS, (self.columns + _GAP) // (columns_for(first, cell) + _GAP))
        if height < _FEWEST_ROWS or not count:
            return []
        end = max(side.times[-1] for side in self.sides)
        moments = [
            self._draw_moment(end * number // count, cell, height) for number in range(1, count + 1)
        ]
        share = self.columns // count
        above: list[Line] = [()] * ((self.rows - len(moments[0])) // 2)
        return above + [
            tuple(span for spans in row for span in centre(spans, share))
            for row in zip(*moments, strict=True)
        ]

    def _draw_moment(self, time: int, cell: int, height: int) -> Sequence[Line]:
        wells = [side.at(time) for side in self.sides]
        names = " ".join(
            set_cell_size(f" {side.name}", columns_for([well], cell))
            for side, well in zip(self.sides, wells, strict=True)
        )
        picture = draw_still_wells(
            self.look.block_style(), wells, cell, height, has_blocks=self.look.has_blocks
        )
        return [line(clock_text(time), "strong"), *picture, line(names, "dim")]
