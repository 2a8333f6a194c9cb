"""The half of the App that takes input: one event at a time, and in a fair share of the loop."""

import asyncio
from collections import deque
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple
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
from tetris_tui.terminal.ordering import caught_up
from tetris_tui.terminal.strokes import Phase, Stroke

_INPUT = (events.Key, KeyStroke, events.MouseEvent, events.Paste, events.AppBlur)

_STALE_AFTER = 3.0
"""A key that has waited this many seconds is part of a flood, and is skipped."""

# What a remote App is charged, in seconds of the event loop that it shares.
_DEAREST_KEY = 0.04  # a key that took longer was waiting, not working
_SECONDS_A_WIDGET = 1e-3  # for mounting one


class KeyDown(NamedTuple):
    name: str
    since: float


class OrderedInputApp(App[None], inherit_bindings=False):
    def __init__(self, share: RateLimit | None) -> None:
        super().__init__()
        self._share = share
        self.keys_down: dict[str, KeyDown] = {}
        """By their codes, as far as input has been taken."""
        self._keymap_keys: set[str] = set()
        self._shortcuts: dict[str, ActionParseResult] = {}
        self._typed_ahead: deque[events.Event] = deque()
        self._catching_up: asyncio.Task[None] | None = None
        self._double_clicks = DoubleClickGuard(self)
        self._paid_for: WeakSet[Widget] = WeakSet()

    def key_time(self) -> float:
        """The clock for `keys_down`, in seconds."""
        return _now()

    def key_is_held(self) -> None:
        """Called at each of the system's repeats that does not count as a press."""

    def key_is_released(self, key: str) -> None:
        """Also called for each held key when the player goes to another window."""

    @property
    def plain_modifiers(self) -> Set[str]:
        """The modifier keys that are now keys like any other."""
        return frozenset()

    def ignores(self, event: events.Event) -> bool:
        """Whether to drop this key, paste or mouse event."""
        return False

    def repeats(self, key: str) -> bool:
        """Whether the system's repeat of this held key counts as another press."""
        return True

    def needs_new_press(self, key: str) -> bool:
        """Tell whether to drop this key's quick repeats, where the terminal does not mark them."""
        return False

    def use_keymap(self, keymap: Mapping[str, str]) -> None:
        """Textual works a keymap into every binding again for each key, which takes longer than a
        move does. So the App's own priority bindings are looked up here, once. Their actions may
        not be coroutines."""
        self._keymap_keys = {key for keys in keymap.values() for key in keys.split(",")}
        self._shortcuts = {
            key: parse(binding.action)
            for binding in Binding.make_bindings(self.BINDINGS)
            if binding.priority and binding.id in keymap
            for key in keymap[binding.id or ""].split(",")
        }
        if self.screen_stack:
            self.set_keymap(keymap)
        else:
            self.call_next(self.set_keymap, keymap)

    @property
    def backlog(self) -> int:
        """How many events are waiting, or are not finished with."""
        return self.message_queue_size + len(self._typed_ahead) + bool(self._catching_up)

    def hold_input(self) -> None:
        """Keep input waiting until the messages that are on their way have been dealt with."""
        self._catching_up = self._catching_up or asyncio.ensure_future(self._catch_up(_now()))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _INPUT) and not event.is_forwarded:
            self._typed_ahead.append(event)
            await self._take_input()
        else:
            await super().on_event(event)

    async def _take_input(self) -> None:
        while self._typed_ahead and not self._catching_up and self.return_code is None:
            taken, started = self._typed_ahead.popleft(), _now()
            event = self._key_for(taken) if isinstance(taken, KeyStroke) else taken
            if isinstance(event, events.AppBlur):
                # Not passed on: Textual would leave a screen that opens meanwhile with no focus.
                while self.keys_down:
                    self.key_is_released(self.keys_down.popitem()[1].name)
            elif event is None or self._is_dropped(event, started):
                continue
            elif self._took_shortcut(event):
                await self._give_way(_now() - started)
            else:
                await super().on_event(event)
                self._catching_up = asyncio.ensure_future(self._catch_up(started))

    def _key_for(self, event: KeyStroke) -> events.Key | None:
        """Keep up with the keys that are down. A key keeps its name for as long as it is."""
        stroke = event.stroke
        if stroke.phase is Phase.RELEASE:
            if down := self.keys_down.pop(stroke.code, None):
                self.key_is_released(down.name)
            return None
        is_repeat = stroke.phase is Phase.REPEAT
        down = self.keys_down.get(stroke.code) if is_repeat else None
        name = down.name if down else self._name_of(stroke)
        if stroke.phase is not Phase.TAP:
            self.keys_down[stroke.code] = KeyDown(name, self.key_time() - stroke.held_for)
        if is_repeat and not self.repeats(name):
            self.key_is_held()
            return None
        if stroke.seems_held and self.needs_new_press(name):
            return None
        key = events.Key(name, _character(stroke))
        key.time = event.time
        return key.set_sender(self)

    def _name_of(self, stroke: Stroke) -> str:
        """What the key types, unless that is bound to nothing and its place is."""
        typed, *others = _names(stroke, frozenset(stroke.modifier_keys and self.plain_modifiers))
        if not others or typed in self._keymap_keys or not self.screen_stack:
            return typed
        active = self.screen.active_bindings
        return next((name for name in (typed, *others) if name in active), typed)

    def _is_dropped(self, event: events.Event, now: float) -> bool:
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            return False
        is_stale = now - event.time > _STALE_AFTER and not isinstance(event, events.MouseUp)
        return is_stale or self.ignores(event) or self._double_clicks.is_stray(event)

    def _took_shortcut(self, event: events.Event) -> bool:
        if not isinstance(event, events.Key):
            return False
        if len(event.key) == 1:
            event.key = event.key.lower()  # Textual's own drivers tell the cases apart
        if (action := self._shortcuts.get(event.key)) is None:
            return False
        _, name, parameters = action
        if is_allowed := bool(self.check_action(name, parameters)):
            getattr(self, f"action_{name}")(*parameters)
        return is_allowed

    async def _catch_up(self, started: float) -> None:
        await caught_up(self)
        if self._share and self.screen_stack:
            mounted = [it for it in self.screen.walk_children(Widget) if it not in self._paid_for]
            self._paid_for.update(mounted)
            self._share.spend(len(mounted) * _SECONDS_A_WIDGET)
        await self._give_way(_now() - started)
        self.call_later(self._go_on)

    async def _go_on(self) -> None:
        self._catching_up = None
        await self._take_input()

    async def _give_way(self, spent: float) -> None:
        """Textual would handle a whole backlog without a turn for any other App."""
        if self._share and ((wait := self._share.spend(min(spent, _DEAREST_KEY))) or self.backlog):
            await asyncio.sleep(wait)

    async def _press_keys(self, keys: Iterable[str]) -> None:
        """Pilot knows nothing of the keys that wait here, and would go on without them."""
        await super()._press_keys(keys)
        while self.backlog and self.is_running and self.return_code is None:
            await asyncio.sleep(0.001)

    async def _shutdown(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        await super()._shutdown()


@lru_cache(maxsize=256)
def _names(stroke: Stroke, plain: frozenset[str]) -> tuple[str, ...]:
    return tuple(map(textual_name, stroke.names(plain)))


@lru_cache(maxsize=256)
def _character(stroke: Stroke) -> str | None:
    return stroke.character


def _now() -> float:
    """On the clock by which Textual stamps its events."""
    return Message().time
