"""Converting Rich styles and text to the colours and characters that one terminal has."""

import math
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import Color, ColorSystem
from rich.style import Style

from tetris_tui.terminal.capabilities import ColourDepth
from tetris_tui.terminal.keynames import NON_JOINER

_MAX_MARKS_PER_CELL = 6

# xterm's 256 colours are 16 named ones, a cube of 6 levels of red, green and blue, and 24 greys.
_FIRST_CUBE_COLOUR = 16
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_GREY = 232
_GREY_LEVELS = range(8, 248, 10)

_BOX_DRAWING = range(0x2500, 0x2580)
_BLOCK_ELEMENTS = range(0x2580, 0x25A0)
_BRAILLE = range(0x2800, 0x2900)
_ASCII_STAND_INS = {
    **dict.fromkeys(map(chr, _BOX_DRAWING), "+"),
    **dict.fromkeys(map(chr, _BLOCK_ELEMENTS), "#"),
    **dict.fromkeys(map(chr, _BRAILLE), "."),
    **dict.fromkeys("─━═╌–—╸╺", "-"),
    **dict.fromkeys("│┃║▌▐", "|"),
    **dict.fromkeys("·…", "."),
    **dict.fromkeys("•●★", "*"),
    **dict.fromkeys("←◀◂", "<"),
    **dict.fromkeys("→▶▸", ">"),
    **dict.fromkeys("↑▲", "^"),
    **dict.fromkeys("↓▼", "v"),
    **dict.fromkeys("▄▁▂▃", "_"),
    "▀": '"',
    "○": "o",
    "×": "x",
}

MAX_LINK = 2000
"""The longest hyperlink that is sent. Terminals cut off or refuse a longer one."""


class Sgr(NamedTuple):
    """The parameters of the escape sequence that selects a style."""

    attributes: str
    colour: str
    background: str


@lru_cache(maxsize=4096)
def sgr_for(style: Style | None, depth: ColourDepth) -> Sgr:
    """Return the parameters that select a style in a terminal of this depth.

    Rich keeps its own codes inside the Style, where players of different depths would share them.
    """
    style = style or Style.null()
    # Textual's lists drop `reverse`, so with no colour a background of its own stands for it.
    has_background = style.bgcolor is not None and not style.bgcolor.is_default
    reverse = style.reverse or (depth is ColourDepth.NONE and has_background)
    attributes = {"1": style.bold, "2": style.dim, "4": style.underline, "7": reverse}
    return Sgr(
        ";".join(code for code, is_set in attributes.items() if is_set),
        _colour_code(style.color, depth, foreground=True),
        _colour_code(style.bgcolor, depth, foreground=False),
    )


@lru_cache(maxsize=8)
def link_code(url: str | None) -> str:
    """Return the sequence that starts a hyperlink, or that ends one if there is no safe URL."""
    is_safe = url and len(url) <= MAX_LINK and all("!" <= character <= "~" for character in url)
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
    """Return the number of the nearest of xterm's 256 colours.

    Rich's own choice leaves out the greys, which turns dark tints into black or navy.
    """
    red, green, blue = map(_nearest_cube_level, rgb)
    cube_rgb = (_CUBE_LEVELS[red], _CUBE_LEVELS[green], _CUBE_LEVELS[blue])
    grey = round((sum(rgb) / 3 - _GREY_LEVELS.start) / _GREY_LEVELS.step)
    grey = min(len(_GREY_LEVELS) - 1, max(0, grey))
    grey_rgb = (_GREY_LEVELS[grey],) * 3
    if math.dist(grey_rgb, rgb) < math.dist(cube_rgb, rgb):
        return _FIRST_GREY + grey
    return _FIRST_CUBE_COLOUR + 36 * red + 6 * green + blue


def _nearest_cube_level(value: int) -> int:
    return min(range(len(_CUBE_LEVELS)), key=lambda index: abs(_CUBE_LEVELS[index] - value))


def split_into_cells(text: str, unicode: bool, is_ambiguous_wide: bool = False) -> list[str]:
    """Return what to write in each column, with "" for the right half of a wide character.

    A mark, such as a vowel sign, shares its letter's column, and so does a non-joiner. No control
    character gets past this, whatever a widget was given.
    """
    cells: list[str] = []
    for character in text:
        width = get_character_cell_size(character)
        if character == NON_JOINER:
            if unicode and cells and 0 < len(cells[-1]) <= _MAX_MARKS_PER_CELL:
                cells[-1] += character
        elif not character.isprintable():
            cells += " " * width
        elif not unicode or (is_ambiguous_wide and _is_ambiguous(character)):
            cells += _as_ascii(character) * width
        elif width == 1:
            cells.append(character)
        elif width == 2:
            cells += [character, ""]
        elif cells and _is_visible_mark(character):
            letter_index = -1 if cells[-1] else -2
            if len(cells[letter_index]) <= _MAX_MARKS_PER_CELL:
                cells[letter_index] += character
    return cells


def _is_visible_mark(character: str) -> bool:
    """Tell whether a character is a combining mark that can be seen.

    A variation selector is left out, since it changes an emoji's width in some terminals.
    """
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return unicodedata.category(character) in ("Mn", "Mc") and not is_selector


def _is_ambiguous(character: str) -> bool:
    """Tell whether a character may be two columns wide in an East Asian terminal.

    All our symbols count as such, so that a frame is not half lines and half ASCII.
    """
    return character in _ASCII_STAND_INS or unicodedata.east_asian_width(character) == "A"


def _as_ascii(character: str) -> str:
    plain = _ASCII_STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[0]
    return plain if plain.isascii() else "?"
