"""The perfect-clear solver, on one core: `python -m tests.benchmarks.solver`."""

import statistics
import time

from tests.benchmarks.measuring import row, table
from tests.support.outside import shared_cases
from tetris_tui.formats.diagram import Diagram
from tetris_tui.rules.modern import MODERN
from tetris_tui.search.progress import finish
from tetris_tui.training.openers import BAG
from tetris_tui.training.perfect_clears import PerfectClearQuery, deal_puzzle

SEEDS = range(100)


def timed(board, queue, lines, holds=True):
    began = time.process_time()
    question = PerfectClearQuery.of(MODERN, Diagram(tuple(board), "", queue), lines)
    found = finish(question._replace(holds=holds).count_all())
    return time.process_time() - began, found.solved.bit_count() if found.is_complete else None


def spread(seconds):
    return f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.2f} s"


def main():
    table("The solver")
    # Boards that are six or seven pieces from a perfect clear, each with a bag of its own.
    puzzles = [finish(deal_puzzle(MODERN, 6 + seed % 2, seed)) for seed in SEEDS]
    seconds = [
        timed(puzzle.diagram.board, BAG.sample(seed), puzzle.lines)[0]
        for seed, puzzle in enumerate(puzzles)
    ]
    row("One queue of 7 pieces", spread(seconds), "1 s at worst", max(seconds) <= 1)
    if not (cases := shared_cases("pc_rates.jsonl")):
        return row("The published counts", "their file is absent")
    seconds, counts = zip(
        *(timed(case["board"], case["queue"], case["lines"], case["hold"]) for case in cases),
        strict=True,
    )
    right = sum(count == case["solved"] for count, case in zip(counts, cases, strict=True))
    row("Published counts that it gives", f"{right} of {len(cases)}", "all", right == len(cases))
    is_met = max(seconds) <= 2
    return row("Counting them", spread(seconds), "2 s at worst", is_met)


if __name__ == "__main__":
    main()
