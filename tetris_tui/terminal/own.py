"""The size of this process's own terminal, and whether the game can run in it, on any system."""

import os
import sys

from tetris_tui.terminal.capabilities import DUMB_TERMS, is_in_a_browser


def terminal_size() -> tuple[int, int]:
    """Return the real columns and rows. `shutil` would believe a stale COLUMNS or LINES."""
    try:
        columns, lines = os.get_terminal_size(1)
    except OSError:
        columns = lines = 0
    return columns or 80, lines or 24


def why_unplayable() -> str | None:
    """Return what keeps the game from running on standard input and output, if anything does."""
    if is_in_a_browser():
        return None
    if sys.platform == "win32":
        from tetris_tui.terminal.console import why_unusable

        return why_unusable()
    if not (os.isatty(0) and os.isatty(1)):
        return "this needs a terminal, and its input or output is not one (over ssh, use -t)"
    if os.environ.get("TERM") in DUMB_TERMS:
        return f"this needs a terminal that can move the cursor, not TERM={os.environ['TERM']}"
    return None
