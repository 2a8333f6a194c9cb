"""Handing input to an App one event at a time, and within its share of the event loop."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakSet

from textual import events
from textual.actions import ActionParseResult, parse
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from tetris_tui.rate_limit import RateLimit
from tetris_tui.terminal.clicks import DoubleClickGuard
from tetris_tui.terminal.events import KeyStroke, textual_name
from tetris_tui.terminal.ordering import wait_until_handled
from tetris_tui.terminal.strokes import Phase, Stroke

INPUT_EVENTS = (events.Key, KeyStroke, events.MouseEvent, events.Paste, events.AppBlur)

_STALE_AFTER = 3.0
"""A key that has waited this many seconds is part of a flood, and is skipped."""

# What a remote App is charged, in seconds of the event loop that it shares.
_MAX_CHARGE_PER_KEY = 0.04  # a key that took longer was waiting, not working
_CHARGE_PER_MOUNTED_WIDGET = 1e-3


class KeyDown(NamedTuple):
    """A key that is down, and the time at which it was pressed."""

    name: str
    since: float


class KeyHandler:
    """What an `InputQueue` asks and tells about keys. By default, every key is handed on."""

    def modifiers_used_as_keys(self) -> Set[str]:
        """Return the modifier keys that now act as ordinary keys, and so modify nothing."""
        return frozenset()

    def should_ignore(self, event: events.Event) -> bool:
        """Tell whether to drop this key, paste or mouse event."""
        return False

    def should_repeat(self, key: str) -> bool:
        """Tell whether the system's repeat of this held key counts as another press."""
        return True

    def needs_new_press(self, key: str) -> bool:
        """Tell whether to drop this key's quick repeats, where the terminal does not mark them."""
        return False

    def handle_held_keys(self) -> None:
        """Act on the keys that are down. This is called at each repeat that is not a press."""

    def handle_key_release(self, key: str) -> None:
        """Act on a key's release. Every key is released when the window loses the focus."""


