"""Reading rows straight from the pages of a SQLite file that SQLite will not open.

SQLite's own recovery code is not in Python's library. The format is described at
https://sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

Value = int | float | str | bytes | None
Row = tuple[int, list[Value]]
"""A row's id and its values."""

USUAL_PAGE_SIZE = 4096

_HEADER_SIZE = 100
_INTERIOR, _LEAF = 5, 13
_APPLE_RESERVED = 12
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_BLOB = 7, 12
_LOG_HEADER_SIZE, _FRAME_HEADER_SIZE = 32, 24
_UNREADABLE = (IndexError, ValueError, struct.error)


def stated_page_size(data: bytes) -> int:
    size = int.from_bytes(data[16:18])
    if size == 1:
        return 65536
    return size if size >= 512 and size.bit_count() == 1 else USUAL_PAGE_SIZE


def read_log(path: Path) -> dict[int, bytes]:
    """Return the committed pages in a database's write-ahead log, by their numbers."""
    file = Path(f"{path}-wal")
    log = file.read_bytes() if file.exists() else b""
    frame_size = _FRAME_HEADER_SIZE + int.from_bytes(log[8:12])
    committed: dict[int, bytes] = {}
    pending = {}
    for start in range(_LOG_HEADER_SIZE, len(log) - frame_size + 1, frame_size):
        number, is_commit, salt = struct.unpack_from(">II8s", log, start)
        if salt != log[16:24]:  # left from before the log was last restarted
            break
        pending[number] = log[start + _FRAME_HEADER_SIZE : start + frame_size]
        if is_commit:
            committed |= pending
            pending.clear()
    return committed


class Pages:
    """A database's bytes, with its write-ahead log laid over them."""

    def __init__(self, data: bytes, log: dict[int, bytes], size: int) -> None:
        self._data, self._log, self._size = data, log, size
        # Of the builds of SQLite that we may meet, only Apple's reserves the end of each page.
        is_apples = data[20:21] == bytes([_APPLE_RESERVED])
        self._usable = size - _APPLE_RESERVED if is_apples else size

    def rows(self, root: int) -> Iterator[Row | None]:
        """Yield a table's rows in order, with None for each row or page that cannot be read."""
        waiting, seen = [root], set()
        while waiting:
            number = waiting.pop()
            page, start = self._page(number), _HEADER_SIZE if number == 1 else 0
            if number in seen or not page or page[start] not in (_INTERIOR, _LEAF):
                yield None
            elif page[start] == _LEAF:
                yield from (self._row(page, cell) for cell in _cells(page, start, 8))
            else:
                pointers = [*_cells(page, start, 12), start + 8]
                waiting += [int.from_bytes(page[at : at + 4]) for at in reversed(pointers)]
            seen.add(number)

    def leaves_with(self, text: bytes) -> Iterator[int]:
        """Yield the numbers of the pages that hold rows and contain a text."""
        for number in sorted({*range(2, len(self._data) // self._size + 1), *self._log}):
            page = self._page(number)
            if text in page and page[0] == _LEAF:
                yield number

    def _page(self, number: int) -> bytes:
        """Return a page, or no bytes if the file does not hold all of it."""
        page = self._log.get(number) or self._data[(number - 1) * self._size : number * self._size]
        return page if number > 0 and len(page) == self._size else b""

    def _row(self, page: bytes, cell: int) -> Row | None:
        try:
            size, offset = _varint(page, cell)
            row_id, offset = _varint(page, offset)
            return row_id, _values(self._payload(page, offset, size))
        except _UNREADABLE:
            return None

    def _payload(self, page: bytes, offset: int, size: int) -> bytes:
        """Join a row's bytes, which go on in a chain of other pages if they are too many."""
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if size <= most:
            return page[offset : offset + size]
        here = least + (size - least) % (self._usable - 4)
        end = offset + (here if here <= most else least)
        payload, link, seen = bytearray(page[offset:end]), page[end : end + 4], set()
        while len(payload) < size:
            page = self._page(int.from_bytes(link))
            if not page or link in seen:
                raise ValueError("a chain of pages is broken")
            seen.add(link)
            payload += page[4 : self._usable]
            link = page[:4]
        return bytes(payload[:size])


def _cells(page: bytes, start: int, header_size: int) -> list[int]:
    first, count = start + header_size, int.from_bytes(page[start + 3 : start + 5])
    end = min(first + 2 * count, len(page))
    return [int.from_bytes(page[at : at + 2]) for at in range(first, end, 2)]


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return the number at an offset, and the offset after it."""
    number = 0
    for at in range(offset, offset + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise ValueError("no size or id of ours is so large")


def _values(record: bytes) -> list[Value]:
    header_end, offset = _varint(record, 0)
    values: list[Value] = []
    start = header_end
    while offset < header_end:
        kind, offset = _varint(record, offset)
        value, size = _value(record, start, kind)
        values.append(value)
        start += size
    if start != len(record):
        raise ValueError("the values do not fill the record")
    return values


def _value(record: bytes, start: int, kind: int) -> tuple[Value, int]:
    """Return the value of a serial type at an offset, and its size."""
    if kind in _CONSTANTS:
        return _CONSTANTS[kind], 0
    if size := _INTEGER_SIZES.get(kind):
        return int.from_bytes(record[start : start + size], signed=True), size
    if kind == _FLOAT:
        return struct.unpack_from(">d", record, start)[0], 8
    if kind < _FIRST_BLOB:
        raise ValueError("a reserved type")
    size, is_text = divmod(kind - _FIRST_BLOB, 2)
    data = record[start : start + size]
    return (data.decode(errors="replace") if is_text else data), size
