"""A Textual App with the cures that a game needs. The private names it uses each have a test."""

import asyncio
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from rich.console import RenderableType
from rich.segment import Segment
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.theme import Theme
from textual.widget import Widget

from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.driver import Transport, TransportDriver
from tetris_tui.terminal.events import TerminalAnswered
from tetris_tui.terminal.input import OrderedInputApp
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.stylesheet import SharedStylesheet

_SECONDS_A_CELL = 3e-6
"""What a remote App is charged for laying out and composing a whole screen."""


class _Backdrop(Screen[None]):
    BLANK = True  # so that no copy of its empty rows is kept


class TerminalApp(OrderedInputApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # its screenshot command writes to the host's disk
    ALLOW_SELECT = False

    def __init__(self, capabilities: Capabilities, transport: Transport | None = None) -> None:
        super().__init__(transport.share if transport else None)
        self.no_color = False  # `abilities` knows that, for this App's own terminal
        self.capabilities = capabilities
        self.findings = TerminalReport()
        self.transport = transport
        self.crash: Exception | None = None
        """What ended a remote App. Whoever ran it decides where that is told."""
        self._own_driver: TransportDriver | None = None
        self._laid_out: object = None
        self._regions: dict[Widget, Region | None] = {}
        if self._share:
            self.stylesheet = SharedStylesheet()
            self.stylesheet.set_variables(self.theme_variables)
            # Apps that overlap would leave the process's streams captured, and one another alive.
            streams: Any = sys.stdout, sys.stderr
            self._capture_stdout, self._capture_stderr = streams

    def interrupt(self) -> None:
        """Called before the process is suspended."""

    def woke(self) -> None:
        """Called at once when the process goes on after it was stopped."""

    @property
    def reports_releases(self) -> bool:
        return self.findings.gives_releases(self.capabilities.forces_releases)

    @property
    def is_typing(self) -> bool:
        """Whether the focus is in a widget that takes text."""
        focused = self.focused if self.screen_stack else None
        return focused is not None and focused.check_consume_key("a", "a")

    def on_terminal_answered(self, event: TerminalAnswered) -> None:
        before, self.findings = self.findings, event.report
        self.learnt(before)

    def learnt(self, before: TerminalReport) -> None:
        """Called when `findings` has changed."""

    def use_capabilities(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        if self._own_driver:
            self._own_driver.use_capabilities(capabilities)

    def use_theme(self, theme: Theme) -> None:
        """Before the App runs, this spares it from parsing its stylesheet twice."""
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    # Output

    def paint_at_once(
        self, widget: Widget, parts: Iterable[tuple[int, int, Iterable[Segment]]]
    ) -> bool:
        """Paint at these places of a line-API widget, if nothing covers it.

        The way through `refresh` takes three message queues, a timer and the compositor.
        """
        if self._own_driver is None or (region := self._uncovered(widget)) is None:
            return False
        for x, y, segments in parts:
            self._own_driver.paint(region.x + x, region.y + y, segments)
        return True

    def send_frame(self) -> None:
        """Now, and not when the event loop next has a turn."""
        if self._own_driver:
            self._own_driver.flush()

    def _uncovered(self, widget: Widget) -> Region | None:
        if self._batch_count or not (stack := self.screen_stack) or stack[-1]._layout_required:
            return None
        front_to_back = stack[-1]._compositor.visible_widgets
        if front_to_back is not self._laid_out:  # each layout makes a new one
            self._laid_out, self._regions = front_to_back, {}
        if widget not in self._regions:
            self._regions[widget] = _region_in_front(widget, front_to_back)
        return self._regions[widget]

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: this process's NO_COLOR says nothing about a remote player's terminal."""
        return ()

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        """Textual counts the screen under an opaque one too, and redraws for its sake."""
        stack = self.screen_stack
        is_opaque = bool(stack) and stack[-1].styles.background.a == 1
        return [] if is_opaque else super()._background_screens

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._own_driver is None:
            super()._display(screen, renderable)
        elif self._batch_count:
            if renderable is not None:
                screen.refresh()  # Textual takes these cells for painted
        elif self.is_running:
            self._own_driver.set_typing(self.is_typing)  # every change of focus leads here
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
        if self.transport is None and not (headless or inline or constants.DRIVER):
            self.transport = self._own_terminal()
        if self.transport is None:
            return super()._build_driver(headless, inline, mouse and self.capabilities.mouse, size)
        self._own_driver = TransportDriver(
            self, self.transport, self.capabilities, lambda: self.backlog, self.key_time
        )
        return self._own_driver

    def _own_terminal(self) -> Transport:
        if sys.platform == "win32":
            from tetris_tui.terminal.console_transport import ConsoleTransport

            return ConsoleTransport()
        else:  # noqa: RET505 (mypy skips a branch for another platform, but not what follows one)
            from tetris_tui.terminal.tty import Tty

            return Tty(self.woke)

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
        await super()._shutdown()
        # This cache is keyed by each widget's own StylesCache, and would keep the App alive.
        StylesCache.get_inner_outer.cache_clear()


def _region_in_front(
    widget: Widget, front_to_back: Mapping[Widget, tuple[Region, Region]]
) -> Region | None:
    region, clip = front_to_back.get(widget, (None, None))
    if region is None or clip is None or not clip.contains_region(region):
        return None
    others = takewhile(lambda it: it is not widget, front_to_back)
    return None if any(front_to_back[it][0].overlaps(region) for it in others) else region


def _strips(update: RenderableType | None) -> Iterable[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
    elif isinstance(update, ChopsUpdate):
        for y, start, stop in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
                if strip is not None and x < stop and end > start:
                    yield x, y, strip
