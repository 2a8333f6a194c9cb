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
from tetris_tui.ui.drawing.well import Cells
from tetris_tui.ui.theme.palettes import READABLE, contrast, nes_pieces
from tetris_tui.ui.theme.themes import missing_variables

_LEGIBLE_WHEN_LARGE = 2.3
_INKS = ("text", "dim", "strong", "accent", "good", "bad", "wall", "well", "grid", "flash")
ROLES = frozenset([f"ink--{ink}" for ink in _INKS] + [f"block--{it}" for it in BLOCKS.values()])


def chosen_capabilities(
    detected: Capabilities, settings: Settings, *, only_ascii: bool
) -> Capabilities:
    """What the terminal is taken to have, once the player has had their say."""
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
    def __init__(
        self, styles: Mapping[str, Style], capabilities: Capabilities, settings: Settings
    ) -> None:
        """There is a style for each of the ROLES."""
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
            is_faint = _contrast(block.color, text.bgcolor) < _LEGIBLE_WHEN_LARGE
            if is_faint:
                self._faint_kinds.add(mark)
            self._styles[f"piece-{mark}"] = self._styles["accent"] if is_faint else text + colour
            self._styles[f"tint-{mark}"] = well + colour
            # Reversed, because a console has bright colours for text only.
            self._styles[f"block-{mark}"] = well + colour + Style(reverse=True)

        has_colour = capabilities.depth is not ColourDepth.NONE
        is_patterned = settings.look == "patterns" or not has_colour
        self._palette = self._palette_of_styles() if self.has_blocks and not is_patterned else None
        self._glyphs = Glyphs(
            has_blocks=self.has_blocks, has_colour=has_colour, is_patterned=is_patterned
        )
        self._cells: dict[int, Cells] = {}

    def _palette_of_styles(self) -> Palette | None:
        """None for a theme of the terminal's own 16 colours, which cannot be shaded."""
        inks, blocks = self._styles, self._blocks.values()
        colours = [it.color for it in blocks] + [it.bgcolor or it.color for it in blocks]
        colours += [inks["well"].bgcolor, inks["grid"].bgcolor]
        colours += [inks[it].color for it in ("flash", "bad", "accent")]
        *pieces, well, grid, flash, danger, accent = map(_rgb, colours)
        if not (all(pieces) and well and grid and flash and danger and accent):
            return None
        known = tuple(filter(None, pieces))
        bodies, cores = known[: len(blocks)], known[len(blocks) :]
        return Palette(bodies, cores, well, grid, _rgb(inks["text"].bgcolor), flash, danger, accent)

    def cells(self, level: int = 0) -> Cells:
        """What draws blocks at that level of a game."""
        if self._palette is None:
            return self._glyphs
        if level not in self._cells:
            palette = self._palette
            if self.settings.look == "nes":
                blocks = [it.split("/") for it in nes_pieces(level).split()]
                blocks.append(blocks[-1])  # garbage is grey too
                bodies, cores = (
                    tuple(Color.parse(it[end]).rgb for it in blocks) for end in (0, -1)
                )
                palette = palette._replace(bodies=bodies, cores=cores)
            self._cells[level] = shading_for(palette)
        return self._cells[level]

    def letter_style(self, kind: str) -> str:
        """Return the style, for Textual's `Content`, in which a piece's letter can be read."""
        return "bold $accent" if kind in self._faint_kinds else f"$piece-{kind.lower()}"

    def style(self, role: str) -> Style:
        if style := self._styles.get(role):
            return style
        if role.startswith("halves-"):  # the colours of a half block, and of its ground
            upper, lower = (self._blocks[mark].color for mark in role[-2:])
            return self._styles.setdefault(role, Style(color=upper, bgcolor=lower))
        return _style_of_colours(role)


@lru_cache(maxsize=4096)
def _style_of_colours(role: str) -> Style:
    front, back = role.split("/")
    return Style(color=front or None, bgcolor=back or "default")


def _contrast(one: RichColor | None, other: RichColor | None) -> float:
    """Enough, where the terminal chooses either."""
    first, second = _rgb(one), _rgb(other)
    return contrast(Color(*first), Color(*second)) if first and second else READABLE


def _rgb(colour: RichColor | None) -> Rgb | None:
    triplet = colour and colour.triplet
    return (triplet.red, triplet.green, triplet.blue) if triplet else None


def stylesheet_styles(styled: DOMNode) -> dict[str, Style]:
    """`styled` has the ROLES as its component classes."""
    found = {}
    for role in ROLES:
        styles = styled.get_component_styles(role)
        found[role] = styles.text_style + Style(
            color=styles.color.rich_color if styles.has_rule("color") else None,
            bgcolor=styles.background.rich_color if styles.background.a else None,
        )
    return found


def look_of(app: App[Any]) -> Look:
    """`TetrisApp`'s own. Any other App has no `tetris.tcss`, so its theme gives the colours."""
    if isinstance(look := getattr(app, "look", None), Look):
        return look
    return _look_of_theme(
        tuple((missing_variables(app.current_theme) | app.theme_variables).items())
    )


@lru_cache(maxsize=4)
def _look_of_theme(pairs: tuple[tuple[str, str], ...]) -> Look:
    variables = dict(pairs)

    def style(colour: str, ground: str = "background") -> Style:
        front, back = (Color.parse(variables[it]).rich_color for it in (colour, ground))
        return Style(color=front, bgcolor=back)

    bold = {"strong": "foreground", "accent": "accent", "good": "success", "bad": "error"}
    styles = {
        **{f"block--{it}": style(f"piece-{it}", f"piece-{it}") for it in BLOCKS.values()},
        **{f"ink--{ink}": style(colour) + Style(bold=True) for ink, colour in bold.items()},
        "ink--text": style("foreground"),
        "ink--dim": style("dim"),
        "ink--wall": style("wall"),
        "ink--well": style("well-dots", "well"),
        "ink--grid": style("well-dots", "well-grid"),
        "ink--flash": style("flash", "well"),
    }
    return Look(styles, Capabilities(), Settings())
