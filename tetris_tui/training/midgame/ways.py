"""Finding a way from a position to a goal, or proving that there is none."""

from dataclasses import replace

from tetris_tui.engine.board import GARBAGE, GREY
from tetris_tui.engine.game import Game, Goal
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.goals import DigGoal, GoalResult, PuzzleGoal, cut_at_goal, try_every_line
from tetris_tui.search.placements import Placement, legal_placements
from tetris_tui.search.progress import Search
from tetris_tui.search.speed import check_search_speed
from tetris_tui.training.midgame.positions import FAR_SIGHT, with_far_sight
from tetris_tui.training.midgame.styles import style_for

_STEPS_AT_FIRST = 2_000
_NARROW_BEAM_NODES = 20_000
_WIDE_BEAM_NODES = 400_000
"""A beam search does not pause, so only the one in C may be this long."""
_STEPS_AT_LAST = 800_000


def find_way(game: Game, goal: PuzzleGoal, pieces: int) -> Search[GoalResult]:
    """Look for a way to the goal within so many pieces, for some seconds if need be."""
    found = yield from find_way_quickly(game, goal, pieces)
    if found.is_possible is None:
        found = yield from find_way_slowly(game, goal, pieces)
    return found


def find_way_quickly(game: Game, goal: PuzzleGoal, pieces: int) -> Search[GoalResult]:
    """Look for a way for no longer than a player will wait.

    Trying every line settles the matter when few pieces are left. With more, the beam search finds
    a way much sooner if there is one, but proves nothing if it does not.
    """
    found = yield from try_every_line(game, goal, pieces, _STEPS_AT_FIRST)
    if found.is_possible is not None:
        return found
    line = find_good_way(game, goal, pieces)
    if not line and check_search_speed().is_compiled:
        line = find_good_way(game, goal, pieces, _WIDE_BEAM_NODES)
    return GoalResult(line) if line else found


def find_way_slowly(game: Game, goal: PuzzleGoal, pieces: int) -> Search[GoalResult]:
    """Try many more lines, for a position that the quick search has left open."""
    return try_every_line(game, goal, pieces, _STEPS_AT_LAST)


def find_good_way(
    game: Game, goal: PuzzleGoal, pieces: int, nodes: int = _NARROW_BEAM_NODES
) -> tuple[Placement, ...]:
    """Return the best of the beam search's lines that reaches the goal, if any does."""
    game = with_far_sight(game)
    if isinstance(goal, DigGoal):  # make it a race to the first row of garbage
        rows = (row.replace(GREY, GARBAGE) for row in game.board.rows)
        game = replace(game, board=game.board.with_rows(rows), goal=Goal(garbage=1))
    moves = legal_placements(game, half_turns=False)
    for line in analyse(game, style_for(goal), Budget(min(pieces, FAR_SIGHT), nodes), moves=moves):
        if way := cut_at_goal(game.rules, game.board, goal, line.placements):
            return way
    return ()
