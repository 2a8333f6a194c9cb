"""Players' names: clean_name, and each kept by the first key that takes it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from tetris_tui.formats.text import MAX_NAME, is_mark, label
from tetris_tui.storage.accounts import fold_name

GUEST_MARK = "~guest"
"""No cleaned name has a `~`, so a guest cannot pass for anyone."""

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


def clean_name(wanted: str) -> str:
    """Return the name with only the allowed characters, cut to length, and never empty."""
    shortened = label(wanted, 4 * MAX_NAME)
    return label("".join(filter(_is_allowed, shortened))) or "player"


def _is_allowed(character: str) -> bool:
    is_letter = character.isalnum() and character not in _BLANK_LETTERS
    return is_letter or is_mark(character) or character in "_-. "


def free_name(wanted: str, is_taken: Callable[[str], bool], mark: str = "") -> str:
    """Return the cleaned name, with the lowest suffix that makes it nobody else's, and the mark."""
    base = clean_name(wanted)
    if re.fullmatch(r"bot \d+[a-z]?", base, re.IGNORECASE):  # nobody may pass for a bot
        base = base.replace(" ", "_")
    number = 1
    while True:
        suffix = mark if number == 1 else f"-{number}{mark}"
        name = base[: MAX_NAME - len(suffix)].strip() + suffix
        if not is_taken(name):
            return name
        number += 1


def lookalike_test(names: Iterable[str]) -> Callable[[str], bool]:
    """Return a function that tells whether a name is one of these, or only looks like one."""
    taken = {skeleton for name in names for skeleton in _skeletons(name)}
    return lambda name: not taken.isdisjoint(_skeletons(name))


@lru_cache(maxsize=2**16)
def _skeletons(name: str) -> tuple[str, str]:
    """Return a name's skeleton both as it is written and in lower case.

    Both are needed, since a capital I looks like a small l, and is a small i too.
    """
    return _skeleton(unicodedata.normalize("NFKC", name)), _skeleton(fold_name(name))


def _skeleton(name: str) -> str:
    """Reduce a name to a form that its lookalikes share, by Unicode's table of confusables."""
    letters = "".join(map(_prototype, _drop_stray_marks(name))).casefold()
    return re.sub("[-_. ]+", "_", letters.replace("rn", "m"))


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
    """Return the one letter that stands for all those that look like this one."""
    lookalikes = {letter}
    for _ in range(2):  # the table leads from a letter to its prototype, and from that to the rest
        for known in list(lookalikes):
            lookalikes.update(entry["c"] for entry in confusables_data.get(known, ()))
    return min(lookalikes, key=_small_ascii_letters_first)


def _small_ascii_letters_first(letter: str) -> tuple[bool, bool, bool, str]:
    return not letter.isascii(), not letter.isalpha(), not letter.islower(), letter
