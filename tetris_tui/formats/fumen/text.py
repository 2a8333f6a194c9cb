"""A fumen as text: finding it in a paste, its base-64 numbers, and its escaped comments."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

MAX_LENGTH = 200_000

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}

VERSIONS = ("115", "110")

# Writers break the data with "?", and mail and chat wrap it, at times invisibly.
_GAP = r"[\s?\u00ad\u200b\u2060\ufeff]*+"
_MARKER = re.compile(rf"[vmdVMD]{_GAP}([0-9]){_GAP}([0-9]){_GAP}([0-9]){_GAP}@")
_PERCENT = re.compile(rf"%{_GAP}([0-7]){_GAP}([0-9A-Fa-f])")
_RUN = re.compile(rf"({_GAP})([A-Za-z0-9+/]+)")
_WORD = re.compile(" +[a-z]{2,}")
_INITIALS = re.compile(" ++(?![A-Z]{0,2}AA)[A-Z]{1,4}")
"""Words such as TSD. They could end a fumen too, so they count as data in one that is wrapped."""
_RUN_TOGETHER = re.compile("(?:[A-Z]?[a-z]{3,})++[0-9]*")
_LINE_LENGTH = 47
_LONGEST_WORD = 20

_MAX_COMMENT = 64**2 - 1
# A comment is packed in groups: four printable ASCII characters make a number of five digits.
_FIRST_CHARACTER = ord(" ")
_COMMENT_BASE = 96
_GROUP_CHARACTERS = 4
_GROUP_DIGITS = 5
_TO_ESCAPE = re.compile(r"[^A-Za-z0-9@*_+./-]")
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


def find_digits(text: str) -> "DigitReader":
    """Return a reader for the digits of the first fumen in a pasted text or link."""
    _check_length(text)
    for _ in range(2):  # twice, for a link that was itself passed in a link
        text = _PERCENT.sub(lambda found: chr(int(found[1] + found[2], 16)), text)
    version, place, end = _find_marker(text)

    runs = []
    length = 0
    gaps = set()
    is_wrapped = False
    while run := _RUN.match(text, place, end):
        if _WORD.fullmatch(run[0]) or (_INITIALS.fullmatch(run[0]) and not is_wrapped):
            break
        gap, letters = run.groups()
        if gap.strip("?"):
            is_wrapped = True
        is_usual_break = gap == "?" and (len("v115@") + length) % _LINE_LENGTH == 0
        is_data = len(letters) > _LONGEST_WORD and not _RUN_TOGETHER.fullmatch(letters)
        if gap and not (is_usual_break or is_data):
            gaps.add(length)
        runs.append(letters)
        place = run.end()
        length += len(letters)
    if runs and runs[-1].endswith("/"):  # which may be a link's
        gaps.add(length - 1)
    is_broken = _RUN.match(text, place + 1, end) and not text[place].isspace()
    return DigitReader(version, "".join(runs), gaps, text[place] if is_broken else "")


def _find_marker(text: str) -> tuple[str, int, int]:
    """Find the first marker that we can read, such as `v115@`.

    Return its version, where it ends, and where the next marker starts or the text ends.
    """
    markers = list(_MARKER.finditer(text))
    if not markers:
        raise ValueError("not a fumen: it has no v115@ in it")
    for marker in markers:
        version = "".join(marker.groups())
        if version in VERSIONS:
            later_starts = (other.start() for other in markers if other.start() >= marker.end())
            return version, marker.end(), next(later_starts, len(text))
    version = "".join(markers[0].groups())
    raise ValueError(f"this fumen is v{version}, and only v115 and v110 can be read")


def write_text(data: str) -> str:
    """Make a fumen of these digits, broken with question marks as other writers break it."""
    whole = "v115@" + data
    text = "?".join(
        whole[start : start + _LINE_LENGTH] for start in range(0, len(whole), _LINE_LENGTH)
    )
    _check_length(text)
    return text


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the fumen is too long: the limit is {MAX_LENGTH:,} characters")


class DigitReader:
    """A reader that takes numbers and comments off the front of a fumen's digits."""

    def __init__(self, version: str, data: str, gaps: set[int], stray: str) -> None:
        """Start at the first digit.

        `gaps` are the places after which there may be more of the fumen, or words about it.
        `stray` is the character that broke the digits off, if any did.
        """
        self.version = version
        self.place = 0
        self._data = data
        self._gaps = gaps
        self._stray = stray

    def has_gap(self, start: int, end: int) -> bool:
        return not self._gaps.isdisjoint(range(start, end))

    def text_until(self, place: int) -> str:
        return f"v{self.version}@{self._data[:place]}"

    @property
    def is_done(self) -> bool:
        return self.place == len(self._data)

    @property
    def is_past_the_end(self) -> bool:
        return self.place > len(self._data)

    def read_number(self, length: int) -> int:
        """Read a number of this many digits, lowest first."""
        start = self.place
        self.place += length
        if self.is_past_the_end:
            stray = f": {self._stray!a} does not belong in it" if self._stray else ""
            raise ValueError(f"the fumen is cut short{stray}")
        value = 0
        for digit in reversed(self._data[start : self.place]):
            value = value * 64 + _VALUES[digit]
        return value

    def read_comment(self) -> str:
        length = self.read_number(2)
        characters = []
        for _ in range(0, length, _GROUP_CHARACTERS):
            group = self.read_number(_GROUP_DIGITS)
            for _ in range(_GROUP_CHARACTERS):
                group, code = divmod(group, _COMMENT_BASE)
                characters.append(chr(_FIRST_CHARACTER + code))
        escaped = "".join(characters[:length])
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), escaped)
        # This joins the halves of each UTF-16 pair. A lone half could not be printed or saved.
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def write_number(value: int, length: int) -> str:
    """Write a number as this many digits, lowest first."""
    return "".join([_DIGITS[value // 64**place % 64] for place in range(length)])


def write_comment(comment: str) -> str:
    escaped = _TO_ESCAPE.sub(_escape, comment)
    if len(escaped) > _MAX_COMMENT:
        raise ValueError(f"a fumen's comment takes at most {_MAX_COMMENT:,} characters, escaped")
    parts = [write_number(len(escaped), 2)]
    for start in range(0, len(escaped), _GROUP_CHARACTERS):
        group = 0
        for character in reversed(escaped[start : start + _GROUP_CHARACTERS]):
            group = group * _COMMENT_BASE + ord(character) - _FIRST_CHARACTER
        parts.append(write_number(group, _GROUP_DIGITS))
    return "".join(parts)


def _escape(found: re.Match[str]) -> str:
    """Escape one character as JavaScript's `escape` does."""
    if ord(found[0]) < 256:
        return f"%{ord(found[0]):02X}"
    units = found[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).upper()
    return "".join(f"%u{unit}" for unit in units.split())
