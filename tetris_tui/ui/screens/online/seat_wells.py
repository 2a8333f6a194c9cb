"""A picture of a room's next match: a well for each seat, of the size that its rules give."""

from typing import NamedTuple

from rich.cells import set_cell_size
from textual.reactive import var

from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.referee import TEAMS
from tetris_tui.online.views import RoomView, SeatView
from tetris_tui.rules.custom_sets import read_custom_rules
from tetris_tui.rules.modes import VERSUS
from tetris_tui.ui.drawing.lines import Line, centre, line
from tetris_tui.ui.drawing.posters import custom_poster
from tetris_tui.ui.drawing.still_wells import StillWell, columns_for, draw_still_wells
from tetris_tui.ui.screens.online.seats import describe_seat
from tetris_tui.ui.widgets.canvas import Canvas

_LARGEST_CELL = 4
_NARROWEST_SEAT = 12
_LINES_AROUND_A_WELL = 3
"""The name above it, its floor, and the words below it."""
_LEAST_SHOWN = 0.8
"""The share of a well's height that must show. Its top is cut off before its cells get smaller."""
_VERSUS_SIGN = " v "


class _Caption(NamedTuple):
    """The words above and below a well."""

    name: str
    name_role: str
    state: str
    state_role: str = "dim"


_FREE_SEAT = _Caption("A free seat", "dim", "")


class SeatWells(Canvas):
    """The seats' wells in a row, with a "v" between the two sides of a duel or a team match."""

    room: var[RoomView | None] = var(None, init=False)

    watch_room = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.room is None:
            return []
        rules = VERSUS.defaults | read_custom_rules(self.room.custom_rules)
        (well,) = custom_poster(int(rules["width"]))
        height = int(rules["height"])
        sides = _list_sides(self.room)
        if self._width_of(sides, well, cell=1) > self.columns:
            sides = [_sum_up(side) for side in sides]
        cell = self._choose_cell(sides, well, height)
        height = min(height, self._rows_shown(cell))
        drawn_sides = [
            _join([self._draw_seat(caption, well, cell, height) for caption in side], " ")
            for side in sides
        ]
        lines = _join(drawn_sides, _VERSUS_SIGN)
        above: list[Line] = [()] * ((self.rows - len(lines)) // 2)
        return above + [centre(spans, self.columns) for spans in lines]

    def _choose_cell(self, sides: list[list[_Caption]], well: StillWell, height: int) -> int:
        step = self.look.block_style().step
        for cell in range(_LARGEST_CELL, 1, -step):
            is_tall_enough = self._rows_shown(cell) >= _LEAST_SHOWN * height
            if is_tall_enough and self._width_of(sides, well, cell) <= self.columns:
                return cell
        return 1

    def _rows_shown(self, cell: int) -> int:
        return max(0, 2 * (self.rows - _LINES_AROUND_A_WELL) // cell)

    def _width_of(self, sides: list[list[_Caption]], well: StillWell, cell: int) -> int:
        widths = [len(side) * (_seat_width(well, cell) + 1) - 1 for side in sides]
        return sum(widths) + len(_VERSUS_SIGN) * (len(sides) - 1)

    def _draw_seat(self, caption: _Caption, well: StillWell, cell: int, height: int) -> list[Line]:
        if caption is _FREE_SEAT:
            well = StillWell((EMPTY * well.width,))
        width = _seat_width(well, cell)
        picture = draw_still_wells(
            self.look.block_style(), [well], cell, height, has_blocks=self.look.has_blocks
        )
        name = line(set_cell_size(caption.name, width).rstrip(), caption.name_role)
        state = line(caption.state, caption.state_role)
        return [centre(spans, width) for spans in (name, *picture, state)]


def _list_sides(room: RoomView) -> list[list[_Caption]]:
    """Group the seats by team, or as the two sides of a duel. Otherwise they are one group."""
    if room.has_teams:
        teams = [[seat for seat in room.seats if seat.team == team] for team in TEAMS]
        return [[_caption_for(seat, room) for seat in team] or [_FREE_SEAT] for team in teams]
    host, *others = [_caption_for(seat, room) for seat in room.seats]
    if len(others) > 1:
        return [[host, *others]]
    return [[host], others or [_FREE_SEAT]]


def _caption_for(seat: SeatView, room: RoomView) -> _Caption:
    name_role = "accent" if seat is room.seats[room.own_seat] else "strong"
    state = describe_seat(seat)
    if seat.team:
        state = f"{seat.team}: {state}"
    return _Caption(seat.name, name_role, state, "good" if seat.is_ready else "dim")


def _sum_up(side: list[_Caption]) -> list[_Caption]:
    """Let one well stand for a whole side, where there is no room for them all."""
    first, *others = side
    if not others:
        return side
    return [first._replace(state=f"and {len(others)} more", state_role="dim")]


def _seat_width(well: StillWell, cell: int) -> int:
    return max(_NARROWEST_SEAT, columns_for([well], cell))


def _join(pictures: list[list[Line]], sign: str) -> list[Line]:
    """Stand pictures of one height side by side, with a sign between them halfway up."""
    lines, *others = pictures
    gaps = [line(" " * len(sign))] * len(lines)
    gaps[len(lines) // 2] = line(sign, "accent")
    for picture in others:
        lines = [left + gap + right for left, gap, right in zip(lines, gaps, picture, strict=True)]
    return lines
