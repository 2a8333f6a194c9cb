"""A server's leaderboards: each player's best, for each mode and for today's sprint."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tetris_tui.online.lobby import Lobby
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import records
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, fitted, line
from tetris_tui.ui.screens.page import BACK, Page
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.wording import date_text, result_text, table_name


class LeadersScreen(Page):
    BINDINGS = [fixed("left,shift+tab", "turn(-1)"), fixed("right,tab", "turn(1)"), BACK]

    heading = "LEADERBOARDS"

    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        ranked = [name for name, mode in MODES.items() if mode.ranking is not Ranking.NONE]
        self._tables = [("sprint", lobby.daily_sprint().category)]
        self._tables += [(mode, Setup.of(mode).category) for mode in ranked]
        self._index = 0
        self._leaders: list[records.Record] = []

    async def on_mount(self) -> None:
        played = await self.app.player.archive.tables_played()
        self._tables += [table for table in played if table not in self._tables]
        await self.action_turn(0)

    def content(self) -> ComposeResult:
        yield Panel(self._draw, "text")

    def _draw(self, columns: int, rows: int) -> list[Line]:
        lines: list[Line] = [
            (
                ("◂ ", "accent"),
                (table_name(*self._tables[self._index]), "strong"),
                (" ▸", "accent"),
            ),
            (),
        ]
        for place, game in enumerate(self._leaders, 1):
            figures = f"{result_text(game.mode, game.result):>12}   {date_text(game.played_at)}"
            role = "accent" if game.name == self.app.player.name else "text"
            lines.append(line(f"{place:>2}  {fitted(game.name, 20)}{figures}", role))
        return lines if self._leaders else [*lines, line("Nobody yet.", "dim")]

    def hints(self) -> Sequence[Hint]:
        return [("← →", "other boards"), ("Esc", "back")]

    async def action_turn(self, step: int) -> None:
        self._index = (self._index + step) % len(self._tables)
        table = self._tables[self._index]
        self._leaders = await self.app.player.archive.leaders(table)
        self.redraw()
