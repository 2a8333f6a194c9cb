"""A player's latest games and top tens, with totals and a plot of their progress."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from tetris_tui.formats.text import clock_text, per_second, plural
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.storage.records import Record, Sheet, Table
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.plot import plot
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.widgets.choices import Row
from tetris_tui.ui.wording import date_text, result_text, table_name


class RecordsScreen(ListPage):
    BINDINGS = [fixed("left,shift+tab", "turn(-1)"), fixed("right,tab", "turn(1)")]

    heading = "RECORDS"

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        """None stands for the list of the latest games."""
        self._sheet = Sheet()

    async def on_mount(self) -> None:
        """Open where the newest game is to be seen."""
        newest = (await self.app.player.archive.sheet(None)).newest
        is_ranked = newest and newest.merit is not None
        await self._show((newest.mode, newest.category) if newest and is_ranked else None)

    async def _show(self, table: Table | None) -> None:
        sheet = await self.app.player.archive.sheet(table)
        self._table, self._sheet = table, sheet
        self.choices.point_at(sheet.newest and sheet.newest.id)
        self.set_class(table is None, "latest")
        self.redraw()

    def content(self) -> ComposeResult:
        yield Panel(self._draw_head, "head")
        yield self.choices
        yield Panel(self._draw_progress, "progress")

    def _draw_head(self, columns: int, rows: int) -> list[Line]:
        shown = [it for it in self._sheet.totals if self._table in (None, (it.mode, it.category))]
        games, time, lines, pieces, goals = (
            sum(getattr(it, name) for it in shown)
            for name in ("games", "time", "lines", "pieces", "goals")
        )
        totals = [plural(games, "game"), plural(lines, "line"), plural(pieces, "piece")]
        totals += [f"{goals} won"] if self._table and self._table[0] == "versus" else []
        name = table_name(*self._table) if self._table else "Latest games"
        first = "#" if self._table else "ID    Mode"
        return [
            (("   ◂ ", "accent"), (name, "strong"), (" ▸", "accent")),
            line(f"   {', '.join(totals)}, {clock_text(time)} played", "dim"),
            (),
            line(_columns(first, "Result", "Lines", "Time", "PPS", "Date").rjust(67), "dim"),
        ]

    def rows(self) -> Sequence[Row]:
        if not self._sheet.games:
            return [Row("No ranked game yet." if self._table else "No games yet.")]
        return [self._row(place, game) for place, game in enumerate(self._sheet.games, 1)]

    def _row(self, place: int, game: Record) -> Row:
        result, is_new = game.result, game == self._sheet.newest
        words = _columns(
            str(place) if self._table else f"{game.id:<5} {game.mode.capitalize()}",
            result_text(game.mode, result),
            str(result.lines),
            clock_text(result.time),
            f"{per_second(result.pieces, result.time):.2f}",
            date_text(game.played_at),
        )
        role = "accent" if is_new else "text"
        watch = partial(self._watch, game.id)
        return Row(f"{words}  NEW" if is_new else words, choose=watch, role=role, key=game.id)

    def _draw_progress(self, columns: int, rows: int) -> list[Line]:
        games = self._sheet.progress
        if not games:
            return []
        is_timed = MODES[games[0].mode].ranking is Ranking.TIME
        values = [game.result.time if is_timed else game.result.score for game in games]
        best = values.index(min(values) if is_timed else max(values))
        axis = (lambda it: clock_text(int(it))) if is_timed else (lambda it: str(int(it)))
        dates = f"{date_text(games[0].played_at)} to {date_text(games[-1].played_at)}"
        caption = f"{'Time' if is_timed else 'Score'} over {plural(len(games), 'game')}, {dates}"
        return [*plot(values, columns, rows - 1, axis, {best}), line(caption, "dim")]

    def hints(self) -> Sequence[Hint]:
        return [("← →", "other tables"), ("↑ ↓", "move"), ("Enter", "replay"), ("Esc", "back")]

    async def action_turn(self, step: int) -> None:
        ranked = [it for it in self._sheet.totals if MODES[it.mode].ranking is not Ranking.NONE]
        tables: list[Table | None] = [None, *((it.mode, it.category) for it in ranked)]
        index = tables.index(self._table) if self._table in tables else 0
        await self._show(tables[(index + step) % len(tables)])

    async def _watch(self, game_id: int) -> None:
        if replay := await self.app.player.archive.replay(game_id):
            await launch.watch(self.app, replay)


def _columns(first: str, result: str, lines: str, time: str, pace: str, date: str) -> str:
    return f"{first:<15}{result:>12}{lines:>8}{time:>9}{pace:>7}   {date:<10}"
