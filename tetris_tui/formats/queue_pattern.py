"""Sets of queues, as solution-finder writes them: `I,*p4`, `[SZ]p2`, `[^T]p3`, `*!`."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product

from tetris_tui.engine.rng import Rng

KINDS = "IOTSZJL"
MAX_LENGTH = 200_000

_PART = re.compile(r"([IOTSZJL])|(?:\*|\[(\^?)([IOTSZJL]+)\])(!|P[0-9]{1,3})?")


@dataclass(frozen=True, slots=True)
class Pattern:
    parts: tuple[tuple[str, int], ...]
    """Each is some kinds, and how many of them come, in any order."""

    @classmethod
    def read(cls, text: str) -> "Pattern":
        """Raises `ValueError`."""
        if len(text) > MAX_LENGTH:
            raise ValueError(f"the queue is too long: the limit is {MAX_LENGTH:,} characters")
        written = re.sub(r"[\s,'\"]", "", unicodedata.normalize("NFKC", text))
        letters = "".join(it.upper() if it.isascii() else it for it in written)
        parts, place = [], 0
        while place < len(letters):
            if (found := _PART.match(letters, place)) is None:
                raise ValueError(
                    f"unknown piece {written[place]!r}; choose from {', '.join(KINDS)}, "
                    "or write a pattern such as I,*p4"
                )
            parts.append(_part(found))
            place = found.end()
        return cls(tuple(parts))

    def __str__(self) -> str:
        """In capitals, with no space. Commas are left out of a plain queue."""
        words = [_words(*it) for it in self.parts]
        return ("," if any(len(kinds) > 1 for kinds, _ in self.parts) else "").join(words)

    @property
    def total(self) -> int:
        return math.prod(math.perm(len(kinds), count) for kinds, count in self.parts)

    @property
    def length(self) -> int:
        return sum(count for _, count in self.parts)

    def queues(self) -> Iterator[str]:
        orders = (map("".join, permutations(kinds, count)) for kinds, count in self.parts)
        return map("".join, product(*orders))

    def sample(self, seed: int) -> str:
        queue, rng = "", Rng.stream(seed, "pattern")
        for kinds, count in self.parts:
            left = list(kinds)
            for _ in range(count):
                index, rng = rng.below(len(left))
                queue += left.pop(index)
        return queue


def _words(kinds: str, count: int) -> str:
    left_out = "".join(it for it in KINDS if it not in kinds)
    listed = f"[^{left_out}]" if len(left_out) < len(kinds) else f"[{kinds}]"
    named = kinds if len(kinds) == 1 else listed if left_out else "*"
    return named + f"p{count}" * (count > 1)


def _part(found: re.Match[str]) -> tuple[str, int]:
    single, is_negated, listed, suffix = found.groups("")
    named = single or listed or KINDS
    if len(set(named)) < len(named):
        raise ValueError(f"a piece stands twice in [{named[:20]}]")
    kinds = "".join(it for it in KINDS if (it in named) != bool(is_negated))
    count = len(kinds) if suffix == "!" else int(suffix[1:] or 1)
    if not 1 <= count <= len(kinds):
        raise ValueError(f"{found[0].replace('P', 'p')} cannot take {count} of {len(kinds)} pieces")
    return kinds, count
