"""Talking to this terminal without an App: for `tetris-tui doctor`, and as the game ends."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tetris_tui.terminal import questions
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.decoder import Decoder, Input
from tetris_tui.terminal.modes import POP_KEYBOARD, PUSH_KEYBOARD, wants_keyboard
from tetris_tui.terminal.questions import TerminalReport

_ANSWER_WAIT = 1.0
_ERASE_ROW = "\r\x1b[K"

_Read = Callable[[float | None], bytes]
"""A function that waits up to the given seconds for input, and raises `EOFError` at its end."""

if sys.platform == "win32":
    from tetris_tui.terminal.console import Console

    _LONGEST_WAIT = 0.25
    """A longer wait would not notice a signal."""

    @contextmanager
    def _open_terminal(set_up: str, restore: str) -> Iterator[_Read]:
        """Enter raw mode and write `set_up`. On the way out, write `restore`."""
        with Console() as console:
            answers = [console.write(set_up)]

            def read(timeout: float | None) -> bytes:
                return answers.pop() if answers else console.read(timeout or _LONGEST_WAIT)

            try:
                yield read
            finally:
                console.write(restore)

else:
    from tetris_tui.terminal.raw import STDOUT, raw_mode, read_input

    @contextmanager
    def _open_terminal(set_up: str, restore: str) -> Iterator[_Read]:
        """Enter raw mode and write `set_up`. On the way out, write `restore`."""
        handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        with raw_mode():
            os.write(STDOUT, set_up.encode())
            try:
                yield read_input
            finally:
                os.write(STDOUT, restore.encode())
                signal.signal(signal.SIGTERM, handler)


def ask_terminal(capabilities: Capabilities) -> TerminalReport:
    """Ask the terminal about itself. This uses the cursor's row, which must not be the first."""
    set_up = restore = ""
    if not capabilities.is_basic:
        set_up = PUSH_KEYBOARD + questions.ASK_MODES + questions.ASK_NAME + questions.ASK_MODEL
        restore = POP_KEYBOARD
    set_up += _ERASE_ROW
    if capabilities.unicode:
        set_up += questions.ASK_WIDTH

    deadline = time.monotonic() + _ANSWER_WAIT
    with _open_terminal(set_up + questions.ASK_LAST, restore + _ERASE_ROW) as read:
        return read_answers(read, deadline)


def read_answers(read: _Read, deadline: float) -> TerminalReport:
    """Read up to the answer to `ASK_LAST`, or until the deadline. Keys among it are dropped."""
    decoder = Decoder()
    while not decoder.report.is_complete and (remaining := deadline - time.monotonic()) > 0:
        decoder.feed(read(remaining))
    return decoder.report


@contextmanager
def listening(capabilities: Capabilities) -> Iterator[Iterator[tuple[bytes, list[Input]]]]:
    """Give an iterator over the bytes of each read, paired with what the game makes of them."""

    def decode_reads(read: _Read) -> Iterator[tuple[bytes, list[Input]]]:
        decoder = Decoder()
        decoder.forces_releases = capabilities.forces_releases
        while True:
            data = read(decoder.flush_delay)
            inputs = decoder.feed(data) if data else decoder.flush()
            yield data, inputs

    set_up, restore = (PUSH_KEYBOARD, POP_KEYBOARD) if wants_keyboard(capabilities) else ("", "")
    with _open_terminal(set_up, restore) as read:
        yield decode_reads(read)
