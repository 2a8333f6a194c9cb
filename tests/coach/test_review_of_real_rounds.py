"""Other people's rounds, at positions where strong players or another bot know the answer."""

import gzip
from functools import cache

import pytest

from tests.support.outside import SAMPLES, needs_samples
from tests.support.reviews import review_of
from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.questions import list_answers
from tetris_tui.coach.review.report import prepare_review
from tetris_tui.coach.review.sentences import compare_lines, name_fault
from tetris_tui.formats import any_replay
from tetris_tui.search.progress import finish

pytestmark = needs_samples


@cache
def read_rounds(name):
    (path,) = SAMPLES.glob(f"{name}-*")
    return any_replay.read(gzip.decompress(path.read_bytes()))


def read_side(name, round_number, player):
    return read_rounds(name)[round_number - 1].seen_by(player - 1)


def judge_piece(name, round_number, player, piece):
    """Return a piece's verdict and its two lines. Everything is counted from 1."""
    review = finish(prepare_review(read_side(name, round_number, player)))
    placement = review.judging_input(piece - 1)
    verdict = judge(placement)
    return verdict, placement.beside(verdict.better)


def test_a_round_with_no_spin_is_far_less_accurate_than_one_with_every_t_spun():
    no_spin = review_of(read_side("s2-17", 2, 2))
    all_spun = review_of(read_side("fumen19-02", 1, 1))
    assert all_spun.accuracy - no_spin.accuracy >= 20


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (("s2-17", 2, 2, 25), "the slot was filled in with a T at hand"),
        (("s2-17", 2, 2, 26), "the slot was filled in with a T at hand"),
        (("s2-31", 5, 2, 31), "a back-to-back Tetris was ready"),
        (("s2-21", 4, 2, 44), "a back-to-back Tetris was ready"),
    ],
)
def test_an_attack_that_was_let_go_is_named(where, words):
    verdict, lines = judge_piece(*where)
    assert verdict.is_fault
    assert name_fault(lines, verdict.reason) == words


@pytest.mark.parametrize(
    "where", [("fumen19-01", 1, 1, 9), ("s2-25", 1, 2, 9), ("fumen19-02", 1, 1, 6)]
)
def test_an_openers_overhang_is_no_fault(where):
    verdict, _ = judge_piece(*where)
    assert not verdict.is_fault


def test_a_t_spin_double_is_offered_and_not_the_single():
    _, lines = judge_piece("fumen19-01", 1, 2, 18)
    assert lines.better.t_spins[0].clear.rows == 2


@pytest.mark.parametrize("where", [("old15-01", 1, 1, 24), ("s2-21", 6, 1, 108)])
def test_near_the_top_the_line_lives_or_the_game_was_already_lost(where):
    verdict, lines = judge_piece(*where)
    lives = lines.better.placements == verdict.better and not lines.better.tops_out
    assert verdict.was_lost or lives


def test_an_attack_that_stays_unfired_for_three_pieces_is_counted_once():
    missed = review_of(read_side("s2-09", 5, 2)).missed_attacks
    assert [rows for index, rows in missed.items() if 14 <= index + 1 <= 16] == [5]


def test_garbage_is_said_to_be_left_uncancelled_only_at_a_fault():
    review = review_of(read_side("s2-09", 1, 1))
    (answer,) = (answer for answer in list_answers(review) if answer.key == "uncancelled")
    named = [entry["piece"] for entry in answer.value]
    assert named
    assert all(review.verdicts[piece - 1].is_fault for piece in named)


def test_a_hole_in_a_line_that_sends_more_and_ends_no_worse_is_no_fault():
    verdict, lines = judge_piece("s2-29", 2, 1, 40)
    assert lines.makes_needless_hole
    assert lines.played.attack > lines.better.attack
    assert not verdict.is_fault


def test_an_overhang_that_is_mended_at_no_cost_is_no_fault_in_a_match():
    verdict, lines = judge_piece("s2-19", 1, 2, 22)
    assert lines.makes_needless_hole
    assert (lines.played.holes, lines.played.attack) == (0, lines.better.attack)
    assert not verdict.is_fault


