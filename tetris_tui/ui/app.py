"""The App. A key or the timer makes an action, `reduce` makes a game, and widgets show it.

    key or timer -> action -> reduce(game, action) -> app.game -> watchers -> the rows that changed

The `Session` knows the clock and the held keys, so it says which actions are due, and it records
each game. Whatever else it has to show, such as a pause or a hint, is in `status`.
"""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from textual import on, work
from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from tetris_tui.bot.process import BotError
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
from tetris_tui.ui.messages import (
    Back,
    Go,
    Joined,
    Navigate,
    Open,
    PinNotice,
    Play,
    PlayInRoom,
    SettingsChanged,
    ShowNotice,
)
from tetris_tui.ui.notices import Notices
from tetris_tui.ui.theme import themes
from tetris_tui.ui.theme.look import ROLES, Look, chosen_capabilities, stylesheet_styles

if TYPE_CHECKING:
    from tetris_tui.play.session import Session
    from tetris_tui.sound.speaker import Speaker
    from tetris_tui.ui.screens.play.play import PlayScreen

_SHORTEST_TICK = 1 / 240
_SECONDS_FOR_THE_TERMINAL_TO_ANSWER = 1.0
_SECONDS_BEFORE_STARTING_SOUND = 0.05
"""The first screen is painted before another process competes for the processor."""


def _stylesheet() -> Path:
    """Return the stylesheet, which is in the package when installed and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "tetris.tcss"
    return installed if installed.exists() else package.parent / "tetris.tcss"


class TetrisApp(TerminalApp):
    """The whole game, for one player at one terminal."""

    TITLE = "tetris-tui"
    CSS_PATH = _stylesheet()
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
        self._detected = capabilities or Capabilities.here()
        super().__init__(self._detected, transport, clock=self.player.time_source)
        self.session: Session | None = None
        self._only_ascii = only_ascii
        self._opening = opening or Go(ToMenu())
        self._play_screen: PlayScreen | None = None
        self._notices = Notices(self)
        self._speaker: Speaker | None = None
        self._timer: Timer | None = None
        self._timer_due: int | None = None
        self._is_dispatching = False
        """Whether `dispatch` is setting `game`, which tells a move from a program's position."""
        self._use_settings(self.player.settings)

    # The game loop

    def action_press(self, command: str) -> None:
        """Dispatch the action of a key."""
        assert self.session
        is_held = keymap.is_command_held(self, self._shown_settings, command)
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
        if self._speaker:
            self._speaker.follow(self.session, self.status.countdown)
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
        if self.player.settings.volume:
            self.set_timer(_SECONDS_BEFORE_STARTING_SOUND, self._use_volume)
        if self.player.settings.own_keys:
            self.set_timer(_SECONDS_FOR_THE_TERMINAL_TO_ANSWER, self._warn_of_lost_keys)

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
        if request.origin and request.origin not in self.screen_stack:
            return
        match request:
            case Open(destination):
                await self.push_screen(navigation.screen_for(destination, self.player))
            case Go(destination, notice):
                unread = self._notices.latest if request.is_unasked else []
                self._end_session()
                screen = navigation.screen_for(destination, self.player)
                await navigation.replace_screens(self, screen)
                for text in filter(None, (*unread, notice)):
                    self._notices.show(text)
            case Back():
                self._end_session()
                await self.pop_screen()
            case Play() | PlayInRoom():
                try:
                    session = await navigation.session_for(request, self.player)
                    comes_back = isinstance(request, Play) and request.comes_back
                    await self._start_session(session, comes_back=comes_back)
                except (BotError, ValueError) as error:
                    self.player.tell(str(error))
                    if request is self._opening:
                        await self._navigate(Go(ToMenu()))

    async def _start_session(self, session: "Session", *, comes_back: bool) -> None:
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
        self._use_volume(plays_sample=True)

    def _use_volume(self, *, plays_sample: bool = False) -> None:
        """Start or stop the sound, or change its volume. A sample lets the player judge that."""
        volume = self.player.settings.volume
        if not volume:
            self.workers.cancel_group(self, "sound")
            self._speaker = None
            self.why_silent = ""
        elif self.is_web or (self.transport and self.transport.share):
            self.why_silent = "Silent: a server plays no sound"
        elif self._speaker is None:
            from tetris_tui.sound.speaker import Speaker

            self._speaker = Speaker(volume)
            if self.session:  # so that its next move has a game to be compared with
                self._speaker.follow(self.session, self.status.countdown)
            self._run_speaker(self._speaker, plays_sample)
        elif volume != self._speaker.volume:
            self._speaker.volume = volume
            self._speaker.play_sample()

    @work(group="sound")
    async def _run_speaker(self, speaker: "Speaker", plays_sample: bool) -> None:
        self.why_silent = ""
        self.why_silent = await speaker.run(plays_sample=plays_sample)
        self._speaker = None  # the next change of a setting tries again

    def watch_terminal_report(self, old: TerminalReport, new: TerminalReport) -> None:
        is_wide = new.is_ambiguous_wide
        if is_wide != old.is_ambiguous_wide:
            self._detected = replace(self._detected, is_ambiguous_wide=is_wide)
            self._use_settings(self.player.settings)

    def _use_settings(self, settings: Settings) -> None:
        self._shown_settings = settings
        self.use_capabilities(
            chosen_capabilities(self._detected, settings, only_ascii=self._only_ascii)
        )
        self.use_theme(themes.theme_for(self.capabilities, settings))
        self.notify_style_update()
        self._keys = self.input_queue.handler = GameKeys(self, settings)
        self.use_keymap(keymap.textual_keymap(settings))

    @cached_property
    def look(self) -> Look:
        """The colours and characters with which wells are drawn."""
        return Look(stylesheet_styles(self), self.capabilities, self._shown_settings)

    def notify_style_update(self) -> None:
        vars(self).pop("look", None)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return themes.missing_variables(self.current_theme)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or keymap.key_label(binding.key)

    def _warn_of_lost_keys(self) -> None:
        for warning in keymap.lost_keys(self.player.settings, keymap.key_support_in(self))[:2]:
            self._notices.show(warning)


def _raise(error: BaseException) -> None:
    raise error
