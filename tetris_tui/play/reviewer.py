"""Reviewing a game off the event loop. Cancelling stops all of the work."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import TypeVar

from tetris_tui.background import Background
from tetris_tui.bot.process import BotPool
from tetris_tui.coach.puzzles import Puzzle
from tetris_tui.coach.review import memory
from tetris_tui.coach.review.judging import judged
from tetris_tui.coach.review.report import Review, read
from tetris_tui.coach.review.verdicts import Verdict
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.search.progress import Search
from tetris_tui.storage.player_storage import PlayerStorage

T = TypeVar("T")

_PIECES_PER_BATCH = 4


async def reviewed(
    replay: AnyReplay,
    storage: PlayerStorage,
    pool: BotPool,
    on_progress: Callable[[Review], object],
    *,
    is_own: bool = True,
    background: Background | None = None,
) -> Review:
    """Return a game's review, from the database if it is there. Raises `BotError`.

    `on_progress` is called with the review as it grows. The mistakes of the player's own game join
    their deck.
    """
    review, key = await _run_on_thread(background or Background(), _read(replay))
    stored = await storage.reviews.verdicts(key)
    known = memory.verdicts_in(stored, review.turns[0].game.rules) if review.turns else []
    if len(known) == len(review.turns):
        return review.with_verdicts(known)
    on_progress(review)
    starts = iter(range(0, len(review.turns), _PIECES_PER_BATCH))
    verdicts: list[Verdict] = []
    # Batches that came back before an earlier one did, by their first piece.
    ahead: dict[int, list[Verdict]] = {}

    async def work() -> None:
        with closing(pool.hire()) as process:
            for start in starts:
                stop = min(start + _PIECES_PER_BATCH, len(review.turns))
                cases = [review.case(at) for at in range(start, stop)]
                ahead[start] = await process.run(judged, cases)
                while len(verdicts) in ahead:
                    verdicts.extend(ahead.pop(len(verdicts)))
                on_progress(review.with_verdicts(verdicts))

    workers = [asyncio.ensure_future(work()) for _ in range(pool.processes_per_job)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    done = review.with_verdicts(verdicts)
    storage.reviews.keep(key, memory.text_of(verdicts), list(_puzzles(done)) if is_own else [])
    return done


def _read(replay: AnyReplay) -> Search[tuple[Review, str]]:
    review = yield from read(replay)
    return review, memory.key_of(review)


def _puzzles(review: Review) -> Iterator[str]:
    for at in (at for at in review.mistakes if review.verdicts[at].is_clear):
        with suppress(ValueError):
            yield Puzzle.of(review.case(at), review.verdicts[at]).text


async def _run_on_thread(background: Background, search: Search[T]) -> T:
    """Run a search on a thread, since a replay cannot always be sent to a process."""
    is_cancelled = threading.Event()

    def run() -> T:
        try:
            while not is_cancelled.is_set():
                next(search)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
        raise asyncio.CancelledError

    try:
        await background.wait_for_turn()
        return await background.run(run)
    finally:
        is_cancelled.set()
