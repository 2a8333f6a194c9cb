"""A Textual App with the cures that a game needs. The private names it uses each have a test."""

import asyncio
import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakSet

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.driver import Transport, TransportDriver
from tetris_tui.terminal.events import KeyRelease, KeyRepeat
from tetris_tui.terminal.ordering import caught_up
from tetris_tui.terminal.stylesheet import SharedStylesheet

_INPUT = (events.Key, KeyRelease, KeyRepeat, events.MouseEvent, events.Paste, events.AppBlur)

_STALE_AFTER = 3.0
"""A key that has waited this many seconds is part of a flood, and is skipped."""

# What a remote App is charged, in seconds of the event loop that it shares.
_DEAREST_KEY = 0.04  # a key that took longer was waiting, not working
_SECONDS_A_CELL = 3e-6  # for laying out and composing a whole screen
_SECONDS_A_WIDGET = 1e-3  # for mounting one


class _Backdrop(Screen[None]):
    BLANK = True  # so that no copy of its empty rows is kept


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # its screenshot command writes to the host's disk
    ALLOW_SELECT = False

    def __init__(self, abilities: Abilities, transport: Transport | None = None) -> None:
        super().__init__()
        self.no_color = False  # `abilities` knows that, for this App's own terminal
        self.abilities = abilities
        self.transport = transport
        self.reports_releases = False
        self._shortcuts: dict[str, str] = {}
        self.crash: Exception | None = None
        """What ended a remote App. Whoever ran it decides where that is told."""
        self._own_driver: TransportDriver | None = None
        self._typed_ahead: deque[events.Event] = deque()
        self._catching_up: asyncio.Task[None] | None = None
        self._share = transport.share if transport else None
        self._last_click = (Offset(-1, -1), 0.0, 0)
        self._paid_for: WeakSet[Widget] = WeakSet()
        if self._share:
            self.stylesheet = SharedStylesheet()
            self.stylesheet.set_variables(self.theme_variables)
            # Apps that overlap would leave the process's streams captured, and one another alive.
            streams: Any = sys.stdout, sys.stderr
            self._capture_stdout, self._capture_stderr = streams

    # For the subclass

    def interrupt(self) -> None:
        """Called before the process is suspended."""

    def lost_focus(self) -> None:
        """Called when the player has gone to another window."""

    def ignores(self, event: events.Event) -> bool:
        """Whether to drop this key, paste or mouse event."""
        return False

    def repeats(self, key: str) -> bool:
        """Whether the system's repeat of this held key counts as another press."""
        return True

    def use_abilities(self, abilities: Abilities) -> None:
        self.abilities = abilities
        if self._own_driver:
            self._own_driver.use_abilities(abilities)

    def use_theme(self, name: str) -> None:
        """Before the App runs, this spares it from parsing its stylesheet twice."""
        if self.is_running:
            self.theme = name
        else:
            self.set_reactive(App.theme, name)
            self.stylesheet.set_variables(self.get_css_variables())

    def use_keymap(self, keymap: Mapping[str, str]) -> None:
        """Textual works a keymap into every binding again for each key, which takes longer than a
        move does. So the App's own priority bindings are looked up here, once."""
        self._shortcuts = {
            key: binding.action
            for binding in Binding.make_bindings(self.BINDINGS)
            if binding.priority and binding.id in keymap
            for key in keymap[binding.id or ""].split(",")
        }
        if self.screen_stack:
            self.set_keymap(keymap)
        else:
            self.call_next(self.set_keymap, keymap)

    # Input, one event at a time

    @property
    def backlog(self) -> int:
        """How many events are waiting, or are not finished with."""
        return self.message_queue_size + len(self._typed_ahead) + bool(self._catching_up)

    def hold_input(self) -> None:
        """Keep input waiting until the messages that are on their way have been dealt with."""
        self._catching_up = self._catching_up or asyncio.ensure_future(self._catch_up(_now()))

    def simulate_key(self, key: str) -> None:
        """A click on the footer is a tap: the key must not stay held."""
        super().simulate_key(key)
        self.post_message(KeyRelease(key))

    def on_releases_reported(self) -> None:
        self.reports_releases = True

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _INPUT) and not event.is_forwarded:
            self._typed_ahead.append(event)
            await self._take_input()
        else:
            await super().on_event(event)

    async def _take_input(self) -> None:
        while self._typed_ahead and not self._catching_up and self.return_code is None:
            event, started = self._typed_ahead.popleft(), _now()
            if isinstance(event, KeyRepeat) and self.repeats(event.press.key):
                event = event.press
            if isinstance(event, events.AppBlur):
                self.lost_focus()  # Textual would leave a screen that opens meanwhile with no focus
            elif not isinstance(event, events.InputEvent | events.Paste):
                await super().on_event(event)
            elif self._is_dropped(event, started):
                continue
            elif await self._took_shortcut(event):
                await self._give_way(_now() - started)
            else:
                await super().on_event(event)
                self._catching_up = asyncio.ensure_future(self._catch_up(started))

    def _is_dropped(self, event: events.Event, now: float) -> bool:
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            return False
        is_stale = now - event.time > _STALE_AFTER and not isinstance(event, events.MouseUp)
        return is_stale or self.ignores(event) or self._is_stray_click(event)

    def _is_stray_click(self, event: events.Event) -> bool:
        """The second half of a double click must not land on the screen that the first opened."""
        if not isinstance(event, events.MouseDown):
            return False
        place, time, screen = self._last_click
        is_second = place == event.offset and event.time - time < self.CLICK_CHAIN_TIME_THRESHOLD
        if is_second and screen != id(self.screen):
            return True
        self._last_click = (event.offset, event.time, id(self.screen))
        return False

    async def _took_shortcut(self, event: events.Event) -> bool:
        if not isinstance(event, events.Key):
            return False
        if len(event.key) == 1:
            event.key = event.key.lower()  # Textual's own drivers tell the cases apart
        action = self._shortcuts.get(event.key)
        return action is not None and await self.run_action(action)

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

    # Output

    def paint_rows(self, widget: Widget, rows: Iterable[int]) -> bool:
        """Send rows of a line-API widget straight to the terminal, if nothing covers it.

        The way through `refresh` takes three message queues, a timer and the compositor.
        """
        if self._own_driver is None or (region := self._uncovered(widget)) is None:
            return False
        for y in rows:
            if y < region.height:
                self._own_driver.paint(region.x, region.y + y, widget.render_line(y))
        return True

    def _uncovered(self, widget: Widget) -> Region | None:
        if self._batch_count or not self.screen_stack or (screen := self.screen)._layout_required:
            return None
        front_to_back = screen._compositor.visible_widgets
        region, clip = front_to_back.get(widget, (None, None))
        if region is None or clip is None or not clip.contains_region(region):
            return None
        for other, (other_region, _) in front_to_back.items():
            if other is widget:
                break
            if other_region.overlaps(region):
                return None
        return region

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: this process's NO_COLOR says nothing about a remote player's terminal."""
        return ()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._own_driver is None:
            super()._display(screen, renderable)
        elif self._batch_count:
            if renderable is not None:
                screen.refresh()  # Textual takes these cells for painted
        elif self.is_running:
            if self._share and isinstance(renderable, LayoutUpdate):
                self._share.spend(renderable.region.area * _SECONDS_A_CELL)
            for x, y, strip in _strips(renderable):
                self._own_driver.paint(x, y, strip)

    # Starting and ending

    def get_default_screen(self) -> Screen[Any]:
        return _Backdrop(id="_default")

    def on_load(self) -> None:
        # From Python 3.12, Textual makes the loop start tasks eagerly. asyncssh's logins then hang.
        asyncio.get_running_loop().set_task_factory(None)

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        is_textuals = headless or inline or constants.DRIVER or sys.platform == "win32"
        if self.transport is None and not is_textuals:
            from tetris_tui.terminal.tty import Tty

            self.transport = Tty()
        if self.transport is None:
            return super()._build_driver(headless, inline, mouse and self.abilities.mouse, size)
        self._own_driver = TransportDriver(
            self, self.transport, self.abilities, lambda: self.backlog
        )
        return self._own_driver

    def action_suspend_process(self) -> None:
        if self.transport and not self._share:
            self.interrupt()
            self.transport.suspend()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's report would hold up every player of a server for a second."""
        if self._share:
            self.crash = self.crash or error
            self.exit(return_code=1)
        else:
            super()._handle_exception(error)

    async def _shutdown(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        await super()._shutdown()
        # This cache is keyed by each widget's own StylesCache, and would keep the App alive.
        StylesCache.get_inner_outer.cache_clear()


def _now() -> float:
    """On the clock by which Textual stamps its events."""
    return Message().time


def _strips(update: RenderableType | None) -> Iterable[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
    elif isinstance(update, ChopsUpdate):
        for y, start, stop in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
                if strip is not None and x < stop and end > start:
                    yield x, y, strip
