"""Writing to the standard streams, outside the App."""

import io
import os
import sys

from tetris_tui.formats.text import printable


def configure_output() -> None:
    """Make sure that no name, whatever its letters, can end a command with an encoding error.

    Windows would otherwise write to a pipe or a file in its old code page.
    """
    is_ours_to_choose = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if is_ours_to_choose else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def complain(message: str) -> None:
    """Print a message on standard error, as one line."""
    print("tetris-tui:", *printable(message).split(), file=sys.stderr, flush=True)
