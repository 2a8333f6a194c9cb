"""Positions from fumens, and patterns of queues."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_tui import Action, reduce
from tetris_tui.formats.diagram import Diagram, FumenPosition
from tetris_tui.formats.fumen.codec import Page, encode
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.modern import MODERN


def start(text):
    return FumenPosition.at(text).diagram.setup("modern", 1).start()


def test_a_quiz_gives_hold_and_queue():
    game = start(encode([Page(("IIII..XXXX",), "#Q=[S](O)TZ")]))
    assert (game.hold, game.piece.kind, game.previews[:2]) == ("S", "O", "TZ")
    assert (game.board.rows, game.rules.gravity.floats) == (("IIII..XXXX",), True)


@pytest.mark.parametrize(
    ("comment", "queue"),
    [
        ("", "T"),
        ("#Q=[]()", "T"),
        ("#Q=[I]()O", "IO"),
        ("#Q=[](s)zl", "SZL"),
        ("#Q=[](S)Z is the way;#Q=[](I)", "SZ"),
        ("4 -p I,*p4", "I,*p4"),
        ("-p 'T, *p3'", "T,*p3"),
        ("a -p ointless remark", "T"),
    ],
)
def test_the_queue_is_the_comments_or_the_pages_piece(comment, queue):
    assert Diagram.of_page([Page((), comment, MODERN.new_piece("T"))]).queue == queue


def test_pages_that_place_pieces_give_the_queue():
    text = "v115@vhGWSJSwBXmBUoBVhBZnBTpB"
    queues = [FumenPosition.at(text, page).diagram.queue for page in (0, 5)]
    assert queues == ["JLSZTIO", "IO"]


def test_rows_that_are_full_already_earn_nothing():
    game = reduce(start("v115@JhBtB8DeywBtF8wwH8JeAgH"), Action.HARD_DROP)
    assert game.lines == 0


@pytest.mark.parametrize("queue", ["", "T", "TSZ", "[^T]p3,*!", "TS;IO"])
@pytest.mark.parametrize("hold", ["", "L"])
def test_a_diagram_goes_out_and_in_as_a_fumen(hold, queue):
    diagram = Diagram(("S.........", "XXXXXXXXXX"), hold, queue)
    assert FumenPosition.at(encode([diagram.page])).diagram == diagram


@pytest.mark.parametrize(
    ("text", "total", "length"),
    [
        ("*p7", 5040, 7),
        ("I,*p4", 840, 5),
        ("[SZ]p2", 2, 2),
        ("[^T]p3", 120, 3),
        ("*!", 5040, 7),
        ("t s [oi] *", 14, 4),
        ("T,*; I,*;", 14, 2),
        ("［SZ］！", 2, 2),
    ],
)
def test_patterns(text, total, length):
    pattern = Pattern.read(text)
    queues = set(pattern.queues())
    assert pattern.total == len(queues) == total
    assert {len(queue) for queue in queues} == {length}
    assert {pattern.sample(seed) for seed in range(20)} <= queues


def test_a_queue_that_two_alternatives_give_is_listed_once():
    assert Pattern.read("T[SZ];[TI]S").queues() == ["TS", "TZ", "IS"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("T;IJ", "same number"),
        ("*p7{T<I},*", "filters such as '{T<I}'"),
        ("*p8", "cannot take 8 of 7"),
        ("[SS]", "twice"),
        ("[^IOTSZJL]", "1 of 0"),
        ("[SZ", r"'\['"),
    ],
)
def test_a_bad_pattern_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        Pattern.read(text)


@given(st.text("IOTtp*![]^,12ß;{ \x1b", max_size=12))
def test_any_text_is_a_pattern_or_is_refused_in_one_line(text):
    try:
        pattern = Pattern.read(text)
    except ValueError as refusal:
        assert str(refusal).isprintable()
    else:
        assert len(pattern.sample(0)) == pattern.length
