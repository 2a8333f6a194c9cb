"""The table of a room's seats."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from tetris_tui.engine.referee import TEAMS
from tetris_tui.online.views import RoomView, SeatView
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_COLUMNS = (Column("Player", 18), Column("", 12))
_TEAM_COLUMNS = (Column("Team", 6), Column("Player", 15), Column("", 9))


class SeatTable(TextTable, can_focus=False):
    """Lists who is in a room. With teams, it groups them, and numbers them for the host's keys."""

    @dataclass
    class Clicked(Message):
        """The seat with this index has been clicked."""

        seat: int

    def __init__(self) -> None:
        super().__init__(*_COLUMNS)
        self.show_cursor = self.show_header = False
        self._has_teams = False

    def show(self, room: RoomView) -> None:
        if room.has_teams != self._has_teams:
            self._has_teams = room.has_teams
            self.show_columns(_TEAM_COLUMNS if room.has_teams else _COLUMNS)
        rows = []
        for index, seat in sorted(enumerate(room.seats), key=lambda pair: pair[1].team):
            cells: tuple[str, ...] = (seat.name, describe_seat(seat))
            if room.has_teams:
                cells = (f"Team {seat.team}", f"{index + 1} {seat.name}", describe_seat(seat))
            rows.append(TableRow(str(index), cells, index == room.own_seat))
        self.entries = tuple(rows)
        self.border_title = f"Seats {len(room.seats)}/{room.capacity}"
        if room.has_teams:
            teams = [seat.team for seat in room.seats]
            sizes = " v ".join(str(teams.count(team)) for team in TEAMS)
            self.border_title = f"Seats {len(room.seats)}/{room.capacity}: {sizes}"

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("row", -1)
        # After the first click of a double one, another seat may be under the pointer.
        if 0 <= row < len(self.entries) and event.chain == 1:
            self.post_message(self.Clicked(int(self.entries[row].key)))


def describe_seat(seat: SeatView) -> str:
    if seat.is_playing:
        return "playing"
    return "ready" if seat.is_ready else "not ready"
