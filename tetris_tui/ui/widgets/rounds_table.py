"""A match's rounds on its result card, with a column for each player."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from tetris_tui.engine.referee import are_allies
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.play.status import MatchScore
from tetris_tui.ui.drawing.lines import Span
from tetris_tui.ui.widgets.labels import styled_lines

_FRAME_AND_TIMES = 16
"""The columns that the border, the padding and each round's number and time take."""
_FRAME_AND_HEADINGS = 4
_PLAYER_COLUMNS = 19
"""A player's column has room for PPS if it is at least this wide."""
_WIDEST_NAME = 19


class RoundsTable(HorizontalGroup):
    """The latest rounds that fit, for the player and for as many of the best opponents as fit.

    Its columns are plain labels. Nothing in it is chosen or scrolled, so it needs no DataTable.
    """

    def __init__(self, match: MatchScore) -> None:
        super().__init__()
        self.border_title = "ROUNDS"
        self._match = match
        opponents = [seat for seat in range(len(match.names)) if seat != match.seat]
        opponents.sort(key=lambda seat: (match.is_own_side(seat), -match.wins[seat]))
        self._times = Static(classes="times")
        self._players = {seat: Static(classes="player") for seat in (match.seat, *opponents)}

    def compose(self) -> ComposeResult:
        yield self._times
        yield from self._players.values()

    def fit(self, width: int, height: int) -> int:
        """Show what fits in that room, which is at least one round. Return the height taken."""
        count = min(len(self._match.history), max(1, height - _FRAME_AND_HEADINGS))
        room = width - _FRAME_AND_TIMES
        players = min(len(self._players), max(2, room // _PLAYER_COLUMNS))
        self._times.update(styled_lines(self._list_times(count)))
        for place, (seat, column) in enumerate(self._players.items()):
            column.display = place < players
            column.update(styled_lines(self._list_figures(seat, count, room // players)))
        return count + _FRAME_AND_HEADINGS

    def _list_times(self, count: int) -> list[Span]:
        lines = [("", "text"), ("Round   Time", "dim")]
        first = sum(self._match.wins[seat] for seat in self._match.sides) - count + 1
        for number, (_, results) in enumerate(self._match.history[-count:], first):
            length = max(result.time for result in results if result)
            lines.append((f"{number:>3}{clock_text(length):>9}", "text"))
        return lines

    def _list_figures(self, seat: int, count: int, width: int) -> list[Span]:
        wins = f" ★{self._match.wins[seat]}"
        name_width = min(_WIDEST_NAME, width - len(wins) - 1)
        name = Content(self._match.title_of(seat)).truncate(name_width, ellipsis=True)
        has_speed = width >= _PLAYER_COLUMNS
        lines = [(name.plain + wins, "strong"), ("APM    PPS" if has_speed else "APM", "dim")]
        for winner, results in self._match.history[-count:]:
            attack, speed = "left", ""
            if result := results[seat]:
                attack = f"{60 * per_second(result.attack, result.time):.1f}"
                speed = f"{per_second(result.pieces, result.time):.2f}"
            figures = f"{attack:>6}{speed:>7}" if result and has_speed else f"{attack:>6}"
            has_won = are_allies(self._match.teams, seat, winner)
            lines.append((f"won{figures}", "good") if has_won else (figures, "dim"))
        return lines
