"""Finding a way from a position to a goal, or proving that there is none."""

from dataclasses import replace

from tetris_tui.engine.board import GARBAGE, GREY
from tetris_tui.engine.game import Game, Goal
from tetris_tui.search.analysis import Budget, analyse
from tetris_tui.search.goals import (
    DigGoal,
    GoalResult,
    PuzzleGoal,
    SpinGoal,
    cut_at_goal,
    try_every_line,
)
from tetris_tui.search.placements import Placement, legal_placements
from tetris_tui.search.progress import Search
from tetris_tui.search.speed import check_search_speed
from tetris_tui.training.midgame.positions import FAR_SIGHT, with_far_sight
from tetris_tui.training.midgame.styles import style_for

_FEWEST_PIECES_FOR_A_BEAM = 4
_NARROW_BEAM_NODES = 20_000
_WIDE_BEAM_NODES = 400_000
"""A beam search does not pause, so only the one in C may be this long."""


def find_way(
    game: Game, goal: PuzzleGoal, pieces: int, steps: int | None = None
) -> Search[GoalResult]:
    """Find a way to the goal in at most `pieces` pieces, or prove that there is none.

    Trying every line settles the matter, unless `steps` limits the search. For a spin or a
    dig with many pieces, the beam search often finds a way sooner, and a tidier one.
    """
    if isinstance(goal, SpinGoal | DigGoal) and pieces >= _FEWEST_PIECES_FOR_A_BEAM:
        line = find_good_way(game, goal, pieces)
        if not line and check_search_speed().is_compiled:
            line = find_good_way(game, goal, pieces, _WIDE_BEAM_NODES)
        if line:
            return GoalResult(line)
        # A way with a piece to spare is found much sooner among the far fewer short lines.
        short = yield from try_every_line(game, goal, pieces - 1, steps)
        if short.line:
            return short
    return (yield from try_every_line(game, goal, pieces, steps))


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
