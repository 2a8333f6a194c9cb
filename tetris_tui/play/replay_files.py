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
_LIKELY = (".ttr", ".ttrm", ".replay")


class FolderEntry(NamedTuple):
    name: str
    path: Path
    size: int | None = None
    """None for a folder."""
    saved_at: int = 0

    @property
    def is_likely(self) -> bool:
        """By its name. Any file may be tried, since a replay is told by its content."""
        return self.size is not None and self.name.lower().removesuffix(".gz").endswith(_LIKELY)


def read_file(path: Path) -> Replay | Rounds:
    """Raises `ValueError`, with one line that names the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(any_replay.MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    return any_replay.read(data)


def listing(folder: Path) -> list[FolderEntry]:
    """The way up; likely replays, newest first; folders; and other files. Raises `ValueError`."""
    found = []
    try:
        with os.scandir(folder) as entries:
            for entry in (it for it in entries if not it.name.startswith(".")):
                with suppress(OSError):
                    if entry.is_dir():
                        found.append(FolderEntry(entry.name, Path(entry)))
                    elif entry.is_file():
                        facts = entry.stat()
                        found.append(
                            FolderEntry(entry.name, Path(entry), facts.st_size, int(facts.st_mtime))
                        )
    except OSError as error:
        raise ValueError(f"cannot read {folder}: {error.strerror}") from None
    found.sort(
        key=lambda it: (not it.is_likely, it.size is not None, -it.saved_at, it.name.lower())
    )
    return [*[FolderEntry("..", folder.parent)] * (folder.parent != folder), *found[:MAX_LISTED]]


def first_folder() -> Path:
    """Where browsers save, unless there are replays right here."""
    downloads = user_downloads_path()
    with suppress(OSError, ValueError):
        here = Path.cwd()
        if any(it.is_likely for it in listing(here)) or not downloads.is_dir():
            return here
    return downloads


def path_in(text: str, folder: Path) -> Path:
    """As it is typed, or as a terminal writes a file that is dropped on it."""
    text = text.strip()
    spellings = [text, text.strip("'\""), unquote(text.removeprefix("file://"))]
    with suppress(ValueError):
        spellings += shlex.split(text[:_LONGEST_PATH])
    paths = [Path(os.path.normpath(folder / os.path.expanduser(it))) for it in spellings]  # noqa: PTH111
    return next(filter(os.path.exists, paths), paths[0])
