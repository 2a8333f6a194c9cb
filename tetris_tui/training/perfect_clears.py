"""Perfect clears: counting them, dealing positions, and telling whether one can still be made."""

from collections.abc import Sequence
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
_MAX_QUEUE_LENGTH = 100

_STEPS_FOR_A_COUNT = 2_000_000
_STEPS_IN_PLAY = 40_000
_STEPS_FOR_A_HINT = 4_000
_STEPS_FOR_A_DEAL = 600
_HINTED_LINES = 6
_PIECES_A_CLEAR = 10
_QUEUES_A_DEAL = 40
_THREE_BAGS = Pattern.read("*!*!*!")


class PerfectClearQuery(NamedTuple):
    """A board and a pattern of queues to count perfect clears for. Make one with `of`."""

    rules: RuleSet
    board: Board
    pattern: Pattern
    lines: int
    holds: bool

    @classmethod
    def of(cls, rules: RuleSet, diagram: Diagram, lines: int) -> "PerfectClearQuery":
        """Make a query from a diagram. Raise `ValueError` at once if it is too large to try."""
        diagram.options.check()
        pattern = Pattern.read(diagram.queue)
        if not pattern.length:
            raise ValueError("there is no queue to solve for, such as *p7")
        pattern = pattern.after(diagram.hold)
        if pattern.length > _MAX_QUEUE_LENGTH:
            raise ValueError(f"the queue is too long: the limit is {_MAX_QUEUE_LENGTH} pieces")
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
        """The reason why no queue can work, if counting cells shows one, and otherwise empty."""
        cells = len(self.target.cells)
        length = self.pattern.length
        if cells % 4:
            return f"{plural(cells, 'empty cell')} cannot be filled four at a time"
        if cells > 4 * length:
            return f"it takes {cells // 4} pieces, and the queue has {length}"
        return ""

    def count_all(self, *, half_turns: bool = False) -> Search[SolverResult]:
        """Find which of all the pattern's queues make the perfect clear."""
        return self.search_among(self.pattern.queues(), half_turns=half_turns)

    def search_among(
        self, queues: Sequence[str], *, half_turns: bool = False
    ) -> Search[SolverResult]:
        """Find which of these queues of the pattern make the perfect clear."""
        tried = [] if self.why_hopeless else queues
        conditions = Conditions(holds=self.holds, half_turns=half_turns)
        return solve(self.rules, self.target, tried, conditions, _STEPS_FOR_A_COUNT)

    def summary(self, solved: int, total: int, *, is_complete: bool) -> str:
        """Put the result of a count into one line."""
        if not is_complete:
            return f"Unknown: the search gave up, with {solved} of {total} queues solved."
        why = f": {self.why_hopeless}" if self.why_hopeless else ""
        return f"Solved {solved} of {total} ({solved / total:.2%}){why}"

    def pages(self, solution: tuple[Placement, ...], queue: str) -> list[Page]:
        """Return a solution as a fumen page for each piece, with the queue as a quiz."""
        board = self.board.collapsed()
        pages: list[Page] = []
        comment = Diagram(queue=queue).page.comment
        for placement in solution:
            piece = placement.piece
            pages.append(Page(board.rows[::-1], comment, piece))
            board = board.with_piece(piece).collapsed()
            comment = pages[-1].next_comment
        return pages


class PerfectClearPuzzle(NamedTuple):
    """A position from which a perfect clear can be made, and one way to make it."""

    diagram: Diagram
    """The position, whose queue ends where a bag does."""
    lines: int
    solution: tuple[Placement, ...]


def deal_puzzle(rules: RuleSet, pieces: int, seed: int) -> Search[PerfectClearPuzzle]:
    """Deal the last `pieces` pieces of a four-line perfect clear, from a game's first bags."""
    rng = Rng.stream(seed, "deal")
    target = Target.perfect_clear(Board(rules.width, rules.height), LINES)
    while True:
        draw, rng = rng.below(2**48)
        queues = [_THREE_BAGS.sample(draw + offset) for offset in range(_QUEUES_A_DEAL)]
        conditions = Conditions(wants_all=False, shuffle=draw)
        found = yield from solve(rules, target, queues, conditions, _STEPS_FOR_A_DEAL)
        if found.solution is None:
            continue
        board = Board(rules.width, rules.height)
        hold = ""
        queue = found.queue
        lines = LINES
        for placement in found.solution[:-pieces]:
            if placement.kind == queue[0]:
                queue = queue[1:]
            else:
                taken = 1 if hold else 2  # an empty hold takes one more piece from the queue
                hold = queue[0]
                queue = queue[taken:]
            board = board.with_piece(placement.piece)
            lines -= len(board.full_rows)
            board = board.collapsed()
        if board.rows or lines == LINES:  # and so not after a perfect clear of two lines
            return PerfectClearPuzzle(
                Diagram(board.rows[::-1], hold, queue), lines, found.solution[-pieces:]
            )


