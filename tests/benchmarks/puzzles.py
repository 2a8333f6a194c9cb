"""Making and judging mid-game puzzles: `python -m tests.benchmarks.puzzles [SEEDS]`.

With TETRIS_TUI_PURE=1 it measures the search in Python. Even and odd runs of six seeds, which have
each length once, take turns at the modern and the league rules.
"""

import random
import statistics
import sys
import time
from collections import defaultdict

from tests.benchmarks.measuring import row, table
from tests.support.midgame import play_level_2, play_solution, puzzle_of, reaches_goal
from tetris_tui import Action, reduce
from tetris_tui.search.goals import GoalEnd, goal_after
from tetris_tui.search.placements import Placement, find_keys, legal_placements
from tetris_tui.search.progress import finish
from tetris_tui.search.speed import check_search_speed
from tetris_tui.training.midgame.making import length_of, make_puzzle
from tetris_tui.training.midgame.ways import find_way

LONGEST_WAIT = 20
"""A position that takes more seconds than this counts as undecided."""


def main(seeds=500):
    is_compiled = check_search_speed().is_compiled
    median_limit, worst_limit = (0.1, 1) if is_compiled else (1, 10)
    table(f"Mid-game puzzles, with the search in {'C' if is_compiled else 'Python'}")
    for kind in ("tspin", "downstack"):
        puzzles, seconds = [], []
        for seed in range(seeds):
            began = time.process_time()
            puzzles.append(puzzle_of(kind, seed, rules=rules_of(seed)))
            seconds.append(time.process_time() - began)
        solved = sum(reaches_goal(puzzle, play_solution(puzzle)) for puzzle in puzzles)
        row(f"{kind}: solved by their solution", f"{solved} of {seeds}", "all", solved == seeds)
        boards = len({puzzle["board"] for puzzle in puzzles})
        row(f"{kind}: different boards", f"{boards} of {seeds}", "98%", boards >= 0.98 * seeds)
        too_easy = sum(map(is_solved_by_level_2, puzzles))
        row(f"{kind}: solved by the level 2 bot, misdrops and all", f"{too_easy} of {seeds}")
        median, worst = statistics.median(seconds), max(seconds)
        row(
            f"{kind}: making one",
            f"median {median:.3f} s, worst {worst:.2f} s",
            f"median {median_limit} s, worst {worst_limit} s",
            median <= median_limit and worst <= worst_limit,
        )
    measure_verdicts(min(seeds, 240), is_compiled)


def rules_of(seed):
    return "league" if seed // 6 % 2 else "modern"


def measure_verdicts(seeds, is_compiled):
    table("The verdict after a wrong move in a mid-game puzzle")
    verdicts = defaultdict(list)
    for kind in ("tspin", "downstack"):
        for seed in range(seeds):
            puzzle = finish(make_puzzle(kind, rules_of(seed), seed, length_of(seed)))
            for game, goal in list_wrong_positions(puzzle, random.Random(seed)):
                pieces = puzzle.pieces - game.tally.pieces
                verdicts[pieces].append(time_verdict(game, goal, pieces))
    for pieces, results in sorted(verdicts.items()):
        answers, seconds = zip(*results, strict=True)
        decided = len(answers) - answers.count(None)
        median, worst = statistics.median(seconds), max(seconds)
        figures = (
            f"{decided} of {len(answers)} decided, {answers.count(False)} as lost; "
            f"median {median:.3f} s, worst {worst:.2f} s"
        )
        name = f"pieces left: {pieces}"
        if is_compiled:
            row(name, figures, "all, median 0.3 s", decided == len(answers) and median <= 0.3)
        else:
            row(name, figures)


def list_wrong_positions(puzzle, chance):
    """Yield the game and its goal after a wrong hold, and after a random piece, at each depth."""
    game, goal = puzzle.start(), puzzle.goal
    for move in puzzle.guide()[:-1]:
        if Action.HOLD not in move.keys:
            yield reduce(game, Action.HOLD), goal
        others = [other for other in legal_placements(game) if other.cells != move.piece.cells]
        after, goal_left = play_keys(game, goal, find_keys(game, chance.choice(others)))
        if not isinstance(goal_left, GoalEnd):
            yield after, goal_left
        game, goal = play_keys(game, goal, move.keys)


def play_keys(game, goal, keys):
    after = game
    for key in keys:
        after = reduce(after, key)
    return after, goal_after(game.rules, game.board, goal, Placement.of(after.last_lock))


def time_verdict(game, goal, pieces):
    """Return whether the goal is in reach, or None if that takes too long, and the seconds."""
    began = time.process_time()
    search = find_way(game, goal, pieces)
    try:
        while time.process_time() - began < LONGEST_WAIT:
            next(search)
    except StopIteration as stop:
        return stop.value.is_possible, time.process_time() - began
    return None, LONGEST_WAIT


def is_solved_by_level_2(puzzle):
    games = play_level_2(puzzle)
    return any(reaches_goal(puzzle, games[:count]) for count in range(1, len(games) + 1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
