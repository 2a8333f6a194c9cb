"""One placement at a time. Each position is drawn so that any player would agree."""

import json
from dataclasses import replace

import pytest

from tests.bot.boards import T_SLOT, WELL
from tests.support.games import topped_out
from tests.support.reviews import review_of
from tests.support.scripted import Script
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review import stored
from tetris_tui.coach.review.habits import FaultKind, find_habits, kind_of_reason
from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.sentences import compare_lines
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict, accuracy
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.rules.modern import MODERN
from tetris_tui.ui.text.review_words import describe_verdict

DROP = Action.HARD_DROP
UPRIGHT_IN_THE_WELL = (Action.ROTATE, Action.TO_RIGHT_WALL)
DROP_AT_THE_LEFT = (Action.TO_LEFT_WALL, DROP)
ALMOST_A_T_SLOT = ["XX........", "XXX...XXXX", "XXXX.XXXXX"]


def review_move(mode, queue, board, *keys, hold="", **options):
    """Review a game in which these keys are pressed, and then the piece is dropped."""
    return review_of(Script(mode, 1, options, queue, board, hold).press((*keys, DROP)).replay)


def verdict_on(*arguments, **options):
    return review_move(*arguments, **options).verdicts[0]


def better_cells(review):
    return review.verdicts[0].better[0].cells


def words_on(review):
    return describe_verdict(review, 0).text


# The stack


def test_a_hole_is_a_mistake_with_a_better_line():
    review = review_move("marathon", "OLJITS", ["XXXXX....."] * 2)
    (verdict,) = review.verdicts
    assert (verdict.is_mistake, verdict.reason, len(verdict.better)) == (True, "made a hole", 5)
    assert review.accuracy < 50


def test_an_overhang_that_needs_a_tuck_is_an_inaccuracy_even_if_it_is_mended():
    """The O hangs over one cell of the floor, and the I is then slid under it."""
    tuck = (Action.RIGHT, Action.RIGHT, Action.TO_FLOOR, Action.TO_LEFT_WALL)
    keys = (Action.LEFT, Action.LEFT, DROP, *tuck)
    review = review_move("sprint", "OILJOI", ["XXX......."], *keys)
    assert (review.verdicts[0].grade, review.verdicts[0].reason) == (
        Grade.INACCURACY,
        "made a hole",
    )
    assert "first covers 1 cell" in compare_lines(review.two_lines(0))


def test_covering_the_well_is_named():
    assert verdict_on("versus", "OSLJSZ", WELL, Action.TO_RIGHT_WALL).reason == "covered the well"


def test_a_hole_one_column_from_a_good_move_is_a_misdrop():
    review = review_move("sprint", "OILJIO", ["XXXXX..XXX", "XXXXX..XXX"])
    assert review.verdicts[0].is_misdrop
    assert better_cells(review) == {(5, 0), (6, 0), (5, 1), (6, 1)}
    assert [habit.kind for habit in find_habits([review])] == [FaultKind.MISDROPS]
    assert review_as_json([review])["misdrops"] == [1]


def test_an_i_one_column_from_a_ready_tetris_is_a_misdrop():
    keys = (*UPRIGHT_IN_THE_WELL, Action.LEFT)
    verdict = verdict_on("versus", "IOOOOO", WELL, *keys, hold="O")
    assert (verdict.reason, verdict.is_misdrop) == ("missed a Tetris", True)


def test_a_hole_far_from_any_good_move_is_a_bad_decision():
    review = review_move("sprint", "OILJIO", ["..X.X.X.X.", "..XXXXXXXX", "..XXXXXXXX"])
    assert review.verdicts[0].is_mistake
    assert review.misdrops == []


def test_a_skim_on_a_tall_stack_is_no_mistake():
    board = ["XXX.XX..XX", *["XXXXXX.XXX"] * 12]
    keys = Action.ROTATE, Action.RIGHT, Action.RIGHT
    review = review_move("versus", "JSIOZL", board, *keys, hold="O")
    assert review.turns[0].clear.rows == 2
    assert not review.verdicts[0].is_mistake


# Attack


def test_a_t_spin_that_is_thrown_away_is_shown_beside_the_spin():
    review = review_move("ultra", "TOOOOO", T_SLOT, Action.ROTATE_CCW, hold="T")
    assert review.verdicts[0].is_mistake
    assert better_cells(review) == {(3, 1), (4, 1), (5, 1), (4, 0)}


def test_a_t_spin_one_piece_later_is_no_fault():
    spin = (Action.HOLD, Action.ROTATE, Action.TO_FLOOR, Action.ROTATE)
    first = (Action.HOLD, Action.TO_RIGHT_WALL, DROP)
    review = review_move("versus", "TOLJSZI", T_SLOT, *first, *spin)
    assert review.turns[1].clear.name == "T-SPIN DOUBLE"
    assert review.faults == []