def test_a_set_up_that_would_have_gained_only_one_row_is_no_fault():
    verdict, lines = judge_piece("s2-21", 4, 1, 57)
    assert (lines.played.tetrises, lines.better.tetrises) == (0, 1)
    assert lines.better.attack - lines.played.attack == 1
    assert not verdict.is_fault


@pytest.mark.parametrize("where", [("s2-27", 3, 2, 114), ("s2-16", 13, 1, 38), ("s2-23", 3, 2, 10)])
def test_a_move_that_kept_the_tetris_within_reach_is_not_said_to_have_missed_it(where):
    verdict, _ = judge_piece(*where)
    assert verdict.reason != "missed a Tetris set-up"


def test_the_line_that_sends_more_and_ends_no_worse_is_no_fault():
    verdict, lines = judge_piece("s2-27", 4, 1, 74)
    assert lines.played.attack > lines.better.attack
    assert not verdict.is_fault


def test_a_tetris_that_is_put_off_for_a_bigger_attack_is_not_missed():
    verdict, lines = judge_piece("s2-25", 3, 2, 80)
    assert lines.played.attack > lines.better.attack
    assert verdict.reason != "missed a Tetris"


def test_a_stack_at_half_of_the_well_is_not_too_high():
    verdict, lines = judge_piece("s2-23", 2, 1, 17)
    assert len(lines.game.board.rows) == 10
    assert verdict.reason != "stacked too high"


def test_a_move_that_lies_lower_than_the_one_that_survives_is_not_called_too_high():
    verdict, lines = judge_piece("s2-16", 21, 2, 54)
    assert lines.played.first.placement.piece.bottom < lines.better.first.placement.piece.bottom
    assert name_fault(lines, verdict.reason) == "missed a way to survive"


def test_a_slot_that_the_better_line_leaves_ready_is_named():
    verdict, lines = judge_piece("s2-01", 6, 2, 47)
    assert name_fault(lines, verdict.reason) == "a T-spin could be set up"
    assert compare_lines(lines).endswith("and has a T-spin ready.")


def test_a_tetris_that_the_better_line_leaves_ready_is_named():
    verdict, lines = judge_piece("room19-02", 2, 1, 42)
    assert name_fault(lines, verdict.reason) == "a Tetris could be set up"
    assert compare_lines(lines).endswith("and has a Tetris ready.")


def test_a_perfect_clear_that_was_in_sight_is_named():
    verdict, lines = judge_piece("old15-01", 4, 2, 6)
    assert lines.better.steps[-1].board_after.rows == ()
    assert name_fault(lines, verdict.reason) == "missed a perfect clear"


def test_a_line_that_is_hard_to_find_counts_for_half():
    verdict, lines = judge_piece("fumen19-01", 1, 2, 23)
    assert lines.is_hard_to_find
    assert verdict.cost == pytest.approx(min(verdict.loss, lines.gap) / 2)


@pytest.mark.parametrize("where", [("room19-03", 9, 2, 121), ("s2-29", 4, 2, 165)])
def test_a_move_that_clears_more_than_the_better_one_has_not_left_garbage_undug(where):
    verdict, _ = judge_piece(*where)
    assert verdict.reason != "missed a row of garbage"


def test_the_overhang_for_a_t_spin_that_follows_is_not_uneven_stacking():
    verdict, lines = judge_piece("room19-03", 8, 1, 170)
    assert lines.played.t_spins
    assert verdict.reason != "left the stack uneven"


def test_two_last_pieces_are_not_measured_against_six():
    verdict, lines = judge_piece("s2-16", 15, 1, 31)
    assert len(lines.played.steps) == 2
    assert not verdict.is_mistake


def test_one_later_spin_does_not_excuse_giving_up_ten_rows_of_attack():
    """Cold Clear also thinks this move far worse than its own."""
    verdict, lines = judge_piece("room19-01", 5, 1, 96)
    assert lines.better.attack - lines.played.attack >= 10
    assert verdict.is_mistake
