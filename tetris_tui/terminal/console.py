"""This process's Windows console, as a terminal that bytes are read from and text is written to."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from tetris_tui.terminal import questions, win32
from tetris_tui.terminal.console_input import ConsoleInput, is_paste

assert sys.platform == "win32"

# The flags of SetConsoleMode
_WINDOW_INPUT = 0x08
_MOUSE_INPUT = 0x10
_QUICK_EDIT = 0x40  # the console's own use of the mouse, for selecting text
_EXTENDED_FLAGS = 0x80
_ESCAPE_SEQUENCES = 0x01 | 0x04 | 0x08  # processed output, with no wrapping at the last column

_PASTE_END_SILENCE = 0.03
_MAX_PASTE_RECORDS = 2**21


class Console:
    """A context manager for the console in raw mode. It raises `OSError` once that has closed."""

    def __init__(self, on_resize: Callable[[], object] = lambda: None) -> None:
        self._on_resize = on_resize
        self._input = ConsoleInput()
        self._original_input_mode = win32.get_mode(win32.INPUT)
        self._original_output_mode = win32.get_mode(win32.OUTPUT)

    def __enter__(self) -> Self:
        win32.set_mode(win32.OUTPUT, self._original_output_mode | _ESCAPE_SEQUENCES)
        self._set_input_mode()
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):
            win32.drop_input()  # it would otherwise be typed into the shell
            win32.set_mode(win32.INPUT, self._original_input_mode | _EXTENDED_FLAGS)
            win32.set_mode(win32.OUTPUT, self._original_output_mode)

    def _set_input_mode(self) -> None:
        mouse = _MOUSE_INPUT if self._input.wants_mouse else self._original_input_mode & _QUICK_EDIT
        win32.set_mode(win32.INPUT, _WINDOW_INPUT | _EXTENDED_FLAGS | mouse)

    def write(self, text: str) -> bytes:
        """Write the text, and return a terminal's answers to the questions in it."""
        had_mouse = self._input.wants_mouse
        text, answers = self._input.take_requests(text)
        if self._input.wants_mouse != had_mouse:
            self._set_input_mode()
        before, cursor_question, after = text.partition(questions.ASK_CURSOR)
        win32.write(before)
        if cursor_question:
            answers = f"\x1b[2;{win32.cursor_column() + 1}R{answers}"
            win32.write(after)
        return answers.encode()

    def read(self, timeout: float | None) -> bytes:
        """Wait for input, and return it. It is empty if nothing of use comes in time."""
        records, is_resized = win32.read(timeout)
        if is_paste(records):
            while len(records) < _MAX_PASTE_RECORDS:
                more, _ = win32.read(_PASTE_END_SILENCE)
                if not more:
                    break
                records += more
        if is_resized:
            self._on_resize()
        return self._input.encode(records)


def why_unusable() -> str | None:
    """Return the reason that the game cannot use this console, or None if it can."""
    try:
        console = Console()
    except OSError:
        return "this needs a console, such as Windows Terminal, and its input or output is not one"
    try:
        with console:
            return None
    except OSError:
        return "this console has no escape sequences; use Windows Terminal, or Windows 10 or later"
