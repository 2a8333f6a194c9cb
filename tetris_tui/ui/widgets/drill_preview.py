"""What the training room shows of a drill before it is chosen."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from tetris_tui.training.stages import SLOT
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, centre
from tetris_tui.ui.drawing.marks import OUTLINE
from tetris_tui.ui.drawing.still_wells import (
    StillWell,
    choose_cell,
    columns_for,
    draw_still_wells,
    rows_within,
)
from tetris_tui.ui.widgets.canvas import Canvas
from tetris_tui.ui.widgets.labels import FigureTable

_FEWEST_ROWS = 6
_MOST_ROWS = 14
_USUAL_CELL = 2
_LARGEST_CELL = 6
_SLOT_OUTLINE = f"{OUTLINE}T1"


class DrillShapes(Canvas):
    """A drill's board, or as many of an opener's bags as fit, side by side."""

    wells: var[tuple[StillWell, ...]] = var((), init=False)

    watch_wells = Canvas.show_changes

    def draw(self) -> list[Line]:
        wells = list(self.wells)
        while len(wells) > 1 and not self._has_room_for(wells):
            wells.pop()
        if not wells:
            return []
        rows = _rows_needed(wells)
        cell = choose_cell(
            self.look.block_style(),
            wells,
            self.columns,
            self.rows,
            rows=rows,
            largest=_LARGEST_CELL,
        )
        height = min(rows_within(self.rows, cell), max(rows, _MOST_ROWS))
        picture = draw_still_wells(
            self.look.block_style(), wells, cell, height, has_blocks=self.look.has_blocks
        )
        above: list[Line] = [()] * (self.rows - len(picture))
        return above + [centre(spans, self.columns) for spans in picture]

    def _has_room_for(self, wells: Sequence[StillWell]) -> bool:
        is_wide_enough = columns_for(wells, _USUAL_CELL) <= self.columns
        return is_wide_enough and _rows_needed(wells) <= rows_within(self.rows, _USUAL_CELL)


def _rows_needed(wells: Sequence[StillWell]) -> int:
    return max(_FEWEST_ROWS, *(len(well.rows) for well in wells))


class DrillPreview(Vertical):
    """A drill's shapes, a few words about it, and the player's figures in it."""

    def __init__(self) -> None:
        super().__init__()
        self._shapes = DrillShapes()
        self._about = Static(classes="about", markup=False)
        self._figures = FigureTable()
        self._problem = Static(classes="problem", markup=False)

    def compose(self) -> ComposeResult:
        yield from (self._shapes, self._about, self._figures, self._problem)

    def show(
        self, title: str, shapes: Iterable[str], about: str, figures: Iterable[Figure | Paragraph]
    ) -> None:
        """Show a drill. Each of `shapes` is written as an opener's stage is."""
        self.border_title = Content(title)
        self._shapes.wells = tuple(map(_read_shape, shapes))
        self._about.update(about)
        self._figures.show(figures)
        self.show_problem("")

    def show_problem(self, problem: str) -> None:
        self._problem.update(problem)
        self._problem.display = bool(problem)


def _read_shape(shape: str) -> StillWell:
    rows = StillWell.drawn(shape).rows
    return StillWell(
        tuple(tuple(_SLOT_OUTLINE if mark == SLOT else mark for mark in row) for row in rows)
    )
