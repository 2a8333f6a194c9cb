"""The bytes that the painter sends, and what a terminal then shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.segment import Segment
from rich.style import Style

from tests.support.display import Display
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.terminal.painter import Painter

RED = Style(color="#ff0000")


def test_only_what_differs_is_sent():
    painter = Painter(10, 2, Capabilities())
    painter.paint(0, 1, [Segment("ab", RED), Segment("cd", RED)])
    assert painter.paint(0, 1, [Segment("ab", RED), Segment("cd", RED)]) == ""
    assert painter.paint(0, 1, [Segment("ab", RED), Segment("xy", RED)]) == "\x1b[2;3Hxy"


@pytest.mark.parametrize(
    ("depth", "codes"),
    [
        (ColourDepth.TRUE, "0;38;2;255;0;0"),
        (ColourDepth.XTERM, "0;38;5;196"),
        (ColourDepth.NONE, "0"),
    ],
)
def test_one_style_is_written_for_each_terminals_own_depth(depth, codes):
    output = Painter(4, 1, Capabilities(depth)).paint(0, 0, [Segment("a", RED)])
    assert output == f"\x1b[1;1H\x1b[{codes}ma"


@given(st.text(max_size=20), st.booleans())
def test_text_never_reaches_the_terminal_as_a_control_character(text, unicode):
    output = Painter(50, 1, Capabilities(unicode=unicode)).paint(0, 0, [Segment("x" + text)])
    written = output.removeprefix("\x1b[1;1H\x1b[0m")
    assert written.isprintable()
    assert unicode or written.isascii()


STYLES = {"default": Style(), "red": Style(color="red"), "blue": Style(color="blue", bold=True)}
paints = st.tuples(st.integers(0, 8), st.text("ab█ ", max_size=6), st.sampled_from(sorted(STYLES)))


@given(st.lists(paints, max_size=12))
def test_the_terminal_ends_up_showing_what_was_painted(painted):
    painter, display = Painter(8, 1, Capabilities()), Display(9, 1)
    expected = [(" ", "default")] * 8
    for x, text, colour in painted:
        display.take(painter.paint(x, 0, [Segment(text, STYLES[colour])]).encode())
        for column, character in list(enumerate(text, x))[: 8 - x]:
            expected[column] = (character, colour)
    row = display.screen.buffer[0]
    for x, (character, colour) in enumerate(expected):
        assert row[x].data == character
        if character != " ":  # the text colour of a space cannot be seen, so it is not sent
            assert row[x].fg == colour


@pytest.mark.parametrize(
    ("url", "capabilities", "is_sent"),
    [
        ("https://example.org/?a@b", Capabilities(), True),
        ("https://example.org/", Capabilities(is_basic=True), False),
        ("https://example.org/\x1b[2J", Capabilities(), False),
        ("https://example.org/" + "a" * 2000, Capabilities(), False),
    ],
)
def test_a_hyperlink_is_sent_whole_or_not_at_all(url, capabilities, is_sent):
    output = Painter(9, 1, capabilities).paint(0, 0, [Segment("link", Style(link=url))])
    assert (f"\x1b]8;;{url}\x1b\\link\x1b]8;;\x1b\\" in output) == is_sent
    assert ("example" in output) == is_sent


def test_the_same_text_painted_over_a_hyperlink_takes_the_link_away():
    painter = Painter(9, 1, Capabilities())
    painter.paint(0, 0, [Segment("link", Style(link="https://example.org/"))])
    assert painter.paint(0, 0, [Segment("link")]).endswith("link")


def test_marks_are_sent_with_their_letters_and_take_no_column():
    output = Painter(12, 1, Capabilities()).paint(0, 0, [Segment("नमस्ते สวัสดี"), Segment("|")])
    assert output == "\x1b[1;1H\x1b[0mनमस्ते สวัสดี\x1b[1;10H|"


def test_the_columns_that_vowel_signs_may_have_run_into_are_painted_again():
    painter = Painter(8, 1, Capabilities())
    painter.paint(0, 0, [Segment("हिन्दी"), Segment("     ")])
    assert painter.paint(0, 0, [Segment("abc"), Segment("     ")]) == "\x1b[1;1Habc     "
