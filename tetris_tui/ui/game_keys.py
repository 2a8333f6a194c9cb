"""The App's handling of keys that repeat, are held or released, or must be ignored."""

from collections.abc import Callable, Set
from typing import TYPE_CHECKING

from textual import events

from tetris_tui.play.controls import TAPS
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.events import textual_name
from tetris_tui.terminal.input import KeyHandler
from tetris_tui.ui import keymap, sizes
from tetris_tui.ui.screens.base import BaseScreen

if TYPE_CHECKING:
    from tetris_tui.play.session import Session

_REPEATING_KEYS = {"up", "down", "left", "right", "pageup", "pagedown", "comma", "full_stop"}
_SECONDS_FOR_THE_TERMINAL_TO_ANSWER = 1.0
_MOST_WARNINGS = 2


class GameKeys(KeyHandler):
    """Answers the input queue's questions, by the player's keys and the screen that is on top."""

    def __init__(self, app: TerminalApp, settings: Settings) -> None:
        self._terminal_app = app
        self._settings = settings
        self._commands_by_key = {
            textual_name(key): command for command in TAPS for key in settings.keys[command]
        }
        self._bound_modifiers = set(settings.bound_modifiers)

    @property
    def screen(self) -> BaseScreen | None:
        """The screen on top. There is none under a dialog, or while the App starts or ends."""
        stack = self._terminal_app.screen_stack
        return stack[-1] if stack and isinstance(stack[-1], BaseScreen) else None

    @property
    def session(self) -> "Session | None":
        """The session that the keys for moves go to at this moment, if there is one."""
        screen = self.screen
        return screen.active_session if screen else None

    def is_held(self, command: str) -> bool:
        """Tell whether one of a command's keys is down."""
        return keymap.is_command_held(self._terminal_app, self._settings, command)

    def warn_of_lost_keys(self, show: Callable[[str], None]) -> None:
        """Once the terminal has answered, name the player's own keys that it cannot send."""

        def warn() -> None:
            support = keymap.key_support_in(self._terminal_app)
            for warning in keymap.lost_keys(self._settings, support)[:_MOST_WARNINGS]:
                show(warning)

        if self._settings.own_keys:
            self._terminal_app.set_timer(_SECONDS_FOR_THE_TERMINAL_TO_ANSWER, warn)

    def handle_held_keys(self) -> None:
        """Tell the game of the keys that went down before it could take them."""
        if session := self.session:
            for name, since in list(self._terminal_app.input_queue.keys_down.values()):
                session.hold(self._commands_by_key.get(name, ""), since)

    def handle_key_release(self, key: str) -> None:
        """Tell every running game, since a match in a room goes on under a dialog."""
        command = self._commands_by_key.get(key)
        if command is None or self.is_held(command):
            return
        for screen in self._terminal_app.screen_stack:
            if isinstance(screen, BaseScreen) and screen.active_session:
                screen.active_session.release(command)

    def modifiers_used_as_keys(self) -> Set[str]:
        screen = self.screen
        if screen and screen.expects_moves and not screen.is_too_small:
            return self._bound_modifiers
        return frozenset()

    def should_repeat(self, key: str) -> bool:
        """Let the system repeat keys in lists and text. A game repeats them by its own rules."""
        screen = self.screen
        if key in ("enter", "escape") or (screen and not screen.repeats_keys) or self.session:
            return False
        return self._terminal_app.is_typing or key in _REPEATING_KEYS

    def needs_new_press(self, key: str) -> bool:
        """Keep a held key from dropping piece after piece. Outside a game, it may repeat."""
        session = self.session
        is_drop = self._commands_by_key.get(key) == "hard_drop"
        return is_drop and session is not None and keymap.allows(session.game.rules, "hard_drop")

    def should_ignore(self, event: events.Event) -> bool:
        """Drop input behind the notice that the window is too small, and keys taken as text."""
        screen = self.screen
        if screen is None:
            return not sizes.holds(self._terminal_app.size, sizes.SOLO)
        if isinstance(event, events.Key):
            is_move = event.key.lower() in self._commands_by_key
            if screen.take_as_text(event, is_move=is_move):
                return True
            return screen.is_too_small and event.key not in screen.ways_back
        return screen.is_too_small