class InputQueue:
    """A queue of an App's keys, clicks and pastes, in which each waits for the one before it.

    `dispatch` is Textual's own handling of an event. `clock` gives the times in `keys_down`, in
    seconds. `share` is the App's allowance of the event loop, if it shares one with others.
    """

    def __init__(
        self,
        app: App[Any],
        dispatch: Callable[[events.Event], Awaitable[None]],
        clock: Callable[[], float],
        share: RateLimit | None,
    ) -> None:
        self.keys_down: dict[str, KeyDown] = {}
        """The keys that are down as of the last event handled, by their codes."""
        self.handler = KeyHandler()
        self._app = app
        self._dispatch = dispatch
        self._clock = clock
        self._share = share
        self._waiting: deque[events.Event] = deque()
        self._blocked_by: asyncio.Task[None] | None = None
        """The task that waits for Textual to finish with the last event."""
        self._keymap_keys: set[str] = set()
        self._shortcuts: dict[str, ActionParseResult] = {}
        self._double_clicks = DoubleClickGuard(app)
        self._charged_widgets: WeakSet[Widget] = WeakSet()

    @property
    def backlog(self) -> int:
        """The number of events that are on their way here, waiting, or still being handled."""
        unfinished = 1 if self._blocked_by else 0
        return self._app.message_queue_size + len(self._waiting) + unfinished

    def set_keymap(self, keymap: Mapping[str, str]) -> None:
        """Look up the actions of the App's priority bindings now, so that their keys are quick.

        Textual works a keymap into every binding again for each key, which takes longer than a
        move does. These actions are called directly, so they may not be coroutines.
        """
        self._keymap_keys = {key for keys in keymap.values() for key in keys.split(",")}
        self._shortcuts = {}
        for binding in Binding.make_bindings(self._app.BINDINGS):
            if binding.priority and binding.id is not None and binding.id in keymap:
                for key in keymap[binding.id].split(","):
                    self._shortcuts[key] = parse(binding.action)

    async def put(self, event: events.Event) -> None:
        """Add an event, and handle it at once unless an earlier one is unfinished."""
        self._waiting.append(event)
        await self._handle_waiting()

    def handle_at_once(self, stroke: Stroke) -> None:
        """Handle a stroke that nothing is ahead of. Only a key with no shortcut is left to wait."""
        if self._app.return_code is not None:
            return
        key = self._translate(stroke)
        if key is None or self._should_drop(key, key.time):
            return
        if not self._try_shortcut(key):
            self._app.post_message(key)

    def hold(self) -> None:
        """Keep input waiting until the messages that are on their way have been handled."""
        if not self._blocked_by:
            self._blocked_by = asyncio.ensure_future(self._wait_for_textual(_event_time()))

    def close(self) -> None:
        """Stop waiting for Textual, as the App ends."""
        if self._blocked_by:
            self._blocked_by.cancel()

    # Handling events

    async def _handle_waiting(self) -> None:
        while self._waiting and not self._blocked_by and self._app.return_code is None:
            started = _event_time()
            event = self._next_event()

            if isinstance(event, events.AppBlur):
                # Not passed on: Textual would leave a screen that opens meanwhile with no focus.
                self._release_all_keys()
            elif event is None or self._should_drop(event, started):
                continue
            elif isinstance(event, events.Key) and self._try_shortcut(event):
                await self._give_way(started)
            else:
                await self._dispatch(event)
                self._blocked_by = asyncio.ensure_future(self._wait_for_textual(started))

    def _next_event(self) -> events.Event | None:
        """Take the oldest waiting event. A stroke becomes the key that it counts as, if any."""
        event = self._waiting.popleft()
        if not isinstance(event, KeyStroke):
            return event
        key = self._translate(event.stroke)
        if key:
            key.time = event.time
        return key

    def _should_drop(self, event: events.Event, now: float) -> bool:
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            return False
        is_stale = now - event.time > _STALE_AFTER and not isinstance(event, events.MouseUp)
        return is_stale or self.handler.should_ignore(event) or self._double_clicks.is_stray(event)

    def _try_shortcut(self, event: events.Key) -> bool:
        """Run the action that `set_keymap` found for this key, and return whether there was one."""
        if len(event.key) == 1:
            event.key = event.key.lower()  # Textual's own drivers tell the cases apart
        shortcut = self._shortcuts.get(event.key)
        if shortcut is None:
            return False
        _namespace, action, parameters = shortcut
        if not self._app.check_action(action, parameters):
            return False
        getattr(self._app, f"action_{action}")(*parameters)
        return True

    async def _wait_for_textual(self, started: float) -> None:
        await wait_until_handled(self._app)
        self._charge_for_new_widgets()
        await self._give_way(started)
        self._app.call_later(self._unblock)

    async def _unblock(self) -> None:
        self._blocked_by = None
        await self._handle_waiting()

    # Turning strokes into keys

    def _translate(self, stroke: Stroke) -> events.Key | None:
        """Update `keys_down`, and return the key press that the stroke counts as, if any."""
        if stroke.phase is Phase.RELEASE:
            if released := self.keys_down.pop(stroke.code, None):
                self.handler.handle_key_release(released.name)
            return None

        is_repeat = stroke.phase is Phase.REPEAT
        if is_repeat and stroke.code in self.keys_down:
            name = self.keys_down[stroke.code].name  # a key keeps its name while it is down
        else:
            name = self._choose_name(stroke)
        if stroke.phase is not Phase.TAP:
            self.keys_down[stroke.code] = KeyDown(name, self._clock() - stroke.held_for)

        if is_repeat and not self.handler.should_repeat(name):
            self.handler.handle_held_keys()
            return None
        if stroke.seems_held and self.handler.needs_new_press(name):
            return None
        return events.Key(name, _cached_character(stroke)).set_sender(self._app)

    def _choose_name(self, stroke: Stroke) -> str:
        """Name a key by what it types, unless only its position on the keyboard is bound."""
        bound_modifiers = self.handler.modifiers_used_as_keys() if stroke.modifier_keys else ()
        names = _cached_names(stroke, frozenset(bound_modifiers))
        typed_name = names[0]
        if len(names) == 1 or typed_name in self._keymap_keys or not self._app.screen_stack:
            return typed_name
        bindings = self._app.screen.active_bindings
        return next((name for name in names if name in bindings), typed_name)

    def _release_all_keys(self) -> None:
        while self.keys_down:
            _code, key = self.keys_down.popitem()
            self.handler.handle_key_release(key.name)

    # Sharing the event loop with other Apps

    def _charge_for_new_widgets(self) -> None:
        if self._share and self._app.screen_stack:
            widgets = self._app.screen.walk_children(Widget)
            new_widgets = [widget for widget in widgets if widget not in self._charged_widgets]
            self._charged_widgets.update(new_widgets)
            self._share.spend(len(new_widgets) * _CHARGE_PER_MOUNTED_WIDGET)

    async def _give_way(self, started: float) -> None:
        """Charge for the event that began at `started`, and let the other Apps have a turn.

        Textual would handle a whole backlog without a break.
        """
        if self._share:
            wait = self._share.spend(min(_event_time() - started, _MAX_CHARGE_PER_KEY))
            if wait or self.backlog:
                await asyncio.sleep(wait)


@lru_cache(maxsize=256)
def _cached_names(stroke: Stroke, bound_modifiers: frozenset[str]) -> tuple[str, ...]:
    return tuple(map(textual_name, stroke.names(bound_modifiers)))


@lru_cache(maxsize=256)
def _cached_character(stroke: Stroke) -> str | None:
    return stroke.character


def _event_time() -> float:
    """Return the time on the clock by which Textual stamps its events."""
    return Message().time
