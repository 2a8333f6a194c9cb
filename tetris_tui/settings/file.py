"""`config.toml` on disk. A file with a mistake in it is never overwritten."""

import os
from pathlib import Path

from tetris_tui.formats.text import decoded, printable
from tetris_tui.settings import writing
from tetris_tui.settings.values import Settings

_MAX_BYTES = 256 * 1024


def load(path: Path) -> Settings:
    """Raises `ValueError`, with one line that names the file, the line and the cause."""
    return _parsed(path, _bytes(path))


def save(path: Path, old: Settings, new: Settings) -> None:
    """Write what changed from `old` to `new`. Raises `ValueError` if it cannot be done."""
    data = _bytes(path) if os.path.lexists(path) else writing.template().encode()
    _parsed(path, data)
    text = writing.updated(decoded(data), old, new)
    _replace(path, text.replace("\n", "\r\n") if b"\r" in data else text)


def create(path: Path) -> None:
    _replace(path, writing.template())


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise _problem(path, f"cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise _problem(path, f"too large for settings: the limit is {_MAX_BYTES // 1024} KB")
    return data


def _parsed(path: Path, data: bytes) -> Settings:
    from tetris_tui.settings.reading import parse

    try:
        return parse(decoded(data))
    except ValueError as error:
        raise _problem(path, str(error)) from None


def _replace(path: Path, text: str) -> None:
    """Swap the new text in whole, so that a kill or a full disk leaves the old one."""
    target = path.resolve()  # a link into a folder of dotfiles stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise _problem(path, "is read-only")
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
    except OSError as error:
        raise _problem(path, f"cannot be written: {error.strerror}") from None


def _problem(path: Path, cause: str) -> ValueError:
    return ValueError(printable(f"{path}: {cause}"))
