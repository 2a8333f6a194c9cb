"""The looks, as Textual themes. `tetris.tcss` says where each variable is used."""

from functools import cache

from textual.theme import BUILTIN_THEMES, Theme

from tetris_tui.settings.values import Settings
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.ui.theme import palettes
from tetris_tui.ui.theme.palettes import Colours

_PIECES = ("i", "o", "t", "s", "z", "j", "l", "grey")
_OWN = {
    "dark": palettes.DARK,
    "light": palettes.LIGHT,
    "patterns": palettes.DARK,
    "nes": palettes.NES,
    "gameboy": palettes.GAME_BOY,
    "terminal": palettes.TERMINAL,
}
# Among 256 colours, the nearest to our red and to our orange are too much alike.
_APART = {"#f2495c": "#d70000", "#fb9330": "#ff8700"}


def _pieces(colours: str) -> dict[str, str]:
    """Each is a colour, or a body's and a core's with a slash between."""
    variables: dict[str, str] = {}
    for name, both in zip(_PIECES, colours.split(), strict=True):
        body, _, core = both.partition("/")
        variables |= {f"piece-{name}": body, f"core-{name}": core or "transparent"}
    return variables


def _theme(name: str, colours: Colours) -> Theme:
    """Textual's variables are set from the colours, not left to blending."""
    text, ground, accent = colours.text, colours.ground, colours.accent
    strong, dim, wall, field = colours.strong, colours.dim, colours.wall, colours.field
    cursor, on_cursor = colours.cursor or accent, colours.on_cursor or ground
    ansi = ground.startswith("ansi")
    variables = {
        "strong": strong,
        "dim": dim,
        "wall": wall,
        "field": field,
        "field-text-style": "underline" if field == ground else "none",
        "well": colours.well,
        "well-grid": colours.grid,
        "well-dots": colours.dots,
        "well-dots-text-style": "dim" if colours.dots == text else "none",
        "flash": colours.flash,
        "backdrop": "transparent" if ansi else f"{ground} 70%",
        **_pieces(colours.pieces),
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
        success=colours.good,
        error=colours.bad,
        foreground=text,
        background=ground,
        surface=ground,
        panel=field,
        dark=colours.is_dark,
        ansi=ansi,
        variables=variables,
    )


def colours_for(look: str, depth: ColourDepth) -> Colours:
    if depth in (ColourDepth.ANSI, ColourDepth.NONE):
        return palettes.SIXTEEN if depth is ColourDepth.ANSI else palettes.COLOURLESS
    colours = _OWN.get(look) or palettes.of_theme(BUILTIN_THEMES[look])
    if depth is ColourDepth.TRUE:
        return colours
    return colours._replace(pieces=" ".join(_APART.get(it, it) for it in colours.pieces.split()))


def theme_for(capabilities: Capabilities, settings: Settings) -> Theme:
    return _theme_of(settings.look, capabilities.depth)


@cache
def _theme_of(look: str, depth: ColourDepth) -> Theme:
    return _theme(f"tetris-{look}-{depth}", colours_for(look, depth))


def missing_variables(theme: Theme) -> dict[str, str]:
    """The variables that a theme from elsewhere lacks."""
    ours = _theme_of("dark" if theme.dark else "light", ColourDepth.TRUE).variables
    own = ("strong", "dim", "wall", "field", "well", "flash", "backdrop", "piece", "core")
    return {name: colour for name, colour in ours.items() if name.startswith(own)}
