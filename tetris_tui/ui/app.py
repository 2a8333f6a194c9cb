"""The App: key or timer -> action -> `reduce` -> `game` -> watchers -> the rows that changed."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from textual import events
from textual.reactive import var
from textual.timer import Timer

from tetris_tui.engine.game import Game
from tetris_tui.play.clock import TimeSource
from tetris_tui.play.controls import TAPS
from tetris_tui.play.player import LocalPlayer, Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import Status
from tetris_tui.rules.setup import new_game
from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.driver import Transport
from tetris_tui.terminal.events import KeyRelease, KeyRepeat
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import bound, fixed
from tetris_tui.ui.picture import next_frame
from tetris_tui.ui.screens.page import Page
from tetris_tui.ui.screens.play import PlayScreen
from tetris_tui.ui.shell import Shell

_PACKAGE = Path(__file__).parents[1]
_SHORTEST_TICK = 1 / 240

Opening = Callable[["TetrisApp"], Awaitable[None]]


class TetrisApp(Shell):
    TITLE = "tetris-tui"
    # Inside the package when installed, and beside it in a checkout.
    CSS_PATH = next(filter(Path.exists, (it / "tetris.tcss" for it in (_PACKAGE, _PACKAGE.parent))))
    BINDINGS = [
        *(bound(command, f"press('{command}')") for command in TAPS),
        fixed("ctrl+c", "quit"),
        fixed("ctrl+z", "suspend_process"),
    ]

    game: var[Game] = var(new_game, init=False)
    status = var(Status(), init=False)

    def __init__(
        self,
        player: Player | None = None,
        opening: Opening = launch.menu,
        *,
        abilities: Abilities | None = None,
        only_ascii: bool = False,
        transport: Transport | None = None,
        time_source: TimeSource = time.monotonic,
    ) -> None:
        """`opening` shows the first screen. A test passes its own `time_source`."""
        super().__init__(
            player or LocalPlayer(), abilities or Abilities.here(), only_ascii, transport
        )
        self.time_source = time_source
        self.player.time_source = time_source
        self.session: Session | None = None
        self.menu_choice = launch.MenuChoice()
        self._opening = opening
        self._ticker: Timer | None = None
        self._ticker_due: int | None = None

    async def on_mount(self) -> None:
        self.apply_settings()
        await self._opening(self)

    # The loop

    def action_press(self, command: str) -> None:
        if self.session:
            self.session.press(command, will_release=self.reports_releases)

    def tick(self) -> None:
        self._stop_ticker()
        if self.session:
            self.session.tick()
            self._follow()

    def _follow(self) -> None:
        """The interval follows what is next due. Nothing polls, and no timer runs in a pause."""
        assert self.session
        self.game, self.status = self.session.game, self.session.status
        due = self.session.next_tick(next_frame(self.game))
        if due != self._ticker_due:
            self._stop_ticker()
            if due is not None:
                interval = max(_SHORTEST_TICK, self.session.loop.clock.seconds_until(due) + 0.001)
                self._ticker, self._ticker_due = self.set_interval(interval, self.tick), due

    def _stop_ticker(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self._ticker = self._ticker_due = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Outside a running game, its keys are free for the screen's own use."""
        return action != "press" or (
            isinstance(self.screen, PlayScreen) and not self.status.is_paused
        )

    # Starting and stopping

    def interrupt(self) -> None:
        if self.page:
            self.page.interrupt()

    async def go(self, page: Page) -> None:
        if self.session:
            self.session.close()
            self._stop_ticker()
        self.session = page.session if isinstance(page, PlayScreen) else None
        if self.session:
            self.session.on_change = self._follow
            self._follow()
            page.data_bind(TetrisApp.game, TetrisApp.status)
        await super().go(page)

    async def on_unmount(self) -> None:
        if self.session:
            self.session.close()

    # Keys beyond presses

    def on_key_release(self, event: KeyRelease) -> None:
        if self.session:
            self.session.release(self.command_for(event.key))

    async def on_key_repeat(self, event: KeyRepeat) -> None:
        if self.status.countdown and (command := self.command_for(event.press.key)) in (
            "left",
            "right",
        ):
            await self.run_action(f"press('{command}')")  # held since before the countdown

    def on_app_blur(self, event: events.AppBlur) -> None:
        if self.session:
            self.session.release_all()
