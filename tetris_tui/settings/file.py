"""`config.toml` on disk. A file with a mistake in it is never overwritten.

Start-up imports this module, so whatever only reading or only writing needs is imported there.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_tui.formats.text import decode_text, printable
from tetris_tui.settings.values import Settings

if TYPE_CHECKING:
    from tetris_tui.settings.reading import ParsedSettings

_MAX_BYTES = 256 * 1024
_LOCK_TIMEOUT_SECONDS = 10.0


def load(path: Path) -> "ParsedSettings":
    """Read the settings, and describe each mistake in one line that names the file.

    A file that cannot be read gives the defaults.
    """
    from tetris_tui.settings.reading import ParsedSettings, parse

    try:
        settings, mistakes = parse(decode_text(_read_bytes(path)))
    except ValueError as error:
        return ParsedSettings(Settings(), (str(error),))
    return ParsedSettings(settings, tuple(str(_file_error(path, cause)) for cause in mistakes))


def save(path: Path, old: Settings, new: Settings) -> None:
    """Write what changed from `old` to `new`. Raises `ValueError` if it cannot be done."""
    from tetris_tui.settings.reading import parse
    from tetris_tui.settings.writing import update_text

    def apply_changes(data: bytes) -> str:
        text = decode_text(data)
        stored, mistakes = parse(text)
        if mistakes:
            raise _file_error(path, mistakes[0])
        text = update_text(text, stored, stored.with_changes(old, new))
        return text.replace("\n", "\r\n") if b"\r" in data else text

    _rewrite(path, apply_changes)


def create(path: Path) -> None:
    """Write a file of the default settings, with comments. Raises `ValueError` if it cannot."""
    _rewrite(path, decode_text)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise _file_error(path, f"cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise _file_error(path, f"too large for settings: the limit is {_MAX_BYTES // 1024} KB")
    return data


def _rewrite(path: Path, change: Callable[[bytes], str]) -> None:
    """Read the file, or the template if there is none, and write it back, one game at a time."""
    from filelock import FileLock, Timeout

    from tetris_tui.settings.writing import make_template

    # The file may be a link into a folder of dotfiles. It stays a link, and the lock, which is
    # never deleted, stays out of that folder.
    target = path.resolve()
    lock_file = path.with_name(f".{path.stem}.lock")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise _file_error(path, "is read-only")
        with FileLock(lock_file, timeout=_LOCK_TIMEOUT_SECONDS):
            data = _read_bytes(path) if os.path.lexists(path) else make_template().encode()
            _replace(target, change(data))
    except Timeout:
        raise _file_error(path, "cannot be written: another game has locked it") from None
    except OSError as error:
        raise _file_error(path, f"cannot be written: {error.strerror}") from None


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


def _file_error(path: Path, cause: str) -> ValueError:
    return ValueError(printable(f"{path}: {cause}"))