def test_a_slot_that_lacked_only_its_overhang_is_not_to_be_filled_in():
    """The I could lie over the slot's corner. It is stood in the slot, and clears a single."""
    review = review_move("versus", "ISZSZO", ALMOST_A_T_SLOT, Action.ROTATE_CCW, hold="T")
    assert review.turns[0].clear.rows == 1
    assert words_on(review).endswith("the slot was filled in with a T at hand")
    assert review.two_lines(0).better.steps[1].clear.name == "T-SPIN DOUBLE"


def test_a_set_up_is_not_asked_for_if_the_round_ended_before_it_could_pay():
    """The J could begin a Tetris for the I, three pieces on. But it is the round's last piece."""
    board = ["XXXXXX....", *["XXXXXXXXX."] * 3]
    review = review_move("versus", "JSZIOO", board, Action.TO_LEFT_WALL, hold="O")
    assert review.two_lines(0).better.tetrises == 1
    assert review.faults == []


def test_a_tetris_is_best_whether_or_not_it_was_held():
    assert verdict_on("marathon", "IOOOOO", WELL, *UPRIGHT_IN_THE_WELL).grade is Grade.BEST
    held = review_move("marathon", "OIOOOO", WELL, Action.HOLD, *UPRIGHT_IN_THE_WELL)
    assert held.accuracy == 100


def test_a_tetris_that_is_passed_over_is_named_and_its_attack_is_counted_once():
    board = ["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"]
    keys = (Action.HOLD, *DROP_AT_THE_LEFT, Action.HOLD)
    review = review_move("versus", "IOOOOOOOO", board, *keys)
    assert words_on(review).endswith("a Tetris was ready")
    assert compare_lines(review.two_lines(0)).startswith("Yours sends 0 in the next two pieces")
    assert list(review.missed_attacks.values()) == [4]


def test_a_single_that_breaks_back_to_back_is_named():
    board = ["XXXXXXX...", *["XXXXXXXXX."] * 8, "X.XXXXXXXX"]
    script = Script("versus", 1, queue="IJOIOOOO", board=board, hold="O")
    script.press([*UPRIGHT_IN_THE_WELL, DROP, Action.TO_RIGHT_WALL, DROP])
    review = review_of(script.replay)
    assert [turn.clear.rows for turn in review.turns] == [4, 1]
    assert review.verdicts[1].reason == "broke back-to-back"
    assert "keeps back-to-back" in compare_lines(review.two_lines(1))


def test_a_small_clear_costs_only_where_the_aim_is_not_lines():
    position = ("LIOOJJ", ["XXXXXXXX..", *WELL[:3]], Action.ROTATE_CCW, Action.TO_RIGHT_WALL)
    assert not verdict_on("sprint", *position).is_fault
    assert verdict_on("versus", *position).loss > verdict_on("sprint", *position).loss


def test_a_move_that_is_not_the_best_is_not_called_so_and_shows_the_best():
    verdict = verdict_on("sprint", "OIOOOO", ["XXXXXXXX.."] * 2, Action.TO_LEFT_WALL)
    assert verdict.grade is not Grade.BEST
    assert verdict.better[0].cells != {(0, 2), (1, 2), (0, 3), (1, 3)}


def test_a_stack_that_is_called_too_high_has_its_height_named_first():
    board = ["X.XX..XXXX", "XXXX..XXXX", *["GGGG.GGGGG"] * 14]
    lines = review_move("versus", "OIIIII", board, Action.TO_LEFT_WALL).two_lines(0)
    assert "leaves 1 hole and ends 18 high" in compare_lines(lines)
    assert "ends 18 high and leaves 1 hole" in compare_lines(lines, Reason.STACKED_TOO_HIGH)


# Garbage, and the end of a game


def test_both_lines_raise_the_garbage_that_really_came():
    script = Script("versus", 1, queue="OOOOOOO", board=["XXX......."], hold="O")
    script.press([DROP, Attack(6)]).wait(2).press([*DROP_AT_THE_LEFT, DROP])
    lines = review_of(script.replay).two_lines(0)
    for line in (lines.played, lines.better):
        assert [step.risen for step in line.steps[:3]] == [0, 6, 0]
        assert line.steps[2].board.rows[:6] == script.game.board.rows[:6]


def test_garbage_that_is_still_waiting_counts_towards_the_height_of_a_line():
    script = Script("versus", 1, queue="OOOOOOO", board=["XXXX..XXXX"], hold="O")
    played = review_of(script.press([Attack(6)]).wait(2).press([DROP]).replay).two_lines(0).played
    assert (played.rows_cleared, played.height, played.height_with_waiting) == (1, 1, 7)


def test_the_better_line_lives_through_garbage_that_came_later():
    """Six rows would bury the tower. They come too late to be seen, but a Tetris cancels four."""
    board = ["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"] * 11
    script = Script("versus", 1, queue="OIOOOOO", board=board, hold="O")
    script.press([DROP, Attack(6)]).wait(2).press([DROP])
    review = review_of(script.replay)
    assert script.game.is_over
    assert not review.two_lines(0).better.tops_out
    assert not review.two_lines(1).better.tops_out


