"""Every look can be read, and its pieces told apart."""

from itertools import combinations

import pytest
from rich.color import Color as RichColor
from textual.color import BLACK, WHITE, Color, rgb_to_lab
from textual.theme import BUILTIN_THEMES

from tests.support.wired import wired
from tests.ui.driving import playing
from tetris_tui.settings.values import LOOKS
from tetris_tui.terminal.ansi import _nearest_of_256
from tetris_tui.terminal.capabilities import ColourDepth
from tetris_tui.ui.drawing.shading import GHOST
from tetris_tui.ui.theme import palettes
from tetris_tui.ui.theme.palettes import contrast
from tetris_tui.ui.theme.themes import colours_for

every_look = pytest.mark.parametrize("look", LOOKS)


def distance(one, other):
    """Return the CIE76 difference of two colours. About 2 is just noticeable."""
    return sum((a - b) ** 2 for a, b in zip(rgb_to_lab(one), rgb_to_lab(other), strict=True)) ** 0.5


def shown(colour, depth):
    """Return the colour that a terminal of that depth shows."""
    parsed = Color.parse(colour)
    if depth is ColourDepth.TRUE:
        return parsed
    return Color(*RichColor.from_ansi(_nearest_of_256(parsed.rgb)).get_truecolor())


def check_pieces(pieces, well, depth):
    blocks = []
    for piece in pieces.split():
        body, _, core = piece.partition("/")
        blocks.append((shown(body, depth), shown(core or body, depth)))
    for one, other in combinations(blocks, 2):
        assert max(map(distance, one, other)) >= 15, (one, other)
    for body, _ in blocks:
        assert distance(body, well) >= 25
        assert distance(well.blend(body, GHOST), well) >= 10


def test_contrast_is_wcags():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(Color.parse("#767676"), WHITE) == pytest.approx(4.54, abs=0.01)


def test_all_of_textuals_themes_are_offered():
    assert {name for name, theme in BUILTIN_THEMES.items() if not theme.ansi} <= set(LOOKS)


@every_look
def test_text_can_be_read(look):
    colours = colours_for(look, ColourDepth.TRUE)
    is_unknown = colours.background == "ansi_default"
    # No colour reaches 4.5 on both black and white by a wide margin.
    least = 4.1 if is_unknown else 4.5
    for ground in (BLACK, WHITE) if is_unknown else (Color.parse(colours.background),):
        for ink in (
            colours.text,
            colours.strong,
            colours.dim,
            colours.accent,
            colours.good,
            colours.bad,
        ):
            assert ink == "ansi_default" or contrast(Color.parse(ink), ground) >= least
        assert contrast(Color.parse(colours.wall), ground) >= 2.3
    assert (
        contrast(Color.parse(colours.accent), Color.parse(colours.on_cursor or colours.background))
        >= 4.5
    )
    assert is_unknown or contrast(Color.parse(colours.strong), Color.parse(colours.field)) >= 4.5


@every_look
@pytest.mark.parametrize("depth", [ColourDepth.TRUE, ColourDepth.XTERM])
def test_pieces_differ_from_one_another_and_with_their_ghosts_from_the_well(look, depth):
    colours = colours_for(look, depth)
    check_pieces(colours.pieces, shown(colours.well, depth), depth)


@pytest.mark.parametrize("level", range(10))
def test_each_level_of_the_nes_has_its_own_colours(level):
    check_pieces(palettes.nes_pieces(level), BLACK, ColourDepth.TRUE)
    assert (
        palettes.nes_pieces(level + 1)
        != palettes.nes_pieces(level)
        == palettes.nes_pieces(level + 10)
    )


@pytest.mark.parametrize(("level", "colour"), [(0, "0058f8"), (1, "00a800"), (12, "d800cc")])
async def test_the_nes_look_follows_the_level(level, colour):
    async with wired(playing("classic", "J", level=level), look="nes") as ui:
        assert colour in ui.wire.colours()


@pytest.mark.parametrize("size", [(80, 24), (120, 35)])
async def test_the_terminal_look_leaves_the_background_alone(size):
    async with wired(playing("marathon"), size=size, look="terminal") as ui:
        rows = ui.wire.screen.buffer
        assert {rows[y][x].bg for y in range(size[1]) for x in (0, 5, size[0] - 1)} == {"default"}
