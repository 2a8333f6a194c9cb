"""Small random puzzles, on boards that are full of overhangs and caves."""

import random

from tetris_tui import new_game
from tetris_tui.search.goals import DigGoal, SpinGoal

WIDTH = 10


def draw_caves(chance):
    """Return rows, top first, that are full but for some winding passages."""
    height = chance.randint(3, 7)
    rows = [["L"] * WIDTH for _ in range(height)]
    x, y = chance.randrange(WIDTH), 0
    for _ in range(chance.randint(12, 45)):
        rows[y][x] = "."
        dx, dy = chance.choice(((-1, 0), (1, 0), (0, 1), (0, 1), (0, -1)))
        x, y = min(max(x + dx, 0), WIDTH - 1), (y + dy) % height
    hole = chance.randrange(WIDTH)
    garbage = "X" * hole + "." + "X" * (WIDTH - hole - 1)
    return [*("".join(row) for row in rows if "." in row and "L" in row), garbage]


def random_goal(seed, pieces):
    """Return a game, and a goal for so many of its pieces."""
    chance = random.Random(seed)
    rules = chance.choice(("modern", "league"))
    goals = [
        SpinGoal(),
        SpinGoal(rows=2),
        SpinGoal(rows=3),
        SpinGoal(rows=2, is_donation=True),
        SpinGoal(count=2),
        DigGoal(1),
    ]
    if rules == "league":
        goals += [SpinGoal(chance.choice("ISZJL"), rows) for rows in (1, 2)]
    goal = chance.choice(goals)
    kinds = [*goal.pieces_needed, *chance.choices("IOTSZJL", k=pieces + 1)][: pieces + 1]
    chance.shuffle(kinds)
    hold, queue = kinds[0], "".join(kinds[1:])
    board = draw_caves(chance)
    return new_game("practice", seed=0, board=board, hold=hold, queue=queue, rules=rules), goal
