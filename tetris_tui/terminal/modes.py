"""The escape sequences that set a terminal up for the game, and put it back."""

from collections.abc import Callable

from tetris_tui.terminal import questions
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.questions import TerminalReport

# Other screen, no cursor, no wrapping, reports of focus, bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# All five flags of the kitty keyboard protocol, and the question whether they took.
PUSH_KEYBOARD = "\x1b[>31u" + questions.ASK_KEYBOARD
POP_KEYBOARD = "\x1b[<u"
# These change the flags that were pushed, so the one pop still restores the terminal.
# iTerm2's input methods type nothing while all keys are reported (flag 8). Releases (flag 2) go
# too: without flag 8, older terminals send the release of Enter or Backspace as a second press.
KEYS_AS_TEXT = "\x1b[=5u" + questions.ASK_KEYBOARD
KEYS_AS_EVENTS = "\x1b[=31u" + questions.ASK_KEYBOARD
# Clicks, the wheel and drags. Mere movement is not asked for: it would wake an idle game.
MOUSE_ON = "\x1b[?1000h\x1b[?1002h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
# What stands between these is shown all at once.
BEGIN_FRAME = "\x1b[?2026h"
END_FRAME = "\x1b[?2026l"
_SECOND_ROW = "\x1b[2H"
# Where the mouse is not reported, many terminals turn the wheel into arrow keys.
_WHEEL_SILENT = "\x1b[?1007l"
_WHEEL_AS_ARROWS = "\x1b[?1007h"


def questions_for(capabilities: Capabilities) -> str:
    """Some terminals print the tail of a question, so ask before the screen is painted."""
    width = _SECOND_ROW + questions.ASK_WIDTH if capabilities.unicode else ""
    return width if capabilities.is_basic else questions.ASK_MODES + questions.ASK_MAKE + width


def wants_keyboard(capabilities: Capabilities) -> bool:
    return (
        not capabilities.is_basic
        if capabilities.forces_releases is None
        else capabilities.forces_releases
    )


def switch(old: Capabilities | None, new: Capabilities | None, found: TerminalReport) -> str:
    """From the modes for one set of abilities to those for another. None is as it was found."""
    modes: tuple[tuple[Callable[[Capabilities], bool], str, str], ...] = (
        (wants_keyboard, PUSH_KEYBOARD, POP_KEYBOARD),
        (lambda it: it.mouse, MOUSE_ON, MOUSE_OFF),
        (
            lambda it: not (it.mouse or it.is_basic),
            _WHEEL_SILENT,
            _WHEEL_AS_ARROWS * found.wheel_sends_arrows,
        ),
    )
    codes = ""
    for is_wanted, on, off in modes:
        was, will_be = (it is not None and is_wanted(it) for it in (old, new))
        codes += "" if was == will_be else on if will_be else off
    return codes
