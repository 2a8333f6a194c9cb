"""Checking a mid-game puzzle from its JSON alone, by the words of its goal and by the reducer."""

import re

from tetris_tui import Action, Attack, new_game, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.cli.puzzles import _puzzle_as_json
from tetris_tui.engine.clears import Spin
from tetris_tui.rules.setup import Setup


def puzzle_of(kind, seed, **options):
    return _puzzle_as_json(Setup.of(kind, seed, options))


def start_of(puzzle):
    position = {key: puzzle[key] for key in ("board", "hold", "queue", "rules")}
    game = new_game("practice", seed=puzzle["seed"], **position)
    for rows in puzzle["incoming"]:
        game = reduce(game, Attack(rows))
    return game


def play_solution(puzzle):
    """Return the game after each piece of the solution."""
    game = start_of(puzzle)
    games = []
    for name in puzzle["solution"]:
        game = reduce(game, Action[name])
        if name == "HARD_DROP":
            games.append(game)
    return games


def play_level_2(puzzle):
    """Return the game after each piece, as the real level 2 bot plays them."""
    game = start_of(puzzle)
    games = []
    for _ in puzzle["queue"]:
        for at, action in plan(game, 2):
            game = reduce(game, action, at)
        games.append(game)
    return games


def reaches_goal(puzzle, games):
    """Tell whether the last of these games, one for each piece, has just reached the goal."""
    goal = puzzle["goal"]
    last = games[-1].last_lock
    clears = [game.last_lock.clear for game in games]
    if len(games) > len(puzzle["queue"]) or not last.clear.rows:
        return False
    if spin := re.match(r"Make an? (.-spin \w+)", goal):
        return last.clear.name.endswith((spin[1].upper(), f"{spin[1][0]}-SPIN TRIPLE"))
    if goal.startswith("Donate"):
        return last.clear.name.startswith("T-SPIN") and last.clear.rows >= 2 and _uncovers(games)
    if "two T-spins" in goal:
        spins = [clear for clear in clears if clear.spin is Spin.FULL and clear.rows]
        return len(spins) == 2 and last.clear.spin is Spin.FULL
    if "garbage" in goal:
        return any("X" in last.board.rows[y] for y in last.board.full_rows)
    if combo := re.match(r"Make a (\d)-combo", goal):
        return last.clear.combo == int(combo[1]) and (
            last.clear.is_difficult or "Tetris" not in goal
        )
    assert goal.startswith(f"Cancel the {sum(puzzle['incoming'])} ")
    return all(clear.rows for clear in clears) and not games[-1].incoming


def _uncovers(games):
    """Tell whether some cell under the last piece's rows was roofed before it, and is not now."""
    before, after = games[-2].board, games[-1].board

    def is_open(board, x, y):
        return all(board.is_free(x, above) for above in range(y, board.height))

    return any(
        is_open(after, x, y) and not is_open(before, x, y)
        for x in range(before.width)
        for y in range(games[-1].last_lock.piece.bottom)
    )
