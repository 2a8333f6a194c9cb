"""A picture of a well is rows of marks: the board's own, and these.

A ghost is its piece's letter in lower case. A mark with two more characters glows: `.T2` is an
empty cell with two steps of the T's colour in it.
"""

from collections.abc import Sequence

from tetris_tui.engine.board import GARBAGE, GREY

MarkRow = Sequence[str]
"""A string, or a tuple where some of its marks glow."""

KINDS = "IOTSZJL"
BLOCKS = {**{kind: kind.lower() for kind in KINDS}, GREY: "grey", GARBAGE: "grey"}
"""Each one's name in the stylesheet."""

OUTLINE = "+"
"""Where it glows with a piece's colour, it is a place for that piece."""
OPEN = " "
"""Outside the well."""
PLAIN = "_"
"""The well's colour, with no grid."""

# What a mark can glow with, besides a piece's colour.
FLASH = "*"
DANGER = "!"
ACCENT = "@"
