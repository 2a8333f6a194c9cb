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
from tetris_tui.terminal.decoder import Decoder, Focus, Input, Mouse, MouseAction, Pasted
from tetris_tui.terminal.events import KeyStroke, TerminalAnswered
from tetris_tui.terminal.keyboard import is_wheel
from tetris_tui.terminal.painter import Painter
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.repeats import RepeatDetector
from tetris_tui.terminal.strokes import Stroke

_POINTER_SHAPE = "\x1b]22;"  # with no reports of movement, it would stay as the last click left it

_MAX_BACKLOG = 1000
_FLOOD_QUIET = 0.05
"""More keys at once than anyone types are an unmarked paste, dropped until this long a silence."""

_GESTURES: dict[MouseAction, type[events.MouseEvent]] = {
    MouseAction.PRESS: events.MouseDown,
    MouseAction.RELEASE: events.MouseUp,
    MouseAction.DRAG: events.MouseMove,
    MouseAction.WHEEL_UP: events.MouseScrollUp,
    MouseAction.WHEEL_DOWN: events.MouseScrollDown,
}
_MAX_MOTION_BACKLOG = 8
"""A wheel or a drag can report faster than a screen is drawn. Past this, reports are dropped."""


class Transport(Protocol):
    """The way to a terminal. It calls the driver's `feed`, `resized` and `stall`."""

    share: RateLimit | None
    """How much of the event loop its App may use, where many Apps have the same one."""

    @property
    def size(self) -> tuple[int, int]: ...

    def open(self, driver: "TransportDriver") -> None: ...

    def send(self, data: bytes) -> None:
        """Must not block."""

    def close(self) -> None: ...

    def suspend(self) -> None:
        """Hand the terminal back to its shell for a while, where there is one."""


class TransportDriver(Driver):
    def __init__(
        self,
        app: App[Any],
        transport: Transport,
        capabilities: Capabilities,
        backlog: Callable[[], int],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(app, size=transport.size)
        self.app = app
        self._events = asyncio.get_running_loop()
        self._transport = transport
        self._capabilities = capabilities
        self._backlog = backlog
        self._decoder = Decoder()
        self._decoder.forces_releases = capabilities.forces_releases
        self._repeats = RepeatDetector(clock)
        self._painter = Painter(*transport.size, capabilities)
        self._pointer = (0, 0)
        self._output: list[str] = []
        self._waiting: asyncio.TimerHandle | None = None
        self._flood_ends = 0.0
        self._is_active = False
        self._is_stalled = False
        self._is_typing = False
        self._has_text_flags = False

    def start_application_mode(self) -> None:
        self._transport.open(self)
        self._is_active = True
        self._has_text_flags = False
        self.write(modes.ENTER + modes.questions_for(self._capabilities))
        self.write(modes.switch(None, self._capabilities, self._decoder.findings))
        self.resized()

    def stop_application_mode(self) -> None:
        if not self._is_active:
            return
        # The keyboard protocol belongs to the screen, so it is left first.
        self.write(modes.switch(self._capabilities, None, self._decoder.findings) + modes.LEAVE)
        self._forget_keys()
        self.flush()
        self._is_active = False
        self.disable_input()
        self._transport.close()

    def disable_input(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    def write(self, data: str) -> None:
        """Everything written before the event loop's next turn goes out as one frame."""
        if data and self._is_active and not data.startswith(_POINTER_SHAPE):
            if not self._output:
                self._events.call_soon(self.flush)
            self._output.append(data)

    def flush(self) -> None:
        if self._output:
            frame, self._output = "".join(self._output), []
            if self._decoder.findings.synchronizes:
                frame = modes.BEGIN_FRAME + frame + modes.END_FRAME
            self._transport.send(frame.encode(errors="replace"))

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        if not self._is_stalled:
            self.write(self._painter.paint(x, y, segments))

    def use_capabilities(self, capabilities: Capabilities) -> None:
        before, self._capabilities = self._capabilities, capabilities
        self.write(modes.switch(before, capabilities, self._decoder.findings))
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
        self._decoder.keyboard.forget()
        self._post(events.AppBlur())

    def repaint(self) -> None:
        """Forget what the terminal shows, and draw all of it again."""
        self._painter = Painter(*self._transport.size, self._capabilities)
        if self.app.screen_stack:
            self.app.screen.refresh()

    def stall(self, is_stalled: bool) -> None:
        """While the terminal is not reading, frames are dropped instead of piling up."""
        was_stalled, self._is_stalled = self._is_stalled, is_stalled
        if was_stalled and not is_stalled:
            self.repaint()

    def resized(self) -> None:
        size = Size(*self._transport.size)
        self._post(events.Resize(size, size))
        self.repaint()

    def feed(self, data: bytes) -> int:
        """Take input, and return how many keys and clicks were in it."""
        self.disable_input()
        self._deliver(inputs := self._decoder.feed(data))
        self._update_keyboard_flags()
        if patience := self._decoder.patience:
            self._waiting = self._events.call_later(
                patience, lambda: self._deliver(self._decoder.flush())
            )
        return sum(not _is_motion(item) for item in inputs)

    def _deliver(self, inputs: list[Input]) -> None:
        now = self._events.time()
        if len(inputs) + self._backlog() > _MAX_BACKLOG or now < self._flood_ends:
            if now >= self._flood_ends:
                self._forget_keys()  # their releases may be among what is dropped
            self._flood_ends = now + _FLOOD_QUIET
            if any(isinstance(it, Stroke) and it.names() == ("ctrl+c",) for it in inputs):
                self.quit()
        elif self._capabilities.mouse or not is_wheel(inputs):
            for item in self._repeats.mark_repeats(inputs):
                if not isinstance(item, Mouse):
                    self._post(_message_for(item))
                elif not _is_motion(item) or self._backlog() < _MAX_MOTION_BACKLOG:
                    self._post(self._mouse_event(item))

    def _mouse_event(self, mouse: Mouse) -> events.MouseEvent:
        gesture, x, y, button = mouse
        (old_x, old_y), self._pointer = self._pointer, (x, y)
        return _GESTURES[gesture](None, x, y, x - old_x, y - old_y, button, False, False, False)

    def start_anew(self) -> None:
        """The process has been stopped and continued, and its shell may have reset the terminal."""
        self.stop_application_mode()
        self.start_application_mode()

    def quit(self, status: int = 0) -> None:
        self.app.exit(return_code=status)

    def _post(self, message: Message) -> None:
        self.app.post_message(message.set_sender(self.app))


def _is_motion(item: Input) -> bool:
    return isinstance(item, Mouse) and item.gesture not in (MouseAction.PRESS, MouseAction.RELEASE)


def _message_for(item: Stroke | Pasted | Focus | TerminalReport) -> Message:
    match item:
        case Stroke():
            return KeyStroke(item)
        case Pasted(text):
            return events.Paste(text)
        case Focus():
            return events.AppFocus() if item is Focus.GAINED else events.AppBlur()
        case TerminalReport():
            return TerminalAnswered(item)
