"""Finding and opening the replay files that the player has saved."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from platformdirs import user_downloads_path

from tetris_tui.formats import any_replay
from tetris_tui.formats.imported import Rounds
from tetris_tui.formats.replay.values import Replay

MAX_LISTED = 1000
_LONGEST_PATH = 32_767
"""Windows's limit, which is the highest. `shlex` takes time by the square of a word's length."""
_REPLAY_SUFFIXES = (".ttr", ".ttrm", ".replay")


class FolderEntry(NamedTuple):
    """A file or a folder, as the Files screen lists it."""

    name: str
    path: Path
    size: int | None = None
    """The size in bytes, or None for a folder."""
    saved_at: int = 0

    @property
    def is_likely(self) -> bool:
        """Whether the name is that of a replay. Any file may be tried: its content decides."""
        return self.size is not None and is_named_as_replay(self.name)


def is_named_as_replay(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_REPLAY_SUFFIXES)


def read_file(path: Path) -> Replay | Rounds:
    """Read a replay of any game. Raises `ValueError`, with one line that names the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(any_replay.MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    return any_replay.read(data)


def list_folder(folder: Path) -> list[FolderEntry]:
    """List the way up, likely replays, folders and other files, in that order, newest first.

    Raises `ValueError`.
    """
    found = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if listed := _entry_for(entry):
                        found.append(listed)
    except OSError as error:
        raise ValueError(f"cannot read {folder}: {error.strerror}") from None
    found.sort(key=_place_in_listing)
    way_up = [FolderEntry("..", folder.parent)] if folder.parent != folder else []
    return way_up + found[:MAX_LISTED]


def _entry_for(entry: os.DirEntry[str]) -> FolderEntry | None:
    if entry.name.startswith("."):
        return None
    if entry.is_dir():
        return FolderEntry(entry.name, Path(entry))
    if entry.is_file():
        stat = entry.stat()
        return FolderEntry(entry.name, Path(entry), stat.st_size, int(stat.st_mtime))
    return None


def _place_in_listing(entry: FolderEntry) -> tuple[bool, bool, int, str]:
    is_file = entry.size is not None
    return not entry.is_likely, is_file, -entry.saved_at, entry.name.lower()


def first_folder() -> Path:
    """Return the downloads folder, unless there are replays right here."""
    downloads = user_downloads_path()
    with suppress(OSError, ValueError):
        here = Path.cwd()
        if any(entry.is_likely for entry in list_folder(here)) or not downloads.is_dir():
            return here
    return downloads


def path_in(text: str, folder: Path) -> Path:
    """Return the path in a text, as it is typed or as a terminal writes a dropped file."""
    text = text.strip()
    spellings = [text, text.strip("'\""), unquote(text.removeprefix("file://"))]
    with suppress(ValueError):
        spellings += shlex.split(text[:_LONGEST_PATH])
    # Unlike `Path.expanduser`, this does not raise for an unknown user.
    expanded = map(os.path.expanduser, spellings)
    paths = [Path(os.path.normpath(folder / spelling)) for spelling in expanded]
    return next(filter(os.path.exists, paths), paths[0])
