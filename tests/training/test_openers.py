"""The opener library, and dealing and following an opener."""

import re
from collections import Counter

import pytest

from tests.support.outside import shared_cases
from tetris_tui import Action, new_game, reduce
from tetris_tui.engine.clears import Spin
from tetris_tui.formats import fumen
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.placements import Placement, piece_covering
from tetris_tui.search.progress import finish
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.openers import (
    count_building_bags,
    deal_opener,
    find_opener,
    find_way_to_finish,
    pick_next_goal,
    read_opener_goal,
    stages_of,
)
from tetris_tui.training.stages import Stage

MODERN = RULE_SETS["modern"]


def counts(name):
    return finish(count_building_bags(MODERN, find_opener(name)))


def test_any_colouring_counts_toward_the_published_rate():
    assert counts("flat top") == (3108, 3360)


@pytest.mark.parametrize("case", shared_cases("openers.jsonl"), ids=lambda case: case["name"])
def test_the_published_counts(case):
    if case["name"] == "BT Cannon":
        assert counts(case["name"])[0] == 4250
    elif published := case.get("published"):
        assert counts(case["name"]) == (published["one_side"], published["with_mirror"])
    else:
        assert find_opener(case["name"]).hold


def test_seven_of_the_library_have_later_bags():
    assert len([opener for opener in OPENERS if len(opener.stages) > 1]) == 7


@pytest.mark.parametrize("opener", OPENERS, ids=lambda opener: opener.name)
def test_a_stage_begins_with_what_the_last_one_left(opener):
    left = []
    for stage in stages_of(opener):
        assert [row for row in stage.board if "X" in row] == left
        left = [re.sub("[^.]", "X", row) for row in stage.rows if "." in row]


@pytest.mark.parametrize("name", ["", "tki", "nothing"])
def test_a_name_must_fit_one_opener(name):
    with pytest.raises(ValueError, match="no one opener"):
        find_opener(name)


def test_a_dealt_bag_is_a_bag_and_can_be_spoilt():
    deal = finish(deal_opener(MODERN, read_opener_goal("MKO", with_later_bags=False), 5))
    game = new_game("practice", queue=deal.queue)
    (stage,) = deal.stages
    assert sorted(deal.queue) == sorted("IOTSZJL")
    assert finish(find_way_to_finish(game, stage.target, {})).keys() == stage.colours.keys()
    held = reduce(new_game("practice", queue="TTTTTTTT"), Action.HOLD)
    assert finish(find_way_to_finish(held, stage.target, {})) is None


def test_a_colouring_must_leave_the_pieces_for_the_next_stage():
    """Two I's or two O's fill the box, but only an I fills the gap that comes after opener."""
    box, gap = Stage(("????......",) * 2), Stage(("XXXXIIII..", "XXXXXXXXX."))
    colours = dict.fromkeys(box.colours, "I")

    def way(queue):
        return finish(
            find_way_to_finish(new_game("practice", queue=queue), box.target, colours, [gap])
        )

    assert set(way("IIIT" + "T" * 6).values()) == {"I"}
    assert set(way("OIOT" + "T" * 6).values()) == {"O"}
    assert way("IITT" + "T" * 6) is None


def test_a_slot_takes_only_a_spin_that_clears_its_rows():
    target = Stage(("X..X......", "XtttXXXXXX", "XXtXXXXXXX")).target
    piece = piece_covering(MODERN, "T", target.slot)
    assert target.after(MODERN, Placement(piece)) is None
    assert target.after(MODERN, Placement(piece, Spin.FULL)).cells == set()


def test_a_fumen_is_a_target_by_its_colours_its_grey_or_its_pieces():
    coloured = Stage.of_fumen([fumen.Page(("OO........", "OOXXXX...."))])
    assert (coloured.pieces, coloured.board[-1]) == ("O", "..XXXX....")
    assert Stage.of_fumen([fumen.Page(("XXXX......",))]).target.pieces == 1
    placed = Stage.of_fumen(fumen.decode("v115@vhGWSJSwBXmBUoBVhBZnBTpB"))
    assert sorted(placed.colours.values()) == sorted("JLSZTIO" * 4)
    with pytest.raises(ValueError, match="3 cells"):
        Stage.of_fumen([fumen.Page(("TTT.......",))])


def test_a_weak_opener_comes_back_most_often_but_never_twice_running():
    results = {opener.name: "11111" for opener in OPENERS} | {"MKO": "11000", "Pelican": "0"}
    picks = Counter(pick_next_goal(results, "Pelican", seed) for seed in range(200))
    assert (picks.most_common(1)[0][0], picks["Pelican"]) == ("MKO", 0)
