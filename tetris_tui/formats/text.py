"""Text on its way in from files and players, and figures on their way out."""

import re
import unicodedata

from tetris_tui.engine.actions import SECOND

MAX_NAME = 16
NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"

_ROOM_FOR_MARKS = 8
"""Normalising is slow on long text, so it is first cut to this many times the wanted length."""
_MOST_MARKS = {"Mn": 3, "Mc": 3}
"""How many marks a letter may have above or below it, and how many beside it."""
# The marks among Unicode's Default_Ignorable_Code_Point characters.
_INVISIBLE_MARK = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# Any bytes are valid Latin-1, so a comment in a code page that is not listed does no harm. UTF-16
# needs its byte-order mark: otherwise a short file with a Japanese comment is taken for it.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_DOS_END_OF_FILE = b"\x1a"


def to_utf8(data: bytes) -> bytes:
    """Convert a file, as any editor may have saved it, to UTF-8 with `\\n` for every line end."""
    import charset_normalizer  # late, since it would slow down a start that reads no file

    # Our files are not prose, so how much they look like a language must not count. With a sample
    # of one byte and no threshold to speak of, valid UTF-8 is always read as UTF-8.
    best = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    assert best is not None
    data = str(best).encode()
    del best  # it holds the decoded text, which can take four times the room
    # None of our formats has a NUL. Without them, Western text in unmarked UTF-16 is whole too.
    data = data.replace(b"\0", b"").removeprefix("\ufeff".encode()).rstrip(_DOS_END_OF_FILE)
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode_text(data: bytes) -> str:
    """Return the text of a file as any editor may have saved it, with `\\n` for every line end."""
    return to_utf8(data).decode()


def printable(text: str) -> str:
    """Return the text on one line, with no control, escape or direction characters."""
    spaced = (" " if character.isspace() else character for character in text)
    return "".join(character for character in spaced if character.isprintable())


def label(text: str, length: int = MAX_NAME) -> str:
    """Make a name or title fit to show to others: printable, short, and with no piled-up marks."""
    return " ".join(_clean(text[: length * _ROOM_FOR_MARKS]).split())[:length].strip()


def sentence(text: str, length: int) -> str:
    """Clean text as `label` does, but keep a non-joiner between two letters, as Persian needs.

    A joiner is still removed. Rich counts no column for the character after one, so the line would
    run out of its box in a terminal that does not draw the two characters as one.
    """
    cleaned = ""
    for part in map(_clean, text[: length * _ROOM_FOR_MARKS].split(NON_JOINER)):
        if cleaned and (cleaned[-1].isalpha() or is_mark(cleaned[-1])) and part[:1].isalpha():
            cleaned += NON_JOINER
        cleaned += part
    return " ".join(cleaned.split())[:length].strip(" " + NON_JOINER)


def _clean(text: str) -> str:
    return _cut_piled_marks(unicodedata.normalize("NFC", printable(text)))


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
    """Write a game time as `1:05`, or exactly as `1:05.250`."""
    seconds, rest = divmod(time, SECOND)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{rest // 1000:03}" if exact else whole


def per_second(count: int, time: int) -> float:
    """Return a count's rate over a game time, which is 0 if no time has passed."""
    return count * SECOND / time if time else 0.0
