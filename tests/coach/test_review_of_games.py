"""Whole games: the plans that the review must know, a fall, and each mode's questions."""

from pathlib import Path

import pytest

from tests.support import scripted
from tests.support.games import topped_out
from tests.support.reviews import review_of
from tetris_tui.coach.review.habits import habits
from tetris_tui.coach.review.questions import answers
from tetris_tui.coach.review.report import read
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.formats.replay import replay_text
from tetris_tui.search.progress import finish
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.ui.text.review_words import list_remarks

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return review_of(replay_text.read((CASES / f"{name}.replay").read_bytes()))


def answered(review):
    return {it.key: it.value for it in answers(review)}


def test_a_dt_cannon_is_known_by_its_spins_however_it_was_stacked():
    review = case("plans/dt-cannon")
    assert (review.opener, review.faults) == ("DT Cannon", [])
    assert [it.name for it in review.plans[:16]] == ["DT Cannon"] * 15 + [""]


@pytest.mark.parametrize("opener", OPENERS, ids=lambda it: it.name)
def test_each_piece_of_each_opener_is_known(opener):
    plans = finish(read(scripted.opening(opener, seed=7))).plans
    assert {it.name for it in plans} == {opener.name}


def test_a_sprint_of_tetrises_has_no_fault_and_shows_where_the_time_went():
    review = case("plans/nine-zero-sprint")
    found = answered(review)
    assert (review.faults, found["finesse_faults"]) == ([], [])
    assert sum(it["seconds"] for it in found["pace"]) == pytest.approx(10.054)
    assert found["slowest"][0] == {"piece": 1, "seconds": 0.52}


def test_a_fall_is_one_mistake_at_its_start():
    """From piece 61 on, each piece is dropped where it appears."""
    review = case("plans/lost-sprint")
    assert (review.fall, review.mistakes, review.costliest) == (60, [60], [60])
    assert [it.name for it in habits([review])] == ["Making holes"]


def test_a_game_that_was_not_lost_has_no_fall():
    script = scripted.Script("marathon", 1)
    assert review_of(script.press([Action.HARD_DROP] * 6).replay).fall is None
    assert review_of(topped_out()).fall is not None


def test_a_game_that_was_left_with_a_high_stack_has_its_fall():
    script = scripted.Script("marathon", 1)
    while len(script.game.board.rows) < 16:
        script.press([Action.HARD_DROP])
    assert not script.game.is_over
    assert review_of(script.replay).fall is not None


def test_a_fall_does_not_begin_at_a_mistake_that_was_put_right():
    """An O hangs over a gap, and two more clear its rows. Then all are dropped in the middle."""
    script = scripted.Script("marathon", 1, queue="OOOOO", board=["XXXXXXXXX."] * 2)
    for shifts in (8, 0, 2, 4, 6):
        script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * shifts, Action.HARD_DROP])
    while not script.game.is_over:
        script.press([Action.HARD_DROP])
    review = review_of(script.replay)
    assert review.verdicts[0].is_mistake
    assert review.fall >= 5


def test_a_stack_beside_a_wide_well_is_a_combos_set_up():
    review = review_of(scripted.four_wide(seed=1, mode="versus", column=3))
    assert review.turns[-1].clear.combo >= 8
    tall = [at for at, it in enumerate(review.turns) if it.height >= 8]
    assert {review.plans[at].name for at in tall} == {"a combo", "a combo's set-up"}
    assert review.faults == []


def test_a_combo_is_seen_coming_even_if_the_game_ends_first():
    script = scripted.Script("versus", 1, queue="O", board=["XXXXXX...."] * 9)
    review = review_of(script.press([Action.TO_LEFT_WALL, Action.HARD_DROP]).replay)
    assert (review.plans[0].name, review.accuracy) == ("a combo's set-up", 100)


def test_garbage_that_a_tetris_would_have_cancelled_is_counted():
    script = scripted.Script(
        "versus", 1, queue="IOOOOOO", board=["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"]
    )
    script.press([Attack(3)]).wait(2).press([Action.HARD_DROP, Action.HARD_DROP])
    found = answered(review_of(script.replay))
    assert found["uncancelled"] == [{"piece": 1, "rows": 3}]
    assert found["attack_missed"] == [{"piece": 1, "rows": 4}]


@pytest.mark.parametrize(("rows", "told"), [(1, []), (2, [{"piece": 1, "rows": 2}])])
def test_one_row_of_garbage_is_not_held_against_good_play(rows, told):
    script = scripted.Script("versus", 1, queue="OIJLJLO", board=["XXXXXXXXX."] * 5)
    script.press([Attack(rows)]).wait(2).press([Action.TO_LEFT_WALL, Action.HARD_DROP])
    review = review_of(script.press([Action.HARD_DROP]).replay)
    assert not review.verdicts[0].is_fault
    assert answered(review)["uncancelled"] == told


def test_a_lost_round_turned_when_the_stack_passed_half():
    review = review_of(topped_out("versus"))
    at = answered(review)["turned"]["piece"] - 1
    assert review.turns[at].height <= 10 < min(it.height for it in review.turns[at + 1 :])
    assert "The round turned here." in list_remarks(review, at)


def test_in_a_dig_a_piece_on_top_is_wasted():
    script = scripted.Script("dig", 1, queue="OO")
    assert answered(review_of(script.press([Action.HARD_DROP] * 2).replay)) == {"wasted": [1, 2]}


@pytest.mark.parametrize("name", ["classic", "survival", "format-3"])
def test_every_better_placement_fits_and_rests(name):
    review = case(f"replays/{name}")
    for turn, verdict in zip(review.turns, review.verdicts, strict=True):
        board = turn.game.board
        assert board.fits(turn.lock.piece) or turn.outcome
        for move in verdict.better:
            piece = move.piece
            assert (board.fits(piece), board.fits(piece, 0, -1)) == (True, False)
            board = board.with_piece(piece).collapsed()