def is_possible(game: Game, lines: int) -> Search[bool | None]:
    """Tell whether a perfect clear can still be made, or return None if the search gave up.

    It uses the pieces in sight, and any order in which the rest could come.
    The game's queue must end where a bag does.
    """
    known = queue_to_solve(game, in_sight=True)
    unseen = game.queue[len(game.previews) :]
    in_the_bag = "".join(sorted(unseen[: len(unseen) % len(KINDS)]))
    is_sure = True
    for target in _list_targets(game, lines):
        wanted = max(0, target.pieces + 1 - len(known))
        first = min(wanted, len(in_the_bag))
        rest = Pattern.of([(in_the_bag, first), (KINDS, wanted - first)])
        queues = [known + ending for ending in rest.queues()]
        conditions = Conditions(half_turns=True, first=forced_kind(game), wants_all=False)
        found = yield from solve(game.rules, target, queues, conditions, _STEPS_IN_PLAY)
        if found.solved:
            return True
        if not found.is_complete:
            is_sure = False
    return False if is_sure else None


def solve_puzzle(
    puzzle: PerfectClearPuzzle, first: Game, game: Game
) -> Search[tuple[int, tuple[GuidedMove, ...]]]:
    """Solve a puzzle from the game as it stands or, failing that, from its `first` position.

    Return the number of pieces placed before the solution starts, and its moves.
    """
    if game.tally.pieces:
        queue = queue_to_solve(game, in_sight=False)
        moves = yield from _find_moves(game, queue, puzzle.lines - game.lines, _STEPS_IN_PLAY // 4)
        if moves:
            return game.tally.pieces, moves
    return 0, guide_through(first, puzzle.solution)


def place_in_cycle(pieces_placed: int) -> int:
    """Return which perfect clear of the cycle, from 1 to 7, begins after that many pieces.

    Each takes ten pieces, so the 1st begins with a whole bag, and the 2nd with four pieces of one.
    """
    bag = len(KINDS)
    starts = [clear * _PIECES_A_CLEAR % bag for clear in range(bag)]
    return starts.index(pieces_placed % bag) + 1


def solve_loop(start: Game, game: Game) -> Search[tuple[int, tuple[GuidedMove, ...]]]:
    """Solve a loop's clear from the game as it stands or, failing that, from its empty `start`.

    Return the number of pieces placed before the solution starts, and its moves if it has any.
    """
    for position in (game, start):
        queue = queue_to_solve(position, in_sight=False)
        lines = LINES - (position.lines - start.lines)
        moves = yield from _find_moves(position, queue, lines, _STEPS_IN_PLAY)
        if moves or position.tally.pieces == start.tally.pieces:
            break
    return position.tally.pieces, moves


def find_clear_in_sight(game: Game) -> Search[tuple[GuidedMove, ...]]:
    """Search briefly for a perfect clear with only the pieces that the player can see."""
    return _find_moves(game, queue_to_solve(game, in_sight=True), _HINTED_LINES, _STEPS_FOR_A_HINT)


def _find_moves(game: Game, queue: str, lines: int, steps: int) -> Search[tuple[GuidedMove, ...]]:
    """Find the moves of a perfect clear, with half turns only if it needs them."""
    targets = [target for target in _list_targets(game, lines) if target.pieces <= len(queue)]
    for half_turns in (False, True):
        conditions = Conditions(first=forced_kind(game), half_turns=half_turns, wants_all=False)
        for target in targets:
            found = yield from solve(game.rules, target, [queue], conditions, steps)
            if found.solution:
                return guide_through(game, found.solution)
    return ()


def _list_targets(game: Game, lines: int) -> list[Target]:
    """List the perfect clears of up to `lines` that whole pieces could fill, lowest first."""
    heights = range(max(1, len(game.board.rows)), lines + 1)
    targets = (Target.perfect_clear(game.board, height) for height in heights)
    return [target for target in targets if target.cells and len(target.cells) % 4 == 0]
