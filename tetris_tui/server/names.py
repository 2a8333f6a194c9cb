"""Players' names: cleaned, and each kept by the first key that takes it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from confusable_homoglyphs.confusables import confusables_data

from tetris_tui.formats.text import MAX_NAME, is_mark, label
from tetris_tui.storage.accounts import folded

GUEST_MARK = "~guest"
"""No cleaned name has a `~`, so a guest cannot pass for anyone."""

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


def cleaned(wanted: str) -> str:
    return label("".join(filter(_is_allowed, label(wanted, 4 * MAX_NAME)))) or "player"


def _is_allowed(character: str) -> bool:
    is_letter = character.isalnum() and character not in _BLANK_LETTERS
    return is_letter or is_mark(character) or character in "_-. "


def free_name(wanted: str, is_taken: Callable[[str], bool], mark: str = "") -> str:
    """The cleaned name, with the lowest suffix that makes it nobody else's."""
    base = cleaned(wanted)
    if re.fullmatch(r"bot \d+[a-z]?", base, re.IGNORECASE):
        base = base.replace(" ", "_")
    suffixes = (f"{f'-{number}' if number > 1 else ''}{mark}" for number in count(1))
    candidates = (base[: MAX_NAME - len(suffix)].strip() + suffix for suffix in suffixes)
    return next(name for name in candidates if not is_taken(name))


def likeness_to(names: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a name is one of those, or only looks like one."""
    taken = {shape for name in names for shape in _shapes(name)}
    return lambda name: not taken.isdisjoint(_shapes(name))


@lru_cache(maxsize=2**16)
def _shapes(name: str) -> tuple[str, ...]:
    """By Unicode's table of confusables. A capital I is like a small l, and is a small i too."""
    spellings = map(_drop_stray_marks, (unicodedata.normalize("NFKC", name), folded(name)))
    shapes = ("".join(map(_prototype, it)).casefold() for it in spellings)
    return tuple(re.sub("[-_. ]+", "_", it.replace("rn", "m")) for it in shapes)


def _drop_stray_marks(name: str) -> str:
    """Keep only the marks of their letter's own script.

    A vowel sign makes another Hindi name, but a dot added to a Latin one is a disguise.
    """
    kept: list[str] = []
    for character in name:
        if not is_mark(character) or (kept and _script(character) == _script(kept[-1])):
            kept.append(character)
    return "".join(kept)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


@lru_cache(maxsize=4096)
def _prototype(letter: str) -> str:
    """One of all that look like it, and the same for each of them."""
    alike = {letter}
    for _ in range(2):  # the table leads from a letter to its prototype, and from that to the rest
        alike |= {it["c"] for each in alike for it in confusables_data.get(each, ())}
    return min(alike, key=lambda it: (not it.isascii(), not it.isalpha(), not it.islower(), it))
