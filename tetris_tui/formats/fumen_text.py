"""A fumen as text: finding it in a paste, its base-64 numbers, and its escaped comments."""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

MAX_LENGTH = 200_000

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}

_FUMEN = re.compile(r"[vmdVMD]([0-9]{3})@([A-Za-z0-9+/]*)")
# Writers break the data with "?", and mail and chat wrap it, at times invisibly.
_BREAKS = re.compile(r"[\s?\u00ad\u200b\u2060\ufeff]+")
# After the data: a link's next part, a closing quote or bracket, or the end of a sentence.
_ENDING = re.compile(r"""[&#"'`>)\]\u201d\u2019\u00bb\u300d]|[.,;!]*\Z""")

_MAX_COMMENT = 64**2 - 1
_COMMENT_BASE = 96
_TO_ESCAPE = re.compile(r"[^A-Za-z0-9@*_+./-]")
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


def data_in(text: str) -> str:
    """The digits of the fumen in a pasted text or link."""
    _check_length(text)
    # Twice, for a link that was itself passed in a link.
    for _ in range(2):
        text = unquote(_BREAKS.sub("", text))
    text = _BREAKS.sub("", text)
    found = _FUMEN.search(text)
    if found is None:
        raise ValueError("not a fumen: it has no v115@ in it")
    version, data = found.groups()
    if version != "115":
        raise ValueError(f"this fumen is v{version}, and only v115 can be read")
    if not _ENDING.match(text, found.end()):
        if _FUMEN.match(text, found.end() - len("v115")):
            raise ValueError("this is more than one fumen; give one at a time")
        raise ValueError(f"the fumen is damaged: {text[found.end()]!a} does not belong in it")
    return data


def text_of(data: str) -> str:
    """The fumen with these digits, broken as other writers break it."""
    whole = "v115@" + data
    text = "?".join(whole[start : start + 47] for start in range(0, len(whole), 47))
    _check_length(text)
    return text


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the fumen is too long: the limit is {MAX_LENGTH:,} characters")


class Reader:
    """Takes numbers and comments off the front of a fumen's digits."""

    def __init__(self, data: str) -> None:
        self._data = data
        self._place = 0

    @property
    def is_done(self) -> bool:
        return self._place == len(self._data)

    def number(self, length: int) -> int:
        start, self._place = self._place, self._place + length
        if self._place > len(self._data):
            raise ValueError("the fumen is cut short")
        value = 0
        for digit in reversed(self._data[start : self._place]):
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
