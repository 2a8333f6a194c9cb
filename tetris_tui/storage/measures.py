"""The figures and the pace of kept games, which are worked out from their replays.

That takes too long for a migration or for keeping a game, so it is done afterwards, a game at a
time, and outside any transaction.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from tetris_tui.formats import figures
from tetris_tui.formats.figures import Figures
from tetris_tui.formats.replay.values import Replay
from tetris_tui.storage import replays
from tetris_tui.storage.client import DatabaseClient, Store, result_of
from tetris_tui.storage.records import Record

Measured = tuple[Figures, tuple[int, ...]]
"""A game's figures, and its pace."""

Measure = Callable[[Replay], Measured]

_WAIT_SECONDS = 1.0

# Measuring plays a whole game again, which no login or save should wait for. All the players of a
# server share this thread, since more threads would only take more time from their games.
_measuring_thread = ThreadPoolExecutor(1, "measure")


class MeasureStore(Store):
    """Measures a player's kept games on a thread of its own, and stores the results."""

    def __init__(self, client: DatabaseClient, measure: Measure) -> None:
        super().__init__(client)
        self.measures_at_once = True
        """If not, a kept game is left until somebody opens the records."""
        self._measure = measure
        self._last_started: Future[Measured | None] | None = None

    def start(self, game_id: int) -> None:
        """Begin to measure a game that was just kept. `wait` waits for it."""
        if self.measures_at_once:
            self._last_started = _measuring_thread.submit(self._measure_and_store, game_id)

    async def wait(self, timeout: float | None = _WAIT_SECONDS) -> None:
        """Wait until the games that the player has just finished are kept and measured."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._client.wait_for_queue()
                if self._last_started:
                    await result_of(self._last_started)

    async def measure(self, game_id: int) -> Measured | None:
        """Measure a game now. Return None if its replay is gone or damaged."""
        return await result_of(_measuring_thread.submit(self._measure_and_store, game_id))

    async def measure_older_games(self) -> AsyncIterator[int]:
        """Measure the games that an earlier release kept. After each, yield how many are left."""
        game_ids = await self._client.read(unmeasured_games) or []
        for done, game_id in enumerate(game_ids, 1):
            await self.measure(game_id)
            if self._client.has_failed:
                return
            yield len(game_ids) - done

    def _measure_and_store(self, game_id: int) -> Measured | None:
        text = self._client.read_blocking(partial(replays.find_text, game_id=game_id))
        with self._client.background.charging():
            measured = measure_text(text, self._measure)
        if text:
            self._client.write_blocking(partial(store, game_id=game_id, measured=measured))
        return measured


def unmeasured_games(db: Connection, account_id: str) -> list[int]:
    """Return the ids of the games that have a replay and no figures yet, newest first."""
    rows = db.execute(
        "SELECT id FROM games JOIN replays USING (id)"
        " WHERE owner = ? AND figures IS NULL ORDER BY id DESC",
        (account_id,),
    )
    return [game_id for (game_id,) in rows]


def measure_text(text: str | None, measure: Measure) -> Measured | None:
    """Measure a stored replay. Return None if it is missing or damaged."""
    try:
        return measure(replays.from_text(text)) if text else None
    except ValueError:
        return None


def store(db: Connection, account_id: str, game_id: int, measured: Measured | None) -> None:
    """Store a game's figures and pace. With None, mark it so that it is not tried again."""
    figures_text = ""
    splits = None  # keeps those that the game has
    if measured:
        game_figures, pace = measured
        figures_text = figures.write(game_figures)
        splits = " ".join(map(str, pace)) or None
    db.execute(
        "UPDATE games SET figures = ?, splits = coalesce(?, splits) WHERE owner = ? AND id = ?",
        (figures_text, splits, account_id, game_id),
    )


def with_measures(record: Record, measured: Measured | None) -> Record:
    """Return a record with the figures and pace that have just been worked out for it."""
    if measured is None:
        return record
    game_figures, pace = measured
    return replace(record, figures=game_figures, pace=pace or record.pace)
