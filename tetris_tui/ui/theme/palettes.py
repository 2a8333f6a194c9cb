"""The colours of each look, by what they are for. `themes.py` makes Textual themes of them."""

from typing import NamedTuple

from textual.color import BLACK, WHITE, Color
from textual.theme import Theme

READABLE = 4.5
"""The contrast that WCAG asks of text."""


class Colours(NamedTuple):
    ground: str
    text: str
    strong: str
    dim: str
    accent: str
    good: str
    bad: str
    wall: str
    field: str
    well: str
    grid: str
    dots: str
    flash: str
    pieces: str
    """I, O, T, S, Z, J, L and grey. Each is a colour, or a body's and a core's with a slash."""
    is_dark: bool = True
    cursor: str = ""
    on_cursor: str = ""


DARK = Colours(
    ground="#14161f",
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
    ground="#f4f2ec",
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
    *("#0058f8 #3cbcfc", "#00a800 #b8f818", "#d800cc #f878f8", "#0058f8 #58d854"),
    *("#e40058 #58f898", "#58f898 #6888fc", "#f83800 #7c7c7c", "#6844fc #a80020"),
    *("#0058f8 #f83800", "#f83800 #fca044"),
)


def nes_pieces(level: int) -> str:
    """The console has three kinds of block for seven pieces. Here each has its own."""
    one, two = _NES_LEVELS[level % len(_NES_LEVELS)].split()
    white, black = "#fcfcfc", "#000000"
    cored = f"{white}/{one} {two}/{white} {one}/{white} {one}/{black} {two}/{black}"
    return f"{cored} {one} {two} #bcbcbc"


NES = Colours(
    ground="#000000",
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
    ground="#adc742",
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

# Its ground is unknown, so these read on black and on white. The well is painted, for the shading.
TERMINAL = DARK._replace(
    **dict.fromkeys(("ground", "text", "strong", "field"), "ansi_default"),  # type: ignore[arg-type]
    dim="#777777",
    accent="#a86a00",
    good="#18883c",
    bad="#dc3848",
    wall="#6a72a0",
    on_cursor="#000000",
)

# Black is painted, so that yellow and grey also show on a light terminal.
SIXTEEN = Colours(
    ground="ansi_black",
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

COLOURLESS = Colours._make(
    [*["ansi_default"] * 13, "ansi_default " * 8, True, "ansi_white", "ansi_black"]
)


def contrast(one: Color, other: Color) -> float:
    """As WCAG 2 defines it, from 1 to 21."""

    def luminance(colour: Color) -> float:
        parts = (
            it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4
            for it in colour.normalized
        )
        return sum(it * share for it, share in zip(parts, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def of_theme(theme: Theme) -> Colours:
    """One of Textual's own, with any colour that is hard to read moved away from the ground."""
    ours = DARK if theme.dark else LIGHT
    ground, text = (
        Color.parse(theme.background or "#121212"),
        Color.parse(theme.foreground or ours.text),
    )
    near, far = (BLACK, WHITE) if theme.dark else (WHITE, BLACK)
    field = ground.blend(text, 0.13)

    def readable(colour: Color | str | None, on: Color = ground, least: float = READABLE) -> str:
        start = Color.parse(colour or theme.primary)
        steps = (start.blend(far, step / 20) for step in range(21))
        return next(it for it in steps if contrast(it, on) >= least).hex

    well = ground.blend(near, 0.4 if theme.dark else 0.65)
    return ours._replace(
        ground=ground.hex,
        text=readable(text),
        strong=readable(text.blend(far, 0.45), field),
        dim=readable(text.blend(ground, 0.4)),
        accent=readable(theme.accent),
        good=readable(theme.success),
        bad=readable(theme.error),
        wall=readable(ground.blend(Color.parse(theme.primary), 0.5), least=2.3),
        field=field.hex,
        well=well.hex,
        grid=well.blend(far, 0.03).hex,
        dots=well.blend(far, 0.2).hex,
        on_cursor="",
    )
