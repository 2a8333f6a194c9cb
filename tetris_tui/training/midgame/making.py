"""Making the puzzle of a seed. It is the same for everyone, with or without the search in C."""

from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import PUZZLE_PIECES, T_SPIN
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.goals import PuzzleGoal, cut_at_goal
from tetris_tui.search.placements import GuidedMove, Placement, guide_through, legal_placements
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import find_holes
from tetris_tui.training.midgame.downstacks import propose_downstack_puzzles
from tetris_tui.training.midgame.positions import Dice
from tetris_tui.training.midgame.puzzle import MidGamePuzzle
from tetris_tui.training.midgame.spins import propose_spin_puzzles
from tetris_tui.training.midgame.styles import BEGINNER
from tetris_tui.training.midgame.ways import find_way

LENGTHS = range(PUZZLE_PIECES.low, PUZZLE_PIECES.high + 1)

_HINT_STEPS = 20_000
"""Rather than keep the player waiting for longer, a solution goes back to the start."""


def length_of(seed: int) -> int:
    """Return the pieces of a seed's puzzle where none are chosen, so that a seed says it all."""
    return LENGTHS[seed % len(LENGTHS)]


def seed_with_length(seed: int, pieces: int) -> int:
    """Return a seed near this one whose puzzle has that many pieces."""
    return seed - seed % len(LENGTHS) + LENGTHS.index(pieces)


def make_puzzle(mode: str, rules: str, seed: int, pieces: int) -> Search[MidGamePuzzle]:
    """Make a puzzle for `tspin` or `downstack` that keys can solve, and a beginner does not."""
    propose = propose_spin_puzzles if mode == T_SPIN.name else propose_downstack_puzzles
    proposals = propose(rules, pieces, Dice(seed, f"{pieces} {mode[0]}"))
    while True:
        puzzle = next(proposals)
        if puzzle and not _is_solved_by_a_beginner(puzzle) and puzzle.guide():
            return puzzle
        yield 0


def _is_solved_by_a_beginner(puzzle: MidGamePuzzle) -> bool:
    """Play as the level 2 bot does when it makes no misdrop: no look ahead, hold, tuck or spin."""
    position = puzzle.position
    line = []
    while position.queue:
        game = position.as_game(puzzle.rules)
        holes = find_holes(game.board)
        drops = [
            Placement(placement.piece)
            for placement in legal_placements(game)
            if not placement.uses_hold and not placement.cells & holes
        ]
        if not drops:
            break
        best, *_ = analyse(game, BEGINNER, Budget(1, 0), moves=drops)
        line.append(best.move)
        position = position.after(best.move)
    return bool(cut_at_goal(game.rules, puzzle.position.board, puzzle.goal, line))


def solve_from(
    puzzle: MidGamePuzzle, game: Game, goal_left: PuzzleGoal | None, way: tuple[Placement, ...]
) -> Search[tuple[int, tuple[GuidedMove, ...]]]:
    """Solve a puzzle from the game as it stands or, failing that, from its start.

    `way` is a line from the game to the goal, if one is known already.
    Return the number of pieces placed before the solution starts, and its moves.
    """
    placed = game.tally.pieces
    if placed and goal_left:
        if not way:
            found = yield from find_way(game, goal_left, puzzle.pieces - placed, _HINT_STEPS)
            way = found.line
        if moves := guide_through(game, way):
            return placed, moves
    return 0, puzzle.guide()
