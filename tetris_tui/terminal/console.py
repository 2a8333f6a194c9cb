"""This process's Windows console, as a terminal that bytes are read from and text is written to."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from tetris_tui.terminal import questions, win32
from tetris_tui.terminal.console_input import ConsoleInput, is_paste

assert sys.platform == "win32"

_WINDOW_INPUT, _MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x08, 0x10, 0x40, 0x80
_ESCAPE_SEQUENCES = 0x01 | 0x04 | 0x08  # processed output, with no wrapping at the last column
_PASTE_QUIET = 0.03
_LONGEST_PASTE = 2**21


class Console:
    """In raw mode while it is entered. Its methods raise `OSError` once it is closed."""

    def __init__(self, on_resize: Callable[[], object] = lambda: None) -> None:
        self._on_resize = on_resize
        self._input = ConsoleInput()
        self._before = win32.mode_of(win32.INPUT), win32.mode_of(win32.OUTPUT)

    def __enter__(self) -> Self:
        win32.set_mode(win32.OUTPUT, self._before[1] | _ESCAPE_SEQUENCES)
        self._set_input_mode()
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):
            win32.drop_input()  # it would otherwise be typed into the shell
            win32.set_mode(win32.INPUT, self._before[0] | _EXTENDED_FLAGS)
            win32.set_mode(win32.OUTPUT, self._before[1])

    def _set_input_mode(self) -> None:
        """Quick edit is the console's own use of the mouse, for selecting text."""
        mouse = _MOUSE_INPUT if self._input.wants_mouse else self._before[0] & _QUICK_EDIT
        win32.set_mode(win32.INPUT, _WINDOW_INPUT | _EXTENDED_FLAGS | mouse)

    def write(self, text: str) -> bytes:
        """Returns the answers to the questions in it."""
        had_mouse = self._input.wants_mouse
        text, answers = self._input.take_requests(text)
        if self._input.wants_mouse != had_mouse:
            self._set_input_mode()
        before, asks, after = text.partition(questions.ASK_CURSOR)
        win32.write(before)
        if asks:
            answers = f"\x1b[2;{win32.cursor_column() + 1}R{answers}"
            win32.write(after)
        return answers.encode()

    def read(self, timeout: float | None) -> bytes:
        """Empty if nothing of use has come by then."""
        records, is_resized = win32.read(timeout)
        if is_paste(records):
            while len(records) < _LONGEST_PASTE and (more := win32.read(_PASTE_QUIET)[0]):
                records += more
        if is_resized:
            self._on_resize()
        return self._input.bytes_for(records)


def why_unusable() -> str | None:
    try:
        console = Console()
    except OSError:
        return "this needs a console, such as Windows Terminal, and its input or output is not one"
    try:
        with console:
            return None
    except OSError:
        return "this console has no escape sequences; use Windows Terminal, or Windows 10 or later"
