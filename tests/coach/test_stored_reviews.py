"""What a release stored: its puzzles still open, and its reviews are made anew."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tetris_tui.coach.puzzles import Puzzle, review_answer
from tetris_tui.coach.review import stored
from tetris_tui.rules.modern import MODERN
from tetris_tui.search.placements import Placement, piece_covering
from tetris_tui.search.progress import finish

CASES = Path(__file__).parent.parent / "cases"


def first_row_of(table):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((CASES / "schema-6.sql").read_text())
        return db.execute(f"SELECT * FROM {table}").fetchone()


def test_the_old_judges_verdicts_are_not_used():
    assert stored.read_verdicts(first_row_of("reviews")[2], MODERN) == []


def test_an_old_puzzle_has_a_goal_and_tells_its_answer_from_the_old_move():
    puzzle = Puzzle.read(first_row_of("puzzles")[1])
    played = piece_covering(MODERN, puzzle.queue[0], puzzle.played)
    assert puzzle.goal == "Keep the stack clean"
    assert finish(review_answer(puzzle, Placement(puzzle.pieces[0]))).is_right
    assert not finish(review_answer(puzzle, Placement(played))).is_right
