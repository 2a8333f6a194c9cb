"""Making mid-game puzzles: `python -m tests.benchmarks.puzzles [SEEDS]`.

With TETRIS_TUI_PURE=1 it measures the search in Python. Even and odd runs of six seeds, which have
each length once, take turns at the modern and the league rules.
"""

import statistics
import sys
import time

from tests.benchmarks.measuring import row, table
from tests.support.midgame import play_level_2, play_solution, puzzle_of, reaches_goal
from tetris_tui.search.speed import check_search_speed


def main(seeds=500):
    is_compiled = check_search_speed().is_compiled
    median_limit, worst_limit = (0.1, 1) if is_compiled else (1, 10)
    table(f"Mid-game puzzles, with the search in {'C' if is_compiled else 'Python'}")
    for kind in ("tspin", "downstack"):
        puzzles, seconds = [], []
        for seed in range(seeds):
            began = time.process_time()
            puzzles.append(puzzle_of(kind, seed, rules="league" if seed // 6 % 2 else "modern"))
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


def is_solved_by_level_2(puzzle):
    games = play_level_2(puzzle)
    return any(reaches_goal(puzzle, games[:count]) for count in range(1, len(games) + 1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
