"""Options in a fumen's comment, with the meanings in solution-finder's manual for `percent`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_tui.formats.diagram import Diagram
from tetris_tui.formats.fumen.finder_comment import FinderOptions, read_comment
from tetris_tui.formats.fumen.page import Page
from tetris_tui.rules.modern import MODERN


@pytest.mark.parametrize(
    ("comment", "pattern", "lines", "holds"),
    [
        ("2 -p *p4", "*p4", 2, True),
        ("6", "", 6, True),
        ("4 --patterns 'T,*; I,*'", "T,*;I,*", 4, True),
        ('--patterns="T, *p3" --clear-line=3 --hold no', "T,*p3", 3, False),
        ("-p T, *p3 is the way", "T,*p3", None, True),
        ("-c2 -H avoid -p [sz]P2", "[SZ]p2", 2, False),
        ("-p T -p I -H use -d softdrop -K srs -th 4", "T", None, True),
        ("1st bag -> TSD, it's -not- hard", "", None, True),
    ],
)
def test_a_comment_gives_the_pattern_the_height_and_hold(comment, pattern, lines, holds):
    found, options = read_comment(comment)
    options.check()
    assert (found, options.lines, options.holds) == (pattern, lines, holds)


@pytest.mark.parametrize(
    "option", ["-d harddrop", "-K @nullpomino180", "-p *p7{T<I}", "-H maybe", "-r true", "-P 2"]
)
def test_an_option_that_is_not_followed_is_named(option):
    with pytest.raises(ValueError, match="does not follow") as refusal:
        read_comment(f"4 {option}")[1].check()
    assert option in str(refusal.value)


def test_the_piece_that_a_page_with_a_pattern_places_is_part_of_the_board():
    piece = MODERN.new_piece("O")
    board = Diagram.of_page([Page((), "-p *p4", piece)]).board
    assert "".join(board).count("O") == 4


def test_options_can_follow_a_quiz():
    diagram = Diagram.of_page([Page((), "#Q=[](T)SZ -c 2 -H avoid")])
    assert diagram == Diagram(queue="TSZ", options=FinderOptions(2, holds=False))


@pytest.mark.parametrize("queue", ["", "TSZ", "*p4"])
def test_the_options_go_out_and_in_with_a_diagram(queue):
    diagram = Diagram((), "L", queue, FinderOptions(2, False, (("-d", "harddrop"),)))
    assert Diagram.of_page([diagram.page]) == diagram


@given(st.lists(st.sampled_from([*"24 '\"=,;{*T\x1b", "-p", "-c", "-H", "--x"]), max_size=12))
def test_any_comment_is_followed_or_is_refused_in_one_line(words):
    try:
        read_comment("".join(words))[1].check()
    except ValueError as refusal:
        assert str(refusal).isprintable()
