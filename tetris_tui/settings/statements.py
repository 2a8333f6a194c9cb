"""TOML as people really write it, read a statement at a time so that a slip spoils only one."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_STATEMENT = 200
"""In lines."""
_MOST_DOTS = 200
"""`tomllib` needs time and memory by the square of the dots in a key."""

# `ghost = True`, `left = Left` and `das = 7f` are not TOML, but leave no doubt about what is meant.
_BARE_WORD = re.compile(
    r"^([ \t]*[\w.-]+[ \t]*=[ \t]*)"
    r"([^\W\d](?:[\w+ ]{0,200}[\w+])?|\d+,\d+|\d+(?:[.,]\d+)? ?(?i:ms|f|frames?|x)|∞)"
    r"([ \t]*(?:#.*)?)$",
    re.M,
)
_CURLY_QUOTES = re.compile(
    r"(?<=[=\[, \t])[“‘„]([^\"\\\n]{0,80}?)[”’“](?=[ \t]*(?:[,\]#]|$))", re.M
)
_DOT = re.compile(r"[^.]\.")
_STARTS_A_STATEMENT = re.compile(r"""\s*(?:\[|[\w.-]+\s*=|"[^"]*"\s*=)""")


class Statement(NamedTuple):
    number: int
    """Of its first line."""
    line: str
    table: dict[str, object]
    problem: str = ""

    @property
    def is_header(self) -> bool:
        return self.line.startswith("[")


def as_toml(text: str) -> str:
    """The text with the slips that have only one meaning put right. Every line keeps its number."""
    text = "\n".join(map(_with_plain_spaces, text.split("\n")))
    return _BARE_WORD.sub(_quoted, _CURLY_QUOTES.sub(r'"\1"', text))


def _with_plain_spaces(line: str) -> str:
    start, end = len(line) - len(line.lstrip()), len(line.rstrip())
    if not end:
        return ""
    middle = line[start:end].replace("=\xa0", "= ").replace("\xa0=", " =")
    return re.sub(r"[^ \t]", " ", line[:start]) + middle


def _quoted(found: re.Match[str]) -> str:
    is_toml = found[2] in ("true", "false", "inf")
    return found[0] if is_toml else f'{found[1]}"{found[2]}"{found[3]}'


def statements(text: str) -> Iterator[Statement]:
    """Each header and each assignment of a text that `as_toml` has been over."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        line, length = lines[at].strip(), 1
        if line and not line.startswith("#"):
            length = _length(lines[at : at + _LONGEST_STATEMENT])
            table, problem = table_of("\n".join(lines[at : at + length]))
            yield Statement(at + 1, line, table, problem)
        at += length


def _length(lines: list[str]) -> int:
    """How many lines the first statement has. A list that is left open ends before the next."""
    value = lines[0].partition("=")[2].lstrip()
    if (quotes := value[:3]) in ('"""', "'''") and value.count(quotes) == 1:
        return next((n for n, line in enumerate(lines[1:], 2) if quotes in line), 1)
    if lines[0].endswith("=") and "".join(lines[1:2]).lstrip().startswith(('["', "['")):
        return 2  # a list on a line of its own is no header
    if not value.startswith(("[", "{")) or not table_of(lines[0])[1]:
        return 1
    following = (n for n, line in enumerate(lines) if n and _STARTS_A_STATEMENT.match(line))
    most = next(following, len(lines))
    if not table_of("\n".join(lines[:most]))[1]:
        return most
    ends = (n for n in range(2, most) if lines[n - 1].partition("#")[0].rstrip().endswith("]"))
    return next(ends, most)


def table_of(text: str) -> tuple[dict[str, object], str]:
    """What the text says, or else what is wrong with it."""
    if any(
        len(_DOT.findall(line)) > _MOST_DOTS
        for line in text.split("\n")
        if line.lstrip()[:1] != "#"
    ):
        return {}, "too many dots"
    try:
        return tomllib.loads(text), ""
    except (ValueError, RecursionError) as error:
        return {}, str(error)
