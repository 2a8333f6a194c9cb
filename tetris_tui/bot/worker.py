"""The bot's process. It answers its parent over a pipe, and ends when that pipe closes."""

import os
import pickle
import sys
import time
from collections.abc import Generator

from tetris_tui.search.progress import Progress, Search

_SLICE_SECONDS = 0.05
"""How long a search runs between reports. One that is no longer wanted wastes no more."""
_NICENESS = 10


def main() -> None:
    """Run each function that the parent sends, and send back its result."""
    if sys.platform != "win32":
        os.nice(_NICENESS)  # where cores are short, a player's key goes first
    result: object = None
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        if request is not None:  # None asks for more of the last search
            function, args, kwargs = request
            result = function(*args, **kwargs)
        answer = _run_one_slice(result) if isinstance(result, Generator) else result
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


def _run_one_slice(search: Search[object]) -> object:
    """Run a search for one slice of time. Return its result, or else its `Progress`."""
    until = time.monotonic() + _SLICE_SECONDS
    try:
        while True:
            share = next(search)
            if time.monotonic() > until:
                return Progress(share)
    except StopIteration as stop:
        return stop.value


if __name__ == "__main__":
    main()
