"""A Textual App with the cures that a game needs. The private names it uses each have a test."""

import asyncio
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._time import get_time
from textual.app import App
from textual.binding import BindingsMap
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.driver import Transport, TransportDriver
from tetris_tui.terminal.rate_limit import RateLimit

_STALE_AFTER = 2.0
"""A key that has waited this many seconds is part of a flood, and is skipped."""

_DEAREST_KEY = 0.04
"""The most seconds that one key is charged for: a longer one was waiting, not working."""

_SECONDS_A_CELL = 3e-6
"""About what laying out and composing a whole screen costs, which happens between keys."""

_PARSED_STYLES: LRUCache[Any, Any] = LRUCache(256)
"""Shared by a server's Apps, each of which would otherwise parse the same stylesheet again."""


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # its screenshot command writes to the host's disk
    ALLOW_SELECT = False

    def __init__(self, abilities: Abilities, transport: Transport | None = None) -> None:
        super().__init__(ansi_color=True)
        self.abilities = abilities
        self.transport = transport
        self.reports_releases = False
        self._chain: list[tuple[DOMNode, BindingsMap]] = []
        self._chain_for: tuple[object, ...] = ()
        self._share: RateLimit | None = None
        if transport and not transport.is_local:
            self.stylesheet._parse_cache = _PARSED_STYLES
            self._share = RateLimit(rate=0.15, burst=0.6)  # seconds of the shared event loop
            # Apps that overlap would leave the process's streams captured, and one another alive.
            streams: Any = sys.stdout, sys.stderr
            self._capture_stdout, self._capture_stderr = streams

    @property
    def crash(self) -> Exception | None:
        """The exception that ended the App. Whoever ran it decides where that is told."""
        return self._exception

    def interrupt(self) -> None:
        """Called before the process is suspended."""

    async def takes(self, event: events.Key | events.Paste) -> bool:
        """A look at input before Textual gets it. True keeps it from Textual."""
        return False

    @property
    def overdraft(self) -> float:
        """The seconds that a remote App should rest, having had more than its share of the loop."""
        return self._share.spend(0) if self._share else 0

    def use_abilities(self, abilities: Abilities) -> None:
        self.abilities = abilities
        if isinstance(self._driver, TransportDriver):
            self._driver.repaint()

    def paint_rows(self, widget: Widget, rows: Iterable[int]) -> None:
        """Show changed rows of a line-API widget that has no border or padding.

        Where nothing covers the widget, they go straight to the terminal: the way through
        `refresh` takes three message queues, a timer and the compositor.
        """
        driver = self._driver
        if isinstance(driver, TransportDriver) and (region := self._uncovered(widget)):
            for y in rows:
                if y < region.height:
                    driver.paint(region.x, region.y + y, widget.render_line(y))
        else:
            widget.refresh(*(Region(0, y, widget.size.width, 1) for y in rows))

    def _uncovered(self, widget: Widget) -> Region | None:
        if self._batch_count or not self._screen_stack or self.screen._layout_required:
            return None
        front_to_back = self.screen._compositor.visible_widgets
        region, clip = front_to_back.get(widget, (None, None))
        if region is None or clip is None or not clip.contains_region(region):
            return None
        for other, (other_region, _) in front_to_back.items():
            if other is widget:
                break
            if other_region.overlaps(region):
                return None
        return region

    def action_suspend_process(self) -> None:
        if self.transport and self.transport.is_local:
            self.interrupt()
            self.transport.suspend()

    def on_load(self) -> None:
        # From Python 3.12, Textual makes the loop start tasks eagerly. asyncssh's logins then hang.
        asyncio.get_running_loop().set_task_factory(None)

    def on_releases_reported(self) -> None:
        self.reports_releases = True

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.Key) and len(event.key) == 1:
            event.key = event.key.lower()  # Textual's own drivers tell the cases apart
        started = get_time()
        is_stale = started - event.time > _STALE_AFTER and getattr(event, "key", "") != "ctrl+c"
        if not (self._exit or is_stale or await self.takes(event)):
            await super().on_event(event)
        spent = get_time() - started
        await self._give_way(min(spent, _DEAREST_KEY) if isinstance(event, events.Key) else spent)

    async def _give_way(self, spent: float) -> None:
        """Textual would handle a whole backlog without a turn for any other App."""
        if self._share and ((wait := self._share.spend(spent)) or self.message_queue_size):
            await asyncio.sleep(0 if self._exit else wait)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: this process's NO_COLOR says nothing about a remote player's terminal."""
        return ()

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        is_textuals = headless or inline or constants.DRIVER or sys.platform == "win32"
        if self.transport is None and not is_textuals:
            from tetris_tui.terminal.tty import Tty

            self.transport = Tty()
        if self.transport is None:
            return super()._build_driver(headless, inline, mouse, size)
        self._driver = TransportDriver(self, self.transport)
        return self._driver

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        driver = self._driver
        if not isinstance(driver, TransportDriver):
            super()._display(screen, renderable)
        elif self._running and not self._batch_count:
            if self._share and isinstance(renderable, LayoutUpdate):
                self._share.spend(renderable.region.area * _SECONDS_A_CELL)
            for x, y, strip in _strips(renderable):
                driver.paint(x, y, strip)

    async def _check_bindings(self, key: str, priority: bool = False) -> bool:
        """As Textual's, which works the keymap into every binding again for each key."""
        if not priority:
            return await super()._check_bindings(key)
        state = (self.screen, self.screen.focused, self._keymap)
        if state != self._chain_for:
            self._chain_for, self._chain = state, self.screen._binding_chain[::-1]
        for node, bindings in self._chain:
            for binding in bindings.key_to_bindings.get(key, ()):
                if binding.priority and await self.run_action(binding.action, node):
                    return True
        return False

    def _fatal_error(self) -> None:
        """Leave the telling to `crash`'s reader: Textual's report takes the loop for a second."""
        self._close_messages_no_wait()

    async def _shutdown(self) -> None:
        await super()._shutdown()
        # This cache is keyed by each widget's own StylesCache, and would keep the App alive.
        StylesCache.get_inner_outer.cache_clear()


def _strips(update: RenderableType | None) -> Iterable[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
    elif isinstance(update, ChopsUpdate):
        for y, start, stop in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
                if strip is not None and x < stop and end > start:
                    yield x, y, strip
