"""Editing a position: each change gives a new diagram."""

from collections.abc import Iterable
from dataclasses import replace

from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.fumen.finder_comment import read_comment
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.modern import MODERN
from tetris_tui.training.stages import MIRRORED

WIDTH, HEIGHT = MODERN.width, MODERN.visible_height

_BLANK = EMPTY * WIDTH


def mark_at(diagram: Diagram, cell: Cell) -> str:
    """Return what is drawn in a cell, counting rows from the floor."""
    x, y = cell
    return diagram.board[-1 - y][x] if y < len(diagram.board) else EMPTY


def painted(diagram: Diagram, cells: Iterable[Cell], mark: str) -> Diagram:
    rows = [*reversed(diagram.board), *[_BLANK] * HEIGHT]
    for x, y in cells:
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return _with_rows(diagram, rows)


def stroke(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells on a line. The terminal reports only a few of those in a quick drag."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(up), 1)
    return [
        (start[0] + round(across * step / steps), start[1] + round(up * step / steps))
        for step in range(steps + 1)
    ]


def mirrored(diagram: Diagram) -> Diagram:
    """Flip the board, and swap J with L and S with Z on it, in hold and in the queue."""
    board = tuple(row[::-1].translate(MIRRORED) for row in diagram.board)
    hold, queue = diagram.hold.translate(MIRRORED), diagram.queue.translate(MIRRORED)
    return replace(diagram, board=board, hold=hold, queue=queue)


def with_garbage(diagram: Diagram, hole: int) -> Diagram:
    """Add a garbage row at the floor, or raise `ValueError` if the board is full."""
    if len(diagram.board) >= HEIGHT:
        raise ValueError("There is no room for another row.")
    return replace(diagram, board=(*diagram.board, (GREY * hole + EMPTY).ljust(WIDTH, GREY)))


def without_its_lowest_row(diagram: Diagram) -> Diagram:
    return replace(diagram, board=diagram.board[:-1])


def queue_text(diagram: Diagram) -> str:
    """Write the queue and the options for a count, as `with_queue` reads them."""
    return f"{diagram.queue} {diagram.options}".strip()


def with_queue(diagram: Diagram, text: str) -> Diagram:
    """Read a pattern, which solution-finder's options may follow, or raise `ValueError`."""
    queue, options = read_comment(text)  # a whole comment may have been pasted
    if not queue:
        before_options, dash, _ = text.partition("-")
        queue = str(Pattern.read(before_options))
        if dash and not str(options):
            raise ValueError("the options that can follow a queue are -c LINES and -H avoid")
    options.check()
    return replace(diagram, queue=queue, options=options)


def _with_rows(diagram: Diagram, rows: list[str]) -> Diagram:
    """Give a diagram these rows, floor first, without the blank ones at the top."""
    while rows and rows[-1] == _BLANK:
        rows.pop()
    return replace(diagram, board=tuple(reversed(rows)))
