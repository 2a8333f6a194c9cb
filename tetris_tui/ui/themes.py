"""Every colour, as Textual themes. `tetris.tcss` says where each variable is used."""

from dataclasses import replace

from textual.theme import Theme

from tetris_tui.settings.values import Settings
from tetris_tui.terminal.abilities import Abilities, Depth

_PIECES = ("i", "o", "t", "s", "z", "j", "l", "grey")


def _pieces(colours: str) -> dict[str, str]:
    return {f"piece-{it}": colour for it, colour in zip(_PIECES, colours.split(), strict=True)}


def _theme(name: str, *, dark: bool = True, ansi: bool = False, **colours: str) -> Theme:
    """A theme from a few colours. Textual's variables are set from them, not left to blending."""
    text, ground, accent = colours["text"], colours["ground"], colours["accent"]
    strong, dim, wall, field = colours["strong"], colours["dim"], colours["wall"], colours["field"]
    cursor, on_cursor = colours.get("cursor", accent), colours.get("on_cursor", ground)
    variables = {
        "strong": strong,
        "dim": dim,
        "wall": wall,
        "field": field,
        "field-text-style": "underline" if field == ground else "none",
        "well": colours["well"],
        "well-dots": colours["dots"],
        "well-dots-text-style": "dim" if colours["dots"] == text else "none",
        "flash": colours["flash"],
        "backdrop": "transparent" if ansi else f"{ground} 70%",
        **_pieces(colours["pieces"]),
        **dict.fromkeys(("surface", "footer-background", "footer-item-background"), ground),
        **dict.fromkeys(("scrollbar-background", "footer-description-background"), ground),
        **dict.fromkeys(("ansi-background", "scrollbar-background-active"), ground),
        **dict.fromkeys(("border-blurred", "scrollbar"), wall),
        **dict.fromkeys(("text-disabled", "footer-description-foreground"), dim),
        **dict.fromkeys(("footer-key-foreground", "block-cursor-blurred-foreground"), strong),
        **dict.fromkeys(("border", "scrollbar-active", "link-color"), accent),
        **dict.fromkeys(("block-cursor-background", "input-cursor-background"), cursor),
        **dict.fromkeys(("block-cursor-foreground", "input-cursor-foreground"), on_cursor),
        **dict.fromkeys(("block-cursor-blurred-background", "block-hover-background"), field),
        "block-cursor-text-style": "none" if ansi else "bold",
        "block-cursor-blurred-text-style": "bold",
        "input-cursor-text-style": "none",
        "input-selection-background": cursor,
        "input-selection-foreground": on_cursor,
        "ansi-foreground": text,
    }
    return Theme(
        name,
        primary=accent,
        accent=accent,
        success=colours["good"],
        error=colours["bad"],
        foreground=text,
        background=ground,
        surface=ground,
        panel=field,
        dark=dark,
        ansi=ansi,
        variables=variables,
    )


def _for_256_colours(theme: Theme) -> Theme:
    """There, the nearest to our red and to our orange are too much alike."""
    apart = {"piece-z": "#d70000", "piece-l": "#ff8700"}
    return replace(theme, name=f"{theme.name}-256", variables=theme.variables | apart)


DARK = _theme(
    "tetris-dark",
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
    dots="#343a52",
    flash="#ffffff",
    pieces="#35d0ee #f9dc3c #b565f0 #58d66a #f2495c #4a72f5 #fb9330 #80859a",
)

LIGHT = _theme(
    "tetris-light",
    dark=False,
    ground="#f4f2ec",
    text="#343846",
    strong="#16181f",
    dim="#666b7c",
    accent="#a65200",
    on_cursor="#ffffff",
    good="#14783c",
    bad="#c4213a",
    wall="#454a63",
    field="#dcd8cb",
    well="#ffffff",
    dots="#c9c7bf",
    flash="#4a4e60",
    pieces="#12a9c9 #e3b505 #b565f0 #2fae4a #f2495c #4a72f5 #fb9330 #80859a",
)

# Black is painted, so that yellow and grey also show on a light terminal.
SIXTEEN = _theme(
    "tetris-16",
    ansi=True,
    ground="ansi_black",
    text="ansi_white",
    strong="ansi_bright_white",
    dim="ansi_white",
    accent="ansi_bright_yellow",
    cursor="ansi_white",
    good="ansi_bright_green",
    bad="ansi_bright_red",
    wall="ansi_blue",
    field="ansi_blue",
    well="ansi_black",
    dots="ansi_bright_black",
    flash="ansi_bright_white",
    pieces="ansi_cyan ansi_bright_yellow ansi_magenta ansi_green ansi_red ansi_bright_blue"
    " ansi_yellow ansi_white",
)

_PLAIN = "ground text strong dim accent good bad wall field well dots flash"
COLOURLESS = _theme(
    "tetris-colourless",
    dark=True,
    ansi=True,
    cursor="ansi_white",
    on_cursor="ansi_black",
    pieces="ansi_default " * len(_PIECES),
    **dict.fromkeys(_PLAIN.split(), "ansi_default"),
)

THEMES = (DARK, LIGHT, _for_256_colours(DARK), _for_256_colours(LIGHT), SIXTEEN, COLOURLESS)


def theme_for(abilities: Abilities, settings: Settings) -> str:
    if abilities.depth in (Depth.ANSI, Depth.NONE):
        return (SIXTEEN if abilities.depth is Depth.ANSI else COLOURLESS).name
    theme = LIGHT if settings.look == "light" else DARK
    return theme.name + "-256" * (abilities.depth is Depth.XTERM)


def missing_variables(theme: Theme) -> dict[str, str]:
    """The variables that a theme from elsewhere lacks."""
    ours = (DARK if theme.dark else LIGHT).variables
    own = ("strong", "dim", "wall", "field", "well", "flash", "backdrop", "piece")
    return {name: colour for name, colour in ours.items() if name.startswith(own)}
