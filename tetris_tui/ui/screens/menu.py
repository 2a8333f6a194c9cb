"""The menu: every mode in a line, with its options."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult

from tetris_tui.formats.text import clock_text, plural
from tetris_tui.play.terms import Terms
from tetris_tui.rules.modes import MODES, Mode, Option
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import saves
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line
from tetris_tui.ui.look import OPEN
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.widgets.choices import Row
from tetris_tui.ui.wording import table_name

_LOGO = (
    "ZZZ LLL OOO SS. III TTT",
    ".Z. L.. .O. S.S .I. T..",
    ".Z. LL. .O. SS. .I. TTT",
    ".Z. L.. .O. S.S .I. ..T",
    ".Z. LLL .O. S.S III TTT",
)
_SAVES_WAIT = 0.25


class MenuScreen(ListPage):
    BINDINGS = [
        fixed("tab", "next_option(1)"),
        fixed("shift+tab", "next_option(-1)"),
        fixed("question_mark,f1", "help"),
        fixed("delete,backspace", "set_aside"),
        fixed("q", "app.quit"),
        fixed("escape", "move(0)"),
    ]

    label_width = 12

    def __init__(self) -> None:
        super().__init__()
        self._saved: list[saves.Saved] = []
        self._option = 0

    async def on_mount(self) -> None:
        self.choices.point_at(self.app.menu_choice.row)
        # A moment's wait keeps the rows from moving under the cursor; a busy disk gets no more.
        loaded = asyncio.Event()
        self.run_worker(self._load_saved(loaded))
        with suppress(TimeoutError):
            await asyncio.wait_for(loaded.wait(), _SAVES_WAIT)

    async def _load_saved(self, loaded: asyncio.Event) -> None:
        self._saved = await self.app.player.archive.saved_games()
        loaded.set()
        self.redraw()

    def content(self) -> ComposeResult:
        yield Panel(self._draw_logo, "logo")
        yield from super().content()

    def _draw_logo(self, columns: int, rows: int) -> list[Line]:
        return [self.app.look.row(row.replace(".", OPEN)) for row in _LOGO]

    def rows(self) -> Sequence[Row]:
        app = self.app
        rows = [
            Row(
                "Continue",
                _summary(it),
                choose=partial(launch.saved_game, app, it.id),
                role="good",
                key=it,
            )
            for it in self._saved
        ]
        rows += [self._mode_row(mode) for mode in MODES.values()]
        rows.append(Row())
        if app.player.visitor:
            friends = "Play friends, watch, and see the leaderboards"
            rows.append(Row("Lobby", friends, choose=partial(launch.lobby, app), role="accent"))
        return [
            *rows,
            Row("Records", "Your best games, your progress and replays", choose=self._records),
            Row("Settings", "Keys, handling and looks", choose=self._settings),
        ]

    def _mode_row(self, mode: Mode) -> Row:
        adjust = partial(self._adjust, mode) if mode.options else None
        return Row(mode.name.capitalize(), mode.summary, "", partial(self._play, mode), adjust)

    @property
    def _mode(self) -> Mode | None:
        row = self.choices.current
        return MODES.get(row.label.lower()) if row else None

    @property
    def _saved_game(self) -> saves.Saved | None:
        row = self.choices.current
        return row.key if row and isinstance(row.key, saves.Saved) else None

    def action_set_aside(self) -> None:
        if saved := self._saved_game:
            self.app.player.archive.set_aside(saved.id)
            self._saved.remove(saved)
            self.redraw()

    def _values(self, mode: Mode) -> dict[str, int]:
        defaults = {option.name: option.default for option in mode.options}
        return self.app.menu_choice.options.setdefault(mode.name, defaults)

    def about(self) -> Line:
        """The options of the mode under the cursor."""
        if (mode := self._mode) is None:
            return ()
        spans: Line = ()
        for index, option in enumerate(mode.options):
            value = self._values(mode)[option.name]
            words = ("off", "on")[value] if option.is_switch else str(value)
            is_chosen = index == self._option % len(mode.options)
            shown = (f"◂ {words} ▸", "accent") if is_chosen else (f"  {words}  ", "text")
            spans += ((f"  {option.label} ", "dim"), shown)
        return spans

    def hints(self) -> Sequence[Hint]:
        options = len(self._mode.options) if self._mode else 0
        return [
            ("↑ ↓", "choose"),
            ("Enter", "play" if self._mode else "open"),
            ("← →" if options else "", "change"),
            ("Tab" if options > 1 else "", "next option"),
            ("Del" if self._saved_game else "", "set aside"),
            ("?", "help"),
            ("Q", "quit"),
        ]

    def action_move(self, step: int) -> None:
        self._option = 0
        super().action_move(step)

    def action_next_option(self, step: int) -> None:
        self._option += step
        self.redraw()

    def _adjust(self, mode: Mode, direction: int) -> None:
        option, values = mode.options[self._option % len(mode.options)], self._values(mode)
        values[option.name] = _stepped(option, values[option.name], direction)

    async def _play(self, mode: Mode) -> None:
        await launch.play(self.app, Terms.of(Setup.of(mode.name, options=self._values(mode))))

    async def _records(self) -> None:
        from tetris_tui.ui.screens.records import RecordsScreen

        await self.app.push_screen(RecordsScreen())

    async def _settings(self) -> None:
        from tetris_tui.ui.screens.settings import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_help(self) -> None:
        from tetris_tui.ui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen(self._mode.name if self._mode else "marathon"))


def _summary(saved: saves.Saved) -> str:
    when = f"{table_name(saved.mode, saved.category)}: {clock_text(saved.time)}"
    if saved.mode == "versus":
        return when
    return f"{when}, {plural(saved.lines, 'line')}, {saved.score} points"


def _stepped(option: Option, value: int, direction: int) -> int:
    if option.is_switch:
        return 1 - value
    return max(option.low, min(option.high, (value // option.step + direction) * option.step))
