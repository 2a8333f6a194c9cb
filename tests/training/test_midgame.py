"""Mid-game puzzles: making them from a seed, and the command that prints one."""

import json

import pytest

from tests.support.midgame import play_solution, puzzle_of, reaches_goal
from tests.support.terminal import invoke
from tetris_tui.engine.board import Board
from tetris_tui.engine.rng import Rng
from tetris_tui.search.core import accelerator
from tetris_tui.search.goals import ComboGoal
from tetris_tui.training.midgame import making
from tetris_tui.training.midgame.difficulty import Difficulty
from tetris_tui.training.midgame.positions import MidGamePosition
from tetris_tui.training.midgame.puzzle import MidGamePuzzle

# Seeds that are quick to make, for each kind of goal. Players share seeds, so a change that gives
# one of them another goal or another queue breaks a promise.
SHARED_SEEDS = [
    ("tspin", "modern", 6, "T-spin double", "OT"),
    ("tspin", "modern", 1, "T-spin triple", "TSL"),
    ("tspin", "league", 17, "-spin double", "IJOSLTZ"),
    ("tspin", "league", 4, "two T-spins", "ILLSIT"),
    ("tspin", "league", 5, "Donate", "ISLZOIT"),
    ("downstack", "modern", 14, "-combo", "LIOZ"),
    ("downstack", "league", 5, "counts double", "JTLSIIS"),
    ("downstack", "modern", 0, "Tetris or a spin", "TO"),
    ("downstack", "modern", 18, "Cancel", "IL"),
    ("downstack", "league", 6, "garbage", "ZJ"),
]


@pytest.mark.parametrize(("kind", "rules", "seed", "goal", "queue"), SHARED_SEEDS)
def test_a_seed_keeps_its_puzzle_and_the_solution_reaches_the_goal(kind, rules, seed, goal, queue):
    puzzle = puzzle_of(kind, seed, rules=rules)
    assert goal in puzzle["goal"]
    assert puzzle["queue"] == queue
    games = play_solution(puzzle)
    assert len(games) == len(queue) == 2 + seed % 6
    assert reaches_goal(puzzle, games)


@pytest.mark.parametrize(("kind", "rules", "seed"), [SHARED_SEEDS[0][:3], SHARED_SEEDS[-1][:3]])
def test_python_makes_the_same_puzzle_as_c(kind, rules, seed, monkeypatch):
    if accelerator.load().module is None:
        pytest.skip("the search's C version is not built")
    with_c = puzzle_of(kind, seed, rules=rules)
    monkeypatch.setattr(accelerator, "load", lambda: accelerator.Accelerator(None))
    assert puzzle_of(kind, seed, rules=rules) == with_c


@pytest.mark.parametrize(("hold", "queue", "is_solved"), [("S", "II", True), ("I", "SI", False)])
def test_a_beginner_solves_plain_drops_but_does_not_hold(hold, queue, is_solved):
    board = Board(10, 40, ("XXXXXX....",) * 2 + ("XXX.......",))
    puzzle = MidGamePuzzle("modern", MidGamePosition(board, hold, queue), ComboGoal(2), ())
    assert making._is_solved_by_a_beginner(puzzle) is is_solved


def test_the_length_settles_where_three_in_four_are_solved():
    percent_solved = {2: 98, 3: 95, 4: 88, 5: 70, 6: 45, 7: 20}
    difficulty = Difficulty(2)
    rng = Rng(1)
    solved = 0
    for _ in range(1000):
        roll, rng = rng.below(100)
        is_solved = roll < percent_solved[difficulty.pieces]
        difficulty.note(is_solved=is_solved)
        solved += is_solved
    assert 730 <= solved <= 770


def test_the_command_prints_a_puzzle_of_the_chosen_length():
    printed = invoke("puzzles", "--kind", "downstack", "--seed", 1, "--pieces", 2, "--json")
    puzzle = json.loads(printed.stdout)
    assert len(puzzle["queue"]) == 2
    assert reaches_goal(puzzle, play_solution(puzzle))


@pytest.mark.parametrize(
    "flags",
    [
        "--json",
        "--seed 1",
        "--kind spins",
        "--kind tspin --pieces 8 --json",
        "--kind tspin --pieces 1",
        "--kind tspin --pieces 0 --json",
        "--kind tspin --seed -1 --json",
        "--kind downstack --rules classic --json",
    ],
)
def test_the_command_refuses_bad_flags(flags):
    refusal = invoke("puzzles", *flags.split())
    assert (refusal.returncode, refusal.stdout) == (2, "")
