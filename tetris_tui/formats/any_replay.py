"""Reading a replay of any kind, told by its content."""

import re
import zlib

from tetris_tui.formats import json_input, jstris, tetrio
from tetris_tui.formats.imported import Rounds
from tetris_tui.formats.jstris import lz_string
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.text import decoded

MAX_BYTES = 32 * 2**20
MAX_ZIP_RATIO = 100
"""Real replays unzip to at most 16 times their size."""

_ALWAYS_UNZIPPED = 2**20
_GZIP = b"\x1f\x8b"
_PACKED_OBJECT = re.compile("N4[A-Za-z0-9+$\\s-]+")


def read(data: bytes) -> Replay | Rounds:
    """Raises `ValueError`, with one line that names the cause."""
    file_size = len(data)
    if data.startswith(_GZIP):
        data = _unzipped(data)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the replay is too large: the limit is {MAX_BYTES // 2**20} MB")
    if len(data) > max(_ALWAYS_UNZIPPED, MAX_ZIP_RATIO * file_size):
        raise ValueError(
            f"the replay is too large: the limit is {MAX_ZIP_RATIO} times its zipped size"
        )
    if replay_text.looks_like_one(data[:4096]):
        return replay_text.read(data)
    text = decoded(data).strip()
    if _PACKED_OBJECT.fullmatch(text):
        text = lz_string.unpacked(text, jstris.MAX_PACKED)
    file = json_input.parsed(text) if text.startswith("{") else None
    if file and (
        file["replay"].exists or file["data"]["events"].exists or type(file["data"].value) is list
    ):
        return tetrio.read(file)
    if file and file["c"].exists:
        return jstris.read(file)
    raise ValueError("not a replay: it is neither ours, nor TETR.IO's, nor Jstris's")


def _unzipped(data: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError("the replay is damaged: it does not unzip") from None
