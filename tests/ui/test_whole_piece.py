"""The piece in play is drawn whole, whatever the rules, the window and the height of the stack."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from textual.geometry import Region

from tests.support.outside import as_file, ttr
from tests.ui.driving import playing, running
from tetris_tui import new_game
from tetris_tui.engine.piece import Facing
from tetris_tui.formats import any_replay
from tetris_tui.play.status import Opponent
from tetris_tui.play.trial import sample_game
from tetris_tui.settings.values import Settings
from tetris_tui.ui import sizes
from tetris_tui.ui.drawing import layout
from tetris_tui.ui.drawing.tall_wells import in_view
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.opponents import OpponentsWidget


def imported(height):
    (played,) = any_replay.read(as_file(ttr([], boardheight=height)))
    return played.start()


GAMES = {
    "modern": new_game("marathon", seed=1),
    "league": new_game("practice", seed=1, rules="league"),
    "classic": new_game("classic", seed=1),
    "original": new_game("original", seed=1),
    "the settings' well": sample_game(),
    "a low imported well": imported(4),
    "a tall imported well": imported(50),
}


class Letters:
    """A look that draws each half of a line as its marks, so that a test can count them."""

    settings = Settings()
    has_blocks = True

    def __init__(self, step):
        self.step = step

    def block_style(self, level=0):
        return self

    def draw_line(self, rows, cell, number):
        """Return one span, with the marks of the lower and the upper half in place of a role."""
        numbers = (2 * number // cell, (2 * number + 1) // cell)
        halves = ["".join(mark[0] * cell for mark in rows[y]) for y in numbers if y < len(rows)]
        return ((halves[0], tuple(halves)),)


def drawn_pixels(widget, size, step, kind):
    """Draw the widget, and find the half characters that show that kind of piece."""
    widget.look = Letters(step)
    (widget.columns, widget.rows) = size
    return {
        (x, 2 * y + half)
        for y, spans in enumerate(reversed(widget.draw()[: widget.rows]))
        for _, halves in spans
        if isinstance(halves, tuple)
        for half, marks in enumerate(halves)
        for x, mark in enumerate(marks)
        if mark == kind
    }


def on_the_floor(points):
    floor = min((y for _, y in points), default=0)
    return {(x, y - floor) for x, y in points}


def pixels_of(piece, cell):
    square = [(across, up) for across in range(cell) for up in range(cell)]
    return {(x * cell + across, y * cell + up) for x, y in piece.cells for across, up in square}


@st.composite
def positions(draw, game):
    """A stack of any height with a shaft at the right, and a piece anywhere that it fits."""
    rules = game.rules
    spawn = rules.dealing.spawn[1]
    heights = st.integers(0, rules.height - 4) | st.integers(spawn - 5, spawn + 1)
    board = game.board.with_rows(["X" * (rules.width - 4) + "...."] * draw(heights))
    new = rules.new_piece(draw(st.sampled_from(rules.kinds)))
    turned = replace(new, facing=draw(st.sampled_from(Facing)))
    places = [
        turned.moved(x - turned.x, y - turned.y)
        for y in range(rules.height)
        for x in (turned.x, rules.width - 3, rules.width - 2)
    ]
    fitting = list(filter(board.fits, places))
    assume(fitting)  # a stack can fill the original's low well
    near_spawn = [piece for piece in fitting if abs(piece.y - spawn) <= 2]
    piece = draw(st.sampled_from(fitting) | st.sampled_from(near_spawn or fitting))
    return replace(game, board=board, piece=piece)


def rooms(smallest):
    """What a window leaves above the footer, often at a height where the well only just fits."""
    columns = st.integers(smallest.width, 260)
    rows = st.integers(smallest.height, 70) | st.sampled_from([23, 24, 34, 44, 45, 55])
    return st.builds(lambda columns, rows: Region(0, 0, columns, rows - 1), columns, rows)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("is_match", [False, True])
@settings(max_examples=80)
@given(data=st.data(), step=st.sampled_from([1, 2]))
def test_the_piece_is_whole_in_the_well_that_the_layout_gives(name, is_match, data, step):
    real = data.draw(positions(GAMES[name]))
    game = in_view(real)
    if is_match:
        room = data.draw(rooms(sizes.WHOLE))
        plan, _ = layout.lay_out_match(game.rules, room, step, figures=7, aside=0)
    else:
        room = data.draw(rooms(sizes.SOLO))
        plan = layout.lay_out_solo(game.rules, room, step, figures=5, aside=0)
    place = plan.places["board"]
    assert room.contains_region(place)
    drawn = drawn_pixels(BoardWidget(game), place.size, step, real.piece.kind)
    assert on_the_floor(drawn) == on_the_floor(pixels_of(real.piece, plan.cell))


@pytest.mark.parametrize("name", ["modern", "league"])
@given(data=st.data(), cell=st.integers(1, 4))
def test_the_piece_is_whole_in_a_crowd_of_opponents(name, data, cell):
    game = data.draw(positions(GAMES[name]))
    crowd = OpponentsWidget(game.rules)
    crowd.set_reactive(OpponentsWidget.opponents, (Opponent("bo", 0, game),))
    drawn = drawn_pixels(crowd, (10 * cell + 2, 10 * cell + 1), 1, game.piece.kind)
    assert on_the_floor(drawn) == on_the_floor(pixels_of(game.piece, cell))


@pytest.mark.parametrize(("stack", "rows_in_view"), [(0, 0), (19, 19), (20, 19)])
async def test_a_new_league_piece_is_whole_and_above_the_stack(stack, rows_in_view):
    """The window has room for 21 rows. The T takes two of them, and the stack gets the rest."""
    opening = playing("practice", "T", ["XXXXXXXXX."] * stack, rules="league")
    async with running(opening, size=(80, 23), look="patterns", ghost=False) as ui:
        place = ui.app.screen.view.board.region
        well = [line[place.x + 1 : place.right - 1] for line in ui.text.splitlines()]
        assert [row.count("/\\") for row in well[:3]] == [1, 3, 0]
        assert sum("##" * 9 in row for row in well) == rows_in_view
