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
_PAGE_SIZE_FIELD = slice(16, 18)
_RESERVED_BYTES_FIELD = slice(20, 21)
_MIN_PAGE_SIZE = 512
_MAX_PAGE_SIZE = 65536  # the header states it as 1
_APPLE_RESERVED = 12

# The first byte of a table's page tells its kind.
_INTERIOR = 5
_LEAF = 13
_LEAF_HEADER_SIZE = 8
_INTERIOR_HEADER_SIZE = 12  # it ends with the number of the last child page

# A value's "serial type" tells its kind and size.
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_FIRST_BLOB = 12

_LOG_HEADER_SIZE = 32
_LOG_PAGE_SIZE_FIELD = slice(8, 12)
_LOG_SALT_FIELD = slice(16, 24)
_FRAME_HEADER_SIZE = 24

_UNREADABLE = (IndexError, ValueError, struct.error)


def stated_page_size(data: bytes) -> int:
    """Return the page size in a file's header, or the usual one if that is impossible."""
    size = int.from_bytes(data[_PAGE_SIZE_FIELD])
    if size == 1:
        return _MAX_PAGE_SIZE
    return size if size >= _MIN_PAGE_SIZE and size.bit_count() == 1 else USUAL_PAGE_SIZE


def read_log(path: Path) -> dict[int, bytes]:
    """Return the committed pages in a database's write-ahead log, by their numbers."""
    file = Path(f"{path}-wal")
    log = file.read_bytes() if file.exists() else b""
    frame_size = _FRAME_HEADER_SIZE + int.from_bytes(log[_LOG_PAGE_SIZE_FIELD])
    committed: dict[int, bytes] = {}
    pending = {}
    for start in range(_LOG_HEADER_SIZE, len(log) - frame_size + 1, frame_size):
        number, is_commit, salt = struct.unpack_from(">II8s", log, start)
        if salt != log[_LOG_SALT_FIELD]:  # left from before the log was last restarted
            break
        pending[number] = log[start + _FRAME_HEADER_SIZE : start + frame_size]
        if is_commit:
            committed |= pending
            pending.clear()
    return committed


class Pages:
    """A database's bytes, with its write-ahead log laid over them."""

    def __init__(self, data: bytes, log: dict[int, bytes], size: int) -> None:
        self._data = data
        self._log = log
        self._size = size
        # Of the builds of SQLite that we may meet, only Apple's reserves the end of each page.
        is_apples = data[_RESERVED_BYTES_FIELD] == bytes([_APPLE_RESERVED])
        self._usable = size - _APPLE_RESERVED if is_apples else size

    def rows(self, root: int) -> Iterator[Row | None]:
        """Yield a table's rows in order, with None for each row or page that cannot be read."""
        waiting = [root]
        seen = set()
        while waiting:
            number = waiting.pop()
            page = self._read_page(number)
            start = _HEADER_SIZE if number == 1 else 0
            if number in seen or not page or page[start] not in (_INTERIOR, _LEAF):
                yield None
            elif page[start] == _LEAF:
                for cell in _cell_offsets(page, start, _LEAF_HEADER_SIZE):
                    yield self._read_row(page, cell)
            else:
                pointers = _cell_offsets(page, start, _INTERIOR_HEADER_SIZE)
                pointers.append(start + _LEAF_HEADER_SIZE)  # to the last child
                waiting += [int.from_bytes(page[at : at + 4]) for at in reversed(pointers)]
            seen.add(number)

    def find_leaves_with(self, text: bytes) -> Iterator[int]:
        """Yield the numbers of the pages that hold rows and contain a text."""
        for number in sorted({*range(2, len(self._data) // self._size + 1), *self._log}):
            page = self._read_page(number)
            if text in page and page[0] == _LEAF:
                yield number

    def _read_page(self, number: int) -> bytes:
        """Return a page, or no bytes if the file does not hold all of it."""
        page = self._log.get(number) or self._data[(number - 1) * self._size : number * self._size]
        return page if number > 0 and len(page) == self._size else b""

    def _read_row(self, page: bytes, cell: int) -> Row | None:
        """Return the row in a cell, or None if it is damaged."""
        try:
            size, offset = _read_varint(page, cell)
            row_id, offset = _read_varint(page, offset)
            return row_id, _read_values(self._read_payload(page, offset, size))
        except _UNREADABLE:
            return None

    def _read_payload(self, page: bytes, offset: int, size: int) -> bytes:
        """Join a row's bytes, which go on in a chain of other pages if they are too many."""
        # These are X, M and K in the format's section "B-tree Pages".
        most = self._usable - 35
        least = (self._usable - 12) * 32 // 255 - 23
        if size <= most:
            return page[offset : offset + size]
        on_page = least + (size - least) % (self._usable - 4)
        end = offset + (on_page if on_page <= most else least)
        payload = bytearray(page[offset:end])
        link = page[end : end + 4]
        seen = set()
        while len(payload) < size:
            page = self._read_page(int.from_bytes(link))
            if not page or link in seen:
                raise ValueError("a chain of pages is broken")
            seen.add(link)
            payload += page[4 : self._usable]
            link = page[:4]
        return bytes(payload[:size])


def _cell_offsets(page: bytes, start: int, header_size: int) -> list[int]:
    """Return where each cell of a page begins. The page's header begins at `start`."""
    first = start + header_size
    count = int.from_bytes(page[start + 3 : start + 5])
    end = min(first + 2 * count, len(page))
    return [int.from_bytes(page[at : at + 2]) for at in range(first, end, 2)]


def _read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return the number at an offset, and the offset after it."""
    number = 0
    for at in range(offset, offset + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise ValueError("no size or id of ours is so large")


def _read_values(record: bytes) -> list[Value]:
    """Decode a row: a header of serial types, and then the values."""
    header_end, offset = _read_varint(record, 0)
    values: list[Value] = []
    start = header_end
    while offset < header_end:
        kind, offset = _read_varint(record, offset)
        value, size = _read_value(record, start, kind)
        values.append(value)
        start += size
    if start != len(record):
        raise ValueError("the values do not fill the record")
    return values


def _read_value(record: bytes, start: int, kind: int) -> tuple[Value, int]:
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
