"""One stage of an opener: an outline on a board, in the colours of one way to build it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tetris_tui.engine.board import EMPTY, GREY, Board
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.formats.fumen.page import Page
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.solver import Target
from tetris_tui.search.stack import colour_cells

SLOT = "t"
"""The mark of a cell that the T must spin into."""
UNCOLOURED = "?"
"""The mark of a cell that any piece may fill."""
MAX_PIECES = 14
MIRRORED = str.maketrans("JLSZ", "LJZS")

_MAX_ROWS = 16


@dataclass(frozen=True, slots=True)
class Stage:
    """A picture of a board, with the cells that the next pieces are to fill."""

    rows: tuple[str, ...]
    """The rows, top first. A cell is EMPTY, GREY for the board, a kind, SLOT or UNCOLOURED."""

    @classmethod
    def of_fumen(cls, pages: Sequence[Page]) -> "Stage":
        """Make a stage from a fumen, or raise `ValueError`.

        The outline is the pieces that the pages place. If there are none, it is the first page's
        coloured cells, and if there are none of those either, its grey cells.
        """
        field = [row for row in pages[0].field if row != GREY * len(row)]
        if any(page.piece for page in pages):
            stage = cls._of_placements(pages)
        elif any(row.strip(EMPTY + GREY) for row in field):
            stage = cls(tuple(field))
        else:
            stage = cls(tuple(row.replace(GREY, UNCOLOURED) for row in field))
        cells = len(stage.colours)
        if not cells or cells % 4:
            raise ValueError(f"its outline has {cells} cells, which no pieces fill")
        if cells > 4 * MAX_PIECES or len(stage.rows) > _MAX_ROWS:
            raise ValueError(f"a target has at most {MAX_PIECES} pieces and {_MAX_ROWS} rows")
        return stage

    @classmethod
    def drawn_on(cls, board: Board, colours: Mapping[Cell, str]) -> "Stage":
        """Make a stage of some coloured cells on a board."""
        marks = {**dict.fromkeys(board.cells, GREY), **colours}
        heights = range(max((y for _, y in marks), default=0), -1, -1)
        return cls(
            tuple("".join(marks.get((x, y), EMPTY) for x in range(board.width)) for y in heights)
        )

    @classmethod
    def _of_placements(cls, pages: Sequence[Page]) -> "Stage":
        """Make a stage of the pieces placed, up to the first page whose board was edited."""
        board = start = Board(MODERN.width, MODERN.height, pages[0].field[::-1]).collapsed()
        placed: list[Piece] = []
        for page in pages:
            if not page.piece or (len(pages) > 1 and not page.locks):
                continue
            follows_on = start.with_rows(page.field[::-1]).collapsed().cells == board.cells
            if len(placed) == MAX_PIECES or not follows_on or not board.fits(page.piece):
                break
            placed.append(page.piece)
            board = board.with_piece(page.piece).collapsed()
        return cls.drawn_on(start, colour_cells(start, placed))

    def mirrored(self) -> "Stage":
        return Stage(tuple(row[::-1].translate(MIRRORED) for row in self.rows))

    def without_its_spin(self) -> "Stage":
        return Stage(tuple(row.replace(SLOT, EMPTY) for row in self.rows))

    @property
    def board(self) -> tuple[str, ...]:
        """The rows as they are before the stage is built, top first."""
        return tuple("".join(mark if mark == GREY else EMPTY for mark in row) for row in self.rows)

    @property
    def colours(self) -> dict[Cell, str]:
        """The kind of piece that fills each cell of the outline in the picture."""
        return {
            (x, y): mark.upper()
            for y, row in enumerate(reversed(self.rows))
            for x, mark in enumerate(row)
            if mark not in (EMPTY, GREY)
        }

    @property
    def target(self) -> Target:
        """The stage as the solver takes it."""
        board = Board(MODERN.width, MODERN.height).with_rows(reversed(self.board))
        return Target(
            board, self._cells_marked(KINDS + SLOT + UNCOLOURED), self._cells_marked(SLOT)
        )

    @property
    def pieces(self) -> str:
        """The pieces that the stage must be built of, or none if any will do (a perfect clear)."""
        return pieces_in(self.colours) if any(EMPTY in row for row in self.rows) else ""

    def _cells_marked(self, marks: str) -> frozenset[Cell]:
        return frozenset(
            (x, y)
            for y, row in enumerate(reversed(self.rows))
            for x, mark in enumerate(row)
            if mark in marks
        )


def pieces_in(colours: Mapping[Cell, str]) -> str:
    """Return the pieces that these colours add up to, or none unless they come in fours."""
    counts = Counter(colours.values())
    if UNCOLOURED in counts or any(count % 4 for count in counts.values()):
        return ""
    return "".join(kind * (count // 4) for kind, count in counts.items())
