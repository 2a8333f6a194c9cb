"""Unpacking lz-string's form for links. Its ports on PyPI set no limit on what they unpack."""

from io import StringIO
from string import ascii_lowercase, ascii_uppercase, digits

_BITS = {
    letter: f"{value:06b}"
    for value, letter in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+-")
}
_NEW_BYTE, _NEW_WORD, _END = range(3)


def unpack(text: str, limit: int) -> str:
    """It is LZW, in which each character is spelt out when it first comes."""
    too_large = ValueError(f"the replay is too large: packed, the limit is {limit // 2**20} MB")
    if len(text) > limit:
        raise too_large
    # A link turns a plus into a space.
    bits = StringIO("".join([_BITS.get(letter, "") for letter in text.replace(" ", "+")]))
    phrases, found, length = ["", "", ""], list[str](), 0
    while (code := _number(bits, max(2, (len(phrases) - (not found)).bit_length()))) != _END:
        if code in (_NEW_BYTE, _NEW_WORD):
            phrases.append(chr(_number(bits, 8 if code == _NEW_BYTE else 16)))
            code = len(phrases) - 1
        if code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and found:
            phrase = found[-1] + found[-1][0]
        else:
            raise ValueError("the replay is damaged: it does not unpack")
        if found:
            phrases.append(found[-1] + phrase[0])
        found.append(phrase)
        if (length := length + len(phrase)) > limit:
            raise too_large
    return "".join(found)


def _number(bits: StringIO, width: int) -> int:
    """Lowest bit first."""
    if len(taken := bits.read(width)) < width:
        raise ValueError("the replay is cut short")
    return int(taken[::-1], 2)
