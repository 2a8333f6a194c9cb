"""The calls into Windows that the console needs."""

import ctypes
import sys
import time
from collections.abc import Callable
from ctypes import wintypes as w

from tetris_tui.terminal.console_input import ConsoleRecord, FocusRecord, KeyRecord, MouseRecord

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.GetStdHandle.restype = w.HANDLE
INPUT, OUTPUT = (w.HANDLE(_kernel.GetStdHandle(number)) for number in (-10, -11))

HUNG_UP, _INTERRUPTED = 129, 130
_CLOSE_EVENT = 2
_KEY_EVENT, _MOUSE_EVENT, _SIZE_EVENT, _FOCUS_EVENT = 0x01, 0x02, 0x04, 0x10
_KEY_TO_CHARACTER = 2
_TIMED_OUT = 0x102
_MOST_AT_ONCE = 4096
_LAST_SECONDS = 4.5
"""Windows ends a process five seconds after its console was closed."""


class _KeyEventRecord(ctypes.Structure):
    _fields_ = [
        ("is_down", w.BOOL),
        ("count", w.WORD),
        ("virtual_key", w.WORD),
        ("scan_code", w.WORD),
        ("character", w.WORD),
        ("state", w.DWORD),
    ]


class _MouseEventRecord(ctypes.Structure):
    _fields_ = [
        ("x", w.SHORT),
        ("y", w.SHORT),
        ("buttons", w.DWORD),
        ("state", w.DWORD),
        ("flags", w.DWORD),
    ]


class _EventUnion(ctypes.Union):
    _fields_ = [("key", _KeyEventRecord), ("mouse", _MouseEventRecord), ("has_focus", w.BOOL)]


class InputRecord(ctypes.Structure):
    _fields_ = [("kind", w.WORD), ("event", _EventUnion)]


_Handler = ctypes.WINFUNCTYPE(w.BOOL, w.DWORD)
_handlers: list[object] = []  # Windows may call one for as long as the process lives


def _checked(result: int) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())


def mode_of(handle: w.HANDLE) -> int:
    """Raises `OSError` unless it is a console's."""
    mode = w.DWORD()
    _checked(_kernel.GetConsoleMode(handle, ctypes.byref(mode)))
    return mode.value


def set_mode(handle: w.HANDLE, mode: int) -> None:
    _checked(_kernel.SetConsoleMode(handle, mode))


def write(text: str) -> None:
    units, done = text.encode("utf-16-le", "replace"), w.DWORD()
    while units:
        _checked(_kernel.WriteConsoleW(OUTPUT, units, len(units) // 2, ctypes.byref(done), None))
        _checked(done.value)
        units = units[2 * done.value :]


def cursor_column() -> int:
    """From 0."""
    info = (w.SHORT * 11)()  # CONSOLE_SCREEN_BUFFER_INFO: the buffer's size, then the cursor
    _checked(_kernel.GetConsoleScreenBufferInfo(OUTPUT, info))
    return int(info[2])


def read(timeout: float | None) -> tuple[list[ConsoleRecord], bool]:
    """The records that have come by then, and whether the window has a new size."""
    if (
        _kernel.WaitForSingleObject(INPUT, -1 if timeout is None else int(timeout * 1000))
        == _TIMED_OUT
    ):
        return [], False
    buffer, count = (InputRecord * _MOST_AT_ONCE)(), w.DWORD()
    _checked(_kernel.ReadConsoleInputW(INPUT, buffer, _MOST_AT_ONCE, ctypes.byref(count)))
    given = buffer[: count.value]
    is_resized = any(it.kind == _SIZE_EVENT for it in given)
    return [record for it in given for record in _records(it)], is_resized


def _records(record: InputRecord) -> list[ConsoleRecord]:
    key, mouse = record.event.key, record.event.mouse
    if record.kind == _KEY_EVENT:
        label = ctypes.windll.user32.MapVirtualKeyW(key.virtual_key, _KEY_TO_CHARACTER) & 0xFFFF
        text, unshifted = (chr(code) if code else "" for code in (key.character, label))
        one = KeyRecord(
            bool(key.is_down), key.virtual_key, key.scan_code, text, key.state, unshifted
        )
        return [one] * max(1, int(key.count))
    if record.kind == _MOUSE_EVENT:
        return [MouseRecord(mouse.x, mouse.y, mouse.buttons, mouse.flags)]
    return [FocusRecord(bool(record.event.has_focus))] if record.kind == _FOCUS_EVENT else []


def wake_reader() -> None:
    record = InputRecord(_FOCUS_EVENT)  # Windows refuses one of no kind
    _kernel.WriteConsoleInputW(INPUT, ctypes.byref(record), 1, ctypes.byref(w.DWORD()))


def drop_input() -> None:
    _kernel.FlushConsoleInputBuffer(INPUT)


def use_fine_timers() -> None:
    """Waits otherwise last a multiple of 15.6 ms."""
    ctypes.windll.winmm.timeBeginPeriod(1)


def on_ending(callback: Callable[[int], object]) -> None:
    """Call that, on another thread, at Ctrl+C or Ctrl+Break, or when the console closes.

    It gets the exit status that the like signal gives elsewhere. Signing out and shutting down do
    not call it: Windows sends those events to no console process that has loaded user32.
    """

    def handle(event: int) -> bool:
        callback(HUNG_UP if event >= _CLOSE_EVENT else _INTERRUPTED)
        time.sleep(_LAST_SECONDS)  # the process is killed when this returns, so let it save first
        return True

    _handlers.append(_Handler(handle))
    _kernel.SetConsoleCtrlHandler(_handlers[-1], True)