def test_where_every_line_tops_out_the_game_was_already_lost():
    script = Script("versus", 1, queue="OOOOOOO", board=["X.XXXXXXXX"] * 18, hold="O")
    review = review_of(script.press([Attack(8)]).wait(2).press([DROP]).replay)
    assert script.game.is_over
    assert words_on(review).startswith("Already lost")
    assert (review.faults, review.accuracy) == ([], None)


def test_the_line_that_reaches_the_goal_is_never_a_mistake():
    position = ("OJSZSZ", ["XXXX..XXXX", "XXXX.XXXXX", "XXXX.XXXXX"])
    assert verdict_on("sprint", *position, lines=1).grade is Grade.BEST


def test_a_hole_that_does_not_delay_the_finish_is_no_fault():
    """No S can fill the gap, so the O ends the sprint wherever the S goes."""
    keys = (DROP, Action.TO_RIGHT_WALL)
    review = review_move("sprint", "SOOOOO", ["X.........", "XXXXXXXX.."], *keys, hold="S", lines=1)
    assert review.two_lines(0).played.holes == 1
    assert review.faults == []


def test_passing_up_the_last_line_of_a_sprint_is_a_fault():
    verdict = verdict_on("sprint", "OSSSSS", ["XXXX..XXXX"], Action.TO_LEFT_WALL, lines=1)
    assert verdict.reason == "missed the finish"


def test_a_dig_minds_the_garbage():
    script = Script("dig", 1, queue="IOOOOO")
    hole = script.game.board.rows[-1].index(".")
    script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * min(hole, 6), DROP])
    review = review_of(script.replay)
    assert review.verdicts[0].is_mistake
    assert (hole, 8) in better_cells(review)


def test_topping_out_needlessly_is_a_blunder_but_no_habit():
    review = review_move("marathon", "OOOOOO", ["....XX...."] * 20)
    assert (review.verdicts[0].grade, review.verdicts[0].reason) == (Grade.BLUNDER, "topped out")
    assert find_habits([review]) == []


def test_pieces_out_of_sight_change_nothing():
    board = ["XXXXX....."]
    assert verdict_on("versus", "OLJSZOIII", board) == verdict_on("versus", "OLJSZOTTT", board)


def test_classic_never_asks_for_what_das_cannot_reach():
    """The I has 4 columns to go: 28 frames, in which it falls 5 rows at level 12 and 28 at 29."""

    def verdict_at(level):
        script = Script("classic", 1, {"level": level}, "IO", ["XXXXXXXXX."] * 8)
        placement = review_of(script.press([Action.SOFT_DROP] * 12).replay).judging_input(0)
        return judge(placement._replace(game=replace(placement.game, level=level)))

    assert verdict_at(12).reason == "missed a Tetris"
    assert verdict_at(29).reason != "missed a Tetris"


# Accuracy


def test_a_pieces_accuracy_halves_with_each_two_rows_that_it_loses():
    scores = [accuracy([Verdict(Grade.GOOD, 0, loss=loss)]) for loss in (0, 2, 4)]
    assert scores == pytest.approx([100, 50, 25])


def test_a_piece_counts_double_for_each_seven_rows_by_which_its_position_is_worse():
    best, slip = Verdict(Grade.BEST, 0), Verdict(Grade.GOOD, 0, loss=2)
    assert accuracy([best, slip._replace(worth=-7)]) == pytest.approx((100 + 2 * 50) / 3)
    assert accuracy([best._replace(worth=-7), slip]) == pytest.approx((2 * 100 + 50) / 3)


def test_no_piece_counts_for_more_than_twelve_on_an_empty_board():
    best, last = Verdict(Grade.BEST, 0), Verdict(Grade.GOOD, -100, loss=2)
    assert accuracy([best] * 12 + [last]) == pytest.approx(75, abs=0.5)


# Storing and printing


@pytest.fixture(scope="module")
def lost_game():
    return review_of(topped_out())


def test_verdicts_are_read_as_they_were_written(lost_game):
    text = stored.write_verdicts(lost_game.verdicts)
    assert stored.read_verdicts(text, MODERN) == list(lost_game.verdicts)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[[", "["),
        ("made a hole", "made a mess"),
        ('"made a hole"', "null"),
        ('["O",', '["?",'),
        ('["O",', '["O",99,'),
    ],
)
def test_damaged_verdicts_are_made_anew(lost_game, old, new):
    text = stored.write_verdicts(lost_game.verdicts)
    assert old in text
    assert stored.read_verdicts(text.replace(old, new), MODERN) == []


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_reaches_the_json_as_its_words_and_counts_towards_a_habit(reason):
    review = review_move("ultra", "TOOOOO", T_SLOT, Action.ROTATE_CCW, hold="T")
    review = review.with_verdicts([review.verdicts[0]._replace(reason=reason, is_misdrop=False)])
    printed = json.loads(json.dumps(review_as_json([review])))
    assert [piece["reason"] for piece in printed["pieces"]] == [reason.value]
    assert [habit["name"] for habit in printed["habits"]] == [kind_of_reason(reason).value]
