"""Raw mode for this process's own terminal on Unix, for both the game and `doctor`."""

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
