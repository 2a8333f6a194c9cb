"""Sending the log to standard error on a server, and to a file in a local game."""

import logging
import sys
from contextlib import suppress
from pathlib import Path


class _LazyFileHandler(logging.FileHandler):
    """A log file that is created, with its folder, only when there is something to write."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a log that cannot be written must not end the game
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)


def log_to_stderr() -> None:
    """Write the whole log to standard error."""
    _add_handler(logging.StreamHandler(sys.stderr), logging.INFO)


def log_to_file(path: Path) -> None:
    """Append warnings and errors to a file."""
    _add_handler(_LazyFileHandler(path, encoding="utf-8", delay=True), logging.WARNING)


def _add_handler(handler: logging.Handler, level: int) -> None:
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log = logging.getLogger("tetris_tui")
    log.addHandler(handler)
    log.setLevel(level)
