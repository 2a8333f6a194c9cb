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
_THIN_ROWS = 3


@lru_cache(maxsize=256)
def solid(text: str, columns: int, rows: int) -> tuple[str, ...]:
    """As large as fits. Empty if it does not fit, or has a character that is not here."""
    if not text or not set(text) <= set(_GLYPHS):
        return ()
    pixels = [".".join(parts) for parts in zip(*(_GLYPHS[it] for it in text), strict=True)]
    scale = min(columns // len(pixels[0]), 2 * rows // len(pixels))
    if scale < 1:
        return ()
    halves = ["".join(it * scale for it in row) for row in pixels for _ in range(scale)]
    halves[:0] = ["." * len(halves[0])] * (len(halves) % 2)
    return tuple(
        "".join(" ▄▀█"[2 * (a == "#") + (b == "#")] for a, b in zip(upper, lower, strict=True))
        for upper, lower in zip(halves[::2], halves[1::2], strict=True)
    )


@lru_cache(maxsize=256)
def thin(text: str) -> tuple[str, ...]:
    """Three lines high. Any other character stands at their foot."""
    lines = [""] * _THIN_ROWS
    for character in text:
        if character in DIGITS:
            start = DIGITS.index(character) * _THIN_ROWS
            parts = [part.ljust(3) for part in DIGITS3X3[start : start + _THIN_ROWS]]
        else:
            parts = [" ", " ", character]
        lines = [line + part for line, part in zip(lines, parts, strict=True)]
    return tuple(lines)
