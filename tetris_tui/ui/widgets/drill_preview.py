"""What the training room shows of a drill before it is chosen."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tetris_tui.engine.board import EMPTY
from tetris_tui.training.stages import SLOT
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.drawing.marks import OUTLINE
from tetris_tui.ui.drawing.well import lines_for
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.blocks import Blocks
from tetris_tui.ui.widgets.labels import FigureTable

_ROWS = 6
_ROWS_FOR_WORDS = 13
_EMPTY_ROW = EMPTY * 10
_SLOT_OUTLINE = f"{OUTLINE}T1"


class DrillPreview(Vertical):
    """A drill's shape, a few words about it, and the player's figures in it."""

    def __init__(self) -> None:
        super().__init__()
        self._shape = Blocks()
        self._about = Static(classes="about", markup=False)
        self._figures = FigureTable()
        self._problem = Static(classes="problem", markup=False)

    def compose(self) -> ComposeResult:
        yield from (self._shape, self._about, self._figures, self._problem)

    def on_resize(self) -> None:
        """Let the shape grow by whole cells, into the rows that the words do not need."""
        width, height = self.size
        cell = max(2, min(width // len(_EMPTY_ROW), 2 * (height - _ROWS_FOR_WORDS) // _ROWS))
        cell -= cell % look_of(self.app).block_style().step
        self._shape.styles.height = lines_for(_ROWS, cell)

    def show(
        self, title: str, shape: Sequence[str], about: str, figures: Iterable[Figure | Paragraph]
    ) -> None:
        """Show a drill. The rows of `shape` are top first, as an opener's stage has them."""
        rows = [*reversed(shape), *[_EMPTY_ROW] * _ROWS][:_ROWS]
        self.border_title = Content(title)
        self._shape.marks = tuple(
            tuple(_SLOT_OUTLINE if mark == SLOT else mark for mark in row) for row in rows
        )
        self._about.update(about)
        self._figures.show(figures)
        self.show_problem("")

    def show_problem(self, problem: str) -> None:
        self._problem.update(problem)
        self._problem.display = bool(problem)
