"""A Textual driver with no threads, for a terminal at the far end of any `Transport`."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tetris_tui.rate_limit import RateLimit
from tetris_tui.terminal import modes
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.terminal.decoder import Decoder, Focus, Input, Pasted
from tetris_tui.terminal.events import TerminalAnswered
from tetris_tui.terminal.keyboard import is_wheel
from tetris_tui.terminal.mouse import Mouse, MouseAction
from tetris_tui.terminal.painter import Painter
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.repeats import RepeatDetector
from tetris_tui.terminal.strokes import Stroke

_POINTER_SHAPE = "\x1b]22;"  # with no reports of movement, it would stay as the last click left it

_MAX_BACKLOG = 1000
"""More waiting keys than anyone types. They are a flood, such as a paste that is not marked."""
_FLOOD_END_SILENCE = 0.05
"""Input is dropped from the start of a flood until there is a silence of this many seconds."""

_MOUSE_EVENTS: dict[MouseAction, type[events.MouseEvent]] = {
    MouseAction.PRESS: events.MouseDown,
    MouseAction.RELEASE: events.MouseUp,
    MouseAction.DRAG: events.MouseMove,
    MouseAction.WHEEL_UP: events.MouseScrollUp,
    MouseAction.WHEEL_DOWN: events.MouseScrollDown,
}
_MAX_MOTION_BACKLOG = 8
"""A wheel or a drag can report faster than a screen is drawn. Past this, reports are dropped."""


class Transport(Protocol):
    """A connection to a terminal. It calls the driver's `feed`, `resized` and `set_stalled`."""

    share: RateLimit | None
    """The seconds of the event loop that its App may use, or None if the App has it to itself."""

    @property
    def size(self) -> tuple[int, int]:
        """The terminal's columns and rows."""

    def open(self, driver: "TransportDriver") -> None:
        """Start passing input to the driver."""

    def send(self, data: bytes) -> None:
        """Send output to the terminal, without blocking."""

    def close(self) -> None:
        """Stop passing input on, and put the terminal back as it was."""

    def suspend(self) -> None:
        """Hand the terminal back to its shell for a while, where there is one."""


