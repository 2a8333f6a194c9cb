"""A check on whether the search runs in C or in Python. Both give the same answers."""

from typing import NamedTuple

from tetris_tui.search.core import accelerator


class SearchSpeed(NamedTuple):
    """The search that is in use, in words for the player."""

    is_compiled: bool
    why_not: str
    cure: str
    """What the player can do to get the one in C, if anything."""


def check_search_speed() -> SearchSpeed:
    module, why_not, cure = accelerator.load()
    return SearchSpeed(module is not None, why_not, cure)
