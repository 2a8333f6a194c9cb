"""How things are drawn on one terminal: the stylesheet's colours, and blocks to suit them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode

from tetris_tui.settings.values import Settings
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.ui.drawing.glyphs import Glyphs
from tetris_tui.ui.drawing.marks import BLOCKS
from tetris_tui.ui.drawing.shading import Palette, Rgb, shading_for
from tetris_tui.ui.drawing.well import BlockStyle
from tetris_tui.ui.theme.palettes import contrast, nes_pieces
from tetris_tui.ui.theme.themes import missing_variables

_LEGIBLE_WHEN_LARGE = 2.3
"""The least contrast at which a piece's colour is used for large letters and for bars."""
_INKS = ("text", "dim", "strong", "accent", "good", "bad", "wall", "well", "grid", "flash")
ROLES = frozenset([f"ink--{ink}" for ink in _INKS] + [f"block--{name}" for name in BLOCKS.values()])
"""The classes in the stylesheet that a `Look` is made from."""


def chosen_capabilities(
    detected: Capabilities, settings: Settings, *, only_ascii: bool
) -> Capabilities:
    """Return what the terminal is taken to have, once the player's settings are applied."""
    depth = detected.depth if settings.colours == "auto" else ColourDepth(settings.colours)
    unicode = {"auto": detected.unicode, "unicode": True, "ascii": False}[settings.characters]
    return replace(
        detected,
        depth=depth,
        unicode=unicode and not only_ascii,
        mouse=detected.mouse and settings.mouse,
        forces_releases=settings.forces_releases,
    )


class Look:
    """The style of each role that a span can have, and the way to draw blocks."""

    def __init__(
        self, styles: Mapping[str, Style], capabilities: Capabilities, settings: Settings
    ) -> None:
        """Make a look from a style for each of the ROLES."""
        self.settings = settings
        self.has_blocks = capabilities.has_blocks
        text = styles["ink--text"]
        self._styles = {ink: text + styles[f"ink--{ink}"] for ink in _INKS}
        well = Style(bgcolor=self._styles["well"].bgcolor)
        self._styles["outline"] = self._styles["strong"] + well
        self._blocks = {mark: styles[f"block--{name}"] for mark, name in BLOCKS.items()}
        self._faint_kinds: set[str] = set()
        for mark, block in self._blocks.items():
            colour = Style(color=block.color)
            if _is_legible(block.color, text.bgcolor):
                self._styles[f"piece-{mark}"] = text + colour
            else:
                self._styles[f"piece-{mark}"] = self._styles["accent"]
                self._faint_kinds.add(mark)
            self._styles[f"tint-{mark}"] = well + colour
            # Reversed, because a console has bright colours for text only.
            self._styles[f"block-{mark}"] = well + colour + Style(reverse=True)

        has_colour = capabilities.depth is not ColourDepth.NONE
        is_patterned = settings.look == "patterns" or not has_colour
        self._palette = self._make_palette() if self.has_blocks and not is_patterned else None
        self._glyphs = Glyphs(
            has_blocks=self.has_blocks, has_colour=has_colour, is_patterned=is_patterned
        )
        self._shading_by_level: dict[int, BlockStyle] = {}

    def _make_palette(self) -> Palette | None:
        """Collect the colours for shading. Return None if they are the terminal's own sixteen."""
        blocks = self._blocks.values()
        bodies = [_rgb(block.color) for block in blocks]
        cores = [_rgb(block.bgcolor or block.color) for block in blocks]
        well, grid = (_rgb(self._styles[ink].bgcolor) for ink in ("well", "grid"))
        flash, danger, accent = (
            _rgb(self._styles[ink].color) for ink in ("flash", "bad", "accent")
        )
        if not (all(bodies) and all(cores) and well and grid and flash and danger and accent):
            return None
        return Palette(
            bodies=tuple(filter(None, bodies)),
            cores=tuple(filter(None, cores)),
            well=well,
            grid=grid,
            background=_rgb(self._styles["text"].bgcolor),
            flash=flash,
            danger=danger,
            accent=accent,
        )

    def block_style(self, level: int = 0) -> BlockStyle:
        """Return the way to draw blocks at that level of a game."""
        if self._palette is None:
            return self._glyphs
        if level not in self._shading_by_level:
            palette = self._palette
            if self.settings.look == "nes":
                palette = _with_nes_pieces(palette, level)
            self._shading_by_level[level] = shading_for(palette)
        return self._shading_by_level[level]

    def letter_style(self, kind: str) -> str:
        """Return the style, for Textual's `Content`, in which a piece's letter can be read."""
        return "bold $accent" if kind in self._faint_kinds else f"$piece-{kind.lower()}"

    def style(self, role: str) -> Style:
        """Return the style of a span with that role."""
        if style := self._styles.get(role):
            return style
        if role.startswith("halves-"):  # it ends with the marks of an upper and a lower block
            upper, lower = (self._blocks[mark].color for mark in role[-2:])
            return self._styles.setdefault(role, Style(color=upper, bgcolor=lower))
        return _style_of_colours(role)


