"""A well to paint in, with the mouse or with a cursor."""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.diagram import Diagram
from tetris_tui.rules.modern import MODERN
from tetris_tui.training import sketch
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import OUTLINE
from tetris_tui.ui.drawing.picture import mark, padded, with_target
from tetris_tui.ui.drawing.well import Well, largest_cell
from tetris_tui.ui.widgets.canvas import Canvas

_ARROWS = {"left": "-1, 0", "right": "1, 0", "up": "0, 1", "down": "0, -1"}
_RIGHT_BUTTON = 3


class BoardEditor(Canvas, can_focus=True):
    BINDINGS = [
        Binding("space", "dab", "paint or erase"),
        *(Binding(key, f"move({step})") for key, step in _ARROWS.items()),
        *(Binding(f"shift+{key}", f"move({step}, True)") for key, step in _ARROWS.items()),
    ]

    diagram = var(Diagram(), init=False)
    colour = var(GREY)
    cursor: var[Cell] = var((0, 0), init=False)
    solution: var[frozenset[tuple[Cell, str]]] = var(frozenset(), init=False)
    """The cells to outline, each with the kind that fills it."""

    watch_diagram = watch_solution = watch_cursor = Canvas.show_changes

    _ink = ""
    """Of the stroke that is being made: a colour, or EMPTY."""

    @dataclass
    class Painted(Message):
        cells: list[Cell]
        mark: str
        goes_on: bool
        """With the last stroke, so that one undo takes back both."""

    @property
    def _cell(self) -> int:
        return largest_cell(MODERN, self.columns, self.rows, self.look.cells().step)

    def draw(self) -> list[Line]:
        rows, under = (
            with_target(padded(self.diagram.board[::-1], MODERN), self.solution),
            sketch.mark_at(self.diagram, self.cursor),
        )
        mark(rows, [self.cursor], OUTLINE if under == EMPTY else f"{OUTLINE}{under}6")
        well = Well(self.look.cells(), MODERN, self._cell, has_blocks=self.look.has_blocks)
        return well.lines(rows)[-self.rows :]

    def action_dab(self) -> None:
        self._begin(erases=False)

    def action_move(self, across: int, up: int, draws: bool = False) -> None:
        if not draws:
            self._ink = ""
        elif not self._ink:
            self._begin(erases=False)
        self._go_to(self.cursor[0] + across, self.cursor[1] + up)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._ink = ""
        self._go_to(*self._under(event))
        self._begin(erases=event.button == _RIGHT_BUTTON)
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._go_to(*self._under(event))

    def on_mouse_up(self) -> None:
        self._ink = ""
        self.release_mouse()

    def watch_colour(self) -> None:
        self._ink = ""

    def _under(self, event: events.MouseEvent) -> Cell:
        return (event.x - 1) // self._cell, 2 * (self.rows - 2 - event.y) // self._cell

    def _begin(self, *, erases: bool) -> None:
        erases |= sketch.mark_at(self.diagram, self.cursor) == self.colour
        self._ink = EMPTY if erases else self.colour
        self.post_message(self.Painted([self.cursor], self._ink, goes_on=False))

    def _go_to(self, x: int, y: int) -> None:
        start = self.cursor
        self.cursor = max(0, min(x, sketch.WIDTH - 1)), max(0, min(y, sketch.HEIGHT - 1))
        if self._ink and self.cursor != start:
            self.post_message(
                self.Painted(sketch.stroke(start, self.cursor), self._ink, goes_on=True)
            )
