"""The smallest windows, in columns and rows."""

from textual.geometry import Size

WHOLE = Size(80, 23)
"""Every screen fits in this. It is what tmux leaves of a default window."""

SOLO = Size(40, 14)
"""The menu, the settings, the dialogs and a game played alone fit in this."""


def holds(window: tuple[int, int], needed: Size) -> bool:
    """Tell whether a window is at least as large as is needed."""
    columns, rows = window
    return columns >= needed.width and rows >= needed.height


def at_least(window: Size, needed: Size) -> Size:
    """Return the size for which to lay out a screen that needs so much room.

    Behind the notice that the window is too small, a screen keeps the room that it needs. No widget
    then has to cope with less, and some of Textual's own raise when they get no columns.
    """
    return Size(max(window.width, needed.width), max(window.height, needed.height))
