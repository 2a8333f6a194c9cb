"""The menu: a saved game to continue, every mode with its options, and the other screens."""

import asyncio
from contextlib import suppress
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.rules.modes import (
    MENU_MODES,
    MODES,
    RULES,
    Mode,
)
from tetris_tui.rules.options import NumberOption, Value
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import options
from tetris_tui.storage.saves import SavedGame
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import ToFiles, ToLobby, ToRecords, ToSettings, ToTrain
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import HELP, BaseScreen
from tetris_tui.ui.text.wording import goal_text, saved_game_text
from tetris_tui.ui.widgets.blocks import Logo
from tetris_tui.ui.widgets.menu_list import MenuList, MenuRow

_DISK_WAIT = 0.25
_KEEPING_WAIT = 1.0
"""A held arrow key would otherwise write to the disk at every step."""


class MenuScreen(BaseScreen):
    BINDINGS = [
        Binding("tab,o", "options"),
        Binding("delete,backspace", "set_aside"),
        HELP,
        Binding("q", "app.quit", "quit"),
    ]

    smallest = sizes.SOLO

    def __init__(self, player: Player, row: str = "") -> None:
        super().__init__(player)
        self._first_row = row
        self._saved: list[SavedGame] = []
        self._chosen = options.defaults()
        self._unkept: set[str] = set()
        self._list = MenuList()

    def content(self) -> ComposeResult:
        yield Logo()
        yield self._list

    async def on_mount(self) -> None:
        # A moment's wait keeps the rows from moving under the cursor; a busy disk gets no more.
        self._loading = asyncio.ensure_future(self._load())
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(self._loading), _DISK_WAIT)
        self._show_rows()
        self._list.point_at(self._first_row)

    def on_unmount(self) -> None:
        self._loading.cancel()
        self._keep_options()

    async def _load(self) -> None:
        archive = self.player.archive
        self._keep_options()
        self._saved, self._chosen = await asyncio.gather(
            archive.saved_games(), archive.menu_options()
        )
        self._show_rows()

    def _show_rows(self) -> None:
        rows = [self._mode_row(mode) for mode in MENU_MODES]
        rows[0] = rows[0]._replace(starts_group=True)
        rows.append(MenuRow("train", "Puzzles, openers, perfect clears, combos and a board editor"))
        if self._saved:
            more = f" (and {len(self._saved) - 1} more)" * (len(self._saved) > 1)
            newest = self._saved[0]
            about = saved_game_text(newest) + more
            rows.insert(0, MenuRow("continue", about, brief=newest.mode.capitalize() + more))
        others = [
            MenuRow("lobby", "Play friends, watch, and see the leaderboards")
            if self.player.is_online
            else MenuRow("files", "Open a replay: ours, TETR.IO's or Jstris's"),
            MenuRow("records", "Your best games, your progress and replays"),
            MenuRow("settings", "Keys, handling and looks"),
        ]
        self._list.rows = (*rows, others[0]._replace(starts_group=True), *others[1:])

    def _mode_row(self, mode: Mode) -> MenuRow:
        values = self._chosen[mode.name]
        if (first := mode.options[0]) is RULES:
            rules = f"{values[first.name].capitalize()} rules"
            return MenuRow(mode.name, mode.describe(values), rules)
        return MenuRow(mode.name, goal_text(mode, values), f"{first.label} {values[first.name]}")

    @property
    def _mode(self) -> Mode | None:
        return MODES.get(self._list.row_id)

    @on(OptionList.OptionHighlighted)
    def _name_the_rows_keys(self) -> None:
        keys, is_narrow = "", self.app.size.width < sizes.WHOLE[0]
        if mode := self._mode:
            first = mode.options[0]
            keys = f"← →{' or a number' * isinstance(first, NumberOption)}: {first.label.lower()}"
            if len(mode.options) > 1:
                keys = f"{keys}   " * (not is_narrow) + "Tab: more options"
        elif self._list.row_id == "continue":
            keys = "Del: set it aside" if len(self._saved) == 1 else "Enter: choose which"
        self._list.border_subtitle = keys

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option_id:
            case "continue":
                await self._choose_saved(continues=True)
            case "lobby":
                self.go(ToLobby())
            case "train":
                self.go(ToTrain())
            case "files":
                self.open(ToFiles())
            case "records":
                self.open(ToRecords())
            case "settings":
                self.open(ToSettings())
            case str(mode):
                self._play(MODES[mode])

    def action_help(self) -> None:
        from tetris_tui.ui.dialogs.help import HelpDialog

        if mode := self._mode:
            values = self._chosen[mode.name]
            page = HelpDialog.for_mode(
                mode.under(values), values, self.player.settings, self.key_support
            )
            self.app.push_screen(page)
        else:
            self.app.push_screen(HelpDialog.about(self._list.row_id, {}))

    # Modes and their options

    def _play(self, mode: Mode) -> None:
        self.navigate(Play(GameConfig.of(Setup.of(mode.name, options=self._chosen[mode.name]))))

    def on_menu_list_stepped(self, event: MenuList.Stepped) -> None:
        if not event.direction:
            self.action_options()
        elif mode := self._mode:
            option, values = mode.options[0], self._chosen[mode.name]
            self._set(
                mode, values | {option.name: option.stepped(values[option.name], event.direction)}
            )

    def on_key(self, event: events.Key) -> None:
        if event.key in set("0123456789"):
            self.action_options(event.key)

    def action_options(self, typed: str = "") -> None:
        from tetris_tui.ui.dialogs.options import OptionsDialog

        if mode := self._mode:
            dialog = OptionsDialog(mode, self._chosen[mode.name], typed)
            self.app.push_screen(dialog, partial(self._options_chosen, mode))

    def _options_chosen(self, mode: Mode, answer: tuple[dict[str, Value], bool] | None) -> None:
        if answer:
            values, plays = answer
            self._set(mode, values)
            if plays:
                self._play(mode)

    def _set(self, mode: Mode, values: dict[str, Value]) -> None:
        if values != self._chosen[mode.name]:
            self._chosen[mode.name] = values
            self._show_rows()
            if not self._unkept:
                self.set_timer(_KEEPING_WAIT, self._keep_options)
            self._unkept.add(mode.name)

    def _keep_options(self) -> None:
        while self._unkept:
            mode = self._unkept.pop()
            self.player.archive.remember_options(mode, self._chosen[mode])

    # Saved games

    async def action_set_aside(self) -> None:
        if self._list.row_id == "continue":
            await self._choose_saved(continues=False)

    async def _choose_saved(self, *, continues: bool) -> None:
        if len(self._saved) == 1:
            await self._saved_chosen((self._saved[0], continues))
        else:
            from tetris_tui.ui.dialogs.saved_games import SavedGamesDialog

            self.app.push_screen(SavedGamesDialog(self._saved), self._saved_chosen)

    async def _saved_chosen(self, answer: tuple[SavedGame, bool] | None) -> None:
        if answer is None:
            return
        saved, continues = answer
        if not continues:
            from tetris_tui.ui.dialogs.confirm import Confirm

            cost = (
                f"{saved_game_text(saved)}.\nIt becomes a replay in Records, and is never ranked."
            )
            question = Confirm("Set this game aside?", cost, "set it aside")
            self.app.push_screen(question, lambda yes: self._set_aside(saved) if yes else None)
        elif entry := await self.player.archive.saved_game(saved.id):
            fumen = None
            if entry.fumen:
                from tetris_tui.formats.diagram import FumenPosition

                def read_page() -> FumenPosition | None:
                    with suppress(ValueError):  # the game itself is whole without it
                        return FumenPosition.at(entry.fumen, entry.page)
                    return None

                try:
                    fumen = await self.player.background.run(read_page)
                except ValueError as error:
                    self.player.tell(str(error))
                    return
            self.navigate(Play(GameConfig.continuing(entry), entry.replay, entry.save_id, fumen))
        else:
            await self._load()  # another window may have finished it

    def _set_aside(self, saved: SavedGame) -> None:
        self.player.archive.set_aside(saved.id)
        self._saved.remove(saved)
        self._show_rows()