class TransportDriver(Driver):
    """A driver that decodes a transport's input into events, and sends it the App's frames.

    `backlog` gives the number of events that the App has yet to handle. `take_stroke` hands
    a key to the App.
    """

    def __init__(
        self,
        app: App[Any],
        transport: Transport,
        capabilities: Capabilities,
        backlog: Callable[[], int],
        clock: Callable[[], float],
        take_stroke: Callable[[Stroke], None],
    ) -> None:
        super().__init__(app, size=transport.size)
        self.app = app
        self._event_loop = asyncio.get_running_loop()
        self._transport = transport
        self._capabilities = capabilities
        self._backlog = backlog
        self._take_stroke = take_stroke
        self._decoder = Decoder()
        self._decoder.forces_releases = capabilities.forces_releases
        self._repeats = RepeatDetector(clock)
        self._painter = Painter(*transport.size, capabilities)
        self._pointer = (0, 0)
        self._output: list[str] = []
        self._decoder_timer: asyncio.TimerHandle | None = None
        self._flood_timer: asyncio.TimerHandle | None = None
        self._is_active = False
        self._is_stalled = False
        self._is_typing = False
        self._has_text_flags = False

    @property
    def report(self) -> TerminalReport:
        """What the terminal has said about itself so far."""
        return self._decoder.report

    def start_application_mode(self) -> None:
        self._transport.open(self)
        self._is_active = True
        self._has_text_flags = False
        self.write(modes.ENTER + modes.questions_for(self._capabilities))
        self.write(modes.switch(None, self._capabilities, self._decoder.report))
        self.resized()

    def stop_application_mode(self) -> None:
        if not self._is_active:
            return
        # The keyboard protocol belongs to the screen, so it is left first.
        self.write(modes.switch(self._capabilities, None, self._decoder.report) + modes.LEAVE)
        self._forget_keys()
        self.flush()
        self._is_active = False
        self._cancel_decoder_timer()
        self._transport.close()

    def disable_input(self) -> None:
        self._cancel_decoder_timer()

    def _cancel_decoder_timer(self) -> None:
        if self._decoder_timer:
            self._decoder_timer.cancel()

    def write(self, data: str) -> None:
        """Add to the frame. It is sent at `flush`, or else at the next turn of the event loop."""
        if data and self._is_active and not data.startswith(_POINTER_SHAPE):
            if not self._output:
                self._event_loop.call_soon(self.flush)
            self._output.append(data)

    def flush(self) -> None:
        """Send the frame now."""
        if self._output:
            frame = "".join(self._output)
            self._output = []
            if self._decoder.report.synchronizes:
                frame = modes.BEGIN_FRAME + frame + modes.END_FRAME
            self._transport.send(frame.encode(errors="replace"))

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        """Add to the frame whatever makes row `y` show the segments, from column `x` on."""
        if not self._is_stalled:
            self.write(self._painter.paint(x, y, segments))

    def use_capabilities(self, capabilities: Capabilities) -> None:
        """Change the terminal's modes, colours and characters while the App runs."""
        before, self._capabilities = self._capabilities, capabilities
        self.write(modes.switch(before, capabilities, self._decoder.report))
        self._update_keyboard_flags()
        if capabilities.unicode and not before.unicode:
            self.write(modes.questions_for(capabilities))
        if capabilities.forces_releases != before.forces_releases:
            self._decoder.forces_releases = capabilities.forces_releases
            self._forget_keys()
        if capabilities != before:
            self.repaint()

    def set_typing(self, is_typing: bool) -> None:
        """Say whether a text field has the focus, so that keys should arrive as plain text."""
        self._is_typing = is_typing
        self._update_keyboard_flags()

    def _update_keyboard_flags(self) -> None:
        if not (self._decoder.has_all_keys_flag and modes.wants_keyboard(self._capabilities)):
            self._has_text_flags = False
            return
        # As plain text, the repeats of the Enter that opened a field would submit it.
        must_wait = self._is_typing and self._decoder.keyboard.is_down("enter")
        if self._is_typing != self._has_text_flags and not must_wait:
            self._has_text_flags = self._is_typing
            self.write(modes.KEYS_AS_TEXT if self._is_typing else modes.KEYS_AS_EVENTS)

    def _forget_keys(self) -> None:
        """Treat every key as released, here and in the App."""
        self._decoder.keyboard.forget()
        self._post(events.AppBlur())

    def repaint(self) -> None:
        """Forget what the terminal shows, and draw all of it again."""
        self._painter = Painter(*self._transport.size, self._capabilities)
        if self.app.screen_stack:
            self.app.screen.refresh()

    def set_stalled(self, is_stalled: bool) -> None:
        """Say whether the terminal has stopped reading. Frames are dropped until it goes on."""
        was_stalled, self._is_stalled = self._is_stalled, is_stalled
        if was_stalled and not is_stalled:
            self.repaint()

    def resized(self) -> None:
        """Tell the App of the terminal's size, and repaint."""
        size = Size(*self._transport.size)
        self._post(events.Resize(size, size))
        self.repaint()

    def feed(self, data: bytes) -> int:
        """Take input, and return how many keys and clicks were in it."""
        self._cancel_decoder_timer()
        inputs = self._decoder.feed(data)
        self._deliver(inputs)
        self._update_keyboard_flags()
        if delay := self._decoder.flush_delay:
            self._decoder_timer = self._event_loop.call_later(delay, self._flush_decoder)
        return len([item for item in inputs if not (isinstance(item, Mouse) and item.is_motion)])

    def _flush_decoder(self) -> None:
        self._deliver(self._decoder.flush())

    def _deliver(self, inputs: list[Input]) -> None:
        """Post the inputs of one read to the App."""
        if self._flood_timer or len(inputs) + self._backlog() > _MAX_BACKLOG:
            self._drop_flood(inputs)
            return
        if not self._capabilities.mouse and is_wheel(inputs):
            return
        for item in self._repeats.mark_repeats(inputs):
            if isinstance(item, Stroke):
                self._take_stroke(item)
            elif not isinstance(item, Mouse):
                self._post(_message_for(item))
            elif not item.is_motion or self._backlog() < _MAX_MOTION_BACKLOG:
                self._post_mouse(item)

    def _drop_flood(self, inputs: list[Input]) -> None:
        """Drop these inputs and those that follow at once. Only Ctrl+C still acts."""
        if self._flood_timer:
            self._flood_timer.cancel()
        else:
            self._forget_keys()  # their releases may be among what is dropped
        # The event loop reads before it runs timers, so a hitch of our own is not a silence.
        self._flood_timer = self._event_loop.call_later(_FLOOD_END_SILENCE, self._end_flood)
        if any(isinstance(item, Stroke) and item.names() == ("ctrl+c",) for item in inputs):
            self.quit()

    def _end_flood(self) -> None:
        self._flood_timer = None

    def _post_mouse(self, mouse: Mouse) -> None:
        old_x, old_y = self._pointer
        self._pointer = (mouse.x, mouse.y)
        event = _MOUSE_EVENTS[mouse.action](
            widget=None,
            x=mouse.x,
            y=mouse.y,
            delta_x=mouse.x - old_x,
            delta_y=mouse.y - old_y,
            button=mouse.button,
            shift=False,
            meta=False,
            ctrl=False,
        )
        self._post(event)

    def restart(self) -> None:
        """Set the terminal up again. A shell may have reset it while the process was stopped."""
        self.stop_application_mode()
        self.start_application_mode()

    def quit(self, status: int = 0) -> None:
        """End the App with this exit status."""
        self.app.exit(return_code=status)

    def _post(self, message: Message) -> None:
        self.app.post_message(message.set_sender(self.app))


def _message_for(item: Pasted | Focus | TerminalReport) -> Message:
    match item:
        case Pasted(text):
            return events.Paste(text)
        case Focus():
            return events.AppFocus() if item is Focus.GAINED else events.AppBlur()
        case TerminalReport():
            return TerminalAnswered(item)
