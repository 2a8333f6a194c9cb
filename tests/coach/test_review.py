"""One placement at a time. Each position is drawn so that any player would agree."""

import json
from dataclasses import replace

import pytest

from tests.bot.boards import T_SLOT, WELL
from tests.support.games import topped_out
from tests.support.reviews import review_of
from tests.support.scripted import Script
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review import memory
from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.actions import Action
from tetris_tui.rules.modern import MODERN

UPRIGHT_IN_THE_WELL = (Action.ROTATE, Action.TO_RIGHT_WALL)
DROP = Action.HARD_DROP


def reviewed(mode, queue, board, *keys, hold="", **options):
    return review_of(Script(mode, 1, options, queue, board, hold).press((*keys, DROP)).replay)


def verdict_on(*arguments, **options):
    return reviewed(*arguments, **options).verdicts[0]


def better_cells(review):
    return review.verdicts[0].better[0].cells


def test_a_hole_is_a_mistake_with_a_better_line():
    review = reviewed("marathon", "OLJITS", ["XXXXX....."] * 2)
    (verdict,) = review.verdicts
    assert (verdict.is_mistake, verdict.reason, len(verdict.better)) == (True, "made a hole", 5)
    assert review.accuracy < 50
    assert memory.verdicts_in(memory.text_of(review.verdicts), MODERN) == [verdict]


def test_covering_the_well_is_named():
    assert verdict_on("versus", "OSLJSZ", WELL, Action.TO_RIGHT_WALL).reason == "covered the well"


def test_a_skim_on_a_tall_stack_is_no_mistake():
    board = ["XXX.XX..XX", *["XXXXXX.XXX"] * 12]
    review = reviewed(
        "versus", "JSIOZL", board, Action.ROTATE, Action.RIGHT, Action.RIGHT, hold="O"
    )
    assert review.turns[0].clear.rows == 2
    assert not review.verdicts[0].is_mistake


def test_a_t_spin_that_is_thrown_away_is_shown_beside_the_spin():
    review = reviewed("ultra", "TOOOOO", T_SLOT, Action.ROTATE_CCW, hold="T")
    assert review.verdicts[0].is_mistake
    assert better_cells(review) == {(3, 1), (4, 1), (5, 1), (4, 0)}


def test_a_t_spin_one_piece_later_is_no_fault():
    spin = (Action.HOLD, Action.ROTATE, Action.TO_FLOOR, Action.ROTATE)
    review = reviewed("versus", "TOLJSZI", T_SLOT, Action.HOLD, Action.TO_RIGHT_WALL, DROP, *spin)
    assert review.turns[1].clear.name == "T-SPIN DOUBLE"
    assert review.faults == []


def test_a_tetris_is_best_whether_or_not_it_was_held():
    assert verdict_on("marathon", "IOOOOO", WELL, *UPRIGHT_IN_THE_WELL).grade is Grade.BEST
    held = reviewed("marathon", "OIOOOO", WELL, Action.HOLD, *UPRIGHT_IN_THE_WELL)
    assert held.accuracy == 100


def test_a_small_clear_costs_only_where_the_aim_is_not_lines():
    position = ("LIOOJJ", ["XXXXXXXX..", *WELL[:3]], Action.ROTATE_CCW, Action.TO_RIGHT_WALL)
    assert not verdict_on("sprint", *position).is_fault
    assert verdict_on("versus", *position).cost > verdict_on("sprint", *position).cost


def test_the_line_that_reaches_the_goal_is_never_a_mistake():
    position = ("OJSZSZ", ["XXXX..XXXX", "XXXX.XXXXX", "XXXX.XXXXX"])
    assert verdict_on("sprint", *position, lines=1).grade is Grade.BEST


def test_passing_up_the_last_line_of_a_sprint_is_a_fault():
    verdict = verdict_on("sprint", "OSSSSS", ["XXXX..XXXX"], Action.TO_LEFT_WALL, lines=1)
    assert verdict.reason == "missed the finish"


def test_a_dig_minds_the_garbage():
    script = Script("dig", 1, queue="IOOOOO")
    hole = script.game.board.rows[-1].index(".")
    review = review_of(
        script.press([Action.TO_LEFT_WALL, *[Action.RIGHT] * min(hole, 6), DROP]).replay
    )
    assert review.verdicts[0].is_mistake
    assert (hole, 8) in better_cells(review)


def test_topping_out_needlessly_is_a_blunder():
    verdict = verdict_on("marathon", "OOOOOO", ["....XX...."] * 20)
    assert (verdict.grade, verdict.reason) == (Grade.BLUNDER, "topped out")


def test_pieces_out_of_sight_change_nothing():
    board = ["XXXXX....."]
    assert verdict_on("versus", "OLJSZOIII", board) == verdict_on("versus", "OLJSZOTTT", board)


def test_classic_never_asks_for_what_das_cannot_reach():
    """The I has 4 columns to go: 28 frames, in which it falls 5 rows at level 12 and 28 at 29."""

    def verdict_at(level):
        script = Script("classic", 1, {"level": level}, "IO", ["XXXXXXXXX."] * 8)
        review = review_of(script.press([Action.SOFT_DROP] * 12).replay)
        return judge(review.case(0)._replace(game=replace(review.turns[0].game, level=level)))

    assert verdict_at(12).reason == "missed a Tetris"
    assert verdict_at(29).reason != "missed a Tetris"


def test_damaged_verdicts_are_made_anew():
    assert [memory.verdicts_in(it, MODERN) for it in ("", "[1]", '[[9,0,0,0,"",[],0]]', "{")] == [
        []
    ] * 4


def test_a_piece_that_only_blocks_the_next_is_not_said_to_have_topped_out():
    review = reviewed("marathon", "OOOOOO", ["....XX...."] * 20)
    assert judge(review.case(0)._replace(outcome=None)).reason == "left no room for the next piece"


@pytest.fixture(scope="module")
def lost_game():
    return review_of(topped_out())


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_reaches_the_json_as_its_words_and_counts_towards_a_habit(lost_game, reason):
    fault = lost_game.verdicts[lost_game.faults[0]]._replace(reason=reason)
    review = lost_game.with_verdicts(
        [Verdict(Grade.BEST, 0)] * (len(lost_game.turns) - 1) + [fault]
    )
    stored = review.with_verdicts(memory.verdicts_in(memory.text_of(review.verdicts), MODERN))
    printed = json.loads(json.dumps(review_as_json([stored])))
    assert [piece["reason"] for piece in printed["pieces"][-2:]] == ["", reason.value]
    assert [habit["times"] for habit in printed["habits"]] == [1]


def test_a_stored_verdict_with_an_unknown_reason_is_made_anew():
    assert (
        memory.verdicts_in('[[3,0,0,2,"made a hole",[],0]]', MODERN)[0].reason is Reason.MADE_HOLE
    )
    assert memory.verdicts_in('[[3,0,0,2,"made a mess",[],0]]', MODERN) == []
