"""Text on its way in from files and players, and figures on their way out."""

import codecs
import unicodedata

from tetris_tui.engine.actions import SECOND

MAX_NAME = 16

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(data: bytes) -> str:
    """The text of a file as any editor may have saved it, with `\\n` for every line end."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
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
    """A name or title fit to show to others: printable, short, and with no piled-up accents."""
    composed = unicodedata.normalize("NFC", text[: length * 8])
    plain = "".join(it for it in printable(composed) if unicodedata.category(it)[0] != "M")
    return " ".join(plain.split())[:length].strip()


def clock_text(time: int, *, exact: bool = False) -> str:
    """Game time as `1:05`, or exactly as `1:05.250`."""
    seconds, rest = divmod(time, SECOND)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{rest // 1000:03}" if exact else whole


def per_second(count: int, time: int) -> float:
    return count * SECOND / time if time else 0.0
