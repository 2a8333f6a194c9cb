"""Turning rows into typed values, so that a damaged value costs only its own row."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


def parse_rows(rows: Iterable[tuple[Any, ...]], row_type: type[T]) -> Iterator[T]:
    """Yield each row as a tuple type or a `NamedTuple`, and skip those that do not fit it.

    SQLite lets any column hold any type of value.
    """
    for row in rows:
        import msgspec  # start-up needs it only if there are rows

        try:
            yield msgspec.convert(row, row_type, strict=False)  # not strict: 1 is True
        except msgspec.ValidationError:
            continue
