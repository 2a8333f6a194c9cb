"""From Rich styles and text to what one terminal can take: its colours and its characters."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import Color, ColorSystem
from rich.style import Style

from tetris_tui.terminal.capabilities import ColourDepth

_MOST_MARKS = 6
_CUBE = (0, 95, 135, 175, 215, 255)

_ASCII = {
    **{chr(code): "+" for code in range(0x2500, 0x2580)},
    **{chr(code): "#" for code in range(0x2580, 0x25A0)},
    **dict.fromkeys("─━═╌–—", "-"),
    **dict.fromkeys("│┃║▌▐", "|"),
    **{chr(code): "." for code in range(0x2800, 0x2900)},
    **dict.fromkeys("╸╺", "-"),
    "•": "*",
    "▶": ">",
    "◀": "<",
    **dict(zip("▼▲", "v^", strict=True)),
    **dict(zip("·…←→↑↓◂▸●○▀▄▁▂▃×★", '..<>^v<>*o"____x*', strict=True)),
}

MAX_LINK = 2000
"""Terminals cut off or refuse a longer hyperlink."""


class Sgr(NamedTuple):
    """The parameters of the escape sequence that selects a style."""

    attributes: str
    colour: str
    background: str


@lru_cache(maxsize=4096)
def sgr_for(style: Style | None, depth: ColourDepth) -> Sgr:
    # Rich keeps the codes inside the Style, where players of different depths would share them.
    style = style or Style.null()
    # Textual's lists drop `reverse`, so with no colour a ground of its own stands for it.
    has_ground = (
        depth is ColourDepth.NONE and style.bgcolor is not None and not style.bgcolor.is_default
    )
    reverse = style.reverse or has_ground
    marks = (("1", style.bold), ("2", style.dim), ("4", style.underline), ("7", reverse))
    return Sgr(
        ";".join(code for code, is_set in marks if is_set),
        _colour_code(style.color, depth, foreground=True),
        _colour_code(style.bgcolor, depth, foreground=False),
    )


@lru_cache(maxsize=8)
def link_code(url: str | None) -> str:
    """The sequence that starts a hyperlink. With no address that is safe to send, it ends one."""
    is_safe = url and len(url) <= MAX_LINK and all("!" <= it <= "~" for it in url)
    return f"\x1b]8;;{url if is_safe else ''}\x1b\\"


def _colour_code(colour: Color | None, depth: ColourDepth, *, foreground: bool) -> str:
    if colour is None or depth is ColourDepth.NONE:
        colour = Color.default()
    elif depth is ColourDepth.ANSI:
        colour = colour.downgrade(ColorSystem.STANDARD)
    elif depth is ColourDepth.XTERM and colour.triplet:
        colour = Color.from_ansi(_nearest_of_256(colour.triplet))
    return ";".join(colour.get_ansi_codes(foreground))


def _nearest_of_256(rgb: tuple[int, int, int]) -> int:
    """Rich's own choice leaves out the grey ramp, which turns dark tints into black or navy."""
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in rgb)
    grey = min(23, max(0, round((sum(rgb) / 3 - 8) / 10)))
    candidates = {
        16 + 36 * red + 6 * green + blue: (_CUBE[red], _CUBE[green], _CUBE[blue]),
        232 + grey: (8 + 10 * grey,) * 3,
    }
    return min(
        candidates, key=lambda n: sum((a - b) ** 2 for a, b in zip(candidates[n], rgb, strict=True))
    )


@lru_cache(maxsize=512)
def cells_of(text: str, unicode: bool, is_ambiguous_wide: bool = False) -> list[str]:
    """What to write in each column; "" is the right half of a wide character.

    A mark, such as a vowel sign, shares its letter's column. No control character gets past this,
    whatever a widget was given.
    """
    cells: list[str] = []
    for character in text:
        width = get_character_cell_size(character)
        if not character.isprintable():
            cells += " " * width
        elif not unicode or (is_ambiguous_wide and _is_ambiguous(character)):
            cells += _as_ascii(character) * width
        elif width:
            cells += [character, ""][:width]
        elif cells and _is_visible_mark(character):
            base = -1 if cells[-1] else -2
            if len(cells[base]) <= _MOST_MARKS:
                cells[base] += character
    return cells


def _is_visible_mark(character: str) -> bool:
    """A variation selector is left out, since it changes an emoji's width in some terminals."""
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return unicodedata.category(character) in ("Mn", "Mc") and not is_selector


def _is_ambiguous(character: str) -> bool:
    """With the rest of our symbols, so that a frame is not half lines and half ASCII."""
    return character in _ASCII or unicodedata.east_asian_width(character) == "A"


def _as_ascii(character: str) -> str:
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return plain if plain.isascii() else "?"
