"""The bot's process. It answers its parent over a pipe, and ends when that pipe closes."""

import os
import pickle
import sys
import time
from collections.abc import Generator

from tetris_tui.search.progress import Progress, Search

_SLICE = 0.05
"""Seconds. A search that is no longer wanted wastes no more than this."""


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # where cores are short, a player's key goes first
    result: object = None
    while True:
        try:
            question = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        if question is not None:  # which asks for more of the last search
            function, args, kwargs = question
            result = function(*args, **kwargs)
        answer = _advanced(result) if isinstance(result, Generator) else result
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


def _advanced(search: Search[object]) -> object:
    until = time.monotonic() + _SLICE
    try:
        while True:
            share = next(search)
            if time.monotonic() > until:
                return Progress(share)
    except StopIteration as stop:
        return stop.value


if __name__ == "__main__":
    main()
