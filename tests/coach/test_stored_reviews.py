"""A review and a puzzle that a release stored still open."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tetris_tui.coach.puzzles import Puzzle
from tetris_tui.coach.review import memory
from tetris_tui.rules.modern import MODERN

CASES = Path(__file__).parent.parent / "cases"


def stored(table):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((CASES / "schema-6.sql").read_text())
        return db.execute(f"SELECT * FROM {table}").fetchone()


def test_a_stored_reviews_better_line_is_that_of_its_puzzle():
    verdicts = memory.verdicts_in(stored("reviews")[2], MODERN)
    puzzle = Puzzle.read(stored("puzzles")[1])
    lines = [[move.piece for move in verdict.better[:4]] for verdict in verdicts]
    assert puzzle.pieces in lines


@pytest.mark.parametrize("move", ['["T",1,0]', '["?",1,0]', '["O",[[-1,0]],"NONE",false]', "[]"])
def test_a_verdict_with_a_damaged_move_is_made_anew(move):
    assert memory.verdicts_in(f'[[3,0,0,2,"made a hole",[{move}],0]]', MODERN) == []
