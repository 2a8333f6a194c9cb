"""The smallest windows, in columns and rows."""

Size = tuple[int, int]

WHOLE = (80, 23)
"""For every screen. It is what tmux leaves of a default window."""

SOLO = (40, 14)
"""For the menu, the settings, and a game played alone."""


def holds(window: Size, needed: Size) -> bool:
    return window[0] >= needed[0] and window[1] >= needed[1]
