"""The colours of each look, by what they are for. `themes.py` makes Textual themes of them."""

from typing import NamedTuple

from textual.color import BLACK, WHITE, Color
from textual.theme import Theme

READABLE = 4.5
"""The contrast that WCAG asks of text."""


class Colours(NamedTuple):
    """The colours of one look, each as CSS would name it."""

    background: str
    text: str
    strong: str
    dim: str
    accent: str
    good: str
    bad: str
    wall: str
    """The well's walls, and all borders."""
    field: str
    """The background of inputs and buttons."""
    well: str
    grid: str
    """Every other empty cell of a shaded well."""
    dots: str
    """The dot in each empty cell of a well that is not shaded."""
    flash: str
    pieces: str
    """I, O, T, S, Z, J, L and grey. Each is a colour, or a body's and a core's with a slash."""
    is_dark: bool = True
    cursor: str = ""
    """The background of the row under the cursor, if it is not the accent."""
    on_cursor: str = ""
    """The text of that row, if it is not in the colour of the background."""


DARK = Colours(
    background="#14161f",
    text="#c3c8dc",
    strong="#f2f4ff",
    dim="#858cab",
    accent="#ffd166",
    good="#6ee7a0",
    bad="#ff6b7a",
    wall="#565f89",
    field="#2c3148",
    well="#0b0c12",
    grid="#11131b",
    dots="#343a52",
    flash="#ffffff",
    pieces="#35d0ee #f9dc3c #b565f0 #58d66a #f2495c #4a72f5 #fb9330 #80859a",
)

LIGHT = Colours(
    background="#f4f2ec",
    text="#343846",
    strong="#16181f",
    dim="#666b7c",
    accent="#a65200",
    good="#14783c",
    bad="#c4213a",
    wall="#454a63",
    field="#dcd8cb",
    well="#ffffff",
    grid="#f6f5f1",
    dots="#c9c7bf",
    flash="#4a4e60",
    pieces="#12a9c9 #e3b505 #b565f0 #2fae4a #f2495c #4a72f5 #fb9330 #80859a",
    is_dark=False,
    on_cursor="#ffffff",
)

# The console's two colours for levels 0 to 9, after which they come round again.
_NES_LEVELS = (
    "#0058f8 #3cbcfc",
    "#00a800 #b8f818",
    "#d800cc #f878f8",
    "#0058f8 #58d854",
    "#e40058 #58f898",
    "#58f898 #6888fc",
    "#f83800 #7c7c7c",
    "#6844fc #a80020",
    "#0058f8 #f83800",
    "#f83800 #fca044",
)


def nes_pieces(level: int) -> str:
    """Return the colours of the pieces at a level, in the form of `Colours.pieces`.

    The console has three kinds of block for seven pieces. Here each has its own.
    """
    one, two = _NES_LEVELS[level % len(_NES_LEVELS)].split()
    white, black = "#fcfcfc", "#000000"
    cored = f"{white}/{one} {two}/{white} {one}/{white} {one}/{black} {two}/{black}"
    return f"{cored} {one} {two} #bcbcbc"


NES = Colours(
    background="#000000",
    text="#e4e4e4",
    strong="#fcfcfc",
    dim="#a4a4a4",
    accent="#fca044",
    good="#58d854",
    bad="#f87858",
    wall="#58a8b8",
    field="#303030",
    well="#000000",
    grid="#0a0a0a",
    dots="#3c3c3c",
    flash="#fcfcfc",
    pieces=nes_pieces(0),
)

_INK, _DEEP, _MID, _PALE = "#0f380f", "#306230", "#6c9420", "#c2d860"
GAME_BOY = Colours(
    background="#adc742",
    text=_INK,
    strong=_INK,
    dim="#25502a",
    accent=_INK,
    good=_INK,
    bad=_INK,
    wall=_DEEP,
    field=_PALE,
    well=_PALE,
    grid="#bcd358",
    dots=_MID,
    flash=_INK,
    pieces=f"{_DEEP} {_INK}/{_PALE} {_MID}/{_PALE} {_INK}/{_MID} {_MID}/{_INK} {_DEEP}/{_PALE}"
    f" {_INK} {_MID}",
    is_dark=False,
)

# The terminal's own background is unknown, so these colours read on black and on white. The well
# is still painted, for the shading.
TERMINAL = DARK._replace(
    background="ansi_default",
    text="ansi_default",
    strong="ansi_default",
    field="ansi_default",
    dim="#777777",
    accent="#a86a00",
    good="#18883c",
    bad="#dc3848",
    wall="#6a72a0",
    on_cursor="#000000",
)

# Black is painted, so that yellow and grey also show on a light terminal.
SIXTEEN = Colours(
    background="ansi_black",
    text="ansi_white",
    strong="ansi_bright_white",
    dim="ansi_white",
    accent="ansi_bright_yellow",
    good="ansi_bright_green",
    bad="ansi_bright_red",
    wall="ansi_bright_blue",
    field="ansi_blue",
    well="ansi_black",
    grid="ansi_black",
    dots="ansi_bright_black",
    flash="ansi_bright_white",
    pieces="ansi_cyan ansi_bright_yellow ansi_magenta ansi_green ansi_red ansi_bright_blue"
    " ansi_yellow ansi_white",
    cursor="ansi_white",
)

COLOURLESS = Colours(
    background="ansi_default",
    text="ansi_default",
    strong="ansi_default",
    dim="ansi_default",
    accent="ansi_default",
    good="ansi_default",
    bad="ansi_default",
    wall="ansi_default",
    field="ansi_default",
    well="ansi_default",
    grid="ansi_default",
    dots="ansi_default",
    flash="ansi_default",
    pieces="ansi_default " * 8,
    cursor="ansi_white",
    on_cursor="ansi_black",
)


def contrast(one: Color, other: Color) -> float:
    """Return the contrast ratio of two colours as WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Color) -> float:
    """Return a colour's relative luminance, by WCAG 2's formula."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def colours_of_theme(theme: Theme) -> Colours:
    """Take the colours of one of Textual's themes, adjusting any that is hard to read."""
    ours = DARK if theme.dark else LIGHT
    background = Color.parse(theme.background or "#121212")
    text = Color.parse(theme.foreground or ours.text)
    like_background, unlike_background = (BLACK, WHITE) if theme.dark else (WHITE, BLACK)
    field = background.blend(text, 0.13)
    well = background.blend(like_background, 0.4 if theme.dark else 0.65)

    def readable(
        colour: Color | str | None, on: Color = background, least: float = READABLE
    ) -> str:
        """Move a colour away from its background, no further than the contrast needs."""
        start = Color.parse(colour or theme.primary)
        shades = (start.blend(unlike_background, step / 20) for step in range(21))
        return next(shade for shade in shades if contrast(shade, on) >= least).hex

    return ours._replace(
        background=background.hex,
        text=readable(text),
        strong=readable(text.blend(unlike_background, 0.45), on=field),
        dim=readable(text.blend(background, 0.4)),
        accent=readable(theme.accent),
        good=readable(theme.success),
        bad=readable(theme.error),
        wall=readable(background.blend(Color.parse(theme.primary), 0.5), least=2.3),
        field=field.hex,
        well=well.hex,
        grid=well.blend(unlike_background, 0.03).hex,
        dots=well.blend(unlike_background, 0.2).hex,
        on_cursor="",
    )
