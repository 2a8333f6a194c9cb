"""Players' names: cleaned, and each kept by the first key that takes it."""

import re
from collections.abc import Callable
from itertools import count

from tetris_tui.formats.text import MAX_NAME, label

GUEST_MARK = "~guest"
"""No cleaned name has a `~`, so a guest cannot pass for anyone."""

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


def cleaned(wanted: str) -> str:
    kept = (it for it in label(wanted, 4 * MAX_NAME) if it.isalnum() or it in "_-. ")
    return label("".join(it for it in kept if it not in _BLANK_LETTERS)) or "player"


def free_name(wanted: str, is_taken: Callable[[str], bool], mark: str = "") -> str:
    """The cleaned name, with the lowest suffix that makes it nobody else's."""
    base = cleaned(wanted)
    if re.fullmatch(r"bot \d+[a-z]?", base, re.IGNORECASE):
        base = base.replace(" ", "_")
    suffixes = (f"{f'-{number}' if number > 1 else ''}{mark}" for number in count(1))
    candidates = (base[: MAX_NAME - len(suffix)].strip() + suffix for suffix in suffixes)
    return next(name for name in candidates if not is_taken(name))
