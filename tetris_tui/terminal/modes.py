"""The escape sequences that set a terminal up for the game, and put it back."""

from tetris_tui.terminal import questions
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.questions import TerminalReport

# The alternate screen, no cursor, no wrapping, reports of focus, and bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# All five flags of the kitty keyboard protocol, and the question whether they took effect.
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
_GO_TO_SECOND_ROW = "\x1b[2H"
# Where the mouse is not reported, many terminals turn the wheel into arrow keys.
_WHEEL_SILENT = "\x1b[?1007l"
_WHEEL_AS_ARROWS = "\x1b[?1007h"


def questions_for(capabilities: Capabilities) -> str:
    """Return the questions to ask such a terminal.

    Some terminals print the tail of a question, so ask before the screen is painted.
    """
    output = ""
    if not capabilities.is_basic:
        output += questions.ASK_MODES + questions.ASK_MODEL
    if capabilities.unicode:
        output += _GO_TO_SECOND_ROW + questions.ASK_WIDTH
    return output


def wants_keyboard(capabilities: Capabilities) -> bool:
    """Tell whether to turn the kitty keyboard protocol on."""
    if capabilities.forces_releases is None:
        return not capabilities.is_basic
    return capabilities.forces_releases


def switch(old: Capabilities | None, new: Capabilities | None, report: TerminalReport) -> str:
    """Return the output that changes the input modes for `old` into those for `new`.

    None stands for the terminal as the game found it.
    """
    restore_wheel = _WHEEL_AS_ARROWS if report.wheel_sends_arrows else ""
    output = ""
    for is_wanted, turn_on, turn_off in (
        (wants_keyboard, PUSH_KEYBOARD, POP_KEYBOARD),
        (_wants_mouse, MOUSE_ON, MOUSE_OFF),
        (_wants_silent_wheel, _WHEEL_SILENT, restore_wheel),
    ):
        was_on = old is not None and is_wanted(old)
        will_be_on = new is not None and is_wanted(new)
        if was_on != will_be_on:
            output += turn_on if will_be_on else turn_off
    return output


def _wants_mouse(capabilities: Capabilities) -> bool:
    return capabilities.mouse


def _wants_silent_wheel(capabilities: Capabilities) -> bool:
    return not capabilities.mouse and not capabilities.is_basic
