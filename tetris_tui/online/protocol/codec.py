"""Messages as lines of JSON: `["Say", {"text": "hi"}]`, with a question's id as a third item.

A reader trusts nothing. What it gives out has the right types, and its texts are fit to show.
"""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

import msgspec

from tetris_tui.formats.text import label, sentence
from tetris_tui.online.protocol.limits import MAX_TEXT_LENGTH

M = TypeVar("M")

_NUMBERS = range(-(2**63), 2**64)
_MAX_DEPTH = 16


class ProtocolError(Exception):
    """The other side has sent something that the protocol does not allow."""


class Received(NamedTuple, Generic[M]):
    """A message that has been read."""

    message: M
    question: int | None
    """The id of the question that it asks or answers, if any."""
    size: int
    """The bytes that it took."""


class _Line(msgspec.Struct, array_like=True):
    """The three items of a message's line."""

    kind: str
    fields: dict[str, object]
    question: int | None = None


def encode(message: object, question: int | None = None) -> bytes:
    """Write a message as its line."""
    kind = type(message).__name__
    items = (kind, message) if question is None else (kind, message, question)
    return msgspec.json.encode(items) + b"\n"


class MessageReader(Generic[M]):
    """Turns the bytes of one connection into messages of the given types."""

    def __init__(self, kinds: Iterable[type[M]], max_bytes: int) -> None:
        self._kinds = {kind.__name__: kind for kind in kinds}
        self._max_bytes = max_bytes
        self._unfinished = bytearray()

    def feed(self, data: bytes) -> Iterator[Received[M]]:
        """Yield each message that these bytes complete. Raises `ProtocolError`."""
        *line_ends, rest = data.split(b"\n")
        for line_end in line_ends:
            self._add(line_end)
            line = bytes(self._unfinished)
            self._unfinished.clear()
            yield self._decode(line)
        self._add(rest)

    def _add(self, data: bytes) -> None:
        if len(self._unfinished) + len(data) > self._max_bytes:
            raise ProtocolError(f"a message of more than {self._max_bytes:,} bytes")
        self._unfinished += data

    def _decode(self, text: bytes) -> Received[M]:
        try:
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise ProtocolError("a line that is not a message") from None
        kind = self._kinds.get(line.kind)
        if kind is None:
            raise ProtocolError(f"a message of the unknown type {label(line.kind)!r}")
        try:
            message = msgspec.convert(_clean(line.fields), kind)
        except msgspec.ValidationError as error:
            raise ProtocolError(f"a bad {line.kind}: {label(str(error), 100)}") from None
        if line.question is not None:
            _check_number(line.question)
        return Received(message, line.question, len(text) + 1)


def _clean(value: object, depth: int = 0) -> object:
    """Return a JSON value with every text cut to length, and free of escapes and controls."""
    if depth > _MAX_DEPTH:
        raise ProtocolError("a message that is nested too deeply")
    match value:
        case str() if value.isascii() and value.isprintable():
            return value[:MAX_TEXT_LENGTH]
        case str():
            return sentence(value, MAX_TEXT_LENGTH)
        case int():
            _check_number(value)
        case list():
            return [_clean(item, depth + 1) for item in value]
        case dict():
            return {name: _clean(item, depth + 1) for name, item in value.items()}
    return value


def _check_number(number: int) -> None:
    if number not in _NUMBERS:
        raise ProtocolError("a number of more than 64 bits")
