"""The looks, as Textual themes. `tetris.tcss` says where each variable is used."""

from functools import cache

from textual.theme import BUILTIN_THEMES, Theme

from tetris_tui.settings.values import Settings
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.ui.theme import palettes
from tetris_tui.ui.theme.palettes import Colours

_PIECES = ("i", "o", "t", "s", "z", "j", "l", "grey")
_OWN_LOOKS = {
    "dark": palettes.DARK,
    "light": palettes.LIGHT,
    "patterns": palettes.DARK,
    "nes": palettes.NES,
    "gameboy": palettes.GAME_BOY,
    "terminal": palettes.TERMINAL,
}
# Among 256 colours, the nearest to our red and to our orange are too much alike.
_FOR_256_COLOURS = {"#f2495c": "#d70000", "#fb9330": "#ff8700"}


def _piece_variables(pieces: str) -> dict[str, str]:
    """Turn `Colours.pieces` into two variables for each piece: its body and its core."""
    variables = {}
    for name, colours in zip(_PIECES, pieces.split(), strict=True):
        body, _, core = colours.partition("/")
        variables[f"piece-{name}"] = body
        variables[f"core-{name}"] = core or "transparent"
    return variables


def _make_theme(name: str, colours: Colours) -> Theme:
    """Make a theme. Textual's own variables are set too, or it would blend them from the rest."""
    background = colours.background
    cursor = colours.cursor or colours.accent
    on_cursor = colours.on_cursor or background
    is_ansi = background.startswith("ansi")
    our_variables = {
        "strong": colours.strong,
        "dim": colours.dim,
        "wall": colours.wall,
        "field": colours.field,
        "field-text-style": "underline" if colours.field == background else "none",
        "well": colours.well,
        "well-grid": colours.grid,
        "well-dots": colours.dots,
        "well-dots-text-style": "dim" if colours.dots == colours.text else "none",
        "flash": colours.flash,
        "backdrop": "transparent" if is_ansi else f"{background} 70%",
    }
    textual_variables = {
        "ansi-background": background,
        "ansi-foreground": colours.text,
        "block-cursor-background": cursor,
        "block-cursor-blurred-background": colours.field,
        "block-cursor-blurred-foreground": colours.strong,
        "block-cursor-blurred-text-style": "bold",
        "block-cursor-foreground": on_cursor,
        "block-cursor-text-style": "none" if is_ansi else "bold",
        "block-hover-background": colours.field,
        "border": colours.accent,
        "border-blurred": colours.wall,
        "footer-background": background,
        "footer-description-background": background,
        "footer-description-foreground": colours.dim,
        "footer-item-background": background,
        "footer-key-foreground": colours.strong,
        "input-cursor-background": cursor,
        "input-cursor-foreground": on_cursor,
        "input-cursor-text-style": "none",
        "input-selection-background": cursor,
        "input-selection-foreground": on_cursor,
        "link-color": colours.accent,
        "scrollbar": colours.wall,
        "scrollbar-active": colours.accent,
        "scrollbar-background": background,
        "scrollbar-background-active": background,
        "surface": background,
        "text-disabled": colours.dim,
    }
    return Theme(
        name,
        primary=colours.accent,
        accent=colours.accent,
        success=colours.good,
        error=colours.bad,
        foreground=colours.text,
        background=background,
        surface=background,
        panel=colours.field,
        dark=colours.is_dark,
        ansi=is_ansi,
        variables=our_variables | _piece_variables(colours.pieces) | textual_variables,
    )


def colours_for(look: str, depth: ColourDepth) -> Colours:
    """Return a look's colours, as far as a terminal of that depth can show them."""
    if depth is ColourDepth.NONE:
        return palettes.COLOURLESS
    if depth is ColourDepth.ANSI:
        return palettes.SIXTEEN
    colours = _OWN_LOOKS.get(look) or palettes.colours_of_theme(BUILTIN_THEMES[look])
    if depth is ColourDepth.TRUE:
        return colours
    pieces = (_FOR_256_COLOURS.get(colour, colour) for colour in colours.pieces.split())
    return colours._replace(pieces=" ".join(pieces))


def theme_for(capabilities: Capabilities, settings: Settings) -> Theme:
    return _theme_of(settings.look, capabilities.depth)


@cache
def _theme_of(look: str, depth: ColourDepth) -> Theme:
    return _make_theme(f"tetris-{look}-{depth}", colours_for(look, depth))


def missing_variables(theme: Theme) -> dict[str, str]:
    """Return our own variables, which a theme from elsewhere lacks, in colours that suit it."""
    variables = _theme_of("dark" if theme.dark else "light", ColourDepth.TRUE).variables
    prefixes = ("strong", "dim", "wall", "field", "well", "flash", "backdrop", "piece", "core")
    return {name: colour for name, colour in variables.items() if name.startswith(prefixes)}
