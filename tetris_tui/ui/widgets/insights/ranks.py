"""The page that says which rank the player's figures are typical of, and the bot's levels'."""

from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Static

from tetris_tui.coach.insights.ranks import BOT_LEVELS, RANKS, SOURCES, find_rank
from tetris_tui.play.seasons import LoadedSeason
from tetris_tui.ui.drawing.bars import ScaleRow, draw_scales
from tetris_tui.ui.text import insight_words
from tetris_tui.ui.text.wording import decimal
from tetris_tui.ui.widgets.insights.page import Drawing, InsightsPage, make_legend
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_LOWEST_FIRST = [rank.name for rank in reversed(RANKS)]
_UNITS = {"pps": "{:.2f} PPS", "apm": "{:.1f} APM", "vs": "{:.1f} VS", "sprint": "{:.1f} s"}
_COLUMNS_FOR_SIDE_BY_SIDE = 120


class RanksPage(InsightsPage):
    """A scale of ranks for each figure, the bot's levels, and the averages behind them."""

    @dataclass
    class BotChosen(Message):
        """The player wants a match against this level."""

        level: int

    def __init__(self, loaded: LoadedSeason) -> None:
        super().__init__(loaded)
        self._scales = Drawing(id="scales")
        self._scales.border_title = "The TETR.IO rank that your figures are typical of"
        self._scales.border_subtitle = make_legend(
            ("●", "$accent", "you"), ("○", "$strong", "opponents")
        )
        self._bots = TextTable(
            Column("Level", 5, is_figure=True),
            Column("PPS", 4, is_figure=True),
            Column("Speed", 5),
            Column("APM", 5, is_figure=True),
            Column("Attack", 6),
            Column("", 30),
        )
        self._bots.border_title = "The bot's levels"
        self._bots.border_subtitle = "Enter: play it"
        self._averages = TextTable(
            Column("Rank", 4),
            *(Column(title, 8, is_figure=True) for title in ("PPS", "APM", "VS", "40 lines")),
            id="averages",
        )
        self._averages.border_title = "The published averages"
        self._averages.can_focus = False
        self._averages.show_cursor = False

    def compose(self) -> ComposeResult:
        yield self._scales
        yield Static(SOURCES, id="meaning")
        yield Horizontal(self._bots, self._averages, id="levels")

    def on_mount(self) -> None:
        season = self.loaded.season
        mine = insight_words.list_ranked_figures(season.all.mine, self.loaded.best_sprint)
        theirs = insight_words.estimate_ranks(season.all.theirs)
        scales = []
        for key, value in mine.items():
            rank = find_rank(key, value)
            other = _LOWEST_FIRST.index(theirs[key]) if key in theirs else None
            text = f"{rank:2}  {_UNITS[key].format(value)}"
            label = insight_words.RANKED_FIGURES[key]
            scales.append(ScaleRow(label, _LOWEST_FIRST.index(rank), other, text))
        self._scales.painter = partial(draw_scales, _LOWEST_FIRST, scales)
        self._scales.display = bool(scales)

        nearest = insight_words.bot_like_opponents(season)
        self._bots.entries = tuple(
            TableRow(
                str(level),
                (
                    *(str(level), f"{pps:.2f}", find_rank("pps", pps)),
                    *(f"{apm:.1f}", find_rank("apm", apm)),
                    "Most like your opponents" if level == nearest else "",
                ),
                is_marked=level == nearest,
            )
            for level, apm, pps in BOT_LEVELS
        )
        self._bots.call_after_refresh(self._bots.point_at, str(nearest))
        self._averages.entries = tuple(
            TableRow(name, (name, decimal(pps, 2), decimal(apm, 1), decimal(vs, 1), f"{sprint} s"))
            for name, apm, pps, vs, sprint in RANKS
        )

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _COLUMNS_FOR_SIDE_BY_SIDE, "side-by-side")

    def on_data_table_row_selected(self) -> None:
        self.post_message(self.BotChosen(BOT_LEVELS[self._bots.cursor_row].level))
