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
    queue: str
    """The queue that it is for, without the held piece."""
    placements: tuple[Placement, ...]
    colours: dict[Cell, str]
    """The kind that fills each empty cell of the board."""


class Count(NamedTuple):
    summary: str
    solution: Solution | None


def questions_about(rules: RuleSet, diagram: Diagram) -> list[PerfectClearQuery]:
    """Ask about each height at which the board may clear, lowest first, or raise `ValueError`.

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
    heights = range(highest, max(len(diagram.board), filled // rules.width + 1) - 1, -2)
    questions = [tallest._replace(lines=lines) for lines in reversed(heights)]
    return [question for question in questions if not question.why_hopeless] or questions[:1]


def count_clears(questions: list[PerfectClearQuery], hold: str) -> Search[Count]:
    """Count the queues that clear the board at any of those heights."""
    unsolved = questions[0].pattern.queues()
    total, is_complete, solution, heights = len(unsolved), True, None, []
    for question in questions:
        found = yield from question.search_among(unsolved)
        is_complete &= found.is_complete
        if found.solution:
            heights.append(question.lines)
            solution = solution or Solution(
                found.queue[len(hold) :], found.solution, _colours(question, found.solution)
            )
        marks = f"{found.solved:0{len(unsolved)}b}"[::-1]
        unsolved = [queue for queue, mark in zip(unsolved, marks, strict=True) if mark == "0"]
        if not unsolved:
            break
    *lower, highest = heights or [question.lines for question in questions]
    lines = " or ".join([*map(str, lower), plural(highest, "line")])
    conditions = f"In {lines}" if questions[0].holds else f"In {lines}, with no hold"
    summary = questions[0].summary(total - len(unsolved), total, is_complete=is_complete)
    return Count(f"{conditions}:\n{summary}", solution)


def _colours(question: PerfectClearQuery, placements: tuple[Placement, ...]) -> dict[Cell, str]:
    """Colour the board as it is drawn, which may have full rows that the search has cleared."""
    board = question.board
    open_rows = [y for y in range(question.lines) if y not in board.full_rows]
    colours = colour_cells(board.collapsed(), [placement.piece for placement in placements])
    return {(x, open_rows[y]): kind for (x, y), kind in colours.items()}
