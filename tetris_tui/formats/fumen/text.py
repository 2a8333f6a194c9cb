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
"""Such as TSD. They could end a fumen too, so they count as data in one that is wrapped."""
_RUN_TOGETHER = re.compile("(?:[A-Z]?[a-z]{3,})++[0-9]*")
_LINE = 47
_LONGEST_WORD = 20

_MAX_COMMENT = 64**2 - 1
_COMMENT_BASE = 96
_TO_ESCAPE = re.compile(r"[^A-Za-z0-9@*_+./-]")
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


def reader_for(text: str) -> "DigitReader":
    """Of the first fumen in a pasted text or link."""
    _check_length(text)
    for _ in range(2):  # twice, for a link that was itself passed in a link
        text = _PERCENT.sub(lambda found: chr(int(found[1] + found[2], 16)), text)
    markers = [("".join(it.groups()), it) for it in _MARKER.finditer(text)]
    if not markers:
        raise ValueError("not a fumen: it has no v115@ in it")
    version, marker = next((it for it in markers if it[0] in VERSIONS), markers[0])
    if version not in VERSIONS:
        raise ValueError(f"this fumen is v{version}, and only v115 and v110 can be read")

    place, runs, length, gaps = marker.end(), [], 0, set()
    end = next((it.start() for _, it in markers if it.start() >= place), len(text))
    is_wrapped = False
    while (run := _RUN.match(text, place, end)) and not _WORD.fullmatch(run[0]):
        if _INITIALS.fullmatch(run[0]) and not is_wrapped:
            break
        is_wrapped |= bool(run[1].strip("?"))
        is_writers = run[1] == "?" and (len("v115@") + length) % _LINE == 0
        is_data = len(run[2]) > _LONGEST_WORD and not _RUN_TOGETHER.fullmatch(run[2])
        if run[1] and not (is_writers or is_data):
            gaps.add(length)
        runs.append(run[2])
        place, length = run.end(), length + len(run[2])
    if runs and runs[-1].endswith("/"):  # which may be a link's
        gaps.add(length - 1)
    is_broken = _RUN.match(text, place + 1, end) and not text[place].isspace()
    return DigitReader(version, "".join(runs), gaps, text[place] if is_broken else "")


def text_of(data: str) -> str:
    """The fumen with these digits, broken as other writers break it."""
    whole = "v115@" + data
    text = "?".join(whole[start : start + _LINE] for start in range(0, len(whole), _LINE))
    _check_length(text)
    return text


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the fumen is too long: the limit is {MAX_LENGTH:,} characters")


class DigitReader:
    """Takes numbers and comments off the front of a fumen's digits."""

    def __init__(self, version: str, data: str, gaps: set[int], stray: str) -> None:
        """What follows a gap may be more of the fumen, or may be words about it."""
        self.version = version
        self.place = 0
        self._data, self._gaps, self._stray = data, gaps, stray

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

    def number(self, length: int) -> int:
        start, self.place = self.place, self.place + length
        if self.is_past_the_end:
            stray = f": {self._stray!a} does not belong in it" * bool(self._stray)
            raise ValueError(f"the fumen is cut short{stray}")
        value = 0
        for digit in reversed(self._data[start : self.place]):
            value = value * 64 + _VALUES[digit]
        return value

    def comment(self) -> str:
        length = self.number(2)
        groups = [self.number(5) for _ in range(0, length, 4)]
        codes = (group // _COMMENT_BASE**n % _COMMENT_BASE for group in groups for n in range(4))
        escaped = "".join(chr(32 + code) for code in codes)[:length]
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), escaped)
        # Joins the halves of each UTF-16 pair. A lone half could not be printed or saved.
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def number_digits(value: int, length: int) -> str:
    return "".join([_DIGITS[value >> 6 * place & 63] for place in range(length)])


def comment_digits(comment: str) -> str:
    escaped = _TO_ESCAPE.sub(_escaped, comment)
    if len(escaped) > _MAX_COMMENT:
        raise ValueError(f"a fumen's comment takes at most {_MAX_COMMENT:,} characters, escaped")
    groups = (
        sum((ord(it) - 32) * _COMMENT_BASE**n for n, it in enumerate(escaped[start : start + 4]))
        for start in range(0, len(escaped), 4)
    )
    return number_digits(len(escaped), 2) + "".join(number_digits(it, 5) for it in groups)


def _escaped(found: re.Match[str]) -> str:
    """As JavaScript's `escape` does it."""
    if ord(found[0]) < 256:
        return f"%{ord(found[0]):02X}"
    units = found[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).upper()
    return "".join(f"%u{unit}" for unit in units.split())
