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
from tetris_tui.ui.drawing.picture import pad_rows, put_marks, with_target
from tetris_tui.ui.drawing.well import Well, largest_cell
from tetris_tui.ui.widgets.canvas import Canvas

_ARROWS = {"left": "-1, 0", "right": "1, 0", "up": "0, 1", "down": "0, -1"}
_RIGHT_BUTTON = 3


class BoardEditor(Canvas, can_focus=True):
    """Shows a diagram, and posts `Painted` for each cell that the player paints or erases."""

    BINDINGS = [
        Binding("space", "paint", "paint or erase"),
        *(Binding(key, f"move({step})") for key, step in _ARROWS.items()),
        *(Binding(f"shift+{key}", f"move({step}, True)") for key, step in _ARROWS.items()),
    ]

    diagram = var(Diagram(), init=False)
    colour = var(GREY)
    cursor: var[Cell] = var((0, 0), init=False)
    solution: var[frozenset[tuple[Cell, str]]] = var(frozenset(), init=False)
    """The cells to outline, each with the kind that fills it."""

    watch_diagram = watch_solution = watch_cursor = Canvas.show_changes

    _stroke = ""
    """The mark that the stroke in progress leaves: a colour, or EMPTY. Otherwise it is blank."""

    @dataclass
    class Painted(Message):
        """The player has put a mark into these cells."""

        cells: list[Cell]
        mark: str
        goes_on: bool
        """Whether this continues the last stroke, so that one undo takes back both."""

    @property
    def _cell_size(self) -> int:
        return largest_cell(MODERN, self.columns, self.rows, self.look.block_style().step)

    def draw(self) -> list[Line]:
        rows = with_target(pad_rows(self.diagram.board[::-1], MODERN), self.solution)
        under = sketch.mark_at(self.diagram, self.cursor)
        put_marks(rows, [self.cursor], OUTLINE if under == EMPTY else f"{OUTLINE}{under}6")
        style = self.look.block_style()
        well = Well(style, MODERN, self._cell_size, has_blocks=self.look.has_blocks)
        return well.draw(rows)[-self.rows :]

    def action_paint(self) -> None:
        self._begin_stroke(erases=False)

    def action_move(self, across: int, up: int, draws: bool = False) -> None:
        if not draws:
            self._stroke = ""
        elif not self._stroke:
            self._begin_stroke(erases=False)
        x, y = self.cursor
        self._move_cursor(x + across, y + up)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._stroke = ""
        self._move_cursor(*self._cell_under(event))
        self._begin_stroke(erases=event.button == _RIGHT_BUTTON)
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._move_cursor(*self._cell_under(event))

    def on_mouse_up(self) -> None:
        self._stroke = ""
        self.release_mouse()

    def watch_colour(self) -> None:
        self._stroke = ""

    def _cell_under(self, event: events.MouseEvent) -> Cell:
        columns_from_wall = event.x - 1
        lines_above_floor = self.rows - 2 - event.y
        return columns_from_wall // self._cell_size, 2 * lines_above_floor // self._cell_size

    def _begin_stroke(self, *, erases: bool) -> None:
        """Start a stroke at the cursor. One that starts on its own colour erases."""
        if erases or sketch.mark_at(self.diagram, self.cursor) == self.colour:
            self._stroke = EMPTY
        else:
            self._stroke = self.colour
        self.post_message(self.Painted([self.cursor], self._stroke, goes_on=False))

    def _move_cursor(self, x: int, y: int) -> None:
        start = self.cursor
        self.cursor = max(0, min(x, sketch.WIDTH - 1)), max(0, min(y, sketch.HEIGHT - 1))
        if self._stroke and self.cursor != start:
            cells = sketch.stroke(start, self.cursor)
            self.post_message(self.Painted(cells, self._stroke, goes_on=True))
