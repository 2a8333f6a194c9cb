"""The options that solution-finder takes from a fumen's comment: `2 -p *p4 -H avoid`."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.formats.text import printable

PATTERNS, CLEAR_LINE, HOLD, DROP, KICKS = "-p", "-c", "-H", "-d", "-K"

_SHORT_NAMES = {
    "--patterns": PATTERNS,
    "--clear-line": CLEAR_LINE,
    "--hold": HOLD,
    "--drop": DROP,
    "--kicks": KICKS,
    "--threads": "-th",
    "--tree-depth": "-td",
    "--failed-count": "-fc",
    "--log-path": "-lp",
}
_WITHOUT_EFFECT = ("-th", "-td", "-fc", "-lp")
"""The options that change how solution-finder runs or what it prints, but never a count."""
_DEFAULTS = {DROP: ("soft", "softdrop"), KICKS: ("srs", "@srs", "+srs", "default")}
_YES = ("use", "true", "t", "yes", "y", "ok", "on", "enable", "visible")
_NO = ("avoid", "false", "f", "no", "n", "ng", "off", "disable", "hidden")

_WORD = re.compile(r"""(?:[^\s'"=]+=)?(?:'[^']*'|"[^"]*")\S*|\S+""")
_OPTION = re.compile(r"(--?[A-Za-z][A-Za-z-]*)=?(.*)", re.DOTALL)
_NUMBER = re.compile("[0-9]{1,9}")
_SEPARATORS = (",", ";")
_LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class FinderOptions:
    """The options, apart from the queues, by which perfect clears are to be counted."""

    lines: int | None = None
    holds: bool = True
    others: tuple[tuple[str, str], ...] = ()
    """The options that are not followed, each as its short name and its value."""

    def __str__(self) -> str:
        options = [] if self.lines is None else [(CLEAR_LINE, str(self.lines))]
        if not self.holds:
            options.append((HOLD, "avoid"))
        return " ".join(_write(*option) for option in (*options, *self.others))

    @property
    def without_effect(self) -> list[str]:
        """The options that are not followed, and that no count depends on."""
        return [_quote(name, value) for name, value in self.others if name in _WITHOUT_EFFECT]

    def without(self, overruled: Container[str]) -> "FinderOptions":
        """Forget some options that are not followed, by their short names."""
        others = tuple((name, value) for name, value in self.others if name not in overruled)
        return replace(self, others=others)

    def check(self) -> None:
        """Raise `ValueError` if a count would be wrong for not following one of the options."""
        named = [_quote(name, value) for name, value in self.others if name not in _WITHOUT_EFFECT]
        if named:
            raise ValueError(f"the solver does not follow solution-finder's {', '.join(named[:5])}")


@lru_cache(maxsize=4)  # one comment can be carried through thousands of pages
def read_comment(comment: str) -> tuple[str, FinderOptions]:
    """Find the pattern of queues, which is empty if there is none, and the other options."""
    given = list(_split_options(comment))
    if not any(name in _SHORT_NAMES.values() for name, _ in given):
        return "", FinderOptions()  # ordinary words, of which some may begin with a dash
    pattern = ""
    lines = None
    holds = True
    others = []
    first_values = dict(reversed(given))  # solution-finder takes the first of a repeated option
    for name in dict(given):
        value = first_values[name]
        if name == PATTERNS and _is_a_pattern(value):
            pattern = "".join(value.split()).upper().replace("P", "p")
        elif name == CLEAR_LINE and _NUMBER.fullmatch(value):
            lines = int(value)
        elif name == HOLD and value.lower() in _YES + _NO:
            holds = value.lower() in _YES
        elif value.lower() not in _DEFAULTS.get(name, ()):
            others.append((name, value))
    return pattern, FinderOptions(lines, holds, tuple(others))


def _split_options(comment: str) -> Iterator[tuple[str, str]]:
    """Give each option's short name and value. A number at the start is the height."""
    words = _WORD.findall(comment)
    if words and _NUMBER.fullmatch(words[0]):
        words.insert(0, CLEAR_LINE)
    options: list[tuple[str, list[str]]] = []
    for word in words:
        if found := _OPTION.fullmatch(word):
            options.append((_SHORT_NAMES.get(found[1], found[1]), [found[2]] if found[2] else []))
        elif options:
            options[-1][1].append(word)
    for name, following in options:
        yield name, re.sub("['\"]", "", _first_value(following))


def _first_value(words: list[str]) -> str:
    """Take the first word, with those that go on with its pattern, as in `T, *p3`."""
    value = words[:1]
    for word in words[1:]:
        if not (value[-1].endswith(_SEPARATORS) or word.startswith((*_SEPARATORS, "*", "[", "{"))):
            break
        value.append(word)
    return " ".join(value)


def _is_a_pattern(text: str) -> bool:
    try:
        return Pattern.read(text).length > 0
    except ValueError:
        return False


def _write(name: str, value: str) -> str:
    return f"{name} '{value}'" if len(value.split()) > 1 else f"{name} {value}".rstrip()


def _quote(name: str, value: str) -> str:
    written = printable(_write(name, value))
    return written if len(written) <= _LONGEST_QUOTE else f"{written[:_LONGEST_QUOTE]}..."
