"""One player's records and saved games, behind a thread so that no key waits for a disk."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from tetris_tui.background import Background
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.options import Values
from tetris_tui.storage import (
    deck,
    drills,
    measures,
    options,
    positions,
    progress,
    records,
    reviews,
    saves,
)
from tetris_tui.storage.database import BusyError, Database, StorageError
from tetris_tui.storage.progress import RecordsPage
from tetris_tui.storage.records import GameEntry, Record, Standing, TableKey

T = TypeVar("T")

LOCAL = ""
"""The owner of the games that are played without a server."""

_PATIENCE = 3.0
_LONGEST_LOCK = 300.0
_FIGURES_WAIT = 1.0

# Measuring plays a whole game again, which no login or save should wait for. All the players of a
# server share this thread, since more threads would only take more time from their games.
_measurer = ThreadPoolExecutor(1, "measure")


def new_worker() -> ThreadPoolExecutor:
    """One thread, so that a question always sees the writes made before it."""
    return ThreadPoolExecutor(1, "archive")


class Archive:
    """Trouble is told once, and never raised: an answer that cannot be had is None."""

    def __init__(
        self,
        path: Path,
        tell: Callable[[str], None],
        measure: measures.Measure,
        *,
        owner: str = LOCAL,
        worker: ThreadPoolExecutor | None = None,
        warn: Callable[[str], None] | None = None,
        replay_limit: int | None = None,
        background: Background | None = None,
    ) -> None:
        self.owner = owner
        self._background = background or Background()
        self._tell = tell
        self._measure = measure
        self._warn = warn or tell
        self._database = Database(path, self._warn)
        self._worker = worker or new_worker()
        self._replay_limit = replay_limit
        self._has_warned = False
        self._last_measuring: Future[measures.Measured | None] | None = None

    # Records

    def keep(self, entry: GameEntry) -> Future[Standing | None]:
        def keep(db: Connection, owner: str) -> Standing:
            standing = records.keep(db, owner, entry)
            self._prune(db)
            return standing

        def measure() -> None:
            if standing := kept.result():
                self._last_measuring = _measurer.submit(self._measured, standing.id)

        kept = self._change(keep)
        self._worker.submit(measure)
        return kept

    async def best(self, table: TableKey) -> Record | None:
        await self._wait_for_figures(_FIGURES_WAIT)
        top = await self._ask(lambda db, owner: records.top(db, owner, *table, 1))
        if not top or top[0].figures:
            return top[0] if top else None
        return measures.added_to(top[0], await answer(_measurer.submit(self._measured, top[0].id)))

    async def measure_older_games(self) -> AsyncIterator[int]:
        """Those that an earlier release kept. After each, it gives how many are left."""
        waiting = await self._ask(measures.waiting) or []
        for done, game_id in enumerate(waiting, 1):
            await answer(_measurer.submit(self._measured, game_id))
            if self._has_warned:
                return
            yield len(waiting) - done

    def count_unkept(self, table: TableKey, tried: int, reached: int = 0) -> None:
        self._change(lambda db, owner: progress.count_unkept(db, owner, table, tried, reached))

    async def sheet(self, table: TableKey | None) -> RecordsPage:
        await self._wait_for_figures(_FIGURES_WAIT)
        return await self._ask(lambda db, owner: progress.sheet(db, owner, table)) or RecordsPage()

    async def replay(self, game_id: int) -> Replay | None:
        def fetch(db: Connection, owner: str) -> str:
            if (text := records.replay(db, owner, game_id)) is None:
                raise ValueError("its replay is no longer kept")
            return text

        text = await self._ask(fetch)
        return None if text is None else await self._parse(lambda: replay_text.read(text.encode()))

    # Saved games

    def save(self, entry: GameEntry) -> None:
        def save(db: Connection, owner: str) -> None:
            if saves.save(db, owner, entry):
                (older,) = records.recent(db, owner, 1)
                self._prune(db)
                self._tell(
                    f"Only {saves.MAX_SAVES} games can be saved, so one {older.mode} game "
                    f"({clock_text(older.result.time)}) is now replay {older.id} in Records."
                )

        self._change(save)

    async def saved_games(self) -> list[saves.SavedGame]:
        return await self._ask(saves.listing) or []

    async def saved_game(self, save_id: int) -> GameEntry | None:
        stored = await self._ask(lambda db, owner: saves.load(db, owner, save_id))
        return await self._parse(stored.parse) if stored else None

    def set_aside(self, save_id: int) -> None:
        def set_aside(db: Connection, owner: str) -> None:
            saves.set_aside(db, owner, save_id)
            self._prune(db)

        self._change(set_aside)

    # The training room

    async def positions(self) -> dict[str, str]:
        return await self._ask(positions.listing) or {}

    async def save_position(self, name: str, fumen: str) -> bool | None:
        return await answer(self._change(lambda db, owner: positions.save(db, owner, name, fumen)))

    def delete_position(self, name: str) -> None:
        self._change(lambda db, owner: positions.delete(db, owner, name))

    async def marks(self) -> dict[drills.DrillKey, drills.DrillStats]:
        return await self._ask(drills.load) or {}

    def note_try(self, subject: drills.DrillKey, merit: int | None) -> None:
        self._change(lambda db, owner: drills.note(db, owner, subject, merit))

    # Reviews and puzzles

    async def verdicts(self, key: str) -> str:
        return await self._ask(lambda db, owner: reviews.find(db, owner, key)) or ""

    def keep_review(self, key: str, verdicts: str, puzzles: list[str]) -> None:
        def keep(db: Connection, owner: str) -> None:
            reviews.keep(db, owner, key, verdicts)
            deck.add(db, owner, puzzles)

        self._change(keep)

    async def puzzles(self) -> deck.Deck:
        return await self._ask(deck.look) or deck.Deck()

    def answer_puzzle(self, puzzle: str, is_solved: bool) -> None:
        self._change(lambda db, owner: deck.answer(db, owner, puzzle, is_solved))

    def remove_puzzle(self, puzzle: str) -> None:
        self._change(lambda db, owner: deck.remove(db, owner, puzzle))

    # The menu's options

    async def menu_options(self) -> options.Options:
        return await self._ask(options.load) or options.defaults()

    def remember_options(self, mode: str, values: Values) -> None:
        self._change(lambda db, owner: options.remember(db, owner, mode, values))

    # The thread

    async def settled(self) -> None:
        """Wait until all that was started is done."""
        await self._wait_for_figures(None)

    async def _wait_for_figures(self, timeout: float | None) -> None:
        """Wait until the games that this player has just finished are kept and measured."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await answer(self._worker.submit(int))
                if self._last_measuring:
                    await answer(self._last_measuring)

    async def _ask(
        self, query: Callable[[Connection, str], T], patience: float | None = _PATIENCE
    ) -> T | None:
        asked = self._worker.submit(self._guarded, self._database.read, query)
        try:
            return await asyncio.wait_for(answer(asked), patience)
        except TimeoutError:
            self._tell("The records are busy. Try again in a moment.")
            return None

    async def _parse(self, parse: Callable[[], T]) -> T | None:
        """Read a stored game's text away from the database's thread, since it can be long."""
        try:
            return await self._background.run(parse)
        except ValueError as error:
            self._tell(f"That game cannot be opened: {error}")
            return None

    def _change(self, change: Callable[[Connection, str], T]) -> Future[T | None]:
        """It is done whether or not anyone waits for it."""
        return self._worker.submit(self._guarded, self._database.write, change)

    def _measured(self, game_id: int) -> measures.Measured | None:
        read, write = self._database.read, self._database.write
        text = self._guarded(read, lambda db, owner: records.replay(db, owner, game_id))
        with self._background.charging():
            measured = measures.of_text(text, self._measure)
        if text:
            self._guarded(write, lambda db, owner: measures.store(db, owner, game_id, measured))
        return measured

    def _prune(self, db: Connection) -> None:
        if self._replay_limit is not None:
            records.prune_replays(db, self.owner, self._replay_limit)

    def _guarded(
        self, run: Callable[[Callable[[Connection], T]], T], work: Callable[[Connection, str], T]
    ) -> T | None:
        try:
            with self._background.charging():
                return self._patiently(lambda: run(lambda db: work(db, self.owner)))
        except StorageError as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(f"Warning: {error}")
        except ValueError as error:
            self._tell(f"That game cannot be opened: {error}")
        return None

    def _patiently(self, attempt: Callable[[], T]) -> T:
        """Each try waits a while for a lock. All else queues behind it, and so stays in order."""
        until, has_told = time.monotonic() + _LONGEST_LOCK, False
        while True:
            try:
                return attempt()
            except BusyError:
                if time.monotonic() > until:
                    raise
                if not has_told:
                    has_told = True
                    self._tell("Another program has locked the records. Waiting for it.")


async def answer(future: Future[T]) -> T:
    """Wait for the thread. Giving up on the wait does not cancel the work."""
    return await asyncio.shield(asyncio.wrap_future(future))
