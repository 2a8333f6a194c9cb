"""The menu: a saved game, the modes and the other screens, with a card for the chosen row."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import OptionList

from tetris_tui.formats.text import label
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.rules.modes import MENU_MODES, MODES, RULES, Kind, Mode
from tetris_tui.rules.options import NumberOption, Value
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import options
from tetris_tui.storage.saves import SavedGame
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import (
    ToFiles,
    ToInsights,
    ToLobby,
    ToOnline,
    ToRecords,
    ToSettings,
    ToTrain,
)
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import HELP, BaseScreen
from tetris_tui.ui.widgets.menu_list import MenuList, MenuRow

if TYPE_CHECKING:
    from tetris_tui.storage.overview import Overview
    from tetris_tui.ui.text.cards import CardContent
    from tetris_tui.ui.widgets.card import Card

_PLAYED_FOR_A_RESULT = (Kind.SOLO, Kind.MATCH)
_ROOMY_HEIGHT = 35
_TALL_HEIGHT = 43
_ROW_WIDTH = 27
_NARROW_ROW_WIDTH = 37
_SECONDS_TO_WAIT_FOR_DISK = 0.25


class MenuScreen(BaseScreen):
    """The first screen. It remembers the options that were last chosen for each mode."""

    BINDINGS = [
        Binding("tab,o", "options"),
        Binding("delete,backspace", "delete"),
        HELP,
        Binding("q", "app.quit", "quit"),
    ]

    smallest = sizes.SOLO

    def __init__(self, player: Player, row: str = "") -> None:
        super().__init__(player)
        self._first_row = row
        self._saved: list[SavedGame] = []
        self._mode_options = options.defaults()
        self._unsaved_modes: set[str] = set()
        self._list = MenuList()
        self._front = Container(self._list, id="front", classes="bare")
        # These two, and the logo, come after the first frame.
        self._card: Card | None = None
        self._overview: Overview | None = None

    def content(self) -> ComposeResult:
        self._choose_layout()
        yield self._front

    async def on_mount(self) -> None:
        # A moment's wait keeps the rows from moving under the cursor; a busy disk gets no more.
        self._loading = asyncio.ensure_future(self._load())
        try:
            await asyncio.wait_for(asyncio.shield(self._loading), _SECONDS_TO_WAIT_FOR_DISK)
        except TimeoutError:
            self._show_rows()
        self._list.point_at(self._first_row)

    def on_unmount(self) -> None:
        self._loading.cancel()
        self._save_options()

    async def _load(self) -> None:
        storage = self.player.storage
        self._save_options()
        self._saved, self._mode_options = await asyncio.gather(
            storage.saves.all(), storage.options.load()
        )
        self._show_rows()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._add_card_and_overview)

    def _add_card_and_overview(self) -> None:
        from tetris_tui.ui.widgets.blocks import Logo
        from tetris_tui.ui.widgets.card import Card

        if not self._front.is_attached:  # the player has quit already
            return
        if self._card is None:
            self._card = Card()
            self._show_card()
            self._front.remove_class("bare")
            self._front.mount(Logo(), self._card)
        self._load_overview()

    @work(exclusive=True)
    async def _load_overview(self) -> None:
        self._overview = await self.player.storage.overview.load()
        self._show_rows()

    # What is shown

    def on_resize(self) -> None:
        self._choose_layout()
        if self._list.option_count:
            self._show_rows()

    def _choose_layout(self) -> None:
        height = 0 if self._is_narrow else self.app.size.height
        self.set_class(height >= _ROOMY_HEIGHT, "roomy")
        self.set_class(height >= _TALL_HEIGHT, "tall")

    @property
    def _is_narrow(self) -> bool:
        """Whether there is no room for the card, so that the rows show their options."""
        return self.app.size.width < sizes.WHOLE.width

    def _show_rows(self) -> None:
        if self.player.is_online:
            online = MenuRow("lobby", "Lobby")
        else:
            online = MenuRow("online", "Join a server")
        groups = {
            "PLAY": self._play_rows(),
            "TRAIN": self._training_rows(),
            "LOOK BACK": self._look_back_rows(),
            "ONLINE": [online],
            "": [MenuRow("settings", "Settings")],
        }
        width = _NARROW_ROW_WIDTH if self._is_narrow else _ROW_WIDTH
        self._list.show(groups, width, has_gaps=self.has_class("roomy"))
        self._show_card()

    def _play_rows(self) -> list[MenuRow]:
        rows = [self._mode_row(mode) for mode in MENU_MODES if mode.kind in _PLAYED_FOR_A_RESULT]
        return [self._continue_row(), *rows] if self._saved else rows

    def _training_rows(self) -> list[MenuRow]:
        modes = [mode for mode in MENU_MODES if mode.kind not in _PLAYED_FOR_A_RESULT]
        puzzles_due = self._overview.puzzles_due if self._overview else 0
        badge = f"{puzzles_due} due" if puzzles_due else ""
        return [*map(self._mode_row, modes), MenuRow("train", "Training room", badge)]

    def _look_back_rows(self) -> list[MenuRow]:
        to_work_on = label(self._overview.to_work_on) if self._overview else ""
        rows = [MenuRow("insights", "Insights", to_work_on), MenuRow("records", "Records")]
        if not self.player.is_remote:
            rows.append(MenuRow("files", "Files"))
        return rows

    def _continue_row(self) -> MenuRow:
        newest, *older = self._saved
        more = f" +{len(older)}" if older else ""
        return MenuRow("continue", "Continue", badge=newest.mode.capitalize() + more)

    def _mode_row(self, mode: Mode) -> MenuRow:
        row = MenuRow(mode.name, mode.name.capitalize())
        if not self._is_narrow:
            return row
        first = mode.options[0]
        value = self._mode_options[mode.name][first.name]
        if first.name == RULES.name:
            return row._replace(option=f"{value.capitalize()} rules")
        return row._replace(option=f"{first.label} {value}")

    @property
    def _mode(self) -> Mode | None:
        return MODES.get(self._list.row_id)

    @property
    def _can_leave_server(self) -> bool:
        return self._list.row_id == "lobby" and not self.player.is_remote

    @on(OptionList.OptionHighlighted)
    def _show_card(self) -> None:
        keys = ""
        if mode := self._mode:
            keys = _describe_option_keys(mode, is_narrow=self._is_narrow)
        elif self._list.row_id == "continue":
            keys = "Del: set it aside" if len(self._saved) == 1 else "Enter: choose which"
        elif self._can_leave_server:
            keys = "Del: leave the server"
        if self._is_narrow:
            self._list.border_subtitle = keys
        elif self._card is not None:
            self._card.content = self._describe_row(keys)

    def _describe_row(self, keys: str) -> "CardContent":
        from tetris_tui.storage.overview import Overview
        from tetris_tui.ui.text import cards

        overview = self._overview or Overview()
        if mode := self._mode:
            return cards.describe_mode(mode, self._mode_options[mode.name], overview, keys)
        if self._list.row_id == "continue":
            return cards.describe_saved(self._saved, keys)
        return cards.describe_screen(self._list.row_id, overview, keys)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option_id:
            case "continue":
                await self._choose_saved(should_continue=True)
            case "lobby":
                self.go(ToLobby())
            case "online":
                self.go(ToOnline())
            case "train":
                self.go(ToTrain())
            case "files":
                self.open(ToFiles())
            case "insights":
                self.open(ToInsights())
            case "records":
                self.open(ToRecords())
            case "settings":
                self.open(ToSettings())
            case str(mode):
                self._play(MODES[mode])

    def action_help(self) -> None:
        from tetris_tui.ui.dialogs.help import HelpDialog

        if mode := self._mode:
            values = self._mode_options[mode.name]
            page = HelpDialog.for_mode(
                mode.under(values), values, self.player.settings, self.key_support
            )
            self.app.push_screen(page)
        else:
            self.app.push_screen(HelpDialog.about(self._list.row_id, {}))

    # Modes and their options

    def _play(self, mode: Mode) -> None:
        self.navigate(
            Play(GameConfig.of(Setup.of(mode.name, options=self._mode_options[mode.name])))
        )

    def on_menu_list_stepped(self, event: MenuList.Stepped) -> None:
        if not event.direction:
            self.action_options()
        elif mode := self._mode:
            option = mode.options[0]
            values = self._mode_options[mode.name]
            value = option.next_value(values[option.name], event.direction)
            self._set_options(mode, values | {option.name: value})

    def on_card_option_clicked(self, event: "Card.OptionClicked") -> None:
        self._list.action_step(event.direction)

    def on_key(self, event: events.Key) -> None:
        if event.key in set("0123456789"):
            self.action_options(event.key)

    def action_options(self, typed: str = "") -> None:
        from tetris_tui.ui.dialogs.custom_options import options_dialog

        if mode := self._mode:
            dialog = options_dialog(mode, self._mode_options[mode.name], self.player.storage, typed)
            self.app.push_screen(dialog, partial(self._on_options_chosen, mode))

    def _on_options_chosen(self, mode: Mode, answer: tuple[dict[str, Value], bool] | None) -> None:
        if answer:
            values, should_play = answer
            self._set_options(mode, values)
            self._save_options()
            if should_play:
                self._play(mode)

    def _set_options(self, mode: Mode, values: dict[str, Value]) -> None:
        if values != self._mode_options[mode.name]:
            self._mode_options[mode.name] = values
            self._show_rows()
            self._unsaved_modes.add(mode.name)

    @on(OptionList.OptionHighlighted)
    @on(events.ScreenSuspend)
    def _save_options(self) -> None:
        """Save changed options as their row is left, so that a held arrow key writes only once."""
        while self._unsaved_modes:
            mode = self._unsaved_modes.pop()
            self.player.storage.options.save(mode, self._mode_options[mode])

    # Saved games

    async def action_delete(self) -> None:
        """Set a saved game aside, or leave the server that the player has joined."""
        if self._list.row_id == "continue":
            await self._choose_saved(should_continue=False)
        elif self._can_leave_server:
            await self.player.leave()

    async def _choose_saved(self, *, should_continue: bool) -> None:
        from tetris_tui.ui.screens.continuing import SavedGameChooser

        chooser = SavedGameChooser(self, on_change=self._load)
        await chooser.choose(self._saved, should_continue=should_continue)


def _describe_option_keys(mode: Mode, *, is_narrow: bool) -> str:
    first = mode.options[0]
    keys = "← → or a number" if isinstance(first, NumberOption) else "← →"
    first_option = f"{keys}: {first.label.lower()}"
    if len(mode.options) == 1:
        return first_option
    return "Tab: more options" if is_narrow else f"{first_option}   Tab: more options"
