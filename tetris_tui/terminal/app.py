"""The base of the game's App: Textual's own, with ordered input and quicker output.

Each private name of Textual that is used here has a test.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rich.console import RenderableType
from rich.segment import Segment
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.strip import Strip
from textual.theme import Theme
from textual.widget import Widget

from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.driver import Transport, TransportDriver
from tetris_tui.terminal.events import KeyStroke, TerminalAnswered
from tetris_tui.terminal.input import INPUT_EVENTS, InputQueue
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Stroke
from tetris_tui.terminal.stylesheets import LazyStylesheet, SharedStylesheet

_CHARGE_PER_CELL = 3e-6
"""The seconds that a remote App is charged for each cell, when it lays out a whole screen."""


class _Backdrop(Screen[None]):
    """The empty screen at the bottom of the stack."""

    BLANK = True  # so that no copy of its empty rows is kept

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """Mount no rack for toasts, since this screen is never seen."""


class TerminalApp(App[None], inherit_bindings=False):
    """An App that knows which keys are held, and that runs in a local or a remote terminal.

    With no `transport`, it uses this process's own terminal. `clock` times the held keys.
    """

    ENABLE_COMMAND_PALETTE = False  # its screenshot command writes to the host's disk
    ALLOW_SELECT = False

    terminal_report = var(TerminalReport(), init=False)
    """What the terminal has said about itself so far."""

    def __init__(
        self,
        capabilities: Capabilities,
        transport: Transport | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__(driver_class=TransportDriver)  # so that Textual's own is not imported
        self._disable_tooltips = True  # there are none, but every screen would mount one
        self.no_color = False  # `capabilities` says that, for this App's own terminal
        self.capabilities = capabilities
        self.transport = transport
        self.crash: Exception | None = None
        """The error that ended a remote App. Whoever ran the App reports it."""
        self._share = transport.share if transport else None
        self._key_clock = clock
        self.input_queue = InputQueue(self, super().on_event, clock, self._share)
        self._transport_driver: TransportDriver | None = None
        self._is_waiting_for_message = False
        self._has_painted_a_screen = False
        self._last_layout: object = None
        self._uncovered_regions: dict[Widget, Region | None] = {}
        if self._share:
            self.stylesheet = SharedStylesheet()
            self.stylesheet.set_variables(self.theme_variables)
            # Apps that overlap would leave the process's streams captured, and one another alive.
            streams: Any = sys.stdout, sys.stderr
            self._capture_stdout, self._capture_stderr = streams
        else:
            self.stylesheet = LazyStylesheet(self.theme_variables)

    def interrupt(self) -> None:
        """Pause whatever is running, because the player is about to lose sight of it."""

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, INPUT_EVENTS) and not event.is_forwarded:
            await self.input_queue.put(event)
        else:
            await super().on_event(event)

    def take_stroke(self, stroke: Stroke) -> None:
        """Handle a stroke from the driver at once, if nothing is ahead of it, or else queue it.

        A remote App always queues it, since that is where it takes turns with the others.
        """
        if self._share or self.backlog or not self._is_waiting_for_message:
            self.post_message(KeyStroke(stroke).set_sender(self))
            return
        with self._context():
            try:
                self.input_queue.handle_at_once(stroke)
            except Exception as error:
                self._handle_exception(error)

    async def _get_message(self) -> Message:
        self._is_waiting_for_message = True
        try:
            return await super()._get_message()
        finally:
            self._is_waiting_for_message = False

    def on_terminal_answered(self, event: TerminalAnswered) -> None:
        self.terminal_report = event.report

    @property
    def backlog(self) -> int:
        """The number of events that the App has yet to finish with."""
        return self.input_queue.backlog

    @property
    def reports_releases(self) -> bool:
        """Whether key releases are expected from the terminal."""
        return self.terminal_report.gives_releases(self.capabilities.forces_releases)

    @property
    def is_typing(self) -> bool:
        """Whether the focus is in a widget that takes text."""
        focused = self.focused if self.screen_stack else None
        return focused is not None and focused.check_consume_key("a", "a")

    def use_keymap(self, keymap: Mapping[str, str]) -> None:
        """Set the keymap, even before the App runs."""
        self.input_queue.set_keymap(keymap)
        if self.screen_stack:
            self.set_keymap(keymap)
        else:
            self.call_next(self.set_keymap, keymap)

    async def _press_keys(self, keys: Iterable[str]) -> None:
        """Press keys for Pilot, and wait for them. It knows nothing of the input queue."""
        await super()._press_keys(keys)
        while self.backlog and self.is_running and self.return_code is None:
            await asyncio.sleep(0.001)

    # Output

    def use_capabilities(self, capabilities: Capabilities) -> None:
        """Change the colours, characters and input modes that are used in the terminal."""
        self.capabilities = capabilities
        if self._transport_driver:
            self._transport_driver.use_capabilities(capabilities)

    def use_theme(self, theme: Theme) -> None:
        """Set the theme. Before the App runs, this spares it from parsing its stylesheet twice."""
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def paint_at_once(
        self, widget: Widget, parts: Iterable[tuple[int, int, Iterable[Segment]]]
    ) -> bool:
        """Paint `(x, y, segments)` parts of a line-API widget, and return whether it worked.

        It does not while anything covers the widget. The usual way, through `refresh`, takes three
        message queues, a timer and the compositor.
        """
        if self._transport_driver is None:
            return False
        region = self._uncovered_region(widget)
        if region is None:
            return False
        for x, y, segments in parts:
            self._transport_driver.paint(region.x + x, region.y + y, segments)
        return True

    def send_frame(self) -> None:
        """Send what has been painted now, and not when the event loop next has a turn."""
        if self._transport_driver:
            self._transport_driver.flush()

    def _uncovered_region(self, widget: Widget) -> Region | None:
        """Return the widget's region, if the layout is settled and all of the widget shows."""
        stack = self.screen_stack
        if self._batch_count or not stack or stack[-1]._layout_required:
            return None
        layout = stack[-1]._compositor.visible_widgets
        if layout is not self._last_layout:  # each layout makes a new mapping
            self._last_layout = layout
            self._uncovered_regions = {}
        if widget not in self._uncovered_regions:
            self._uncovered_regions[widget] = _find_uncovered_region(widget, layout)
        return self._uncovered_regions[widget]

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Use no filters: this process's NO_COLOR says nothing about a remote player's terminal."""
        return ()

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        """The screens that show through the top one.

        Textual counts the screen under an opaque one too, and redraws for its sake.
        """
        stack = self.screen_stack
        is_opaque = bool(stack) and stack[-1].styles.background.a == 1
        return [] if is_opaque else super()._background_screens

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._transport_driver is None:
            super()._display(screen, renderable)
        elif self._batch_count:
            if renderable is not None:
                screen.refresh()  # Textual takes these cells for painted
        elif self.is_running:
            self._transport_driver.set_typing(self.is_typing)  # every change of focus leads here
            if self._share and isinstance(renderable, LayoutUpdate):
                self._share.spend(renderable.region.area * _CHARGE_PER_CELL)
            for x, y, strip in _strips(renderable):
                self._transport_driver.paint(x, y, strip)
            if renderable and not self._has_painted_a_screen and len(self.screen_stack) > 1:
                self._has_painted_a_screen = True
                self.send_frame()  # Textual lays a new screen out again before the loop has a turn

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
            self.transport = self._local_transport()
        if self.transport is None:
            self.driver_class = self.get_driver_class()
            return super()._build_driver(headless, inline, mouse and self.capabilities.mouse, size)
        self._transport_driver = TransportDriver(
            self,
            self.transport,
            self.capabilities,
            lambda: self.backlog,
            self._key_clock,
            self.take_stroke,
        )
        return self._transport_driver

    def _local_transport(self) -> Transport:
        if sys.platform == "win32":
            from tetris_tui.terminal.console_transport import ConsoleTransport

            return ConsoleTransport()
        else:  # noqa: RET505 (mypy skips a branch for another platform, but not what follows one)
            from tetris_tui.terminal.tty import Tty

            return Tty(on_resume=lambda: self.app_resume_signal.publish(self))

    def action_suspend_process(self) -> None:
        if self.transport and not self._share:
            self.interrupt()
            self.transport.suspend()

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        if self._share:
            from tetris_tui.terminal.leftovers import free_when_removed  # only a server needs it

            for node in nodes:
                for widget in node.walk_children(Widget, with_self=True):
                    free_when_removed(widget)
        return super()._prune(*nodes, parent=parent)

    def _handle_exception(self, error: Exception) -> None:
        """End a remote App quietly. Textual's report would hold up every player for a second."""
        if self._share:
            self.crash = self.crash or error
            self.exit(return_code=1)
        else:
            super()._handle_exception(error)

    async def _shutdown(self) -> None:
        self.input_queue.close()
        await super()._shutdown()
        # This cache is keyed by each widget's own StylesCache, and would keep the App alive.
        StylesCache.get_inner_outer.cache_clear()


def _find_uncovered_region(
    widget: Widget, layout: Mapping[Widget, tuple[Region, Region]]
) -> Region | None:
    """Return a widget's region, unless it is clipped or covered.

    The layout gives each visible widget's region and clipping region, from front to back.
    """
    if widget not in layout:
        return None
    region, clip = layout[widget]
    for other, (other_region, _) in layout.items():
        if other is widget:
            break
        if other_region.overlaps(region):
            return None
    return region if clip.contains_region(region) else None


def _strips(update: RenderableType | None) -> Iterable[tuple[int, int, Strip]]:
    """Yield each strip of an update from the compositor, after its x and y."""
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
    elif isinstance(update, ChopsUpdate):
        for y, start, stop in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
                if strip is not None and x < stop and end > start:
                    yield x, y, strip
