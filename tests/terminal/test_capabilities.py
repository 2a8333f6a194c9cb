"""Colours and Unicode, as read from a terminal's environment variables."""

import pytest

from tetris_tui.terminal.capabilities import Capabilities, ColourDepth


@pytest.mark.parametrize(
    ("environ", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, ColourDepth.TRUE),
        ({"TERM": "xterm-kitty"}, ColourDepth.TRUE),
        ({"TERM": "tmux-256color"}, ColourDepth.XTERM),
        ({"TERM": "vte-256color"}, ColourDepth.XTERM),
        ({"TERM": "xterm"}, ColourDepth.ANSI),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, ColourDepth.ANSI),
        ({"TERM": "vt100"}, ColourDepth.NONE),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, ColourDepth.NONE),
        ({"TERM": "xterm", "NO_COLOR": ""}, ColourDepth.ANSI),
    ],
)
def test_the_colour_depth_follows_term_colorterm_and_no_color(environ, depth):
    assert Capabilities.of(environ).depth is depth


@pytest.mark.parametrize(
    ("environ", "here", "over_ssh"),
    [
        ({"LANG": "de_DE.utf8"}, True, True),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "C"}, False, False),
        ({"LANG": "en_US.ISO-8859-1"}, False, False),
        ({"LANG": "C.UTF-8", "TERM": "vt100"}, False, False),
        ({"LANG": "en_IN"}, True, True),
        ({"LANG": "en_US"}, False, False),
        ({}, False, True),
    ],
)
def test_unicode_follows_the_locale_and_is_assumed_over_ssh(environ, here, over_ssh):
    assert Capabilities.of(environ).unicode is here
    assert Capabilities.of(environ, assume_utf8=True).unicode is over_ssh
