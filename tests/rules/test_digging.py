"""Survival, and dig's options."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.engine.positions import SECOND, clearing, play, swept_until, until
from tests.support.games import replay_of, topped_out
from tetris_tui import Action, Outcome, new_game, next_due
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry


def holes(game):
    return [row.index(".") for row in game.board.rows]


def dig_one_row(game):
    """Keep only the lowest row, and drop an upright I into its hole."""
    row = game.board.rows[0]
    piece = game.rules.new_piece("I").turned()
    piece = piece.moved(row.index(".") - min(piece.cells)[0], 0)
    return play(replace(game, board=game.board.with_rows([row]), piece=piece), Action.HARD_DROP)


def test_the_first_row_rises_at_three_seconds_with_no_piece_locked():
    game = new_game("survival", seed=1)
    assert not until(game, 3 * SECOND - 1).board.rows
    assert len(until(game, 3 * SECOND).board.rows) == 1


def test_rows_come_ever_faster_and_twice_as_fast_after_four_minutes():
    game = new_game("survival", seed=1)
    times = []
    while game.now < 245 * SECOND:
        before, game = game, swept_until(game, next_due(game))
        times += [game.now for _ in range(before.tally.risen, game.tally.risen)]
    waits = [b - a for a, b in pairwise([0, *times])]
    assert waits == sorted(set(waits), reverse=True)
    assert waits[-1] == pytest.approx(1.5 * SECOND, rel=0.01)


def test_a_rising_row_lifts_a_resting_piece_and_gives_it_no_more_time():
    game = play(until(new_game("survival", seed=1, queue="O"), 2_900_000), Action.TO_FLOOR)
    lifted = until(game, 3 * SECOND)
    assert (lifted.piece.bottom, next_due(lifted)) == (1, 3_400_000)


def test_one_long_wait_ends_as_many_short_ones_do():
    whole = stepped = new_game("survival", seed=2, rules="league")
    while not stepped.is_over:
        stepped = until(stepped, stepped.now + 77_777)
    assert until(whole, 1000 * SECOND) == stepped
    assert stepped.outcome is Outcome.TOPPED_OUT


def test_survival_is_ranked_by_the_time_lasted():
    replay = topped_out("survival")
    assert GameEntry(replay, "", True).merit == replay.result.time > 0


def test_messiness_is_how_often_the_hole_moves():
    def moves(messiness):
        wells = (holes(new_game("dig", seed=seed, messiness=messiness)) for seed in range(125))
        return sum(a != b for well in wells for a, b in pairwise(well))

    assert (moves(0), moves(100)) == (0, 1000)
    assert moves(30) == pytest.approx(300, abs=45)


def test_an_endless_dig_goes_on_and_scores_its_rows():
    game = new_game("dig", seed=1, lines=1, endless=True)
    assert len(game.board.rows) == 9
    game = clearing(dig_one_row(dig_one_row(game)), 2)
    assert (game.is_over, game.score, game.tally.risen) == (False, 2, 11)


def test_an_endless_dig_has_one_table_whatever_its_lines_and_ranks_a_top_out():
    setup = Setup.of("dig", 1, {"endless": True, "lines": 5})
    assert (setup.category, Setup.of("dig").category) == ("endless=1", "lines=18")
    assert GameEntry(replay_of(setup, [(0, Action.RESIGN)]), setup.category, True).merit == 0