def _with_nes_pieces(palette: Palette, level: int) -> Palette:
    blocks = [colours.split("/") for colours in nes_pieces(level).split()]
    blocks.append(blocks[-1])  # garbage is grey too
    return palette._replace(
        bodies=tuple(Color.parse(colours[0]).rgb for colours in blocks),
        cores=tuple(Color.parse(colours[-1]).rgb for colours in blocks),
    )


@lru_cache(maxsize=4096)
def _style_of_colours(role: str) -> Style:
    front, back = role.split("/")
    return Style(color=front or None, bgcolor=back or "default")


def _is_legible(colour: RichColor | None, background: RichColor | None) -> bool:
    """Return whether two colours differ enough. One that the terminal chooses is trusted."""
    front, back = _rgb(colour), _rgb(background)
    if front is None or back is None:
        return True
    return contrast(Color(*front), Color(*back)) >= _LEGIBLE_WHEN_LARGE


def _rgb(colour: RichColor | None) -> Rgb | None:
    if colour is None or colour.triplet is None:
        return None
    red, green, blue = colour.triplet
    return red, green, blue


def stylesheet_styles(node: DOMNode) -> dict[str, Style]:
    """Read the style of each of the ROLES, from a node that has them as component classes."""
    found = {}
    for role in ROLES:
        styles = node.get_component_styles(role)
        found[role] = styles.text_style + Style(
            color=styles.color.rich_color if styles.has_rule("color") else None,
            bgcolor=styles.background.rich_color if styles.background.a else None,
        )
    return found


def look_of(app: App[Any]) -> Look:
    """Return an App's look. Only ours has `tetris.tcss`, so another's theme gives the colours."""
    look = getattr(app, "look", None)
    if isinstance(look, Look):
        return look
    variables = missing_variables(app.current_theme) | app.theme_variables
    return _look_of_theme(tuple(variables.items()))


@lru_cache(maxsize=4)
def _look_of_theme(pairs: tuple[tuple[str, str], ...]) -> Look:
    variables = dict(pairs)

    def style(colour: str, background: str = "background", *, bold: bool | None = None) -> Style:
        front, back = (Color.parse(variables[name]).rich_color for name in (colour, background))
        return Style(color=front, bgcolor=back, bold=bold)

    styles = {
        "ink--text": style("foreground"),
        "ink--dim": style("dim"),
        "ink--strong": style("foreground", bold=True),
        "ink--accent": style("accent", bold=True),
        "ink--good": style("success", bold=True),
        "ink--bad": style("error", bold=True),
        "ink--wall": style("wall"),
        "ink--well": style("well-dots", "well"),
        "ink--grid": style("well-dots", "well-grid"),
        "ink--flash": style("flash", "well"),
    }
    for name in BLOCKS.values():
        styles[f"block--{name}"] = style(f"piece-{name}", f"piece-{name}")
    return Look(styles, Capabilities(), Settings())
