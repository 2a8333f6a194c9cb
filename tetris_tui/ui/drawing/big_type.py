"""Large letters and digits: solid ones of half blocks, and Textual's thin digits."""

from functools import lru_cache

from textual.renderables.digits import DIGITS, DIGITS3X3

# Five rows of pixels, top first.
_SHAPES = """
A ###/#.#/###/#.#/#.#  B ##./#.#/##./#.#/##.  C ###/#../#../#../###  D ##./#.#/#.#/#.#/##.
E ###/#../##./#../###  F ###/#../##./#../#..  G ###/#../#.#/#.#/###  H #.#/#.#/###/#.#/#.#
I ###/.#./.#./.#./###  J ..#/..#/..#/#.#/.#.  K #.#/#.#/##./#.#/#.#  L #../#../#../#../###
M #...#/##.##/#.#.#/#...#/#...#  N #..#/##.#/#.##/#..#/#..#  O ###/#.#/#.#/#.#/###
P ##./#.#/##./#../#..  R ##./#.#/##./#.#/#.#  S .##/#../.#./..#/##.  T ###/.#./.#./.#./.#.
U #.#/#.#/#.#/#.#/###  V #.#/#.#/#.#/#.#/.#.  W #...#/#...#/#.#.#/##.##/#...#
Y #.#/#.#/.#./.#./.#.  Z ###/..#/.#./#../###  x .../#.#/.#./#.#/...  - ../../##/../..
0 ###/#.#/#.#/#.#/###  1 .#./##./.#./.#./###  2 ###/..#/###/#../###  3 ###/..#/.##/..#/###
4 #.#/#.#/###/..#/..#  5 ###/#../###/..#/###  6 ###/#../###/#.#/###  7 ###/..#/..#/..#/..#
8 ###/#.#/###/#.#/###  9 ###/#.#/###/..#/###  . ././././#  : ./#/./#/.  _ ././././.
""".split()  # noqa: SIM905 (the pictures read better so)
_GLYPHS = {
    name.replace("_", " "): shape.split("/")
    for name, shape in zip(_SHAPES[::2], _SHAPES[1::2], strict=True)
}
_HALF_BLOCKS = {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}
"""The character for an upper pixel and a lower one."""
_THIN_ROWS = 3


@lru_cache(maxsize=256)
def draw_solid(text: str, columns: int, rows: int) -> tuple[str, ...]:
    """Draw text as large as fits. Return no lines if it does not fit, or has a letter we lack."""
    if not text or not set(text) <= set(_GLYPHS):
        return ()
    glyphs = [_GLYPHS[character] for character in text]
    pixels = [".".join(parts) for parts in zip(*glyphs, strict=True)]
    scale = min(columns // len(pixels[0]), 2 * rows // len(pixels))
    if scale < 1:
        return ()
    scaled = []
    for row in pixels:
        scaled += ["".join(pixel * scale for pixel in row)] * scale
    if len(scaled) % 2:  # a line of text holds two rows of pixels
        scaled.insert(0, "." * len(scaled[0]))
    return tuple(
        "".join(_HALF_BLOCKS[above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(scaled[::2], scaled[1::2], strict=True)
    )


@lru_cache(maxsize=256)
def draw_thin(text: str) -> tuple[str, ...]:
    """Draw digits three lines high. Any other character stands on the lowest line."""
    lines = [""] * _THIN_ROWS
    for character in text:
        if character in DIGITS:
            start = DIGITS.index(character) * _THIN_ROWS
            parts = [part.ljust(3) for part in DIGITS3X3[start : start + _THIN_ROWS]]
        else:
            parts = [" ", " ", character]
        lines = [line + part for line, part in zip(lines, parts, strict=True)]
    return tuple(lines)
