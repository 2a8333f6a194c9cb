"""How things are drawn on one terminal: the stylesheet's colours, and glyphs to suit them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.color import blend_rgb
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.abilities import Abilities, Depth
from tetris_tui.ui.lines import Line, Span
from tetris_tui.ui.themes import missing_variables

# Marks that a picture of a well has beyond the board's own. A ghost is its piece in lower case.
FLASH = "*"
AFTERGLOW = "~"
OUTLINE = "+"
OPEN = " "

_CLEAR = (EMPTY, OPEN)
_KINDS = "IOTSZJL"
_INKS = ("text", "dim", "strong", "accent", "good", "bad", "wall", "well", "flash")
_BLOCKS = {**{kind: kind.lower() for kind in _KINDS}, GREY: "grey", GARBAGE: "grey"}
ROLES = frozenset([f"ink--{ink}" for ink in _INKS] + [f"block--{it}" for it in _BLOCKS.values()])

_PATTERNS = dict(
    zip(_BLOCKS, ("==", "()", "/\\", "//", "\\\\", "<<", ">>", "##", "##"), strict=True)
)


def chosen_abilities(detected: Abilities, settings: Settings, *, only_ascii: bool) -> Abilities:
    """What the terminal is taken to have, once the player has had their say."""
    depth = detected.depth if settings.colours == "auto" else Depth(settings.colours)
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
        self, styles: Mapping[str, Style], abilities: Abilities, settings: Settings
    ) -> None:
        """There is a style for each of the ROLES."""
        self.settings = settings
        self.unicode = abilities.has_blocks
        self.has_colour = abilities.depth is not Depth.NONE
        self._is_patterned = settings.look == "patterns" or not self.has_colour
        self._rows: dict[tuple[str, int, bool], Line] = {}

        text = styles["ink--text"]
        self._styles = {ink: text + styles[f"ink--{ink}"] for ink in _INKS}
        well = self._styles["well"]
        self._styles["outline"] = self._styles["strong"] + Style(bgcolor=well.bgcolor)
        self._blocks = {mark: styles[f"block--{name}"] for mark, name in _BLOCKS.items()}
        is_solid = self.unicode and not self._is_patterned
        for mark, block in self._blocks.items():
            tint = Style(color=block.color, bgcolor=well.bgcolor)
            self._styles[f"tint-{mark}"] = tint
            # Reversed, because a console has bright colours for text only.
            self._styles[f"block-{mark}"] = block if is_solid else tint + Style(reverse=True)

    def style(self, role: str) -> Style:
        if role not in self._styles:  # "halves-TZ": the colours of a half block and of its ground
            upper, lower = map(self._colour_of, role.removeprefix("halves-"))
            self._styles[role] = Style(color=upper, bgcolor=lower)
        return self._styles[role]

    def row(self, marks: str, scale: int = 1, *, is_foot: bool = True) -> Line:
        """One line of a row of cells. At a scale over 1, only a row's last line is its foot."""
        key = (marks, scale, is_foot)
        if key not in self._rows:
            if len(self._rows) > 300:
                self._rows.clear()
            self._rows[key] = tuple(self._cell(mark, scale, is_foot) for mark in marks)
        return self._rows[key]

    def _cell(self, mark: str, scale: int, is_foot: bool) -> Span:
        if mark == EMPTY:
            return ("·" if is_foot else "").rjust(2 * scale), "well"
        if mark == OPEN:
            return "  " * scale, "text"
        if mark == OUTLINE:
            return f"[{'  ' * (scale - 1)}]", "outline"
        if mark in (FLASH, AFTERGLOW):
            return ("██" if mark == FLASH else "░░" if self.unicode else "--") * scale, "flash"
        if mark.islower():
            return ("░░" if self.unicode else "::") * scale, f"tint-{mark.upper()}"
        glyph = _PATTERNS[mark] if self._is_patterned else "██" if self.unicode else "[]"
        return glyph * scale, f"block-{mark}"

    def half_row(self, upper: str, lower: str) -> Line:
        """Two rows of cells in one line, each cell one column wide."""
        return tuple(map(self._halves, upper, lower))

    def _halves(self, upper: str, lower: str) -> Span:
        if upper == lower in _CLEAR:
            return " ", "text" if upper == OPEN else "well"
        if self.unicode and self.has_colour:
            if upper in _CLEAR:
                return "▄", f"halves-{lower}{upper}"
            return "█" if upper == lower else "▀", f"halves-{upper}{lower}"
        # With one colour to a character, a block has it, and ghosts and outlines are dots.
        blocks = upper in _BLOCKS, lower in _BLOCKS
        if any(blocks):
            return " ▄▀█"[2 * blocks[0] + blocks[1]], f"tint-{upper if blocks[0] else lower}"
        if upper in _CLEAR and lower in _CLEAR:
            return " ", "well"
        return " .':"[2 * (upper not in _CLEAR) + (lower not in _CLEAR)], "outline"

    def _colour_of(self, mark: str) -> RichColor | None:
        well = self._styles["well"]
        if mark in _BLOCKS:
            return self._blocks[mark].color
        if mark in _CLEAR:
            return (well if mark == EMPTY else self._styles["text"]).bgcolor
        if mark in (OUTLINE, FLASH):
            return self._styles["strong" if mark == OUTLINE else "flash"].color
        full = self._colour_of(FLASH if mark == AFTERGLOW else mark.upper())
        if full and full.triplet and well.bgcolor and well.bgcolor.triplet:
            return RichColor.from_triplet(blend_rgb(well.bgcolor.triplet, full.triplet, 0.4))
        return well.color


def stylesheet_styles(styled: DOMNode) -> dict[str, Style]:
    """`styled` has the ROLES as its component classes."""
    found = {}
    for role in ROLES:
        styles = styled.get_component_styles(role)
        found[role] = styles.text_style + Style(
            color=styles.color.rich_color if styles.has_rule("color") else None,
            bgcolor=styles.background.rich_color if styles.has_rule("background") else None,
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
        **{f"block--{it}": style(f"piece-{it}", f"piece-{it}") for it in _BLOCKS.values()},
        **{f"ink--{ink}": style(colour) + Style(bold=True) for ink, colour in bold.items()},
        "ink--text": style("foreground"),
        "ink--dim": style("dim"),
        "ink--wall": style("wall"),
        "ink--well": style("well-dots", "well"),
        "ink--flash": style("flash", "well"),
    }
    return Look(styles, Abilities(), Settings())
