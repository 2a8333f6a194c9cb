"""Reviewing games off the event loop. Cancelling stops all of the work."""

import asyncio
import math
import threading
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import aclosing, suppress
from typing import TypeVar

from tetris_tui.background import Background
from tetris_tui.bot.process import BotPool, BotProcess
from tetris_tui.coach.puzzles import Puzzle, make_puzzles
from tetris_tui.coach.review import stored
from tetris_tui.coach.review.judging import judge_all
from tetris_tui.coach.review.report import Review, prepare_review
from tetris_tui.coach.review.verdicts import Verdict
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.search.progress import Search
from tetris_tui.storage.player_storage import PlayerStorage

T = TypeVar("T")

_PIECES_PER_BATCH = 6


async def review_game(
    replay: AnyReplay,
    storage: PlayerStorage,
    pool: BotPool,
    on_progress: Callable[[Review], object],
    *,
    adds_puzzles: bool = False,
    background: Background | None = None,
) -> Review:
    """Return the review of one game. The arguments are those of `review_games`."""
    reviews = review_games(
        [replay], storage, pool, on_progress, adds_puzzles=adds_puzzles, background=background
    )
    async with aclosing(reviews):
        return await anext(reviews)


async def review_games(
    replays: Sequence[AnyReplay],
    storage: PlayerStorage,
    pool: BotPool,
    on_progress: Callable[[Review], object],
    *,
    adds_puzzles: bool = False,
    keeps: bool = True,
    background: Background | None = None,
) -> AsyncGenerator[Review, None]:
    """Yield each game's review, from the database if it is there. Raises `BotError`.

    `on_progress` is called with a review as it grows. With `adds_puzzles`, the mistakes of a game
    that had to be judged join the player's deck. Without `keeps`, nothing is stored. Close the
    generator, to let its bots go.
    """
    background = background or Background()
    judges = _Judges(pool)
    next_game: asyncio.Task[tuple[Review, str]] | None = None
    try:
        for number, replay in enumerate(replays, 1):
            review, key = await (next_game or _run_on_thread(background, _prepare(replay)))
            if number < len(replays):  # play through the next game while the bots judge this one
                preparing = _run_on_thread(background, _prepare(replays[number]))
                next_game = asyncio.ensure_future(preparing)
            review = review.with_verdicts(await _load_verdicts(storage, review, key))
            if not review.is_done:
                on_progress(review)
                review = await judges.judge(review, on_progress)
                if keeps:
                    puzzles = await _list_new_puzzles(storage, [review]) if adds_puzzles else []
                    storage.reviews.keep(key, stored.write_verdicts(review.verdicts), puzzles)
            yield review
    finally:
        judges.close()
        if next_game:
            next_game.cancel()


async def add_to_deck(storage: PlayerStorage, reviews: Iterable[Review]) -> int:
    """Make puzzles of these games' mistakes, and return how many were new to the deck."""
    puzzles = await _list_new_puzzles(storage, reviews)
    storage.puzzles.add(puzzles)
    return len(puzzles)


class _Judges:
    """The bot processes that judge, which are hired when they are first needed."""

    def __init__(self, pool: BotPool) -> None:
        self._pool = pool
        self._processes: list[BotProcess] = []

    async def judge(self, review: Review, on_progress: Callable[[Review], object]) -> Review:
        pieces = len(review.turns)
        wanted = min(self._pool.processes_per_job, math.ceil(pieces / _PIECES_PER_BATCH))
        while len(self._processes) < wanted:
            self._processes.append(self._pool.hire())

        batch_starts = iter(range(0, pieces, _PIECES_PER_BATCH))
        verdicts: list[Verdict] = []
        # Batches that came back before an earlier one did, by their first piece.
        early_batches: dict[int, list[Verdict]] = {}

        async def work(process: BotProcess) -> None:
            for start in batch_starts:
                batch = range(start, min(start + _PIECES_PER_BATCH, pieces))
                inputs = [review.judging_input(index) for index in batch]
                early_batches[start] = await process.run(judge_all, inputs)
                while len(verdicts) in early_batches:
                    verdicts.extend(early_batches.pop(len(verdicts)))
                on_progress(review.with_verdicts(verdicts))

        workers = [asyncio.ensure_future(work(process)) for process in self._processes]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        return review.with_verdicts(verdicts)

    def close(self) -> None:
        for process in self._processes:
            process.close()


def _prepare(replay: AnyReplay) -> Search[tuple[Review, str]]:
    review = yield from prepare_review(replay)
    return review, stored.make_key(review)


async def _load_verdicts(storage: PlayerStorage, review: Review, key: str) -> list[Verdict]:
    """Return a review's stored verdicts, or none if they are missing or damaged."""
    if not review.turns:
        return []
    verdicts = stored.read_verdicts(await storage.reviews.verdicts(key), review.turns[0].game.rules)
    return verdicts if len(verdicts) == len(review.turns) else []


async def _list_new_puzzles(storage: PlayerStorage, reviews: Iterable[Review]) -> list[str]:
    """Return the texts of the games' puzzles, but for positions that the deck already has."""
    puzzles = {puzzle.position: puzzle for review in reviews for puzzle in make_puzzles(review)}
    if puzzles:
        for text in await storage.puzzles.texts():
            with suppress(ValueError):
                puzzles.pop(Puzzle.decode(text).position, None)
    return [puzzle.text for puzzle in puzzles.values()]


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
