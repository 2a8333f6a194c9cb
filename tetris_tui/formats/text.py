"""Text on its way in from files and players, and figures on their way out."""

import codecs
import re
import unicodedata

from tetris_tui.engine.actions import SECOND

MAX_NAME = 16

_MOST_MARKS = {"Mn": 3, "Mc": 3}
"""How many marks a letter may have above or below it, and how many beside it."""
# The marks among Unicode's Default_Ignorable_Code_Point characters.
_INVISIBLE_MARK = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(data: bytes) -> str:
    """The text of a file as any editor may have saved it, with `\\n` for every line end."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and data[:4].count(0) == 2:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """The text on one line, with no control, escape or direction characters."""
    return "".join(" " if it.isspace() else it for it in text if it.isprintable() or it.isspace())


def label(text: str, length: int = MAX_NAME) -> str:
    """Make a name or title fit to show to others: printable, short, and with no piled-up marks."""
    composed = unicodedata.normalize("NFC", printable(text[: length * 8]))
    return " ".join(_cut_piled_marks(composed).split())[:length].strip()


def is_mark(character: str) -> bool:
    """Tell whether a character is written on the letter before it, as an accent or a vowel sign."""
    return unicodedata.category(character).startswith("M")


def _cut_piled_marks(text: str) -> str:
    """Keep the marks that writing needs: a few different ones on each letter."""
    kept: list[str] = []
    marks: list[str] = []
    for character in text:
        if not is_mark(character):
            kept.append(character)
            marks = []
        elif kept and kept[-1] != " " and _can_join(marks, character):
            kept.append(character)
            marks.append(character)
    return "".join(kept)


def _can_join(marks: list[str], mark: str) -> bool:
    if mark in marks or _INVISIBLE_MARK.match(mark):
        return False
    category = unicodedata.category(mark)
    alike = sum(unicodedata.category(other) == category for other in marks)
    return alike < _MOST_MARKS.get(category, 0)


def clock_text(time: int, *, exact: bool = False) -> str:
    """Game time as `1:05`, or exactly as `1:05.250`."""
    seconds, rest = divmod(time, SECOND)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{rest // 1000:03}" if exact else whole


def per_second(count: int, time: int) -> float:
    return count * SECOND / time if time else 0.0
