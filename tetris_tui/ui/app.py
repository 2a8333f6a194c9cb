"""The App. A key or the timer makes an action, `reduce` makes a game, and widgets show it.

    key or timer -> action -> reduce(game, action) -> app.game -> watchers -> the rows that changed

The `Session` knows the clock and the held keys, so it says which actions are due, and it records
each game. Whatever else it has to show, such as a pause or a hint, is in `status`.

That loop comes first in the class. The rest starts and ends sessions, and leaves every other job to
a part of its own: `Navigator`, `Notices`, `GameKeys`, `Appearance` and `SoundControl`.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from textual import on
from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from tetris_tui.engine.actions import Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.play.player import LocalPlayer, Player
from tetris_tui.play.status import Status
from tetris_tui.rules.setup import new_game
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.driver import Transport
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.ui import keymap, navigation
from tetris_tui.ui.destinations import ToMenu
from tetris_tui.ui.game_keys import GameKeys
from tetris_tui.ui.messages import Go, Joined, Navigate, PinNotice, SettingsChanged, ShowNotice
from tetris_tui.ui.navigator import Navigator
from tetris_tui.ui.notices import Notices
from tetris_tui.ui.sound_control import SoundControl
from tetris_tui.ui.theme import themes
from tetris_tui.ui.theme.appearance import Appearance, find_stylesheet
from tetris_tui.ui.theme.look import ROLES, Look

if TYPE_CHECKING:
    from tetris_tui.play.session import Session
    from tetris_tui.ui.screens.play.play import PlayScreen

_SHORTEST_TICK = 1 / 240


class TetrisApp(TerminalApp):
    """The whole game, for one player at one terminal."""

    TITLE = "tetris-tui"
    CSS_PATH = find_stylesheet()
    COMPONENT_CLASSES = set(ROLES)
    BINDINGS = [
        *keymap.MOVE_BINDINGS,
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    game: var[Game] = var(new_game, init=False, always_update=True)
    """The game in play. Setting it always calls the watcher, without comparing the two games."""
    status = var(Status(), init=False)
    why_silent = var("", init=False)
    """The reason why there is no sound although the volume is on, for the settings to show."""

    def __init__(
        self,
        player: Player | None = None,
        opening: Navigate | None = None,
        *,
        capabilities: Capabilities | None = None,
        only_ascii: bool = False,
        transport: Transport | None = None,
    ) -> None:
        """`opening` asks for the first screen, which is otherwise the menu."""
        self.player = player or LocalPlayer()
        capabilities = capabilities or Capabilities.here()
        super().__init__(capabilities, transport, clock=self.player.time_source)
        self.session: Session | None = None
        self._opening = opening or Go(ToMenu())
        self._play_screen: PlayScreen | None = None
        self._notices = Notices(self)
        self._navigator = Navigator(self, self._notices, self._start_session, self._end_session)
        self._sound = SoundControl(self, self._set_why_silent)
        self._appearance = Appearance(self, self.player.settings, only_ascii=only_ascii)
        self._timer: Timer | None = None
        self._timer_due: int | None = None
        self._is_dispatching = False
        """Whether `dispatch` is setting `game`, which tells a move from a program's position."""
        self._use_settings(self.player.settings)

    # The game loop

    def action_press(self, command: str) -> None:
        """Dispatch the action of a key."""
        assert self.session
        is_held = self._keys.is_held(command)
        for action in self.session.actions_for_key(command, will_release=is_held):
            self.dispatch(action)

    def tick(self) -> None:
        """Dispatch what time has made due. The timer calls this."""
        self._stop_timer()
        if self.session:
            for action in self.session.actions_due():
                self.dispatch(action)
            self._set_timer()

    def dispatch(self, action: Move) -> None:
        """Reduce the game by one action. Setting `game` makes the widgets repaint at once."""
        assert self.session
        now = self.session.run.now
        self._is_dispatching = True
        self.game = reduce(self.game, action, now)
        self._is_dispatching = False
        self.session.record(action, now, self.game)

    def _on_session_change(self) -> None:
        """Show the session's status, and its game after a restart, an undo or an attack."""
        assert self.session
        if self.game is not self.session.game:
            self.game = self.session.game
        self.status = self.session.status
        self._sound.follow(self.session, self.status.countdown)
        self._set_timer()

    def _set_timer(self) -> None:
        """Aim the timer at what is next due. Nothing polls, and no timer runs in a pause."""
        assert self.session and self._play_screen
        due = self.session.next_tick(self._play_screen.next_frame())
        # A gap in time is noticed in the middle of a move, so the pause comes after that move.
        self.player.stopwatch.on_gap = None if due is None else self._interrupt_soon
        if due != self._timer_due:
            self._stop_timer()
            if due is not None:
                seconds = self.session.run.clock.seconds_until(due) + 0.001
                self._timer = self.set_interval(max(_SHORTEST_TICK, seconds), self.tick)
                self._timer_due = due

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._timer_due = None

    def watch_game(self, game: Game) -> None:
        """Hand the game to its widgets. If a program has set it, play goes on from there."""
        if self._play_screen:
            self._play_screen.view.game = game
        if self.session and not self._is_dispatching and game is not self.session.game:
            self.session.substitute(game)

    def watch_status(self, old: Status, new: Status) -> None:
        if new.is_paused and not old.is_paused:
            self.input_queue.keys_down.clear()  # a pause lets go of every key
        elif old.is_paused and not new.is_paused:
            self.call_next(self._keys.handle_held_keys)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Outside a running game, the keys for moves are free for the screen's own use."""
        if action != "press":
            return True
        if self.session is None or self._keys.session is not self.session:
            return False
        return keymap.allows(self.game.rules, str(parameters[0]))

    # Screens and sessions

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._notices.clear(), immediate=True)
        # The time for which the process was stopped is no part of the game.
        stopwatch = self.player.stopwatch
        self.app_resume_signal.subscribe(self, lambda _: stopwatch.skip_gap(), immediate=True)
        # A message, since Textual would draw a screen that is mounted now twice.
        self.post_message(self._opening)
        self.input_queue.hold()

    def on_ready(self) -> None:
        self.player.listen(lambda text: self.post_message(ShowNotice(text)))
        if self.player.is_online:
            from tetris_tui.ui.screens.online.lobby_events import pin_challenges

            pin_challenges(self, self.player)
        self._sound.start_soon(self.player.settings.volume)
        self._keys.warn_of_lost_keys(self._notices.show)

    async def on_unmount(self) -> None:
        self.player.listen(None)
        self._end_session()
        await self.player.leave()  # while signals are still handled

    def on_show_notice(self, notice: ShowNotice) -> None:
        self._notices.show(notice.text)

    def on_pin_notice(self, notice: PinNotice) -> None:
        self._notices.pin(notice.text)

    def on_joined(self, joined: Joined) -> None:
        from tetris_tui.ui.joining import follow_server

        self.player = joined.player
        follow_server(self, joined.player)
        self.post_message(joined.then)

    @on(Navigate)
    async def _navigate(self, request: Navigate) -> None:
        await self._navigator.follow(request, self.player)

    async def _start_session(self, session: "Session", comes_back: bool) -> None:
        from tetris_tui.ui.screens.play.play import PlayScreen

        self._end_session()
        session.open()
        self.session = session
        self._play_screen = screen = PlayScreen(self.player, session)
        session.listeners.append(self._on_session_change)
        session.on_crash = lambda error: self.call_later(_raise, error)
        self._on_session_change()
        screen.data_bind(TetrisApp.status)
        if comes_back:
            await self.push_screen(screen)
        else:
            await navigation.replace_screens(self, screen)
        if screen.is_too_small:
            screen.interrupt()
        self._keys.handle_held_keys()

    def _end_session(self) -> None:
        self._stop_timer()
        if session := self.session:
            self.session = self._play_screen = None
            session.listeners.remove(self._on_session_change)
            session.close()
            self._sound.follow(None)
            self.player.stopwatch.on_gap = None
            self.game = session.game

    def interrupt(self) -> None:
        if screen := self._keys.screen:
            screen.interrupt()

    def _interrupt_soon(self) -> None:
        self.call_next(self.interrupt)

    # The player's settings

    def on_settings_changed(self, change: SettingsChanged) -> None:
        self._use_settings(change.on_trial or self.player.settings)
        self._sound.set_volume(self.player.settings.volume)

    def _use_settings(self, settings: Settings) -> None:
        self._appearance.use_settings(settings)
        self._keys = self.input_queue.handler = GameKeys(self, settings)
        self.use_keymap(keymap.textual_keymap(settings))

    def _set_why_silent(self, reason: str) -> None:
        self.why_silent = reason

    def watch_terminal_report(self, old: TerminalReport, new: TerminalReport) -> None:
        self._appearance.follow_report(old, new)

    @cached_property
    def look(self) -> Look:
        """The colours and characters with which wells are drawn."""
        return self._appearance.make_look()

    def notify_style_update(self) -> None:
        vars(self).pop("look", None)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return themes.missing_variables(self.current_theme)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or keymap.key_label(binding.key)


def _raise(error: BaseException) -> None:
    raise error
