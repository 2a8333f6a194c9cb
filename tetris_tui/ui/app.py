"""The App: key or timer -> action -> `reduce` -> `game` -> watchers -> the rows that changed."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from textual import events
from textual.reactive import var
from textual.timer import Timer

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.play.clock import TimeSource
from tetris_tui.play.controls import TAPS, Controls, is_late_drop
from tetris_tui.play.player import LocalPlayer, Player
from tetris_tui.play.recording import COUNT_TIME, Recording, Terms
from tetris_tui.rules.setup import Setup, new_game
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
    is_paused = var(False, init=False)
    countdown = var(0, init=False)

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
        self.recording = Recording(Terms.of(Setup.of("marathon")))
        self.menu_choice = launch.MenuChoice()
        self._opening = opening
        self._controls = Controls()
        self._ticker: Timer | None = None
        self._ticker_due: int | None = None

    async def on_mount(self) -> None:
        self.apply_settings()
        await self._opening(self)

    # The loop

    def dispatch(self, move: Move) -> None:
        before = self.game
        after = reduce(before, move, self.recording.note(move))
        self.recording.observe(move, before, after)
        self.game = after
        if isinstance(self.page, PlayScreen) and not before.is_over:
            self.page.after_move(before, after)
        self._wind_ticker()

    def action_press(self, command: str) -> None:
        now = self.recording.clock.now
        if self._ticker_due is not None and now >= self._ticker_due:
            self.tick()  # the key has overtaken the timer
        action = self._controls.press(command, will_release=self.reports_releases)
        if self._is_live and not (action is Action.HARD_DROP and is_late_drop(self.game, now)):
            self.dispatch(action)

    def tick(self) -> None:
        """Bring the game up to the clock, and up to the keys that are held."""
        self._stop_ticker()
        self.countdown = self.recording.countdown
        if self._is_live:
            for move in list(self._controls.catch_up(self.game, self.player.settings.handling)):
                self.dispatch(move)
            self.dispatch(Action.TICK)
        self._wind_ticker()

    def _next_change(self) -> int:
        if self.countdown:
            return (1 - self.countdown) * COUNT_TIME
        due, frame = next_due(self.game), next_frame(self.game)
        return frame if due is None else min(due, frame)

    def _wind_ticker(self) -> None:
        """The interval follows what is next due. Nothing polls, and no timer runs in a pause."""
        clock = self.recording.clock
        due = self._next_change() if clock.is_running and not self.game.is_over else None
        if due != self._ticker_due:
            self._stop_ticker()
            if due is not None:
                interval = max(_SHORTEST_TICK, clock.seconds_until(due) + 0.001)
                self._ticker, self._ticker_due = self.set_interval(interval, self.tick), due

    def _stop_ticker(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self._ticker = self._ticker_due = None

    @property
    def _is_live(self) -> bool:
        return self.recording.clock.is_running and not self.countdown and not self.game.is_over

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Outside a running game, its keys are free for the screen's own use."""
        return action != "press" or (isinstance(self.screen, PlayScreen) and not self.is_paused)

    # Starting and stopping

    def begin(self, recording: Recording, *, paused: bool = False) -> None:
        self.recording, self.game = recording, recording.start
        self.is_paused, self.countdown = paused, recording.countdown
        self._stop_ticker()
        if not paused:
            self.resume()

    def resume(self) -> None:
        self.is_paused = False
        self.recording.clock.start()
        self.tick()

    def pause(self) -> None:
        self.stop()
        self.is_paused = not self.game.is_over

    def stop(self) -> None:
        self.release_keys()
        self.recording.clock.stop()
        if self.recording.clock.now > self.game.now:
            self.dispatch(Action.TICK)
        self._wind_ticker()

    def release_keys(self) -> None:
        self._controls.release_all()
        self.tick()

    def interrupt(self) -> None:
        if self.page:
            self.page.interrupt()

    async def go(self, page: Page) -> None:
        if isinstance(page, PlayScreen):
            page.data_bind(TetrisApp.game, TetrisApp.is_paused, TetrisApp.countdown)
        await super().go(page)

    # Keys beyond presses

    def on_key_release(self, event: KeyRelease) -> None:
        if self._controls.release(self.command_for(event.key)):
            self.tick()

    async def on_key_repeat(self, event: KeyRepeat) -> None:
        """A game repeats keys by its own rules. Lists and text use the system's repeats."""
        if isinstance(self.screen, Page) and self.screen.repeats(event.press.key):
            await self.on_event(event.press)
        elif self.countdown and (command := self.command_for(event.press.key)) in ("left", "right"):
            await self.run_action(f"press('{command}')")  # held since before the countdown

    def on_app_blur(self, event: events.AppBlur) -> None:
        self.release_keys()
