"""Whole games: the plans that the review must know, a fall, the story, and each mode's answers."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import scripted
from tests.support.games import topped_out
from tests.support.outside import as_file, ttrm
from tests.support.reviews import review_of
from tetris_tui.coach.puzzles import make_puzzles
from tetris_tui.coach.review.habits import FaultKind, find_habits
from tetris_tui.coach.review.questions import list_answers
from tetris_tui.coach.review.report import prepare_review
from tetris_tui.coach.review.story import tell_story
from tetris_tui.coach.review.verdicts import Grade, Reason
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.formats import any_replay
from tetris_tui.formats.replay import replay_text
from tetris_tui.search.progress import finish
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.ui.text.review_words import list_remarks, list_sections

CASES = Path(__file__).parents[1] / "cases"
DROP = Action.HARD_DROP


def review_case(name):
    return review_of(replay_text.parse((CASES / f"{name}.replay").read_text()))


def answers_by_key(review):
    return {answer.key: answer.value for answer in list_answers(review)}


# Plans


def test_a_dt_cannon_is_known_by_its_spins_however_it_was_stacked():
    review = review_case("plans/dt-cannon")
    assert (review.opener, review.mistakes) == ("DT Cannon", [])
    assert [plan.name for plan in review.plans[:16]] == ["DT Cannon"] * 15 + [""]
    assert not any(verdict.is_fault for verdict in review.verdicts[:15])


@pytest.mark.parametrize("opener", OPENERS, ids=lambda opener: opener.name)
def test_each_piece_of_each_opener_is_known(opener):
    plans = finish(prepare_review(scripted.opening(opener, seed=7))).plans
    assert {plan.name for plan in plans} == {opener.name}


def test_a_stack_beside_a_wide_well_is_a_combos_set_up():
    review = review_of(scripted.four_wide(seed=1, mode="versus", column=3))
    assert review.turns[-1].clear.combo >= 8
    tall = [index for index, turn in enumerate(review.turns) if turn.height >= 8]
    assert {review.plans[index].name for index in tall} == {"a combo", "a combo's set-up"}
    assert review.faults == []


def test_a_combo_is_seen_coming_even_if_the_game_ends_first():
    script = scripted.Script("versus", 1, queue="O", board=["XXXXXX...."] * 9)
    review = review_of(script.press([Action.TO_LEFT_WALL, DROP]).replay)
    assert (review.plans[0].name, review.accuracy) == ("a combo's set-up", 100)


def test_ten_clean_pieces_that_keep_out_of_four_columns_are_a_combos_set_up():
    """The six columns end 6 to 8 high, but the well is never five rows deep before a piece."""
    script = scripted.Script("versus", 1, queue="O" * 10, board=["......XXX."] * 2)
    for shifts in (0, 2, 4) * 3 + (0,):
        script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * shifts, DROP])
    plans = finish(prepare_review(script.replay)).plans
    assert [plan.name for plan in plans] == ["a combo's set-up"] * 10


def test_a_tower_of_clean_pieces_is_no_combos_set_up():
    script = scripted.Script("versus", 1, queue="O" * 10).press([DROP] * 10)
    assert {plan.name for plan in finish(prepare_review(script.replay)).plans} == {""}


@pytest.mark.parametrize(("mode", "is_likely"), [("versus", True), ("marathon", False)])
def test_in_a_match_a_first_bag_may_be_an_opener_until_it_makes_a_lasting_hole(mode, is_likely):
    """Two Os lie side by side. The I hangs over from them, and another O goes on top of it."""
    script = scripted.Script(mode, 1, queue="OOIO")
    for shifts in (0, 2, 1, 1):
        script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * shifts, DROP])
    plans = finish(prepare_review(script.replay)).plans
    assert [plan.is_likely for plan in plans] == [is_likely, is_likely, False, False]


# The fall


def test_a_fall_is_listed_as_one_mistake_but_every_piece_of_it_is_counted():
    """Each piece from the 61st on is dropped where it appears."""
    review = review_case("plans/lost-sprint")
    assert (review.fall, review.mistakes, review.costliest) == (60, [60], [60])
    assert len(find_habits([review])) == 1
    assert Counter(review.grades) == Counter(verdict.grade for verdict in review.verdicts)
    assert review.mistake_count > 1


@pytest.mark.parametrize("mode", ["marathon", "versus", "sprint"])
def test_blind_drops_on_a_messy_stack_are_never_praised(mode):
    review = review_of(topped_out(mode))
    assert all(verdict.is_fault or verdict.was_lost for verdict in review.verdicts[4:])
    assert review.grades[Grade.BEST] <= 1


def test_a_fall_counts_towards_the_habit_that_cost_most_in_it():
    """Its first piece happens to be one key from a good move, but the rest are no slips."""
    review = review_case("plans/lost-sprint")
    assert review.verdicts[review.fall].is_misdrop
    assert [(habit.kind, habit.times) for habit in find_habits([review])] == [(FaultKind.HOLES, 1)]


def test_a_game_that_was_not_lost_has_no_fall():
    script = scripted.Script("marathon", 1)
    assert review_of(script.press([DROP] * 6).replay).fall is None
    assert review_of(topped_out()).fall is not None


def test_a_sprint_that_was_finished_on_a_high_stack_has_no_fall():
    (played,) = any_replay.read((CASES / "finished-high.ttr").read_bytes())
    review = review_of(played)
    assert review.turns[-1].height >= 16
    assert review.fall is None


def test_a_piece_that_could_have_finished_is_faulted_for_that_and_not_for_its_hole():
    (played,) = any_replay.read((CASES / "finished-high.ttr").read_bytes())
    review = review_of(played)
    assert review.two_lines(11).better.first.clear.rows == 1
    assert review.verdicts[11].reason == "missed the finish"
    assert [habit.kind for habit in find_habits([review])] == [FaultKind.COMBOS]


def test_a_game_that_was_left_with_a_high_stack_has_its_fall():
    script = scripted.Script("marathon", 1)
    while len(script.game.board.rows) < 16:
        script.press([DROP])
    assert not script.game.is_over
    assert review_of(script.replay).fall is not None


def test_a_fall_does_not_begin_at_a_mistake_that_was_put_right():
    """An O hangs over a gap, and two more clear its rows. Then all are dropped in the middle."""
    script = scripted.Script("marathon", 1, queue="OOOOOI", board=["XXXXXXXXX."] * 2)
    for shifts in (8, 0, 2, 4, 6):
        script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * shifts, DROP])
    while not script.game.is_over:
        script.press([DROP])
    review = review_of(script.replay)
    assert review.verdicts[0].is_mistake
    assert review.fall >= 5


def test_the_dying_piece_is_no_puzzle():
    script = scripted.Script("marathon", 1, queue="OOOOOO", board=["....XX...."] * 19)
    review = review_of(script.press([DROP]).replay)
    assert review.verdicts[0].grade is Grade.BLUNDER
    assert list(make_puzzles(review)) == []


# A round of a match


def test_garbage_that_a_tetris_would_have_cancelled_is_counted():
    board = ["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"]
    script = scripted.Script("versus", 1, queue="IOOOOOO", board=board)
    script.press([Attack(3)]).wait(2).press([DROP, DROP])
    answers = answers_by_key(review_of(script.replay))
    assert answers["uncancelled"] == [{"piece": 1, "rows": 3}]
    assert answers["attack_missed"] == [{"piece": 1, "rows": 4}]


@pytest.mark.parametrize("rows", [1, 2, 4])
def test_uncancelled_garbage_is_named_only_at_a_fault(rows):
    script = scripted.Script("versus", 1, queue="OIJLJLO", board=["XXXXXXXXX."] * 5)
    script.press([Attack(rows)]).wait(2).press([Action.TO_LEFT_WALL, DROP])
    review = review_of(script.press([Action.ROTATE, Action.TO_RIGHT_WALL, DROP]).replay)
    named = {entry["piece"] - 1 for entry in answers_by_key(review)["uncancelled"]}
    assert review.turns[0].risen == rows
    assert named <= set(review.faults)


def test_a_lost_round_turned_when_the_stack_passed_half():
    review = review_of(topped_out("versus"))
    index = answers_by_key(review)["turned"]["piece"] - 1
    assert review.turns[index].height <= 10 < min(turn.height for turn in review.turns[index + 1 :])
    assert "The round turned here." in list_remarks(review, index)


def test_attacks_in_a_rush_are_one_spike_and_the_story_blames_it():
    script = scripted.Script("versus", 1, queue="OOOOO", board=["X.XXXXXXXX"] * 9)
    script.press([Attack(2)]).wait(1).press([Action.TO_LEFT_WALL, DROP]).wait(5)
    script.press([Attack(5)]).wait(1).press([Action.TO_RIGHT_WALL, DROP])
    script.press([Attack(6)]).wait(1).press([DROP])
    review = review_of(script.replay)
    assert review.spikes == [(1, 2, 11)]
    assert tell_story(review).startswith(
        "You lost at 0:08 to a spike of 11 rows, on a stack 13 high."
    )


def test_the_story_names_no_spike_that_the_timeline_lacks():
    script = scripted.Script("versus", 1, queue="OOOOO", board=["X.XXXXXXXX"] * 14)
    script.press([Attack(3)]).wait(1).press([Action.TO_LEFT_WALL, DROP]).wait(2)
    script.press([Attack(4)]).wait(1).press([DROP])
    review = review_of(script.replay)
    assert (script.game.is_over, review.spikes) == (True, [])
    assert "spike" not in tell_story(review)


def test_a_round_in_which_nobody_attacked_is_told_without_figures_of_zero():
    assert "by stacking to the top, on no garbage." in tell_story(review_of(topped_out("versus")))


def test_garbage_that_came_long_before_the_end_is_not_called_a_spike():
    script = scripted.Script("versus", 1, queue="O" * 8).press([Attack(8)]).wait(2).press([DROP])
    script.wait(10)
    while not script.game.is_over:
        script.press([DROP])
    assert "under garbage, with 8 of 8 rows undug." in tell_story(review_of(script.replay))


def test_the_advice_follows_the_habit_that_it_is_for():
    review = review_of(topped_out())
    hole = review.verdicts[0]._replace(grade=Grade.MISTAKE, cost=6, reason=Reason.MADE_HOLE)
    wasted_t = hole._replace(cost=5, reason=Reason.WASTED_T)
    sections = dict(list_sections(review.with_verdicts([wasted_t, hole])))
    assert sections["What cost most"] == (
        "Making holes (1). Check what a piece will cover, and use hold when nothing fits. "
        "Letting T-spins go (1)."
    )


def test_a_round_is_named_and_has_the_opponents_well():
    second_round = any_replay.read(as_file(ttrm()))[1]
    review = review_of(second_round.seen_by(1))
    assert review.title == "ann against bo, round 2"
    assert tell_story(review).startswith("You won: bo lost at 0:00 by leaving the round")
    assert review.opponent.game_at(0).board.rows == ()


def test_the_judge_is_blind_to_the_result():
    review = finish(prepare_review(any_replay.read(as_file(ttrm()))[0]))
    *earlier, last = review.turns
    unfinished = replace(review, turns=[*earlier, last._replace(outcome=None)], outcome=None)
    assert last.outcome is not None
    assert review.judging_input(0) == unfinished.judging_input(0)


# The other modes


def test_a_sprint_of_tetrises_has_no_fault_and_shows_where_the_time_went():
    review = review_case("plans/nine-zero-sprint")
    answers = answers_by_key(review)
    assert (review.faults, answers["finesse_faults"]) == ([], [])
    assert sum(split["seconds"] for split in answers["pace"]) == pytest.approx(10.054)
    assert answers["slowest"][0] == {"piece": 1, "seconds": 0.52}


def test_in_a_dig_a_piece_on_top_is_wasted():
    script = scripted.Script("dig", 1, queue="OO")
    assert answers_by_key(review_of(script.press([DROP] * 2).replay)) == {"wasted": [1, 2]}


@pytest.mark.parametrize("name", ["classic", "survival", "dig", "format-3"])
def test_every_line_can_be_played_whole_and_lives(name):
    review = review_case(f"replays/{name}")
    for index, verdict in enumerate(review.verdicts):
        if verdict.was_lost:
            continue
        better = review.two_lines(index).better
        assert (better.placements, better.tops_out) == (verdict.better, False)
        for step in better.steps:
            piece = step.placement.piece
            assert (step.board.fits(piece), step.board.fits(piece, 0, -1)) == (True, False)
