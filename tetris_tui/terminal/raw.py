"""Raw mode for this process's own terminal on Unix, for both the game and `doctor`."""

import os
import select
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

assert sys.platform != "win32"

STDIN, STDOUT = 0, 1


@contextmanager
def raw_mode() -> Iterator[None]:
    """Take input byte by byte, with no echo and no signals, until the block ends."""
    before = termios.tcgetattr(STDIN)
    tty.setraw(STDIN, termios.TCSANOW)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            # Unread input would otherwise be typed into the shell.
            termios.tcflush(STDIN, termios.TCIFLUSH)
            termios.tcsetattr(STDIN, termios.TCSANOW, before)


def read_input(timeout: float | None) -> bytes:
    """Return the next input, or nothing if none comes in time. Raises `EOFError` at its end."""
    readable, _, _ = select.select([STDIN], [], [], timeout)
    if not readable:
        return b""
    data = os.read(STDIN, 4096)
    if not data:
        raise EOFError
    return data
