"""The App: key or timer -> action -> `reduce` -> `game` -> watchers -> the rows that changed.

The clock, the held keys and the call to `reduce` are in `play/`, where they need no interface.
"""

from collections.abc import Set
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from textual import events, on
from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.play.player import LocalPlayer, Player
from tetris_tui.play.status import Status
from tetris_tui.rules.setup import new_game
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.driver import Transport
from tetris_tui.ui import navigation, sizes
from tetris_tui.ui.keymap import allows, key_support_in, lost_keys, move
from tetris_tui.ui.messages import Back, Go, Navigate, Open, Play, PlayInRoom, ShowNotice
from tetris_tui.ui.notices import Notices
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.settings_app import SettingsApp

if TYPE_CHECKING:
    from tetris_tui.play.session import Session
    from tetris_tui.ui.screens.play.play import PlayScreen

_PACKAGE = Path(__file__).parents[1]
_SHORTEST_TICK = 1 / 240
_ANSWER_WAIT = 1.0
"""For the terminal to say what it can do."""
_REPEATING = {"up", "down", "left", "right", "pageup", "pagedown", "comma", "full_stop"}


class TetrisApp(SettingsApp):
    TITLE = "tetris-tui"
    # Inside the package when installed, and beside it in a checkout.
    CSS_PATH = next(filter(Path.exists, (it / "tetris.tcss" for it in (_PACKAGE, _PACKAGE.parent))))
    BINDINGS = [
        move("left", "move"),
        move("right", "move"),
        move("rotate", "turn"),
        move("rotate_ccw", "turn"),
        move("rotate_180", "turn"),
        move("hard_drop", "drop"),
        move("hold", "hold"),
        move("soft_drop", "down"),
        *map(move, ("left_wall", "right_wall", "floor")),
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    game: var[Game] = var(new_game, init=False)
    status = var(Status(), init=False)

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
        super().__init__(
            player or LocalPlayer(),
            capabilities or Capabilities.here(),
            transport,
            only_ascii=only_ascii,
        )
        self.session: Session | None = None
        self._opening = opening or Go("menu")
        self._play_screen: PlayScreen | None = None
        self._notices = Notices(self)
        self._ticker: Timer | None = None
        self._ticker_due: int | None = None

    # The game: keys and a timer drive the session, and `game` follows it

    def action_press(self, command: str) -> None:
        if session := self._steered:
            session.press(command, will_release=self._is_held(command))

    def tick(self) -> None:
        self._stop_ticker()
        if self.session:
            self.session.tick()
            self._follow_session()

    def _follow_session(self) -> None:
        """The interval follows what is next due. Nothing polls, and no timer runs in a pause."""
        session = self.session
        assert session and self._play_screen
        self.game = session.game
        if session.status is not self.status:
            self.status = session.status
        due = session.next_tick(self._play_screen.next_frame())
        self.player.stopwatch.on_gap = None if due is None else self._pause_soon
        if due != self._ticker_due:
            self._stop_ticker()
            if due is not None:
                interval = max(_SHORTEST_TICK, session.run.clock.seconds_until(due) + 0.001)
                self._ticker, self._ticker_due = self.set_interval(interval, self.tick), due

    def _stop_ticker(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self._ticker = self._ticker_due = None

    def watch_game(self, game: Game) -> None:
        if (screen := self._play_screen) and screen.is_mounted:
            screen.view.board.game = game  # first, and not by way of its parents
            self.send_frame()
        if self.session and game is not self.session.game:  # set by a program, not by a move
            self.session.substitute(game)

    def watch_status(self, old: Status, new: Status) -> None:
        if new.is_paused and not old.is_paused:
            self.keys_down.clear()  # a pause lets go of every key
        elif old.is_paused and not new.is_paused:
            self.call_next(self.key_is_held)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Outside a running game, its keys are free for the screen's own use."""
        if action != "press":
            return True
        session = self._steered
        return session is not None and allows(session.game.rules, str(parameters[0]))

    @property
    def _steered(self) -> "Session | None":
        screen = self._own_screen
        return screen.steered if screen else None

    def _is_held(self, command: str | None) -> bool:
        return any(self.moves.get(it.name) == command for it in self.keys_down.values())

    def key_time(self) -> float:
        return self.player.time_source()

    def key_is_held(self) -> None:
        """Tell the game of the keys that went down before it could take them."""
        if session := self._steered:
            for name, since in list(self.keys_down.values()):
                session.hold(self.moves.get(name, ""), since)

    def key_is_released(self, key: str) -> None:
        if not self._is_held(command := self.moves.get(key)):
            for session in {self.session, self._steered}:
                if session:
                    session.release(command)

    @property
    def plain_modifiers(self) -> Set[str]:
        screen = self._own_screen
        return (
            self.bound_modifiers
            if screen and screen.expects_moves and not screen.is_too_small
            else frozenset()
        )

    def repeats(self, key: str) -> bool:
        """A game repeats keys by its own rules. Lists and text use the system's repeats."""
        if self.screen is self._play_screen or self._steered or key in ("enter", "escape"):
            return False
        is_typing = self.focused is not None and self.focused.check_consume_key("a", "a")
        return is_typing or key in _REPEATING

    # Screens

    @property
    def _own_screen(self) -> BaseScreen | None:
        """None under a dialog, and while the App starts or ends."""
        stack = self.screen_stack
        return stack[-1] if stack and isinstance(stack[-1], BaseScreen) else None

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._notices.clear(), immediate=True)
        # Textual draws what is mounted now, throws that away, and draws it again.
        self.post_message(self._opening)
        self.hold_input()

    @on(Navigate)
    async def _navigate(self, request: Navigate) -> None:
        if request.origin and request.origin not in self.screen_stack:
            return
        match request:
            case Open(name, arguments):
                await self.push_screen(navigation.screen_named(name, self.player, **arguments))
            case Go(name, arguments, notice):
                unread = self._notices.latest if request.is_unasked else []
                self._end_session()
                screen = navigation.screen_named(name, self.player, **arguments)
                await navigation.replace_screens(self, screen)
                for text in filter(None, (*unread, notice)):
                    self._notices.show(text)
            case Back():
                self._end_session()
                await self.pop_screen()
            case Play() | PlayInRoom():
                try:
                    session = await navigation.session_asked(request, self.player)
                    await self._play(session, isinstance(request, Play) and request.comes_back)
                except (BotError, ValueError) as error:
                    self.player.tell(str(error))
                    if request is self._opening:
                        await self._navigate(Go("menu"))

    async def _play(self, session: "Session", comes_back: bool) -> None:
        self._end_session()
        session.open()
        self.session = session
        session.on_game = partial(setattr, self, "game")
        session.on_change = self._follow_session
        session.on_crash = lambda error: self.call_later(_raise, error)
        screen = navigation.screen_named("play", self.player, session=session)
        self._play_screen = cast("PlayScreen", screen)
        self._follow_session()
        screen.data_bind(TetrisApp.game, TetrisApp.status)
        await (self.push_screen(screen) if comes_back else navigation.replace_screens(self, screen))
        if screen.is_too_small:
            screen.interrupt()
        self.key_is_held()

    def _end_session(self) -> None:
        session, self.session, self._play_screen = self.session, None, None
        self._stop_ticker()
        if session:
            session.close()
            self.player.stopwatch.on_gap = None
            self.game = session.game

    def interrupt(self) -> None:
        if screen := self._own_screen:
            screen.interrupt()

    def woke(self) -> None:
        self.player.stopwatch.skip_gap()

    def _pause_soon(self) -> None:
        """Not now: a gap in time is noticed in the middle of a move."""
        self.call_next(self.interrupt)

    def ignores(self, event: events.Event) -> bool:
        """Nothing acts behind the notice that the window is too small, and text is no command."""
        if (screen := self._own_screen) is None:
            return not sizes.holds(self.size, sizes.SOLO)
        if isinstance(event, events.Key):
            key = event.key.lower()
            if screen.take_as_text(event, is_move=key in self.moves):
                return True
        return screen.is_too_small and getattr(event, "key", None) not in screen.ways_back

    def on_ready(self) -> None:
        self.player.listen(lambda text: self.post_message(ShowNotice(text)))
        if self.player.settings.own_keys:
            self.set_timer(_ANSWER_WAIT, self._warn_of_keys)

    def _warn_of_keys(self) -> None:
        for warning in lost_keys(self.player.settings, key_support_in(self))[:2]:
            self._notices.show(warning)

    def on_show_notice(self, notice: ShowNotice) -> None:
        self._notices.show(notice.text)

    async def on_unmount(self) -> None:
        self.player.listen(None)
        self._end_session()
        await self.player.archive.settled()  # while signals are still handled


def _raise(error: BaseException) -> None:
    raise error
