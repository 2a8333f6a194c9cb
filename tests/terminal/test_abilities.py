import pytest

from tetris_tui.terminal.abilities import Abilities, Depth


@pytest.mark.parametrize(
    ("environ", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE),
        ({"TERM": "xterm-kitty"}, Depth.TRUE),
        ({"TERM": "tmux-256color"}, Depth.XTERM),
        ({"TERM": "vte-256color"}, Depth.XTERM),
        ({"TERM": "xterm"}, Depth.ANSI),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, Depth.ANSI),
        ({"TERM": "vt100"}, Depth.NONE),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, Depth.NONE),
        ({"TERM": "xterm", "NO_COLOR": ""}, Depth.ANSI),
    ],
)
def test_depth(environ, depth):
    assert Abilities.of(environ).depth is depth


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
def test_unicode(environ, here, over_ssh):
    assert Abilities.of(environ).unicode is here
    assert Abilities.of(environ, assume_utf8=True).unicode is over_ssh
