"""Unpacking lz-string's form for links. Its ports on PyPI set no limit on what they unpack."""

from io import StringIO
from string import ascii_lowercase, ascii_uppercase, digits

_BITS = {
    letter: f"{value:06b}"
    for value, letter in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+-")
}
_NEW_BYTE, _NEW_WORD, _END = range(3)


def unpack(text: str, limit: int) -> str:
    """Unpack text, or raise `ValueError` if it is damaged or comes to over `limit` characters.

    The method is LZW, in which each character is spelt out when it first comes.
    """
    too_large = ValueError(f"the replay is too large: packed, the limit is {limit // 2**20} MB")
    if len(text) > limit:
        raise too_large
    # A link turns a plus into a space.
    bits = StringIO("".join([_BITS.get(letter, "") for letter in text.replace(" ", "+")]))
    phrases = ["", "", ""]  # the first three codes have meanings of their own
    output: list[str] = []
    length = 0
    while True:
        # After the first phrase, a code can also name the phrase that is about to be added.
        highest_code = len(phrases) if output else len(phrases) - 1
        code = _read_number(bits, highest_code.bit_length())
        if code == _END:
            return "".join(output)
        if code in (_NEW_BYTE, _NEW_WORD):
            phrases.append(chr(_read_number(bits, 8 if code == _NEW_BYTE else 16)))
            code = len(phrases) - 1
        if code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and output:
            phrase = output[-1] + output[-1][0]
        else:
            raise ValueError("the replay is damaged: it does not unpack")
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        length += len(phrase)
        if length > limit:
            raise too_large


def _read_number(bits: StringIO, width: int) -> int:
    """Read a number that is written lowest bit first."""
    taken = bits.read(width)
    if len(taken) < width:
        raise ValueError("the replay is cut short")
    return int(taken[::-1], 2)
