"""Talking to this terminal without an App, for `tetris-tui doctor`."""

import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tetris_tui.terminal.decoder import Decoder, Input
from tetris_tui.terminal.modes import POP_KEYBOARD, PUSH_KEYBOARD
from tetris_tui.terminal.raw import STDIN, STDOUT, raw_mode

_ASK_ATTRIBUTES = b"\x1b[c"
_ANSWER_WAIT = 1.0


@contextmanager
def _game_keyboard() -> Iterator[None]:
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with raw_mode():
        os.write(STDOUT, PUSH_KEYBOARD.encode())
        try:
            yield
        finally:
            os.write(STDOUT, POP_KEYBOARD.encode())
            signal.signal(signal.SIGTERM, handler)


def _read(timeout: float | None) -> bytes | None:
    return os.read(STDIN, 4096) if select.select([STDIN], [], [], timeout)[0] else None


def reports_releases() -> bool:
    """Every terminal answers the second question, so silence on the first is a quick no."""
    decoder, deadline = Decoder(), time.monotonic() + _ANSWER_WAIT
    with _game_keyboard():
        os.write(STDOUT, _ASK_ATTRIBUTES)
        while data := _read(max(0, deadline - time.monotonic())):
            decoder.feed(data)
            if data.endswith(b"c") or time.monotonic() > deadline:
                break
    return decoder.findings.reports_releases


@contextmanager
def listening() -> Iterator[Iterator[tuple[bytes, list[Input]]]]:
    """The bytes of each read, and what the game makes of them."""

    def arrivals() -> Iterator[tuple[bytes, list[Input]]]:
        decoder = Decoder()
        while (data := _read(decoder.patience)) != b"":
            yield data or b"", decoder.feed(data) if data else decoder.flush()

    with _game_keyboard():
        yield arrivals()
