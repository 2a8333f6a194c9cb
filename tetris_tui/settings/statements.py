"""TOML as people really write it, read a statement at a time so that a typo spoils only one."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

_MAX_STATEMENT_LINES = 200
_MAX_DOTS = 200
"""The time and memory that `tomllib` needs grow with the square of the dots in a key."""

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
    """One header or one assignment, which may go on for several lines."""

    line_number: int
    first_line: str
    table: dict[str, object]
    error: str = ""

    @property
    def is_header(self) -> bool:
        return self.first_line.startswith("[")


class ParsedToml(NamedTuple):
    """The table that a text holds, or else what is wrong with the text."""

    table: dict[str, object]
    error: str = ""


def parse_toml(text: str) -> ParsedToml:
    """Parse strict TOML, and return any error instead of raising it."""
    for line in text.split("\n"):
        if not line.lstrip().startswith("#") and len(_DOT.findall(line)) > _MAX_DOTS:
            return ParsedToml({}, "too many dots")
    try:
        return ParsedToml(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        return ParsedToml({}, str(error))


def repair_toml(text: str) -> str:
    """Put right the typos that have only one meaning. Every line keeps its number."""
    text = "\n".join(_normalize_spaces(line) for line in text.split("\n"))
    text = _CURLY_QUOTES.sub(r'"\1"', text)
    return _BARE_WORD.sub(_add_quotes, text)


def _normalize_spaces(line: str) -> str:
    """Replace odd spaces, such as no-break ones, in the indent and around the equals sign."""
    if not line.strip():
        return ""
    indent = line.removesuffix(line.lstrip())
    content = line.strip().replace("=\xa0", "= ").replace("\xa0=", " =")
    return re.sub(r"[^ \t]", " ", indent) + content


def _add_quotes(match: re.Match[str]) -> str:
    before, word, after = match.groups()
    if word in ("true", "false", "inf"):  # these are TOML already
        return match[0]
    return f'{before}"{word}"{after}'


def split_statements(text: str) -> Iterator[Statement]:
    """Yield each header and each assignment of a text that `repair_toml` has returned."""
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        line = lines[index].strip()
        if not line or line.startswith("#"):
            index += 1
            continue
        length = _count_statement_lines(lines[index : index + _MAX_STATEMENT_LINES])
        table, error = parse_toml("\n".join(lines[index : index + length]))
        yield Statement(index + 1, line, table, error)
        index += length


def _count_statement_lines(lines: list[str]) -> int:
    """Return how many of the lines belong to the first statement."""
    first, *rest = lines
    value = first.partition("=")[2].lstrip()
    for quotes in ('"""', "'''"):
        if value.startswith(quotes) and value.count(quotes) == 1:
            return next((count for count, line in enumerate(rest, 2) if quotes in line), 1)
    if first.endswith("=") and rest and rest[0].lstrip().startswith(('["', "['")):
        return 2  # a list on a line of its own is no header
    if value.startswith(("[", "{")) and parse_toml(first).error:
        return _count_list_lines(lines)
    return 1


def _count_list_lines(lines: list[str]) -> int:
    """Return how many lines a list has. One that is left open ends before the next statement."""
    limit = 1
    while limit < len(lines) and not _STARTS_A_STATEMENT.match(lines[limit]):
        limit += 1
    if not parse_toml("\n".join(lines[:limit])).error:
        return limit
    for count in range(2, limit):
        without_comment = lines[count - 1].partition("#")[0]
        if without_comment.rstrip().endswith("]"):
            return count
    return limit
