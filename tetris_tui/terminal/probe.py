"""Talking to this terminal without an App, for `tetris-tui doctor`."""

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
"""Waits for so many seconds at most. Raises `EOFError` if the terminal has gone."""

if sys.platform == "win32":
    from tetris_tui.terminal.console import Console

    _NAP = 0.25
    """A longer wait would not notice a signal."""

    @contextmanager
    def _talking(first: str, last: str) -> Iterator[_Read]:
        with Console() as console:
            answers = [console.write(first)]
            try:
                yield lambda timeout: answers.pop() if answers else console.read(timeout or _NAP)
            finally:
                console.write(last)

else:
    import select

    from tetris_tui.terminal.raw import STDIN, STDOUT, raw_mode

    def _read(timeout: float | None) -> bytes:
        if not select.select([STDIN], [], [], timeout)[0]:
            return b""
        if not (data := os.read(STDIN, 4096)):
            raise EOFError
        return data

    @contextmanager
    def _talking(first: str, last: str) -> Iterator[_Read]:
        handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        with raw_mode():
            os.write(STDOUT, first.encode())
            try:
                yield _read
            finally:
                os.write(STDOUT, last.encode())
                signal.signal(signal.SIGTERM, handler)


def findings(capabilities: Capabilities) -> TerminalReport:
    """It uses the cursor's row, which must not be the first."""
    asked = (
        ""
        if capabilities.is_basic
        else questions.ASK_MODES + questions.ASK_NAME + questions.ASK_MAKE
    )
    asked += _ERASE_ROW + questions.ASK_WIDTH * capabilities.unicode
    push, pop = (PUSH_KEYBOARD, POP_KEYBOARD) if not capabilities.is_basic else ("", "")
    decoder, deadline = Decoder(), time.monotonic() + _ANSWER_WAIT
    with _talking(push + asked + questions.ASK_LAST, pop + _ERASE_ROW) as read:
        while not decoder.findings.is_complete and (left := deadline - time.monotonic()) > 0:
            decoder.feed(read(left))
    return decoder.findings


@contextmanager
def listening(capabilities: Capabilities) -> Iterator[Iterator[tuple[bytes, list[Input]]]]:
    """The bytes of each read, and what the game makes of them."""

    def arrivals(read: _Read) -> Iterator[tuple[bytes, list[Input]]]:
        decoder = Decoder()
        decoder.forces_releases = capabilities.forces_releases
        while True:
            data = read(decoder.patience)
            yield data, decoder.feed(data) if data else decoder.flush()

    push, pop = (PUSH_KEYBOARD, POP_KEYBOARD) if wants_keyboard(capabilities) else ("", "")
    with _talking(push, pop) as read:
        yield arrivals(read)
