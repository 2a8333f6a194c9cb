"""The calls into Windows that the console needs."""

import ctypes
import sys
import time
from collections.abc import Callable
from ctypes import wintypes

from tetris_tui.terminal.console_input import ConsoleRecord, FocusRecord, KeyRecord, MouseRecord

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.GetStdHandle.restype = wintypes.HANDLE
INPUT = wintypes.HANDLE(_kernel.GetStdHandle(-10))  # STD_INPUT_HANDLE
OUTPUT = wintypes.HANDLE(_kernel.GetStdHandle(-11))  # STD_OUTPUT_HANDLE

# The exit statuses that SIGHUP and SIGINT give on Unix
HUNG_UP = 129
_INTERRUPTED = 130

# Windows' own constants
_CTRL_CLOSE_EVENT = 2
_KEY_EVENT = 0x01
_MOUSE_EVENT = 0x02
_WINDOW_BUFFER_SIZE_EVENT = 0x04
_FOCUS_EVENT = 0x10
_MAPVK_VK_TO_CHAR = 2
_INFINITE = -1
_WAIT_TIMEOUT = 0x102

_MAX_RECORDS_PER_READ = 4096
_SECONDS_TO_SAVE = 4.5
"""Windows ends a process five seconds after its console was closed."""


class _KeyEventRecord(ctypes.Structure):
    """Windows' KEY_EVENT_RECORD."""

    _fields_ = [
        ("is_down", wintypes.BOOL),
        ("count", wintypes.WORD),
        ("virtual_key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WORD),
        ("state", wintypes.DWORD),
    ]


class _MouseEventRecord(ctypes.Structure):
    """Windows' MOUSE_EVENT_RECORD."""

    _fields_ = [
        ("x", wintypes.SHORT),
        ("y", wintypes.SHORT),
        ("buttons", wintypes.DWORD),
        ("state", wintypes.DWORD),
        ("flags", wintypes.DWORD),
    ]


class _EventUnion(ctypes.Union):
    """The union inside an INPUT_RECORD."""

    _fields_ = [
        ("key", _KeyEventRecord),
        ("mouse", _MouseEventRecord),
        ("has_focus", wintypes.BOOL),
    ]


class InputRecord(ctypes.Structure):
    """Windows' INPUT_RECORD."""

    _fields_ = [("kind", wintypes.WORD), ("event", _EventUnion)]


_Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_handlers: list[object] = []  # Windows may call one for as long as the process lives


def _check(result: int) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())


def get_mode(handle: wintypes.HANDLE) -> int:
    """Return a console's mode. Raises `OSError` if the handle is not a console's."""
    mode = wintypes.DWORD()
    _check(_kernel.GetConsoleMode(handle, ctypes.byref(mode)))
    return mode.value


def set_mode(handle: wintypes.HANDLE, mode: int) -> None:
    _check(_kernel.SetConsoleMode(handle, mode))


def write(text: str) -> None:
    """Write all of the text to the console."""
    data = text.encode("utf-16-le", "replace")
    written = wintypes.DWORD()  # in units of two bytes
    while data:
        _check(_kernel.WriteConsoleW(OUTPUT, data, len(data) // 2, ctypes.byref(written), None))
        _check(written.value)
        data = data[2 * written.value :]


def cursor_column() -> int:
    """Return the cursor's column, counting from 0."""
    info = (wintypes.SHORT * 11)()  # CONSOLE_SCREEN_BUFFER_INFO: the buffer's size, then the cursor
    _check(_kernel.GetConsoleScreenBufferInfo(OUTPUT, info))
    return int(info[2])


def read(timeout: float | None) -> tuple[list[ConsoleRecord], bool]:
    """Wait for input. Return the records that have come, and whether the window has a new size."""
    milliseconds = _INFINITE if timeout is None else int(timeout * 1000)
    if _kernel.WaitForSingleObject(INPUT, milliseconds) == _WAIT_TIMEOUT:
        return [], False
    buffer = (InputRecord * _MAX_RECORDS_PER_READ)()
    count = wintypes.DWORD()
    _check(_kernel.ReadConsoleInputW(INPUT, buffer, len(buffer), ctypes.byref(count)))
    raw_records = buffer[: count.value]
    is_resized = any(raw.kind == _WINDOW_BUFFER_SIZE_EVENT for raw in raw_records)
    return [record for raw in raw_records for record in _convert(raw)], is_resized


def _convert(raw: InputRecord) -> list[ConsoleRecord]:
    """Convert one of Windows' records to ours. One for a key may stand for several repeats."""
    if raw.kind == _KEY_EVENT:
        key = raw.event.key
        label = ctypes.windll.user32.MapVirtualKeyW(key.virtual_key, _MAPVK_VK_TO_CHAR) & 0xFFFF
        record = KeyRecord(
            is_down=bool(key.is_down),
            virtual_key=key.virtual_key,
            scan_code=key.scan_code,
            text=chr(key.character) if key.character else "",
            state=key.state,
            unshifted=chr(label) if label else "",
        )
        return [record] * max(1, int(key.count))
    if raw.kind == _MOUSE_EVENT:
        mouse = raw.event.mouse
        return [MouseRecord(mouse.x, mouse.y, mouse.buttons, mouse.flags)]
    if raw.kind == _FOCUS_EVENT:
        return [FocusRecord(bool(raw.event.has_focus))]
    return []


def wake_reader() -> None:
    """Make a `read` that is waiting in another thread return."""
    record = InputRecord(_FOCUS_EVENT)  # Windows refuses one of no kind
    _kernel.WriteConsoleInputW(INPUT, ctypes.byref(record), 1, ctypes.byref(wintypes.DWORD()))


def drop_input() -> None:
    _kernel.FlushConsoleInputBuffer(INPUT)


def use_fine_timers() -> None:
    """Ask for timers of 1 ms. Waits otherwise last a multiple of 15.6 ms."""
    ctypes.windll.winmm.timeBeginPeriod(1)


def on_ending(callback: Callable[[int], object]) -> None:
    """Call back, on another thread, at Ctrl+C or Ctrl+Break, or when the console closes.

    It gets the exit status that the same signal gives on Unix. Signing out and shutting down do
    not call it: Windows sends those events to no console process that has loaded user32.
    """

    def handle(event: int) -> bool:
        callback(HUNG_UP if event >= _CTRL_CLOSE_EVENT else _INTERRUPTED)
        time.sleep(_SECONDS_TO_SAVE)  # the process is killed when this returns
        return True

    _handlers.append(_Handler(handle))
    _kernel.SetConsoleCtrlHandler(_handlers[-1], True)
