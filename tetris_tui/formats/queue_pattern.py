"""Sets of queues, as solution-finder writes them: `I,*p4`, `[SZ]p2`, `[^T]p3`, `*!`, `T,*;I,*`."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations, product

from tetris_tui.engine.rng import Rng
from tetris_tui.rules.srs import KINDS

MAX_LENGTH = 200_000

Part = tuple[str, int]
"""Some kinds, and how many of them come, in any order."""

_PART = re.compile(r"([IOTSZJL])|(?:\*|\[(\^?)([IOTSZJL]+)\])(!|P[0-9]{1,3})?")
_LONGEST_QUOTE = 30


class UnknownPieceError(ValueError):
    """A queue has a character that is neither a piece nor part of a pattern."""

    def __init__(self, character: str) -> None:
        super().__init__(character)
        self.for_plain_queue = f"unknown piece {character!r}; choose from {', '.join(KINDS)}"
        """The message for a place that takes no pattern."""

    def __str__(self) -> str:
        return f"{self.for_plain_queue}, or write a pattern such as I,*p4"


@dataclass(frozen=True, slots=True)
class Pattern:
    """A set of queues, which all have the same length."""

    alternatives: tuple[tuple[Part, ...], ...]
    """The lists of parts that semicolons separate. All give the same number of pieces."""

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Pattern":
        return cls((tuple(parts),))

    @classmethod
    def read(cls, text: str) -> "Pattern":
        """Read a pattern or a plain queue, or raise `ValueError`."""
        if len(text) > MAX_LENGTH:
            raise ValueError(f"the queue is too long: the limit is {MAX_LENGTH:,} characters")
        # Normalising the whole text would sort each run of combining marks, in quadratic time.
        narrow = "".join(unicodedata.normalize("NFKC", character) for character in text)
        written = re.sub(r"[\s,'\"]", "", narrow).split(";")
        alternatives = tuple(dict.fromkeys(_read_parts(each) for each in written if each))
        if len({_length(parts) for parts in alternatives}) > 1:
            raise ValueError("patterns that are joined by ; must have the same number of pieces")
        return cls(alternatives or ((),))

    def __str__(self) -> str:
        """Write it in capitals, with no space. Commas are left out of a plain queue."""
        return ";".join(_write_parts(parts) for parts in self.alternatives)

    @property
    def total(self) -> int:
        """The number of queues, where one that two alternatives give counts twice."""
        return sum(
            math.prod(
                math.perm(len(kinds), count) ** repeats
                for (kinds, count), repeats in Counter(parts).items()
            )
            for parts in self.alternatives
        )

    @property
    def length(self) -> int:
        """The number of pieces in each queue."""
        return _length(self.alternatives[0])

    def after(self, pieces: str) -> "Pattern":
        """Put these pieces in front of every queue."""
        first = tuple((kind, 1) for kind in pieces)
        return Pattern(tuple(first + parts for parts in self.alternatives))

    def queues(self) -> list[str]:
        """List each different queue once, as solution-finder counts them."""
        queues: list[str] = []
        for parts in self.alternatives:
            orders = (map("".join, permutations(kinds, count)) for kinds, count in parts)
            queues += map("".join, product(*orders))
        return list(dict.fromkeys(queues))

    def sample(self, seed: int) -> str:
        """Draw one of the queues."""
        chosen, _ = Rng.stream(seed, "alternative").below(len(self.alternatives))
        queue = []
        rng = Rng.stream(seed, "pattern")
        for kinds, count in self.alternatives[chosen]:
            left = list(kinds)
            for _ in range(count):
                index, rng = rng.below(len(left))
                queue.append(left.pop(index))
        return "".join(queue)


def _length(parts: Iterable[Part]) -> int:
    return sum(count for _, count in parts)


def _write_parts(parts: tuple[Part, ...]) -> str:
    separator = "," if any(len(kinds) > 1 for kinds, _ in parts) else ""
    return separator.join(_write_part(kinds, count) for kinds, count in parts)


def _write_part(kinds: str, count: int) -> str:
    left_out = "".join(kind for kind in KINDS if kind not in kinds)
    if len(kinds) == 1:
        named = kinds
    elif not left_out:
        named = "*"
    elif len(left_out) < len(kinds):
        named = f"[^{left_out}]"
    else:
        named = f"[{kinds}]"
    return f"{named}p{count}" if count > 1 else named


def _read_parts(written: str) -> tuple[Part, ...]:
    if (start := written.find("{")) >= 0:
        inside, brace, _ = written[start : start + _LONGEST_QUOTE].partition("}")
        raise ValueError(f"filters such as {inside + brace!r} are not supported")
    letters = "".join(letter.upper() if letter.isascii() else letter for letter in written)
    parts = []
    place = 0
    while place < len(letters):
        if (found := _PART.match(letters, place)) is None:
            raise UnknownPieceError(written[place])
        parts.append(_read_part(found))
        place = found.end()
    return tuple(parts)


def _read_part(found: re.Match[str]) -> Part:
    single, is_negated, listed, suffix = found.groups("")
    named = single or listed or KINDS
    if len(set(named)) < len(named):
        raise ValueError(f"a piece stands twice in [{named[:20]}]")
    if is_negated:
        kinds = "".join(kind for kind in KINDS if kind not in named)
    else:
        kinds = "".join(kind for kind in KINDS if kind in named)
    count = len(kinds) if suffix == "!" else int(suffix[1:] or 1)
    if not 1 <= count <= len(kinds):
        raise ValueError(f"{found[0].replace('P', 'p')} cannot take {count} of {len(kinds)} pieces")
    return kinds, count
