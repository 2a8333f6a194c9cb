"""Importing replay files: finding them, summing them up on every core, and storing them."""

import asyncio
import hashlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tetris_tui.bot.process import BotError, BotPool, BotProcess
from tetris_tui.coach.insights.examples import write_examples
from tetris_tui.coach.insights.summarise import summarise
from tetris_tui.coach.insights.summary import write_summary
from tetris_tui.formats import any_replay
from tetris_tui.formats.imported import ImportedRound, Rounds
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.text import printable
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.play.replay_files import is_named_as_replay
from tetris_tui.storage.imports import ImportStore, NewImport, pack_file

_FINGERPRINT_DIGITS = 12


class RefusedFile(NamedTuple):
    """A replay that could not be imported."""

    path: Path
    cause: str


@dataclass
class ImportReport:
    """How far an import has come. Every number counts files."""

    found: int = 0
    imported: int = 0
    already: int = 0
    passed_over: int = 0
    refused: list[RefusedFile] = field(default_factory=list)
    has_failed: bool = False
    """Whether it stopped because the database cannot be used. The player has been told why."""

    @property
    def done(self) -> int:
        return self.imported + self.already + self.passed_over + len(self.refused)


def find_files(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield the files at these paths and in the folders under them. Raises `ValueError`."""
    for path in paths:
        try:
            if path.is_dir():
                os.scandir(path).close()
            else:
                path.stat()
        except OSError as error:
            raise ValueError(f"cannot read {path}: {error.strerror}") from None
    for path in paths:
        yield from _walk(path)


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


async def import_files(
    files: Sequence[Path],
    store: ImportStore,
    pool: BotPool,
    report: ImportReport,
    on_progress: Callable[[], object] | None = None,
) -> None:
    """Import the replays among these files, and fill in the report as that goes.

    Each game is stored as soon as it is ready, so cancelling loses none.
    """
    report.found = len(files)
    batch = time.time_ns() // 1000
    waiting = iter(files)

    async def import_one(path: Path, process: BotProcess) -> None:
        identified = await process.run(_identify, path)
        if identified is None:
            report.passed_over += 1
        elif isinstance(identified, RefusedFile):
            report.refused.append(identified)
        elif await store.has(identified):
            report.already += 1
        elif isinstance(game := await process.run(_prepare, path), RefusedFile):
            report.refused.append(game)
        elif (is_new := await store.add(game, batch)) is None:
            report.has_failed = True
        elif is_new:
            report.imported += 1
        else:
            report.already += 1

    async def work() -> None:
        process = pool.hire()
        try:
            while not report.has_failed and (path := next(waiting, None)):
                try:
                    await import_one(path, process)
                except BotError:
                    report.refused.append(RefusedFile(path, "the process that read it stopped"))
                    process = pool.hire()
                if on_progress:
                    on_progress()
        finally:
            process.close()

    async with asyncio.TaskGroup() as workers:
        for _ in range(pool.processes_per_job):
            workers.create_task(work())
    report.refused.sort()


# The rest runs in the worker processes.


class _ReadFile(NamedTuple):
    """A replay file and the game in it."""

    data: bytes
    saved_at: int
    game: Replay | Rounds


def _identify(path: Path) -> str | RefusedFile | None:
    """Return the fingerprint of the game in a file, or None if the file is not a replay."""
    is_named_so = is_named_as_replay(path.name)
    try:
        if path.exists() and not path.is_file():  # a pipe would never end
            return None
        with path.open("rb") as file:
            if not (is_named_so or any_replay.looks_like_one(file.read(any_replay.HEAD_BYTES))):
                return None
        return _make_fingerprint(_read(path).game)
    except OSError as error:
        return RefusedFile(path, f"it cannot be read: {error.strerror}") if is_named_so else None
    except ValueError as error:
        if not is_named_so and str(error).startswith(any_replay.NOT_A_REPLAY):
            return None
        return RefusedFile(path, str(error))


def _prepare(path: Path) -> NewImport | RefusedFile:
    """Play through the game that was just identified, and make it ready to store."""
    data, saved_at, game = _read(path)
    rounds = (game,) if isinstance(game, Replay) else game
    try:
        summary, examples = summarise(rounds, WorkLimit(len(data)))
    except ValueError as error:
        return RefusedFile(path, str(error))
    played_at = rounds[0].played_at if isinstance(rounds[0], ImportedRound) else None
    return NewImport(
        _make_fingerprint(game),
        played_at if played_at and 0 < played_at < 2 * time.time() else saved_at,
        printable(path.name),
        write_summary(summary),
        write_examples(examples),
        pack_file(data),
    )


@lru_cache(maxsize=1)
def _read(path: Path) -> _ReadFile:
    """Read a file. It is cached because a process is asked about each file twice in a row."""
    with path.open("rb") as file:
        data = file.read(any_replay.MAX_BYTES + 1)
    return _ReadFile(data, int(path.stat().st_mtime), any_replay.read(data))


def _make_fingerprint(game: Replay | Rounds) -> str:
    """Make an id that is the same however the file was saved, and whichever player saved it."""
    if isinstance(game, Replay):
        text = replay_text.write(game)
    else:
        text = repr(
            [sorted((track.name, track.identity) for track in played.tracks) for played in game]
        )
    return hashlib.sha256(text.encode()).hexdigest()[:_FINGERPRINT_DIGITS]
