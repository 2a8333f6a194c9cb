"""Perfect clears: counting them, dealing positions, and telling whether one can still be made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.fumen.page import Page
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.options import in_range
from tetris_tui.rules.plural import plural
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.placements import GuidedMove, Placement, guide_through
from tetris_tui.search.progress import Search
from tetris_tui.search.solver import (
    Conditions,
    SolverResult,
    Target,
    forced_kind,
    queue_to_solve,
    solve,
)

LINES = 4
MAX_LINES = 12
MAX_QUEUES = 100_000

_STEPS_FOR_A_COUNT = 2_000_000
_STEPS_IN_PLAY = 40_000
_STEPS_FOR_A_HINT = 4_000
_STEPS_FOR_A_DEAL = 600
_HINTED_LINES = 6
_QUEUES_A_DEAL = 40
_THREE_BAGS = Pattern.read("*!*!*!")


class PerfectClearQuery(NamedTuple):
    """Made by `Question.of`, which checks it."""

    rules: RuleSet
    board: Board
    pattern: Pattern
    lines: int
    holds: bool

    @classmethod
    def of(cls, rules: RuleSet, diagram: Diagram, lines: int) -> "PerfectClearQuery":
        """Raises `ValueError` at once for what is too large to try."""
        diagram.options.check()
        pattern = Pattern.read(diagram.queue)
        if not pattern.length:
            raise ValueError("there is no queue to solve for, such as *p7")
        pattern = pattern.after(diagram.hold)
        if pattern.length > 100:
            raise ValueError("the queue is too long: the limit is 100 pieces")
        if pattern.total > MAX_QUEUES:
            raise ValueError(f"the pattern has too many queues: the limit is {MAX_QUEUES:,}")
        in_range("lines", lines, 1, MAX_LINES)
        board = Board(rules.width, rules.height).with_rows(reversed(diagram.board))
        if len(board.rows) > lines:
            raise ValueError(
                f"the board is {len(board.rows)} rows high, more than {plural(lines, 'line')}"
            )
        if not any(EMPTY in row for row in board.rows) and len(board.rows) == lines:
            raise ValueError("those lines are full already")
        return cls(rules, board, pattern, lines, diagram.options.holds)

    @property
    def target(self) -> Target:
        return Target.perfect_clear(self.board, self.lines)

    @property
    def why_hopeless(self) -> str:
        """Where counting cells is enough to tell."""
        cells, length = len(self.target.cells), self.pattern.length
        if cells % 4:
            return f"{plural(cells, 'empty cell')} cannot be filled four at a time"
        return f"it takes {cells // 4} pieces, and the queue has {length}" * (cells > 4 * length)

    def counted(self, *, half_turns: bool = False) -> Search[SolverResult]:
        return self.search_among(self.pattern.queues(), half_turns=half_turns)

    def search_among(
        self, queues: Sequence[str], *, half_turns: bool = False
    ) -> Search[SolverResult]:
        """Find which of these queues of the pattern make the perfect clear."""
        tried = [] if self.why_hopeless else queues
        conditions = Conditions(holds=self.holds, half_turns=half_turns)
        return solve(self.rules, self.target, tried, conditions, _STEPS_FOR_A_COUNT)

    def summary(self, solved: int, total: int, *, is_complete: bool) -> str:
        if not is_complete:
            return f"Unknown: the search gave up, with {solved} of {total} queues solved."
        why = f": {self.why_hopeless}" if self.why_hopeless else ""
        return f"Solved {solved} of {total} ({solved / total:.2%}){why}"

    def pages(self, solution: tuple[Placement, ...], queue: str) -> list[Page]:
        """A page for each piece, with the queue as a quiz."""
        board, pages = self.board.collapsed(), list[Page]()
        comment = Diagram(queue=queue).page.comment
        for placement in solution:
            piece = placement.piece
            pages.append(Page(board.rows[::-1], comment, piece))
            board, comment = board.with_piece(piece).collapsed(), pages[-1].next_comment
        return pages


class PerfectClearPuzzle(NamedTuple):
    diagram: Diagram
    """Its queue ends where a bag does."""
    lines: int
    solution: tuple[Placement, ...]


def dealt(rules: RuleSet, pieces: int, seed: int) -> Search[PerfectClearPuzzle]:
    """The end of a perfect clear of four lines, from the first bags of a game."""
    rng = Rng.stream(seed, "deal")
    target = Target.perfect_clear(Board(rules.width, rules.height), LINES)
    while True:
        draw, rng = rng.below(2**48)
        queues = [_THREE_BAGS.sample(draw + it) for it in range(_QUEUES_A_DEAL)]
        conditions = Conditions(wants_all=False, shuffle=draw)
        found = yield from solve(rules, target, queues, conditions, _STEPS_FOR_A_DEAL)
        if found.solution is None:
            continue
        board, hold, queue, lines = Board(rules.width, rules.height), "", found.queue, LINES
        for placement in found.solution[:-pieces]:
            if placement.kind != queue[0]:
                hold, queue = queue[0], queue[1:] if hold else queue[2:]
            else:
                queue = queue[1:]
            board = board.with_piece(placement.piece)
            board, lines = board.collapsed(), lines - len(board.full_rows)
        if board.rows or lines == LINES:  # and so not after a perfect clear of two lines
            return PerfectClearPuzzle(
                Diagram(board.rows[::-1], hold, queue), lines, found.solution[-pieces:]
            )


def is_possible(game: Game, lines: int) -> Search[bool | None]:
    """With the pieces in sight, and some order of the rest. None if the search gave up.

    The game's queue must end where a bag does.
    """
    known, unseen = queue_to_solve(game, in_sight=True), game.queue[len(game.previews) :]
    in_the_bag = "".join(sorted(unseen[: len(unseen) % len(KINDS)]))
    is_sure = True
    for target in _targets(game, lines):
        wanted = max(0, target.pieces + 1 - len(known))
        first = min(wanted, len(in_the_bag))
        rest = Pattern.of([(in_the_bag, first), (KINDS, wanted - first)])
        queues = [known + it for it in rest.queues()]
        conditions = Conditions(half_turns=True, first=forced_kind(game), wants_all=False)
        found = yield from solve(game.rules, target, queues, conditions, _STEPS_IN_PLAY)
        if found.solved:
            return True
        is_sure &= found.is_complete
    return False if is_sure else None


def solution_to(
    puzzle: PerfectClearPuzzle, first: Game, game: Game
) -> Search[tuple[int, tuple[GuidedMove, ...]]]:
    """From that game on if one is found, and else from the first; and after how many pieces."""
    queue, lines = queue_to_solve(game, in_sight=False), puzzle.lines - game.lines
    if game.tally.pieces and (
        steps := (yield from _steps(game, queue, lines, _STEPS_IN_PLAY // 4))
    ):
        return game.tally.pieces, steps
    return 0, guide_through(first, puzzle.solution)


def in_sight(game: Game) -> Search[tuple[GuidedMove, ...]]:
    """A perfect clear with only the pieces that the player can see, if one is soon found."""
    return _steps(game, queue_to_solve(game, in_sight=True), _HINTED_LINES, _STEPS_FOR_A_HINT)


def _steps(game: Game, queue: str, lines: int, steps: int) -> Search[tuple[GuidedMove, ...]]:
    conditions = Conditions(first=forced_kind(game), wants_all=False)
    for each in (conditions, replace(conditions, half_turns=True)):
        for target in (it for it in _targets(game, lines) if it.pieces <= len(queue)):
            found = yield from solve(game.rules, target, [queue], each, steps)
            if found.solution:
                return guide_through(game, found.solution)
    return ()


def _targets(game: Game, lines: int) -> list[Target]:
    """For every height up to that one at which the cells come out even, lowest first."""
    heights = range(max(1, len(game.board.rows)), lines + 1)
    targets = (Target.perfect_clear(game.board, height) for height in heights)
    return [target for target in targets if target.cells and len(target.cells) % 4 == 0]
