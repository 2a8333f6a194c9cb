"""Reading a replay of any kind, which is recognised by its content."""

import re
import zlib

from msgspec import Raw, Struct

from tetris_tui.formats import json_input, jstris, tetrio
from tetris_tui.formats.imported import Rounds
from tetris_tui.formats.jstris import lz_string
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.text import to_utf8

NOT_A_REPLAY = "not a replay"
MAX_BYTES = 32 * 2**20
HEAD_BYTES = 2**18
"""How much of a file `looks_like_one` needs."""
MAX_ZIP_RATIO = 100
"""Real replays unzip to at most 16 times their size."""

_ALWAYS_UNZIPPED = 2**20
"""A file may unzip to this many bytes, however small it is."""
_GZIP_MARK = b"\x1f\x8b"
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_GZIP_WINDOW_BITS = 16 + zlib.MAX_WBITS
_PACKED_OBJECT = re.compile(rb"N4[A-Za-z0-9+$\s-]+")
_REPLAY_FIELDS = (b'"subframe"', b'"piecesplaced"', b'"softDropId"')
"""Names that a replay has near its start, and that other JSON is unlikely to have."""


class _TopLevel(Struct):
    """The fields by which one game's JSON is told from another's."""

    replay: Raw = Raw()
    """TETR.IO's, in version 19."""
    data: Raw = Raw()
    """TETR.IO's, in versions 15 to 18."""
    c: Raw = Raw()
    """Jstris's."""


def read(data: bytes) -> Replay | Rounds:
    """Read a replay file, or raise `ValueError` with one line that names the cause."""
    data = _unzip_within_limits(data)
    file_size = len(data)
    data = to_utf8(data).strip()
    if not data:
        raise ValueError(f"{NOT_A_REPLAY}: the file is empty")
    if data.startswith(replay_text.TITLE.encode()):
        replay_text.check_size(file_size)
        return replay_text.parse(data.decode())
    if _PACKED_OBJECT.fullmatch(data):
        data = lz_string.unpack(data.decode(), jstris.MAX_PACKED).encode(errors="replace")
    if data.startswith(b"{"):
        json_input.check_size(data)
        top = json_input.decode(data, _TopLevel, "file")
        if top.replay or top.data:
            return tetrio.read(data)
        if top.c:
            return jstris.read(data)
    raise ValueError(f"{NOT_A_REPLAY}: it is neither ours, nor TETR.IO's, nor Jstris's")


def looks_like_one(head: bytes) -> bool:
    """Tell from its first bytes whether a file is meant as a replay. It may yet be damaged."""
    if head.startswith(_GZIP_MARK):
        try:
            head = zlib.decompressobj(_GZIP_WINDOW_BITS).decompress(head, HEAD_BYTES)
        except zlib.error:
            return False
    head = head.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).strip()
    if head.startswith(b"{"):
        return any(name in head for name in _REPLAY_FIELDS)
    return head.startswith(replay_text.TITLE.encode()) or bool(_PACKED_OBJECT.fullmatch(head))


def _unzip_within_limits(data: bytes) -> bytes:
    file_size = len(data)
    if data.startswith(_GZIP_MARK):
        try:
            data = zlib.decompressobj(_GZIP_WINDOW_BITS).decompress(data, MAX_BYTES + 1)
        except zlib.error:
            raise ValueError("the replay is damaged: it does not unzip") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"the replay is too large: the limit is {MAX_BYTES // 2**20} MB")
    if len(data) > max(_ALWAYS_UNZIPPED, MAX_ZIP_RATIO * file_size):
        raise ValueError(
            f"the replay is too large: the limit is {MAX_ZIP_RATIO} times its zipped size"
        )
    return data
