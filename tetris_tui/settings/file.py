"""`config.toml` on disk. A file with a mistake in it is never overwritten."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_tui.formats.text import decoded, printable
from tetris_tui.settings import writing
from tetris_tui.settings.values import Settings

if TYPE_CHECKING:
    from tetris_tui.settings.reading import ParsedSettings

_MAX_BYTES = 256 * 1024
_LONGEST_TURN = 3.0
"""A lock that is older than this many seconds was left by a game that was killed."""


def load(path: Path) -> "ParsedSettings":
    """Each mistake is one line that names the file. One that cannot be read gives the defaults."""
    from tetris_tui.settings.reading import ParsedSettings, parse

    try:
        settings, mistakes = parse(decoded(_bytes(path)))
    except ValueError as error:
        return ParsedSettings(Settings(), (str(error),))
    return ParsedSettings(settings, tuple(str(_problem(path, it)) for it in mistakes))


def save(path: Path, old: Settings, new: Settings) -> None:
    """Write what changed from `old` to `new`. Raises `ValueError` if it cannot be done."""
    from tetris_tui.settings.reading import parse

    def changed(data: bytes) -> str:
        written = decoded(data)
        stored, mistakes = parse(written)
        if mistakes:
            raise _problem(path, mistakes[0])
        text = writing.updated(written, stored, stored.with_changes(old, new))
        return text.replace("\n", "\r\n") if b"\r" in data else text

    _rewrite(path, changed)


def create(path: Path) -> None:
    _rewrite(path, decoded)


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise _problem(path, f"cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise _problem(path, f"too large for settings: the limit is {_MAX_BYTES // 1024} KB")
    return data


@contextmanager
def _turn_at(target: Path) -> Iterator[None]:
    """One game at a time reads the file and writes it back. Making a folder is atomic anywhere."""
    lock, deadline = target.with_name(f".{target.name}.lock"), time.monotonic() + 3 * _LONGEST_TURN
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            if time.monotonic() > deadline:
                raise
        with suppress(OSError):
            if abs(time.time() - lock.stat().st_mtime) > _LONGEST_TURN:
                lock.rmdir()
        time.sleep(0.01)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()


def _rewrite(path: Path, change: Callable[[bytes], str]) -> None:
    target = path.resolve()  # a link into a folder of dotfiles stays a link
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise _problem(path, "is read-only")
        with _turn_at(target):
            data = _bytes(path) if os.path.lexists(path) else writing.template().encode()
            _replace(target, change(data))
    except OSError as error:
        raise _problem(path, f"cannot be written: {error.strerror}") from None


def _replace(target: Path, text: str) -> None:
    """Swap the new text in whole, so that a kill or a full disk leaves the old one."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _problem(path: Path, cause: str) -> ValueError:
    return ValueError(printable(f"{path}: {cause}"))
