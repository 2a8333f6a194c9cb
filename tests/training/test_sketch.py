"""Editing a position."""

import pytest

from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.training import sketch


def test_a_board_is_as_high_as_its_highest_block():
    high = sketch.painted(Diagram(), sketch.stroke((0, 0), (2, 2)), "T")
    assert high.board == ("..T.......", ".T........", "T.........")
    assert sketch.painted(high, [(2, 2), (1, 1)], ".").board == ("T.........",)


def test_a_mirror_swaps_the_handed_pieces_everywhere():
    before = Diagram(("JJJ.....SX",), "L", "S,[^Z]p2")
    assert sketch.mirrored(before) == Diagram(("XZ.....LLL",), "J", "Z,[^S]p2")


def test_garbage_comes_and_goes_at_the_floor_while_there_is_room():
    start = Diagram(("T.........",))
    raised = sketch.with_garbage(start, hole=2)
    assert raised.board == ("T.........", "XX.XXXXXXX")
    assert sketch.without_its_lowest_row(raised) == start
    with pytest.raises(ValueError, match="no room"):
        sketch.with_garbage(Diagram(start.board * 20), 0)


@pytest.mark.parametrize(
    "text", ["t s z", "i, *P4", "[sz]p2", "[^T]p3", "*!", "[IOT]", "*,*", "T,*;I,*"]
)
def test_a_queue_comes_back_whole_from_a_fumen(text):
    diagram = sketch.with_queue(Diagram(hold="T"), text)
    assert Diagram.of_page([diagram.page]) == diagram
    assert Pattern.read(diagram.queue) == Pattern.read(text)
