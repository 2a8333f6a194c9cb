"""The bot's process. It answers its parent over a pipe, and ends when that pipe closes."""

import os
import pickle
import sys


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # where cores are short, a player's key goes first
    while True:
        try:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        sys.stdout.buffer.write(pickle.dumps(function(*args, **kwargs)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
