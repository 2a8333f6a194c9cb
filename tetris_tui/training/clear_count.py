"""The editor's count of perfect clears, which finds out the height for itself."""

from typing import NamedTuple

from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats.diagram import Diagram
from tetris_tui.rules.plural import plural
from tetris_tui.search.placements import Placement
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import colour_cells
from tetris_tui.training.perfect_clears import LINES, MAX_LINES, PerfectClearQuery


class Solution(NamedTuple):
    """One way to clear the board, for the editor to show."""

    queue: str
    """The queue that it is for, without the held piece."""
    placements: tuple[Placement, ...]
    colours: dict[Cell, str]
    """The kind that fills each empty cell of the board."""


class ClearCount(NamedTuple):
    """The result of a count in words, and a solution if there is one."""

    summary: str
    solution: Solution | None


def make_queries(rules: RuleSet, diagram: Diagram) -> list[PerfectClearQuery]:
    """Make a query for each height that may clear, lowest first, or raise `ValueError`.

    The highest is four lines, or the fewest more that the board's cells allow.
    """
    if diagram.options.lines is not None:
        return [PerfectClearQuery.of(rules, diagram, diagram.options.lines)]
    filled = sum(len(row) - row.count(EMPTY) for row in diagram.board)
    highest = max(LINES, len(diagram.board))
    if (highest * rules.width - filled) % 4 == 2:
        highest += 1
    if highest > MAX_LINES:
        raise ValueError(f"the limit is {MAX_LINES} lines")
    tallest = PerfectClearQuery.of(rules, diagram, highest)
    lowest = max(len(diagram.board), filled // rules.width + 1)
    heights = range(highest, lowest - 1, -2)  # two lines more take exactly five pieces more
    queries = [tallest._replace(lines=lines) for lines in reversed(heights)]
    return [query for query in queries if not query.why_hopeless] or queries[:1]


def count_clears(queries: list[PerfectClearQuery], hold: str) -> Search[ClearCount]:
    """Count the queues that clear the board at any of those heights."""
    unsolved = queries[0].pattern.queues()
    total = len(unsolved)
    is_complete = True
    solution = None
    heights = []
    for query in queries:
        found = yield from query.search_among(unsolved)
        if not found.is_complete:
            is_complete = False
        if found.solution:
            heights.append(query.lines)
            if solution is None:
                colours = _colour_solution(query, found.solution)
                solution = Solution(found.queue[len(hold) :], found.solution, colours)
        bits = f"{found.solved:0{len(unsolved)}b}"[::-1]  # the lowest bit is the first queue's
        unsolved = [queue for queue, bit in zip(unsolved, bits, strict=True) if bit == "0"]
        if not unsolved:
            break
    *lower, highest = heights or [query.lines for query in queries]
    lines = " or ".join([*map(str, lower), plural(highest, "line")])
    conditions = f"In {lines}" if queries[0].holds else f"In {lines}, with no hold"
    summary = queries[0].summary(total - len(unsolved), total, is_complete=is_complete)
    return ClearCount(f"{conditions}:\n{summary}", solution)


def _colour_solution(
    query: PerfectClearQuery, placements: tuple[Placement, ...]
) -> dict[Cell, str]:
    """Colour the board as it is drawn, which may have full rows that the search has cleared."""
    board = query.board
    open_rows = [y for y in range(query.lines) if y not in board.full_rows]
    colours = colour_cells(board.collapsed(), [placement.piece for placement in placements])
    return {(x, open_rows[y]): kind for (x, y), kind in colours.items()}
